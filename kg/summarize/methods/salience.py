"""The features by which `auto` tells how likely each word and word pair is to be in a good summary."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_STEMS
from kg.summarize.methods.affinity import Affinity, density, rarity
from kg.summarize.methods.standing import part_played, title_share
from kg.summarize.methods.vectors import Matrix, scaled

Numbers = NDArray[np.int64]
OF_THE_QUERY = ("affinity", "kind asked for", "after a match", "part played", "title matches")
# The models were fitted to features with these numbers: fit them again after changing one.
_CENTRALITY_POWER = 0.7
_LOG_SCALE, _RARITY_SCALE = 3, 5
_DANGLING = re.compile(
    r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|But|And|However|So)\b"
)
_FIRST_PERSON = frozenset({"i", "we", "my", "our", "you", "me"})


def _column(values: object) -> Matrix:
    return np.array(values, float)


def sentence_features(pool: SentencePool) -> dict[str, Matrix]:
    """Those that need only the pool, with a value for each sentence of its background."""
    sentences = pool.background
    frequency = Counter(stem for sentence in sentences for stem in sentence.content)
    rare = {stem: log(1 + len(sentences) / count) for stem, count in frequency.items()}
    relevance = scaled([sentence.relevance for sentence in sentences])
    near_query: dict[str, float] = defaultdict(float)
    for sentence, weight in zip(sentences, relevance.tolist(), strict=True):
        for stem in sentence.content:
            near_query[stem] += weight**2 * rare[stem] * (frequency[stem] > 1)
    at = {(s.document, s.number): value for s, value in zip(sentences, relevance, strict=True)}
    shared = {stem: (n - 1) ** _CENTRALITY_POWER * rare[stem] for stem, n in frequency.items()}
    return {
        "early": 1 / np.sqrt(1 + _column([sentence.position for sentence in sentences])),
        "length": np.log1p(_column([sentence.length for sentence in sentences])) / _LOG_SCALE,
        "relevance": relevance,
        "like the matches": scaled(density(sentences, near_query)),
        "after a match": _column([at.get((s.document, s.number - 1), 0) for s in sentences]),
        "central": scaled(density(sentences, shared)),
        "names": np.log1p(_column([len(sentence.names) for sentence in sentences])),
        "numbers": _column([any(stem[0].isdigit() for stem in s.content) for s in sentences]),
        "quoted": _column(
            [s.stored.speaker is not None or s.text[0] in "\"“'‘" for s in sentences]
        ),
        "personal": _column([not _FIRST_PERSON.isdisjoint(s.stems) for s in sentences]),
        "dangling": _column([bool(_DANGLING.match(sentence.text)) for sentence in sentences]),
    }


class Wording:
    """A pool's words and word pairs, its units, with the features of units and of sentences.

    `unit` and `owner` have an entry for each unit of each sentence of the pool's background.
    """

    def __init__(self, pool: SentencePool) -> None:
        sentences = pool.background
        self.numbers: dict[tuple[str, ...], int] = {}
        self.of: dict[PoolSentence, Numbers] = {
            sentence: np.array(
                [
                    self.numbers.setdefault(unit, len(self.numbers))
                    for unit in units_of(sentence.stems)
                ],
                np.int64,
            )
            for sentence in sentences
        }
        self.unit = np.concatenate(list(self.of.values()))
        self.owner = np.repeat(np.arange(len(sentences)), [len(row) for row in self.of.values()])
        self.is_pair = np.array([len(unit) - 1 for unit in self.numbers], np.int64)
        self._words = [unit[0] for unit in self.numbers if len(unit) == 1]
        self._first, self._last = (
            np.array([self.numbers[unit[end],] for unit in self.numbers], np.int64)
            for end in (0, -1)
        )
        # The more of a text a summary may keep, the more people quote, and the less they condense.
        quoting = sqrt(min(pool.budget / sum(sentence.length for sentence in sentences), 1))
        affinity = Affinity(pool)
        self.affinity = self._by_word([affinity.words.get(word, 0) for word in self._words])
        self.rarity = self._by_word(
            [0 if word in STOP_STEMS else rarity(pool.snapshot, word) for word in self._words]
        )
        self.sentence_features = _of_sentences(pool, affinity, quoting)
        self.unit_features = self._of_units(sentences, quoting)

    def _by_word(self, values: object) -> Matrix:
        """A value for each word becomes one for each unit: the mean of its words'."""
        spread = np.zeros(len(self.numbers))
        spread[self.is_pair == 0] = _column(values)
        return self._mean(spread)

    def _mean(self, values: Matrix) -> Matrix:
        mean: Matrix = (values[self._first] + values[self._last]) / 2
        return mean

    def _of_units(self, sentences: list[PoolSentence], quoting: float) -> dict[str, Matrix]:
        size, condensing = len(self.numbers), (1 - quoting) ** 2
        counts = np.bincount(self.unit, minlength=size)
        keys = np.unique([s.document.key for s in sentences], return_inverse=True)[1]
        in_documents = np.bincount(np.unique(keys[self.owner] * size + self.unit) % max(size, 1))
        stops = self._by_word([word in STOP_STEMS for word in self._words])
        return {
            "documents": np.log(in_documents),
            "once": _column(counts == 1),
            "first person": self._by_word([word in _FIRST_PERSON for word in self._words]),
            "repeats, quoting": np.log(counts) * quoting,
            "stop words, condensing": stops * condensing,
            "only stop words, condensing": (stops == 1) * condensing,
            "common in the text, condensing": self._mean(np.log(counts) * (1 - stops)) * condensing,
            "rare in the store, condensing": self.rarity / _RARITY_SCALE * condensing,
        }


def units_of(stems: list[str]) -> dict[tuple[str, ...], None]:
    return dict.fromkeys([*zip(stems), *pairwise(stems)])


def _of_sentences(pool: SentencePool, affinity: Affinity, quoting: float) -> dict[str, Matrix]:
    sentences, question, plain = pool.background, pool.question, sentence_features(pool)
    titles = {d: title_share(d, question) for d in {sentence.document for sentence in sentences}}
    plain["length"] *= _LOG_SCALE
    kept = ("early", "length", "central", "personal", "dangling", "after a match")
    return {
        **{name: plain[name] for name in kept},
        **{f"{name}, quoting": plain[name] * quoting for name in ("early", "length", "numbers")},
        "affinity": affinity.sentences,
        "kind asked for": affinity.has_kind_asked_for,
        "title matches": _column([titles[sentence.document] for sentence in sentences]),
        "part played": _column([part_played(sentence, question) for sentence in sentences]),
    }
