"""Groups of documents that use the same words: k-means by cosine, with a fixed seed."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
_STARTS, _MOST_STEPS = 10, 30
_TINY = 1e-9


def likeness_of(counts: Matrix) -> Matrix:
    """The cosines of documents' tf-idf rows, rounded so that the last bits never decide a tie."""
    weights = np.log1p(counts) * np.log((1 + len(counts)) / (counts > 0).sum(axis=0))
    weights /= np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), _TINY)
    likeness: Matrix = np.round(weights @ weights.T, 9)
    return likeness


def memberships(likeness: Matrix, count: int) -> Matrix:
    """A row for each document, with a 1 for its group. Of several starts, the tightest is kept."""
    random = np.random.RandomState(0)
    starts = (np.eye(count)[random.permutation(len(likeness)) % count] for _ in range(_STARTS))
    outcomes = (_settled(likeness, members) for members in starts)
    return max(outcomes, key=lambda m: round(np.sqrt((likeness @ m * m).sum(axis=0)).sum(), 6))


def _settled(likeness: Matrix, members: Matrix) -> Matrix:
    sums = likeness @ members
    for _ in range(_MOST_STEPS):
        # A document is compared with its group without it, or it would hold itself in place.
        others = sums - members * likeness.diagonal()[:, None]
        squares = (sums * members).sum(axis=0) - members * (sums + others)
        nearest = np.round(others / np.sqrt(np.maximum(squares, _TINY)), 6).argmax(axis=1)
        moved = np.eye(members.shape[1])[nearest]
        movers = np.flatnonzero((moved != members).any(axis=1))
        if not movers.size:
            break
        sums += likeness[movers].T @ (moved - members)[movers]
        members = moved
    return members
