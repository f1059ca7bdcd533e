"""Oussalah, method 2: redundancy less diversity, weighted by location and by title and query."""

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods.vectors import Matrix, scaled
from kg.summarize.methods.wordnet import aboutness, location
from kg.summarize.selection import Choice, select
from kg.topics.wordnet import Meanings

_TIE_BREAK = 1e-6


def redundancy(meanings: Meanings) -> Matrix:
    """R: the words that two sentences share in meaning, over the length of the longer."""
    matched = meanings.matched()
    shared: Matrix = np.minimum(matched, matched.T) / np.maximum.outer(
        meanings.sizes, meanings.sizes
    )
    return shared


def diversity(meanings: Meanings, *, antonyms: bool) -> Matrix:
    """D: how far one sentence's antonyms match the other; or without them, its words that match nothing."""
    share = (
        meanings.opposed() if antonyms else meanings.sizes[:, None] - meanings.matched()
    ) / meanings.sizes[:, None]
    return np.asarray((share + share.T) / 2)


def choose(pool: SentencePool) -> Choice:
    meanings = Meanings([sentence.content for sentence in pool.sentences])
    repeats = redundancy(meanings)
    overlap = repeats - diversity(meanings, antonyms=pool.options.antonyms)
    weights = scaled(aboutness(pool, meanings) * [location(s) for s in pool.sentences])
    # Without titles, all matches of a word weigh the same. The one most like the others goes first.
    weights *= 1 + _TIE_BREAK * repeats.mean(axis=1)

    def rescore(chosen: list[int]) -> Matrix:
        """The slides' min of R - D is a cost; here it is turned round, against what is chosen."""
        return weights * (1 - overlap[:, chosen].max(axis=1) if chosen else 1)

    return select(pool, rescore)
