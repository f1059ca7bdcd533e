"""Word and sentence similarity from WordNet."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.linking.backends.local_index import open_read_only
from kg.linking.backends.local_loading import thing_number
from kg.topics.wordnet_build import noun_iri, wordnet_file

Matrix = NDArray[np.float64]
# A sense, as the path of synsets that leads to it from the root.
Sense = tuple[str, ...]
# How alike each of some stems is to each of some others, from 0 to 1.
Likeness = Callable[[Sequence[str], Sequence[str]], Matrix]
# Wu-Palmer gives about 0.5 to any two things, so only a higher score means anything.
RELATED = 0.85


class Word(NamedTuple):
    """What WordNet has on a word. `path` leads from the root to its first sense, or its noun's."""

    path: Sense
    synonyms: list[str]
    antonyms: list[str]


@cache
def _database() -> sqlite3.Connection:
    return open_read_only(wordnet_file())


@lru_cache(maxsize=50_000)
def word(stem: str) -> Word:
    row = (
        _database()
        .execute("SELECT paths, synonyms, antonyms FROM words WHERE stem = ?", [stem])
        .fetchone()
    )
    path, synonyms, antonyms = (text.split() for text in row or ("", "", ""))
    return Word(tuple(path), synonyms, antonyms)


def senses_under(path: Sense) -> list[Sense]:
    """Those that are some word's first sense."""
    query = "SELECT DISTINCT paths FROM words WHERE paths GLOB ? ORDER BY paths"
    return [tuple(row[0].split()) for row in _database().execute(query, [f"{' '.join(path)} *"])]


def wordings_of(senses: list[Sense]) -> dict[Sense, list[str]]:
    numbered = {thing_number(noun_iri(sense[-1])): sense for sense in senses}
    marks = ", ".join("?" * len(numbered))
    query = f"SELECT DISTINCT id, key FROM names WHERE id IN ({marks}) ORDER BY key"
    wordings: dict[Sense, list[str]] = {sense: [] for sense in senses}
    for number, wording in _database().execute(query, list(numbered)):
        wordings[numbered[number]].append(wording)
    return wordings


def wu_palmer(first: Sequence[str], second: Sequence[str]) -> Matrix:
    """Twice the depth of the nearest common ancestor, over the sum of the depths. A word is itself."""
    paths = [[word(stem).path for stem in side] for side in (first, second)]
    depths = [np.array([len(path) for path in side], int) for side in paths]
    shared = np.zeros((len(first), len(second)), np.uint8)
    for level in range(min(depth.max(initial=0) for depth in depths)):
        left, right = (
            np.array([int(path[level]) if level < len(path) else -1 - n for path in side], np.int32)
            for n, side in enumerate(paths)
        )
        shared += left[:, None] == right
    scores: Matrix = 2.0 * shared / np.maximum(depths[0][:, None] + depths[1], 1)
    columns = {stem: n for n, stem in enumerate(second)}
    for row, stem in enumerate(first):
        if stem in columns:
            scores[row, columns[stem]] = 1
    return scores


def related_in_wordnet(first: Sequence[str], second: Sequence[str]) -> Matrix:
    scores = wu_palmer(first, second)
    scores[scores < RELATED] = 0
    return scores


class Meanings:
    """Compares bags of stems, each word by its best match in the other bag."""

    def __init__(
        self, bags: Sequence[Collection[str]], likeness: Likeness = related_in_wordnet
    ) -> None:
        self.likeness = likeness
        self._vocabulary = sorted({stem for bag in bags for stem in bag})
        self._columns = {stem: n for n, stem in enumerate(self._vocabulary)}
        self._bags = [[self._columns[stem] for stem in bag] for bag in bags]
        self.members = np.zeros((len(bags), len(self._vocabulary)))
        for row, bag in enumerate(self._bags):
            self.members[row, bag] = 1
        self.sizes = np.maximum(self.members.sum(axis=1), 1)

    def _best(self, stems: Sequence[str]) -> Matrix:
        """For each bag and each of `stems`, the best similarity to a word of the bag."""
        words = self.likeness(self._vocabulary, stems)
        return np.array([words[bag].max(axis=0, initial=0) for bag in self._bags])

    def like(self, stems: Collection[str]) -> Matrix:
        """How well each bag matches some words: the mean over these of their best match."""
        return self._best(sorted(stems)).mean(axis=1) if stems else np.zeros(len(self._bags))

    def matched(self) -> Matrix:
        """[i, j]: the summed best matches that bag i's words find in bag j."""
        return np.round(self.members @ self._best(self._vocabulary).T, 9)

    def opposed(self) -> Matrix:
        """[i, j]: the summed best matches that the antonyms of bag i's words find in bag j."""
        having = [stem for stem in self._vocabulary if word(stem).antonyms]
        matches = self._best([word(stem).antonyms[0] for stem in having])
        return np.round(
            self.members[:, np.array([self._columns[stem] for stem in having], int)] @ matches.T, 9
        )
