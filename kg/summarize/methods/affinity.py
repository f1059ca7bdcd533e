"""How much each word and sentence of a pool has to do with the query, also in other words."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from importlib.resources import files
from math import exp, log
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from kg.index.table import all_of
from kg.retrieve.candidates import SentencePool, matches
from kg.retrieve.question import QueryTerm
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems, stems
from kg.store.snapshot import Snapshot
from kg.summarize.methods.vectors import Matrix, unit_rows

# The sentences that are read for the company that a term keeps: for one term, and for all.
_EXAMPLES, _ALL_EXAMPLES = 100, 600
_MOST_STEMS, _MOST_TERMS = 50_000, 1000
# `auto` was fitted to features with these numbers: fit it again after changing one.
_SMOOTHING = 3
_CHANCE_COSINE = 0.15
_EXTRA_WORDS = 4
_CHANCE_EVIDENCE = 10
_WORD = re.compile(r"[^\W_]+")
_ASKS_FOR = {
    kind: frozenset(stems(cues))
    for kind, cues in {
        "Location": "where location place region geography area setting",
        "Money": "money cost price amount paid much",
        "Date": "when date",
        "Person": "who person people",
    }.items()
}
# A number of sentences, and in how many of them each stem is.
_Company = tuple[int, dict[str, int]]
_COMPANY: WeakKeyDictionary[Snapshot, dict[object, _Company]] = WeakKeyDictionary()
_RARITY: WeakKeyDictionary[Snapshot, dict[str, float]] = WeakKeyDictionary()


class Affinity:
    """`words` has a value for each stem that bears on the query.

    `sentences` and `has_kind_asked_for` have one for each sentence of the pool's background.
    """

    def __init__(self, pool: SentencePool) -> None:
        question, sentences = pool.question, pool.background
        company, meaning = _company(pool), _like_in_meaning(pool)
        parts = (dict.fromkeys(question.stems, 1.0), company, meaning)
        self.words: dict[str, float] = defaultdict(float)
        for part, weight in zip(parts, (0.5, 1.5, 1.0), strict=True):
            for stem, value in part.items():
                self.words[stem] += weight * value
        asked = set(stems(question.text))
        kinds = {kind for kind, cues in _ASKS_FOR.items() if cues & asked}
        self.has_kind_asked_for = np.array([bool(kinds & s.types) for s in sentences], float)
        coverage = np.array([sentence.coverage for sentence in sentences])
        evidence = (
            coverage * (1 + sum(term.weight for term in question.terms) / 5)
            + 1.5 * density(sentences, company)
            + 4 * density(sentences, meaning)
            + 0.5 * self.has_kind_asked_for
        )
        # Squared, since any sentence has a little by chance.
        self.sentences: Matrix = np.log1p(evidence**2 / _CHANCE_EVIDENCE)


def density(sentences: list[PoolSentence], values: dict[str, float]) -> Matrix:
    """The sum of the values of each sentence's words, less for a long one."""
    sums = [sum([values.get(stem, 0.0) for stem in s.content]) for s in sentences]
    return np.asarray(sums / np.sqrt([len(s.content) + _EXTRA_WORDS for s in sentences]))


def rarity(snapshot: Snapshot, stem: str) -> float:
    """The log of one in how many of the store's sentences have it."""
    known, index = _RARITY.setdefault(snapshot, {}), snapshot.sentences
    if (value := known.get(stem)) is None:
        if len(known) > _MOST_STEMS:
            known.clear()
        value = known[stem] = log((len(index) + 1) / (index.count(index.term("text", stem)) + 1))
    return value


def _company(pool: SentencePool) -> dict[str, float]:
    """The log of how much oftener a stem stands with the query's terms than it would by chance."""
    terms = pool.question.terms
    total = sum(term.weight for term in terms)
    present = {stem for sentence in pool.background for stem in sentence.content}
    values: dict[str, float] = defaultdict(float)
    for term in terms:
        size, counts = _company_of(pool, term, min(_EXAMPLES, _ALL_EXAMPLES // len(terms)) or 1)
        for stem in present.intersection(counts):
            expected = size * exp(-rarity(pool.snapshot, stem))
            lift = log((counts[stem] + _SMOOTHING) / (expected + _SMOOTHING))
            values[stem] += max(lift, 0) * term.weight / total
    return values


def _company_of(pool: SentencePool, term: QueryTerm, limit: int) -> _Company:
    """From the store's sentences with a term. A pool that was searched for has them already."""
    if not pool.is_whole:
        found = [sentence for sentence in pool.background if matches(sentence, term)]
        return _counted(sorted(found, key=lambda sentence: sentence.number)[:limit])
    known, index = _COMPANY.setdefault(pool.snapshot, {}), pool.snapshot.sentences
    key = (*term.phrases, term.slugs, term.rivals, term.is_entity_only, limit)
    if (company := known.get(key)) is None:
        if len(known) > _MOST_TERMS:
            known.clear()
        hits = index.leading(
            all_of([term.query(pool.snapshot), index.term("kind", "Prose")]), limit
        )
        # The pool itself has no use for their documents.
        company = known[key] = _counted(replace(pool, documents={}).load(hits))
    return company


def _counted(examples: list[PoolSentence]) -> _Company:
    counts = Counter(stem for sentence in examples for stem in sentence.content)
    return len(examples), {stem: count for stem, count in counts.items() if count > 1}


def _like_in_meaning(pool: SentencePool) -> dict[str, float]:
    """By the word vectors of the parser, which need no other document."""
    asked = _rows_of(pool.question.text)
    query = [row for stem, row in asked.items() if stem in pool.question.stems]
    rows = _rows_of(" ".join(sentence.text for sentence in pool.background)) if query else {}
    if not rows:
        return {}
    centre = unit_rows(_vectors(query).sum(axis=0, keepdims=True))[0]
    cosines = np.round(_vectors(list(rows.values())) @ centre, 6)
    return dict(zip(rows, np.maximum(cosines - _CHANCE_COSINE, 0).tolist(), strict=True))


@cache
def _content_stems(word: str) -> list[str]:
    """Only words with a vector come here, so the cache is bounded."""
    return content_stems(word)


def _rows_of(text: str) -> dict[str, int]:
    """The row of each content stem's first form that has a vector."""
    numbers = _table()[0]
    rows: dict[str, int] = {}
    for word in dict.fromkeys(_WORD.findall(text.lower())):
        if word in numbers:
            for stem in _content_stems(word):
                rows.setdefault(stem, numbers[word])
    return rows


def _vectors(rows: list[int]) -> Matrix:
    _, table, scales, mean = _table()
    return unit_rows(table[rows] * scales[rows, None] - mean)


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8], Matrix, Matrix]:
    with (
        files("extract.weights").joinpath("parser.npz").open("rb") as file,
        np.load(file) as arrays,
    ):
        pieces = arrays["pieces"].tobytes().decode().split("\n")
        table, scales = arrays["table"][: len(pieces)], arrays["table_scales"].astype(float)
    # All vectors share a direction, which says nothing. A sample is enough to find it.
    sample = np.arange(0, len(pieces), 16)
    mean = (table[sample] * scales[sample, None]).mean(axis=0)
    return {piece: n for n, piece in enumerate(pieces)}, table, scales, mean
