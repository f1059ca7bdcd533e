"""A part of a firm that has no name, but is told from its others: "its spirits division"."""

from extract.lexicon import words
from extract.relations.noun_steps import after_word, is_registered
from extract.tree import Phrase, Token, Tree

_UNITS = words("units-of-firms")
_LEGAL_FORMS = words("legal-forms")
_PARTS = words("units-of-firms", "names-of-units", "properties-of-firms")
_SHARES = words("portions", "partitives", "control-words") | {"asset", "part", "portion", "half"}
# These say by themselves which part is meant: "the routes of Halden".
_TOO_PLAIN = _UNITS | {"asset", "property", "line", "venture", "group"}
_PLAIN_ENOUGH = _PARTS - _TOO_PLAIN
_VAGUE = words("vague-of-units")
_MODIFIERS = ("compound", "nmod", "amod")
_MOST_STEPS = 4


def described_part(tree: Tree, token: Token) -> tuple[Phrase, tuple[Token, ...]] | None:
    """Its words without their owner, and the steps to it, as in "a stake in its spirits arm"."""
    steps: tuple[Token, ...] = ()
    for _ in range(_MOST_STEPS):
        if (token.phrase and token.phrase.form == "name") or _glosses_a_name(tree, token):
            break
        if token.lemma in _PARTS and not _is_goods(token) and (phrase := _description(tree, token)):
            return phrase, steps
        inner = after_word(token, "of", "in")
        is_share = token.lemma in _SHARES or (token.phrase and token.phrase.type == "Percentage")
        if not inner or not is_share:
            break
        steps, token = (*steps, token), inner[0]
    return None


def is_sold_to_nobody_named(unit: Phrase) -> bool:
    """ "Its spirits division", with no firm after a "to" that the parser may have hung elsewhere."""
    noun, tree = unit.head, unit.tree
    if noun.lemma not in _UNITS or noun.dep == "conj" or not noun.has_word(("its",)):
        return False
    mark = next((token for token in tree.tokens[noun.i :] if token.lower == "to"), None)
    later = (p for p in tree.phrases if mark and p.form == "name" and p.first.i > mark.i)
    return not any(map(is_registered, later))


def _glosses_a_name(tree: Tree, noun: Token) -> bool:
    """ "Halden, the shipping arm of Tarn," is one firm, though the parser may list two."""
    article = noun.child("det")
    is_set_off = article is not None and article.lower == "the" and tree.before(article) == ","
    return is_set_off and noun.dep in ("conj", "appos")


def _is_goods(noun: Token) -> bool:
    """ "600 telephone lines", "40 cooling units" and "its new line of tools" are wares."""
    if noun.lemma == "system":
        return not any(token.lower == "cable" for token in noun.subtree())
    if noun.lemma == "line" and any(t.tag == "NNS" for t in after_word(noun, "of")):
        return True
    return (
        noun.lemma in ("line", "unit")
        and noun.child("nummod") is not None
        and not noun.child("poss")
    )


def _description(tree: Tree, noun: Token) -> Phrase | None:
    modifiers = (c for c in noun.children if c.i < noun.i and c.dep in _MODIFIERS)
    telling = [word for word in modifiers if word.lower not in _VAGUE]
    first = (
        telling[0].phrase if telling and noun.child("nummod") and not noun.child("poss") else None
    )
    if first and first.last.lower in _LEGAL_FORMS:  # Its owner, in "two Norvik Corp stores"
        telling = telling[1:]
    places = (t.phrase for t in after_word(noun, "in", "at") if t.phrase)
    place = next((p for p in places if p.type == "Location" and p.first.i <= noun.i + 3), None)
    is_plain = noun.lemma in _PLAIN_ENOUGH and not noun.has_word(("a", "an", "another"))
    if not (telling or place or is_plain):
        return None
    start = min((t.i for word in telling for t in word.subtree()), default=noun.i)
    if (count := noun.child("nummod")) and count.i == start - 1:
        start = count.i
    return Phrase(tree, noun, tree.tokens[start], place.last if place else noun, "noun", "iMisc")


def is_described(phrase: Phrase) -> bool:
    return phrase.form == "noun" and not phrase.referent
