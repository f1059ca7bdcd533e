"""Measures that several methods share: tf-idf vectors, cosine, centrality, likelihood ratio."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from kg.retrieve.sentence import PoolSentence

Matrix = NDArray[np.float64]
_PAGE_RANK_STEPS = 50


class TfIdf:
    """The tf-idf weights of bags of terms, a row a bag. A term in all of them weighs a little."""

    def __init__(self, bags: Sequence[Mapping[str, float]]) -> None:
        frequency = Counter(term for bag in bags for term in bag)
        self.columns = {term: n for n, term in enumerate(sorted(frequency))}
        self.idf = np.array([log(1 + len(bags) / frequency[term]) for term in self.columns])
        self.weights = self.of(bags)

    def of(self, bags: Sequence[Mapping[str, float]]) -> Matrix:
        matrix = np.zeros((len(bags), len(self.columns)))
        for row, bag in enumerate(bags):
            for term, count in bag.items():
                if term in self.columns:
                    matrix[row, self.columns[term]] = count
        matrix *= self.idf
        return matrix


def tf_idf(sentences: Iterable[PoolSentence]) -> TfIdf:
    return TfIdf([sentence.content for sentence in sentences])


def unit_rows(matrix: Matrix) -> Matrix:
    scaled: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
    return scaled


def cosines(first: Matrix, second: Matrix) -> Matrix:
    """Rounded, so that the last bits of a sum never decide a tie."""
    return np.round(unit_rows(first) @ unit_rows(second).T, 9)


def page_rank(edges: Matrix, damping: float = 0.85) -> Matrix:
    """`edges[i, j]` is the weight of the edge from i to j."""
    count, outgoing = len(edges), edges.sum(axis=1, keepdims=True)
    steps = np.where(outgoing > 0, edges / np.maximum(outgoing, 1e-12), 1 / count)
    ranks = np.full(count, 1 / count)
    for _ in range(_PAGE_RANK_STEPS):
        ranks = (1 - damping) / count + damping * ranks @ steps
    return np.round(ranks, 9)


def scaled(values: Sequence[float] | Matrix) -> Matrix:
    """As shares of the greatest."""
    array = np.asarray(values, float)
    return array / top if (top := array.max(initial=0)) > 0 else array


def likelihood_ratio(inside: int, inside_total: int, outside: int, outside_total: int) -> float:
    """Dunning's -2 log lambda for a term that is commoner inside a set than outside it, else 0."""

    def likelihood(count: int, total: int, chance: float) -> float:
        hits = count * log(chance) if count else 0.0
        return hits + ((total - count) * log(1 - chance) if total > count else 0.0)

    if not outside_total or inside / inside_total <= outside / outside_total:
        return 0.0
    overall = (inside + outside) / (inside_total + outside_total)
    parts = ((inside, inside_total), (outside, outside_total))
    return 2 * sum(
        likelihood(n, total, n / total) - likelihood(n, total, overall) for n, total in parts
    )
