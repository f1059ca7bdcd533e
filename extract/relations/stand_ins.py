"""From words that stand for a party to its name: "its Halden unit", "5 pct of Halden's shares"."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.clauses.participants import participant
from extract.facts.statements import alike
from extract.lexicon import words
from extract.relations.parties import is_named
from extract.relations.scenes import after_word, said_again
from extract.tree import Phrase, Token, Tree

_MOST_STEPS = 6
_LEAST_CHANCE = 0.5
_PORTIONS = words("portions")
_WHOLE = words("whole-holdings")
_HELD = words("held-things")
_GATHERINGS = words("gatherings")
_LEADING = words("leading-verbs")
_UNITS = words("units-of-firms")
_FIRMS = _UNITS | {"company", "firm", "maker", "retailer", "chain"}
_PARTITIVES = words("partitives")
_CONTROLLING_SHARE = 50


class Trail(NamedTuple):
    """A word that may name a party, and the words that led to it."""

    tree: Tree
    end: Token
    steps: tuple[Token, ...]


def trails(
    tree: Tree,
    token: Token,
    through: frozenset[str],
    called: frozenset[str],
    steps: tuple[Token, ...] = (),
) -> list[Trail]:
    phrase = participant(tree, token)
    if is_named(phrase) or len(steps) >= _MOST_STEPS:
        return [Trail(tree, phrase.head, steps)]
    steps = (*steps, token)
    if phrase.antecedent and phrase.reference_chance >= _LEAST_CHANCE:
        earlier = phrase.antecedent
        return trails(earlier.tree, earlier.head, through, called, steps)
    for onward in _ways_on(tree, phrase.head, through, called):
        found = [trail for t in onward for trail in trails(tree, t, through, called, steps)]
        if named := [trail for trail in found if _is_party(trail.end)]:
            return named
    return [Trail(tree, token, steps[:-1])]


def _is_party(token: Token) -> bool:
    return token.phrase is not None and is_named(token.phrase)


def _ways_on(
    tree: Tree, noun: Token, through: frozenset[str], called: frozenset[str]
) -> Iterator[list[Token]]:
    """Where the name may be, the likeliest place first."""
    names = _names_before(tree, noun)
    if noun.lemma in called:
        # In "a Norvik unit" and in a headline's "Norvik unit", the name is its owner's.
        if noun.child("poss") or (noun.has_word(("the",)) and _is_own_name(noun)):
            yield names if noun.tag != "NNS" or len(names) > 1 or noun.lemma == "operation" else []
        if noun.lemma not in _UNITS and noun.has_word(("the",)):  # "the firm of Marr and Rell"
            yield [t for t in after_word(noun, "of") if not _is_place(t)]
    if noun.lemma in _GATHERINGS and noun.lemma in through:
        yield _leaders(noun)
    is_share = noun.phrase is not None and noun.phrase.type == "Percentage"
    if is_share or noun.lemma in through or noun.lower in _PARTITIVES:
        if noun.lemma in ("asset", "business", "operation") and _is_narrowed(noun):
            return
        yield [t for t in after_word(noun, "in", "of") if not _is_place(t)]
        yield names
        if noun.lemma not in _HELD:
            yield [child for child in noun.children if child.dep == "poss"]
        yield [other for other in said_again(noun) if not _is_party(other)]
        yield [t for t in _following_in(tree, noun) if not _is_place(t)]


def _names_before(tree: Tree, noun: Token) -> list[Token]:
    """Not places, as in "its Ohio unit", unless the noun is "government"."""
    found = []
    for child in noun.children:
        if child.i < noun.i and child.dep in ("compound", "nmod", "amod"):
            if not child.phrase:  # "its Halden shipping unit"
                found += _names_before(tree, child) if child.tag[0] == "N" else []
            elif child.phrase.form == "name":
                found += alike(child)
    return [name for name in found if not _is_place(name) or noun.lemma == "government"]


def _is_own_name(noun: Token) -> bool:
    return bool(after_word(noun, "of")) or noun.lemma in _UNITS


def _is_place(token: Token) -> bool:
    phrase = token.phrase
    kind = (phrase.referent or phrase).type if phrase else None
    return kind in ("Location", "Group", "Date", "Money")


def _is_narrowed(noun: Token) -> bool:
    """The assets of Halden are Halden. Its shipping assets are not."""
    for child in noun.children:
        if child.dep in ("compound", "nmod", "amod") and child.lower not in _WHOLE | {"certain"}:
            if not (child.phrase and child.phrase.form == "name") or _is_place(child):
                return True
    return noun.lemma != "asset" and not after_word(noun, "of")


def _leaders(group: Token) -> list[Token]:
    """Of "a group led by Marr", "a Marr-led group" and "a group of firms including Norvik"."""
    for noun in (group, *after_word(group, "of")):
        for verb in noun.children:
            if verb.lemma in _LEADING:
                by = after_word(verb, "by", "of")
                own = verb.child("pobj", "dobj", "npadvmod")
                if leader := by[0] if by else own:
                    return alike(leader)
    return []


def _following_in(tree: Tree, noun: Token) -> list[Token]:
    """The parser may hang the "in" of "a stake in Halden" on the verb."""
    following = tree.tokens[noun.i + 1 : noun.i + 2]
    return [t for word in following if word.lower in ("in", "of") if (t := word.child("pobj"))]


def is_of_a_firm(trail: Trail) -> bool:
    end, last = trail.end, trail.steps[-1] if trail.steps else None
    if last and last.lemma in _UNITS | _PORTIONS and end.dep != "poss":
        return True
    described = end.head if end.dep == "appos" else end.child("appos", "compound")
    return described is not None and described.lemma in _FIRMS


def is_portion(steps: tuple[Token, ...], share: Phrase | None) -> bool:
    """Whether the words lead to too few of a firm's shares to control it."""
    if any(step.lower in _WHOLE or step.has_word(_WHOLE) for step in steps if step.tag != "IN"):
        is_counted = any(step.child("nummod") for step in steps)
        if not is_counted and not (share and steps[0].phrase is share):
            return False
    if share and share.amount:
        is_rest = any(step.has_word(("remaining", "other")) for step in steps)
        return float(share.amount.value) < _CONTROLLING_SHARE and not is_rest
    return any(step.lemma in _PORTIONS or step.has_word(("certain",)) for step in steps)
