"""ROUGE-1, -2 and -SU4 (Lin 2004), on stems and with stop words kept."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from kg.stemming import stems

Units = Counter[tuple[str, ...]]


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def _unigrams(words: list[str]) -> Units:
    return Counter((word,) for word in words)


def _skip_bigrams(words: list[str]) -> Units:
    """Pairs with at most four words between them, and single words."""
    pairs: Units = Counter((a, b) for n, a in enumerate(words) for b in words[n + 1 : n + 6])
    return pairs + _unigrams(words)


MEASURES: dict[str, Callable[[list[str]], Units]] = {
    "ROUGE-1": _unigrams,
    "ROUGE-2": lambda words: Counter(pairwise(words)),
    "ROUGE-SU4": _skip_bigrams,
}


def mean_score(scores: Sequence[Score]) -> Score:
    return Score(*map(fmean, zip(*scores, strict=True)))


def rouge(measure: str, summary: str, references: Sequence[str]) -> Score:
    """In per cent. With several references, the mean over them."""
    ours = MEASURES[measure](stems(summary))
    scores = []
    for reference in references:
        theirs = MEASURES[measure](stems(reference))
        shared = 100 * (ours & theirs).total()
        sizes = max(ours.total(), 1), max(theirs.total(), 1)
        scores.append(Score(shared / sizes[0], shared / sizes[1], 2 * shared / sum(sizes)))
    return mean_score(scores)
