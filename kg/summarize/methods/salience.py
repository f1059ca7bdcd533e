"""How likely each pair of neighbouring words is to be in a good summary: the features of `auto`."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import log, log1p, sqrt
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_STEMS, stems
from kg.store.snapshot import Snapshot
from kg.summarize.methods.signature import signature
from kg.summarize.methods.vectors import Matrix, scaled

TextKind = Literal["brief", "article", "long", "opinions", "several", "corpus"]

OF_THE_QUERY = (
    "relevance",
    "query words",
    "query pairs",
    "goes with query",
    "sum of relevance",
    "query word",
    "word that goes with query",
    "kind asked for",
)
_LONG_DOCUMENT = 90
_BRIEF_SHARE = 0.27
# In a set of opinions, more than so many sentences, one word is in this share of them.
_FEWEST_OPINIONS, _SUBJECT_SHARE = 45, 0.6
_FEEDBACK_SENTENCES, _FEEDBACK_TERMS = 100, 80
_MOST_CACHED = 500
# The models were fitted to features with these numbers: fit them again after changing one.
_SHORT_SENTENCE = 10
_EXTRA_WORDS = 4
_CENTRALITY_POWER = 0.7
_LOG_SCALE = 3
_STOP_WORD_LOG_COUNT = 9
_LEAST_SHARE = 1e-3
_ASSOCIATED: WeakKeyDictionary[Snapshot, dict[tuple[str, str], dict[str, float]]] = (
    WeakKeyDictionary()
)
_DANGLING = re.compile(
    r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|But|And|However|So)\b"
)
_FIRST_PERSON = frozenset({"i", "we", "my", "our", "you", "me"})
_ASKS_FOR = {
    kind: frozenset(stems(cues))
    for kind, cues in {
        "Location": "where location place region geography area setting",
        "Money": "money cost price amount paid much",
        "Date": "when date",
        "Person": "who person people",
    }.items()
}


def kind_of_text(pool: SentencePool) -> TextKind:
    """What pays differs: position in an article, agreement among opinions, retrieval in a corpus."""
    if not pool.is_whole:
        return "corpus"
    if len({sentence.document for sentence in pool.background}) > 1:
        return "several"
    commonest = Counter(
        stem for sentence in pool.background for stem in sentence.content
    ).most_common(1)
    if (
        len(pool.background) > _FEWEST_OPINIONS
        and commonest
        and commonest[0][1] > _SUBJECT_SHARE * len(pool.background)
    ):
        return "opinions"  # Nearly every sentence is about the same thing.
    if pool.budget > _BRIEF_SHARE * sum(sentence.length for sentence in pool.background):
        return "brief"
    return "long" if len(pool.background) > _LONG_DOCUMENT else "article"


def sentence_features(pool: SentencePool, *, with_store: bool = True) -> dict[str, Matrix]:
    """Each feature by name, with a value for each sentence of the pool's background."""
    sentences, question = pool.background, pool.question
    frequency = Counter(stem for sentence in sentences for stem in sentence.content)
    rarity = {stem: log(1 + len(sentences) / count) for stem, count in frequency.items()}
    asked = set(stems(question.text))
    asked_pairs = set(pairwise(stems(question.text)))
    wanted = {kind for kind, cues in _ASKS_FOR.items() if cues & asked}

    def likeness(weights: dict[str, float]) -> Matrix:
        return scaled(
            [
                sum(weights.get(stem, 0) for stem in s.content)
                / sqrt(len(s.content) + _EXTRA_WORDS)
                for s in sentences
            ]
        )

    local = likeness({stem: rarity.get(stem, 0) for stem in question.stems})
    relevance = scaled([sentence.relevance for sentence in sentences])
    near_query: dict[str, float] = defaultdict(float)
    by_document: dict[PoolDocument, float] = defaultdict(float)
    for sentence, weight in zip(sentences, (local + relevance).tolist(), strict=True):
        by_document[sentence.document] += weight
        if weight:
            for stem in sentence.content:
                near_query[stem] += weight**2 * rarity[stem]
    at = {
        (s.document, s.number): value
        for s, value in zip(sentences, relevance.tolist(), strict=True)
    }
    latest = max(sentence.date for sentence in sentences)

    def column(values: object) -> Matrix:
        return np.array(values, float)

    positions = column([sentence.position for sentence in sentences])
    return {
        "first": column(positions == 0),
        "early": 1 / np.sqrt(1 + positions),
        "progress": positions / column([len(s.document.prose) for s in sentences]),
        "length": np.log1p(column([sentence.length for sentence in sentences])) / _LOG_SCALE,
        "short": column([sentence.length < _SHORT_SENTENCE for sentence in sentences]),
        "relevance": relevance,
        "query words": local,
        "query pairs": column([not asked_pairs.isdisjoint(pairwise(s.stems)) for s in sentences]),
        "goes with query": likeness(_associated(pool) if with_store else {}),
        "like the matches": likeness({s: w for s, w in near_query.items() if frequency[s] > 1}),
        "after a match": column([at.get((s.document, s.number - 1), 0) for s in sentences]),
        "before a match": column([at.get((s.document, s.number + 1), 0) for s in sentences]),
        "kind asked for": column([bool(wanted & sentence.types) for sentence in sentences]),
        "document matches": scaled(
            [by_document[s.document] / sqrt(len(s.document.prose)) for s in sentences]
        ),
        "title matches": column(
            [bool(question.stems.intersection(s.document.title_stems)) for s in sentences]
        ),
        "latest": column([sentence.date == latest for sentence in sentences]),
        "central": likeness(
            {
                stem: (count - 1) ** _CENTRALITY_POWER * rarity[stem]
                for stem, count in frequency.items()
            }
        ),
        "names": np.log1p(column([len(sentence.names) for sentence in sentences])),
        "numbers": column([any(stem[0].isdigit() for stem in s.content) for s in sentences]),
        "dated": column(["Date" in sentence.types for sentence in sentences]),
        "quoted": column([s.stored.speaker is not None or s.text[0] in "\"“'‘" for s in sentences]),
        "personal": column(
            [not _FIRST_PERSON.isdisjoint(sentence.stems) for sentence in sentences]
        ),
        "dangling": column([bool(_DANGLING.match(sentence.text)) for sentence in sentences]),
        "unfinished": column(
            [sentence.text.rstrip("\"”'’)")[-1:] != "." for sentence in sentences]
        ),
    }


def _associated(pool: SentencePool) -> dict[str, float]:
    """What the rest of the store says together with the query, for a document that words it otherwise."""
    if not pool.is_whole or not pool.question.terms:
        return {}
    cache = _ASSOCIATED.setdefault(pool.snapshot, {})
    key = (pool.question.text, pool.options.expand)
    if key not in cache:
        if len(cache) > _MOST_CACHED:
            cache.clear()
        prose = pool.snapshot.sentences.term("kind", "Prose")
        examples = pool.load(pool.search(pool.question.terms, prose, _FEEDBACK_SENTENCES))
        cache[key] = {
            stem: log1p(ratio) for stem, ratio in signature(pool, examples, _FEEDBACK_TERMS).items()
        }
    return cache[key]


class Pairs:
    """The word pairs of a pool's sentences, with a row of features for each."""

    def __init__(self, pool: SentencePool) -> None:
        sentences = pool.background
        self.numbers: dict[tuple[str, str], int] = {}
        self.of: dict[PoolSentence, NDArray[np.int64]] = {
            s: np.array(
                [
                    self.numbers.setdefault(p, len(self.numbers))
                    for p in dict.fromkeys(pairwise(s.stems))
                ],
                np.int64,
            )
            for s in sentences
        }
        pair = np.concatenate(list(self.of.values()))
        owner = np.repeat(np.arange(len(sentences)), [len(numbers) for numbers in self.of.values()])
        size = len(self.numbers)
        counts = np.bincount(pair, minlength=size)
        by_sentence = sentence_features(pool)
        features = {
            name: np.bincount(pair, values[owner], size) / counts
            for name, values in by_sentence.items()
        }
        for name in ("early", "relevance", "central"):
            features[f"sum of {name}"] = np.log1p(np.bincount(pair, by_sentence[name][owner], size))
        documents = {
            document: n for n, document in enumerate(dict.fromkeys(s.document for s in sentences))
        }
        document_of = np.array([documents[sentence.document] for sentence in sentences])
        in_documents = np.bincount(
            np.unique(pair * len(documents) + document_of[owner]) // len(documents), minlength=size
        )
        frequency = Counter(stem for sentence in sentences for stem in sentence.content)
        asked, associated = pool.question.stems, _associated(pool)
        words = {
            stem: (
                stem in STOP_STEMS,
                log1p(frequency[stem]),
                stem in asked,
                stem[0].isdigit(),
                associated.get(stem, 0),
            )
            for stem in {stem for sentence in sentences for stem in sentence.stems}
        }
        both = np.array([words[a] + words[b] for a, b in self.numbers], float).reshape(size, 2, 5)
        # Each has a row for a pair, and a column for each of its two words.
        is_stop, log_count, is_asked, is_number, association = np.moveaxis(both, 2, 0)
        stops = is_stop.sum(axis=1)
        features |= {
            "repeats": np.log(counts),
            "repeats of stop words": np.log(counts) * (stops == 2),
            "once": counts == 1,
            "documents": np.log(in_documents),
            "one stop word": stops == 1,
            "two stop words": stops == 2,
            "common words": log_count.sum(axis=1) / np.maximum(2 - stops, 1),
            "rarer word": np.where(is_stop, _STOP_WORD_LOG_COUNT, log_count).min(axis=1)
            * (stops < 2),
            "query word": is_asked.sum(axis=1),
            "word that goes with query": association.max(axis=1) / _LOG_SCALE,
            "digits": is_number.max(axis=1),
            "share of text": np.full(
                size, log(pool.budget / sum(s.length for s in sentences) + _LEAST_SHARE)
            ),
            "bias": np.ones(size),
        }
        self.names = list(features)
        self.features: Matrix = np.column_stack(list(features.values()))
