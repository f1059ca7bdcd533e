"""Resolve "the former" and "the latter" to one of two things that were named together."""

from bisect import insort
from operator import attrgetter

from extract.clauses.actors import ACTOR_NOUNS
from extract.coref.candidates import ONE_OF_TWO
from extract.tree import Phrase, Referent, Token, Tree

_SLOTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "poss", "attr", "conj", "dative"})
_BESIDE = frozenset({"det", "case", "punct", "cc", "conj", "appos", "relcl"})
_NAMED_SORTS = ACTOR_NOUNS | {"country", "city", "town", "state"}
# Where the pair is the only one in reach, and where it is only the nearest.
_ONLY_CHANCE, _NEAREST_CHANCE = 0.95, 0.7
_LOWER = attrgetter("lower")


def resolve_pairs(tree: Tree, before: Tree | None) -> None:
    if ONE_OF_TWO.isdisjoint(map(_LOWER, tree.tokens)):
        return
    for word in tree.tokens:
        if word.lower in ONE_OF_TWO and (head := _head_of(tree, word)):
            own = _groups([phrase for phrase in tree.phrases if phrase.last.i < word.i])
            groups = own or (_groups(before.phrases) if before else [])
            if groups and (len(groups[-1]) == 2 or word.lower == "latter"):
                meant = groups[-1][-1 if word.lower == "latter" else 0]
                chance = _ONLY_CHANCE if len(groups) == 1 else _NEAREST_CHANCE
                _point(tree, tree.tokens[word.i - 1], head, meant, chance)


def _head_of(tree: Tree, word: Token) -> Token | None:
    """The word, or the noun of "the latter firm". None for "the former minister"."""
    if tree.before(word) != "the":
        return None
    if word.lower == "latter" and word.dep == "amod" and word.head.tag == "NN":
        return word.head if word.head.lemma in _NAMED_SORTS else None
    is_bare = all(child.dep in _BESIDE for child in word.children)
    return word if word.dep in _SLOTS and is_bare else None


def _groups(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Each list of things, or failing that each two names of a sort."""
    things = [p for p in phrases if p.referent and p.head.lower not in ONE_OF_TWO]
    lists = [
        [word.phrase for word in first.head.conjuncts() if word.phrase and word.phrase in things]
        for first in things
        if first.head.dep != "conj"
    ]
    if lists := [members for members in lists if len(members) > 1]:
        return lists
    # People and firms are not told apart, as a lone name's type is often wrong.
    places: dict[Referent, Phrase] = {}
    actors: dict[Referent, Phrase] = {}
    for name in things:
        if name.form == "name" and name.referent and name.head.dep not in ("amod", "compound"):
            (places if name.referent.type == "Location" else actors).setdefault(name.referent, name)
    pairs = [alike for alike in (places, actors) if len(alike) == 2] or [places | actors]
    return [sorted(pair.values(), key=_place) for pair in pairs if len(pair) == 2]


def _place(phrase: Phrase) -> int:
    return phrase.head.i


def _point(tree: Tree, article: Token, word: Token, meant: Phrase, chance: float) -> None:
    if word.phrase in tree.phrases:
        phrase = word.phrase
    else:
        phrase = word.phrase = Phrase(tree, word, word, word, "noun", "iMisc")
        insort(tree.phrases, phrase, key=_place)
    assert phrase
    phrase.first, phrase.form, phrase.referent = article, "noun", meant.referent
    phrase.antecedent = meant.antecedent if meant.form == "pronoun" else meant
    phrase.reference_chance = chance * meant.reference_chance
