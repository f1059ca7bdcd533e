"""Oussalah, method 1: similarity to the title and the query, named entities, and position."""

from collections.abc import Collection

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_STEMS
from kg.summarize.methods.vectors import Matrix, scaled
from kg.summarize.selection import Choice, select_by
from kg.topics.wordnet import Meanings

ALPHA, BETA = 0.3, 0.7
SIMILAR = 0.25
_EDGE_SENTENCES = 3
# The formula is a product. This lets its other factors order the sentences that are like nothing.
_LEAST_ABOUTNESS = 1e-6


def location(sentence: PoolSentence) -> float:
    """P(s): 1 at the top and the end of a document, and 0.5 elsewhere."""
    is_last = sentence.position == len(sentence.document.prose) - 1
    return 1.0 if sentence.position < _EDGE_SENTENCES or is_last else 0.5


def aboutness(pool: SentencePool, meanings: Meanings, theme: Collection[str] = ()) -> Matrix:
    """α Sim(s, T) + β Sim(s, Q). The `theme` is the title of a document that has none."""
    titles = np.zeros(len(pool.sentences))
    for document in dict.fromkeys(sentence.document for sentence in pool.sentences):
        own = [n for n, sentence in enumerate(pool.sentences) if sentence.document is document]
        if title := set(document.title_stems) - STOP_STEMS or theme:
            bags = [pool.sentences[n].content for n in own]
            titles[own] = Meanings(bags, meanings.likeness).like(title)
    # A pronoun, an alias or a synonym matches the query as well as its words would.
    query = np.maximum(meanings.like(pool.question.stems), [s.coverage for s in pool.sentences])
    return ALPHA * titles + BETA * query + _LEAST_ABOUTNESS


def scores(pool: SentencePool, meanings: Meanings, theme: Collection[str] = ()) -> Matrix:
    """As shares of the best. The divisor N (NE + 1) is the same for all, and so drops out."""
    matched = meanings.matched() / meanings.sizes[:, None]
    similar = np.maximum(((matched + matched.T) / 2 > SIMILAR).sum(axis=1), 1)
    own = [(len(sentence.names) + 1) * location(sentence) for sentence in pool.sentences]
    return scaled(aboutness(pool, meanings, theme) * similar * own)


def choose(pool: SentencePool) -> Choice:
    return select_by(pool, scores(pool, Meanings([s.content for s in pool.sentences])))
