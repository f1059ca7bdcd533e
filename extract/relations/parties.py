"""The phrase that fills a role, if the words in its slot are of the right kind."""

from extract.clauses.clause import Clause
from extract.clauses.participants import participant
from extract.keys import name_words
from extract.relations.bearers import bearers
from extract.relations.definitions import WORDS
from extract.relations.titles import name_around, whole_title
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

_VALUES = frozenset({"Money", "Percentage", "Number", "Date"})
# A pronoun whose antecedent is less likely than this names no party.
_LIKELY = 0.5
_MOST_STEPS = 4


def filler(
    tree: Tree,
    token: Token,
    kinds: tuple[str, ...],
    through: frozenset[str],
    clauses: dict[Token, Clause],
) -> Phrase | None:
    if WORDS in kinds:
        if name_around(token):
            return token.phrase
        return whole_title(tree, token) if token.tag in NOUN_TAGS else None
    if _VALUES.issuperset(kinds):
        return _value(token, kinds)
    phrase: Phrase | None = participant(tree, token)
    for _ in range(_MOST_STEPS):
        if phrase is None or is_named(phrase):
            break
        if phrase.form == "noun" and (name := _name_of(phrase, clauses)):
            phrase = name
        else:
            phrase = phrase.of if phrase.form == "amount" or phrase.head.lemma in through else None
    return phrase if phrase and is_named(phrase) and _is_of_kind(phrase, kinds) else None


def is_named(phrase: Phrase) -> bool:
    """A name, or a pronoun or description that stands for one."""
    referent = phrase.referent
    if not referent or referent.scope == "term" or phrase.form in ("date", "amount"):
        return False
    return phrase.form == "name" or phrase.reference_chance >= _LIKELY


def _is_of_kind(phrase: Phrase, kinds: tuple[str, ...]) -> bool:
    is_adjective = phrase.form == "name" and phrase.name != phrase.text
    return phrase.referent is not None and phrase.referent.type in kinds and not is_adjective


def holds_word(phrase: Phrase, wanted: frozenset[str]) -> bool:
    return phrase.referent is not None and not wanted.isdisjoint(name_words(phrase.referent.label))


def _name_of(noun: Phrase, clauses: dict[Token, Clause]) -> Phrase | None:
    """Norvik, for "a firm" in "Norvik is a firm"."""
    if noun.head.tag != "NN":
        return None
    for bearer, clause in bearers(noun.head, clauses):
        is_so = not clause or (clause.verb.lemma == "be" and clause.factuality == "Asserted")
        if bearer.phrase and is_so and is_named(bearer.phrase):
            return bearer.phrase
    return None


def _value(token: Token, kinds: tuple[str, ...]) -> Phrase | None:
    """The amount in "$4", "a price of $4" and "a $4 million loan"."""
    near = [token]
    for word in near:
        if word.phrase and word.phrase.type in kinds and (word.phrase.amount or word.phrase.period):
            return word.phrase
        if "Date" not in kinds:
            near += [
                child
                for child in word.children
                if child.dep in ("compound", "nmod", "nummod", "amod", "pobj", "npadvmod")
                or child.lower in ("of", "worth")
            ]
    return None
