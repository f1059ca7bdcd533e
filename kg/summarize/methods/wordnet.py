"""Oussalah, method 1: similarity to the title and the query, named entities, and position."""

from collections import Counter

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_STEMS
from kg.summarize.methods.vectors import Matrix
from kg.summarize.selection import Choice, select_by
from kg.topics.wordnet import Meanings

ALPHA, BETA = 0.3, 0.7
SIMILAR = 0.25
_EDGE_SENTENCES = 3
_LEAST_ABOUTNESS = 0.01


def location(sentence: PoolSentence) -> float:
    """P(s): 1 at the top and the end of a document, and 0.5 elsewhere."""
    is_last = sentence.position == len(sentence.document.prose) - 1
    return 1.0 if sentence.position < _EDGE_SENTENCES or is_last else 0.5


def aboutness(pool: SentencePool, meanings: Meanings) -> Matrix:
    """α Sim(s, T) + β Sim(s, Q). With neither a title nor a query, all sentences are alike."""
    titles = np.zeros(len(pool.sentences))
    for document in dict.fromkeys(sentence.document for sentence in pool.sentences):
        own = [n for n, sentence in enumerate(pool.sentences) if sentence.document is document]
        if title := set(document.title_stems) - STOP_STEMS:
            titles[own] = Meanings([pool.sentences[n].content for n in own]).like(title)
    # A pronoun or an alias that stands for the query matches it as well as its words would.
    query = np.maximum(meanings.like(pool.question.stems), [s.coverage for s in pool.sentences])
    return ALPHA * titles + BETA * query + _LEAST_ABOUTNESS


def score(
    about: float, similar: int, names: int, position: float, sentences: int, all_names: int
) -> float:
    return about * similar * (names + 1) * position / (sentences * (all_names + 1))


def choose(pool: SentencePool) -> Choice:
    sentences = pool.sentences
    meanings = Meanings([sentence.content for sentence in sentences])
    matched = meanings.matched() / meanings.sizes[:, None]
    similar = np.maximum(((matched + matched.T) / 2 > SIMILAR).sum(axis=1), 1)
    all_names = len(Counter(name for sentence in sentences for name in sentence.names))
    scores = [
        score(about, count, len(sentence.names), location(sentence), len(sentences), all_names)
        for sentence, about, count in zip(
            sentences, aboutness(pool, meanings), similar, strict=True
        )
    ]
    return select_by(pool, np.array(scores) * max(all_names, 1))
