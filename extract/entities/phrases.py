"""Mark every phrase of a sentence that can stand for a thing, and say what modifies it."""

import re
from bisect import insort
from collections import Counter
from operator import attrgetter

from extract.entities.amounts import count_of, figures_in, mark_amounts
from extract.entities.date_spans import mark_dates
from extract.entities.figures import Figure
from extract.entities.firm_names import joints_of_firms
from extract.entities.full_names import complete_names
from extract.entities.name_codes import coded_names
from extract.entities.name_span import honorific_before
from extract.entities.names import find_names
from extract.entities.people import FIRST_NAMES
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.text.masking import TICKER
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

MAX_TERM_WORDS = 3
PRONOUN_TAGS = frozenset({"PRP", "PRP$"})
_ROLES = words("roles", "male-nouns", "female-nouns")
_QUANTIFIERS = words("quantifiers") - {"other", "others", "another"}
_HOLDINGS = words("holdings")
_TERM_PAIRS = words("term-pairs")
_PLAIN_ADJECTIVES = words("plain-adjectives")
_CLASSIFYING = re.compile(r"[a-z]{3,}(?:al|ic|ar|ary)|global|solar")
_VAGUE = {"none", "other", "others", "one", "ones"} | {
    first + last for first in ("some", "any", "every", "no") for last in ("one", "body", "thing")
}
_MODIFIER_LABELS = frozenset({"compound", "nmod", "amod", "flat", "nummod", "quantmod"})
_PHRASE = attrgetter("phrase")


def mark_phrases(tree: Tree, seen: Counter[str]) -> None:
    """Fill `tree.phrases`. `seen` counts the document's raw names and adjective-noun pairs."""
    # The names that the user has listed, or a ruler has given, are phrases already.
    taken = [False] * len(tree.tokens)
    if any(map(_PHRASE, tree.tokens)):
        taken = [token.is_in_phrase() for token in tree.tokens]
    for name in coded_names(tree):
        if not any(taken[name.first : name.end]):
            taken[name.first : name.end] = [True] * (name.end - name.first)
            tree.fuse(name.first, name.end, "name", name.type)
    figures = figures_in(tree)
    mark_amounts(tree, figures, taken)
    mark_dates(tree, taken)
    for name in find_names(tree, taken, seen):
        tree.fuse(name.first, name.end, "name", name.type)
    for token in tree.tokens:
        if not token.phrase and token.dep != "flat":
            if token.tag in PRONOUN_TAGS or (token.tag == "NN" and token.lower in _VAGUE):
                token.phrase = Phrase(tree, token, token, token, "pronoun", "")
            elif token.tag in NOUN_TAGS and token.dep not in _MODIFIER_LABELS:
                token.phrase = _term(tree, token, seen)
    tree.phrases = [token.phrase for token in tree.tokens if token.phrase]
    for phrase in list(tree.phrases):
        _describe(phrase, figures)
    complete_names([phrase for phrase in tree.phrases if phrase.form == "name"], seen)


def wordings_in(tree: Tree) -> list[str]:
    """How often each recurs in a document tells a fixed wording from a chance one."""
    found = [tree.words(tree.tokens[first], tree.tokens[end - 1]) for first, end, _ in tree.names]
    found += joints_of_firms(tree)
    for token in tree.tokens:
        if token.tag == "NNP":
            found.append(f"{token.text} ...")
            if token.i and tree.before(token) in FIRST_NAMES:
                found.append(f"... {token.text}")
            if tree.after(token) == "and" and token.i + 2 < len(tree.tokens):
                found.append(f"{token.text} and {tree.tokens[token.i + 2].text} ...")
        elif token.dep == "amod" and token.head.i == token.i + 1:
            found.append(f"{token.lower} {token.head.lemma}")
    return found


def _term(tree: Tree, head: Token, seen: Counter[str]) -> Phrase:
    """A noun with the words that classify it: "stem cell research", "cold war"."""
    if not head.text[0].isalpha() or len(head.text) < 2 or head.lower in _VAGUE:
        return Phrase(tree, head, head, head, "pronoun", "")
    first = head
    for word in reversed(tree.tokens[max(head.i - MAX_TERM_WORDS + 1, 0) : head.i]):
        is_free = (
            word.i < word.head.i <= head.i
            and not word.phrase
            and word.text[0].isalpha()
            and len(word.text) > 1
        )
        if not is_free or word.dep == "flat" or not _classifies(word, first, seen):
            break
        first = word
    return Phrase(tree, head, first, head, "noun", "iMisc")


def _classifies(word: Token, following: Token, seen: Counter[str]) -> bool:
    if word.dep == "compound" and word.tag in NOUN_TAGS:
        return True
    pair = f"{word.lower} {following.lemma}"
    if pair in _TERM_PAIRS or (word.text.istitle() and following.text.istitle()):
        return True
    if word.dep != "amod" or word.tag != "JJ" or word.lower in _PLAIN_ADJECTIVES:
        return False
    if word.lower in _QUANTIFIERS or word.lower in ("other", "new", "last", "first", "next", "own"):
        return False
    return seen[pair] > 2 or bool(_CLASSIFYING.fullmatch(word.lower))


def _describe(phrase: Phrase, figures: list[Figure]) -> None:
    head, tree = phrase.head, phrase.tree
    first = head.first_conjunct()
    if first.dep == "pobj":
        phrase.preposition = preposition_words(first.head)
    for child in head.children:
        dep = child.dep
        if dep == "flat" or (phrase.first.i <= child.i < head.i and dep != "amod"):
            continue
        inner = child.phrase
        if inner and inner.form == "amount" and dep in _MODIFIER_LABELS:
            phrase.quantifier = inner.text
        elif phrase.form == "amount":
            continue
        elif dep == "nummod" and not inner:
            _count(phrase, child, figures)
        elif child.lower in _QUANTIFIERS and dep in ("det", "amod", "predet"):
            phrase.quantifier = phrase.quantifier or child.lower
        elif dep == "amod" and inner and inner.type == "Location":
            phrase.attributes.append(inner.text)
        elif dep == "amod" and not inner and "-" not in (child.text, tree.after(child)):
            phrase.attributes.extend(_adjective(tree, word) for word in child.conjuncts())
    if phrase.form == "name":
        ticker = (
            TICKER.match(tree.source, phrase.last.end + 1)
            if "<" in tree.source[phrase.last.end : phrase.last.end + 2]
            else None
        )
        # One after a known place is that of a firm whose name ends so.
        phrase.ticker = ticker[1] if ticker and not known_name(phrase.text) else None
        _find_role(phrase)
    elif phrase.form != "date":
        phrase.of = _owner(head)


def preposition_words(preposition: Token) -> str:
    """A preposition with its other halves: "because of", "out of", "according to"."""
    parts = [child for child in preposition.children if child.dep == "pcomp" and child.tag == "IN"]
    outer = preposition.head
    if outer.dep == "prep" and outer.i + 1 == preposition.i:
        parts.append(outer)
    if not parts:
        return preposition.lower
    return " ".join(t.lower for t in sorted([preposition, *parts], key=lambda t: t.i))


def _adjective(tree: Tree, word: Token) -> str:
    """The adjective with what is hyphenated to it, and with a "not" that turns it round."""
    first = word
    while first.i > 1 and tree.before(first) == "-" and tree.tokens[first.i - 1].end == first.start:
        first = tree.tokens[first.i - 2]
    text = tree.words(first, word)
    text = text if word.i and text[0].isupper() else text.lower()
    return f"not {text}" if word.child("neg") else text


def _count(phrase: Phrase, number: Token, figures: list[Figure]) -> None:
    tokens = sorted(number.subtree(), key=lambda token: token.i)
    phrase.quantifier = phrase.tree.words(tokens[0], tokens[-1])
    if phrase.form == "noun":
        phrase.amount = count_of(phrase, number, figures) or phrase.amount


def _owner(head: Token) -> Phrase | None:
    """What stands behind an "of", a possessive, "stake in" or "Halden shares"."""
    owner = None
    for child in head.children:
        if child.dep == "prep" and (
            child.lower == "of" or (child.lower == "in" and head.lemma in _HOLDINGS)
        ):
            inner = child.child("pobj")
            if inner and inner.phrase and inner.phrase.form not in ("date", "amount"):
                return inner.phrase
        elif child.phrase and child.phrase.form != "date":
            if child.dep in ("compound", "nmod") and child.phrase.form == "name":
                owner = child.phrase
            elif child.dep == "poss":
                owner = owner or child.phrase
        elif child.dep == "compound":
            owner = owner or _owner(child)
    return owner


def role_noun(name: Phrase) -> Token | None:
    """The noun that gives a person's office: before the name, or in apposition to it."""
    head, tokens = name.head, name.tree.tokens
    before = name.first.i - 1 - (name.honorific is not None)
    if before >= 0 and tokens[before].lower in _ROLES and tokens[before].tag in NOUN_TAGS:
        return tokens[before]
    beside = [child for child in head.children if child.dep == "appos"]
    if head.dep == "appos":
        beside.append(head.head)
    return next(
        (
            noun
            for noun in beside
            if noun.lower in _ROLES and noun.phrase and noun.phrase.form == "noun"
        ),
        None,
    )


def _find_role(name: Phrase) -> None:
    tree = name.tree
    name.honorific = honorific_before(tree, name.first)
    if name.type not in ("Person", "iMisc") and name.first is name.last:
        return
    noun = role_noun(name)
    if not noun or name.type in ("Location", "Group"):
        return
    if not noun.phrase:
        noun.phrase = _term(tree, noun, Counter())
        # The parser hangs "TWA" in "TWA chairman Carl Icahn" on either of the nouns after it.
        neighbour = tree.tokens[noun.phrase.first.i - 1] if noun.phrase.first.i else noun
        neighbour = neighbour.head if neighbour.dep in ("flat", "case") else neighbour
        if neighbour.phrase and neighbour.phrase.form == "name":
            noun.phrase.of = neighbour.phrase
        noun.phrase.attributes, name.attributes = name.attributes, []
        noun.phrase.of = noun.phrase.of or _owner(name.head)
        insort(tree.phrases, noun.phrase, key=lambda phrase: phrase.head.i)
    name.role = noun.phrase.text.lower().removeprefix("the ")
    name.of = noun.phrase.of or _owner(noun)
    name.of = None if name.of is name else name.of
    if name.type == "iMisc" or (
        noun.i + 1 == name.first.i and name.first.lower in words("male-names", "female-names")
    ):
        name.type = "Person"
