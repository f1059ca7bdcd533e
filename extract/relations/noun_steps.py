"""The steps of a slot that lead from a noun to the words that hang on it."""

from collections.abc import Callable
from typing import TypeGuard

from extract.facts.statements import alike
from extract.lexicon import words
from extract.tree import Phrase, Token

_UNITS = words("units-of-firms")
_PARTS = _UNITS | words("names-of-units", "properties-of-firms")
_OWNED = _PARTS | words("portions")
_LEGAL_FORMS = words("legal-forms")
_ENDS_OF_FIRMS = _UNITS | words("ends-of-firms")
_HOLDINGS = words("portions") | {"asset"}
_MOST_STEPS, _FIRST_MENTIONS = 4, 4


def is_registered(name: Phrase) -> bool:
    """It has a legal form or a ticker somewhere in the document."""
    names = name.referent.phrases[:_FIRST_MENTIONS] if name.referent else []
    return any(other.ticker or other.last.lower.rstrip(".") in _LEGAL_FORMS for other in names)


def is_named_as_firm(name: Phrase) -> bool:
    """ "Tarn Creek Joint Venture" is no creek, and "privately held East Coast Sales" no coast."""
    if any(c.dep == "amod" and c.lower.endswith("held") for c in name.head.children):
        return True
    return name.first is not name.last and name.last.lower in _ENDS_OF_FIRMS


def _possessors(noun: Token) -> list[Token]:
    owners = (token for child in noun.children if child.dep == "poss" for token in alike(child))
    return [token for token in owners if token.i < noun.i]


def _predicates(noun: Token) -> list[Token]:
    """The sum in "the price was $4"."""
    is_linked = noun.dep == "nsubj" and noun.head.lemma in ("be", "total")
    return [c for c in noun.head.children if is_linked and c.dep in ("attr", "dobj")]


def _prefixes(noun: Token) -> list[Token]:
    before = (child for child in noun.children if child.dep in ("compound", "nmod", "amod"))
    return [child for child in before if _is_name(child)]


def said_again(noun: Token) -> list[Token]:
    """The second half of "900 shares, or 5 pct" and of "its assets and business"."""
    return [child for child in noun.children if child.dep in ("conj", "appos")]


def after_word(noun: Token, *prepositions: str) -> list[Token]:
    marks = (child for child in noun.children if child.lower in prepositions)
    return [inner for mark in marks for inner in mark.children if inner.dep == "pobj"]


def delayed_object(verb: Token) -> Token | None:
    """In "sold for cash its Halden unit", the parser hangs the object on the cash, or on "for"."""
    if verb.child("dobj", "nsubjpass"):
        return None
    phrases = [child for child in verb.children if child.dep == "prep" and child.i > verb.i]
    if not phrases or phrases[0].i > verb.i + 1:
        return None
    for token in (token for phrase in phrases for token in phrase.subtree()):
        is_second = token.dep == "pobj" and token.head.child("pobj") is not token
        is_stray = token.dep == "appos" or (token.dep == "dobj" and token.head.tag[0] == "N")
        if token.dep == "dobj" and token.head.tag == "JJ":  # "Rejected as too low the bid"
            return token
        if (is_second or is_stray) and token.lemma in _HOLDINGS and after_word(token, "of", "in"):
            return token
        if (is_second or is_stray) and token.child("poss"):
            marks = (child for child in token.head.children if child.dep == "punct")
            return None if any(token.head.i < mark.i < token.i for mark in marks) else token
    return None


def _is_name(token: Token | None) -> TypeGuard[Token]:
    return bool(token and token.phrase and token.phrase.form == "name")


def _holders(noun: Token) -> list[Token]:
    """Norvik, in "80 pct of Norvik's Halden unit" and "the Halden division of Norvik"."""
    if noun.dep == "conj" and noun.has_word(("its",)):  # "Halden and its Tarn unit"
        return []
    for _ in range(_MOST_STEPS):
        if possessors := _possessors(noun):
            if any(c.dep == "nummod" and c.i < possessors[0].i for c in noun.children):
                return []  # "53 Norvik's restaurants" only bear its brand.
            return possessors if noun.tag[:3] == "NNP" or noun.lemma in _OWNED else []
        inner = after_word(noun, "of")
        if not inner and noun.tag == "NNS" and noun.lemma in _PARTS and noun.child("nummod"):
            firms = (name.phrase for name in _prefixes(noun))  # "Two Norvik Corp units"
            return [p.head for p in firms if p and p.last.lower in _LEGAL_FORMS][:1]
        if not inner or _is_name(noun):
            break
        names = [token for token in (inner[0], inner[0].child("appos")) if _is_name(token)]
        if noun.lemma in _PARTS and names:
            return names[:1]
        if noun.lemma in _UNITS:
            return inner
        noun = inner[0]
    return []


NOUN_STEPS: dict[str, Callable[[Token], list[Token]]] = {
    "possessor": _possessors,
    "or": said_again,
    "company": lambda token: [token] if token.phrase and is_registered(token.phrase) else [],
    "holder": _holders,
    "predicate": _predicates,
    "name": lambda token: [token] if _is_name(token) else [],
    "prefix": _prefixes,
}
