"""The phrase that fills a role, if the words in its slot are of the right kind."""

import re

from extract.annotations import SURE_REFERENCE
from extract.clauses.clause import Clause
from extract.clauses.participants import participant
from extract.coref.topic import is_defined
from extract.keys import name_words
from extract.lexicon import words
from extract.lexicon.known import demonyms, known_name
from extract.relations.bearers import bearers
from extract.relations.definitions import WORDS
from extract.relations.titles import name_around, title_at, whole_title
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

_VALUES = frozenset({"Money", "Percentage", "Number", "Date"})
# A pronoun whose antecedent is less likely than this names no party.
_LIKELY = 0.5
# The ranker does not know how seldom a text turns from what it opened by defining.
_LIKELY_FOR_A_TOPIC = 0.3
_MOST_STEPS = 4
_OF_A_COUNTRY = words("offices-of-state", "offices-in-countries")
_YEAR, _ANY_YEAR = re.compile(r"\d{4}"), "<year>"
_SORTS_OF_BODY = words("sorts-of-body")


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
            is_open = phrase.form == "amount" or phrase.head.lemma in through
            phrase = _whose(phrase) if is_open else None
    return phrase if phrase and is_named(phrase) and _is_of_kind(phrase, kinds) else None


def _whose(part: Phrase) -> Phrase | None:
    """Norvik's, in "the board of Norvik" and in "its board of directors"."""
    whole, possessor = part.of, part.head.child("poss")
    is_dead_end = whole is not None and not whole.of and whole.head.tag == "NNS"
    return possessor.phrase if possessor and is_dead_end else whole


def is_named(phrase: Phrase) -> bool:
    """A name, or a pronoun or description that stands for one."""
    referent = phrase.referent
    if not referent or referent.scope == "term" or phrase.form in ("date", "amount"):
        return False
    if phrase.form == "noun" and referent.type == "Person":
        return phrase.reference_chance >= SURE_REFERENCE
    if phrase.form == "name" or phrase.reference_chance >= _LIKELY:
        return True
    opening = (name for name in referent.phrases if name.tree.kind != "Title")
    return phrase.reference_chance >= _LIKELY_FOR_A_TOPIC and is_defined(next(opening, phrase))


def _is_of_kind(phrase: Phrase, kinds: tuple[str, ...]) -> bool:
    assert phrase.referent
    if phrase.type == "Location" and phrase.text in demonyms():
        return "Location" in kinds and _stands_for_its_country(phrase.head)
    return phrase.referent.type in kinds or _is_listed_with(phrase, kinds)


def _stands_for_its_country(adjective: Token) -> bool:
    """As in "the French president" and "French-born", but not "a French firm"."""
    return adjective.dep == "npadvmod" or adjective.head.lower in _OF_A_COUNTRY


def _is_listed_with(name: Phrase, kinds: tuple[str, ...]) -> bool:
    """An unknown name in "played for Norvik, Tarn and Halden" is a club, whatever it looks like."""
    first, referent = name.head.first_conjunct(), name.referent
    if first.dep not in ("pobj", "dobj") or not referent or referent.gender:
        return False
    others = [t.phrase for t in first.conjuncts() if t is not name.head and t.phrase]
    fitting = [p for p in others if p.form == "name" and p.referent and p.referent.type in kinds]
    return 2 * len(fitting) > len(others) and name.form == "name" and not known_name(name.text)


def holds_word(phrase: Phrase, wanted: frozenset[str]) -> bool:
    if phrase.form == "date":
        return _ANY_YEAR in wanted and _YEAR.search(phrase.text) is not None
    return phrase.referent is not None and not wanted.isdisjoint(name_words(phrase.referent.label))


def _name_of(noun: Phrase, clauses: dict[Token, Clause]) -> Phrase | None:
    """Norvik, for "a firm" in "Norvik is a firm"."""
    is_one_of = noun.head.dep == "pobj" and noun.head.head.head.lower == "one"
    if noun.head.tag != "NN" and not is_one_of:
        return None
    for bearer, clause in bearers(noun.head, clauses):
        is_so = not clause or (clause.verb.lemma == "be" and clause.factuality == "Asserted")
        if bearer.phrase and is_so and is_named(bearer.phrase):
            return bearer.phrase
    if noun.head.lemma in _SORTS_OF_BODY and not noun.head.has_word(("a", "an", "another")):
        holder = title_at(noun.tree, noun.head).holder  # "The Norvik record label"
        if holder and holder.dep != "poss" and holder.phrase and holder.phrase.type != "Location":
            return holder.phrase
    return None


def _value(token: Token, kinds: tuple[str, ...]) -> Phrase | None:
    """The amount in "$4", "a price of $4" and "a $4 million loan"."""
    near = [token]
    for word in near:
        if word.phrase and word.phrase.type in kinds and _is_definite(word.phrase):
            return word.phrase
        if "Date" not in kinds:
            near += [
                child
                for child in word.children
                if child.dep in ("compound", "nmod", "nummod", "amod", "pobj", "npadvmod")
                or child.lower in ("of", "worth")
            ]
    return None


def _is_definite(value: Phrase) -> bool:
    """ "The early 1990s" is, though it has no first day. "Years later" is not."""
    return bool(value.amount or value.period or (value.form == "date" and _YEAR.search(value.text)))
