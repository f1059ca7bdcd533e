"""Tell a relation that is probably a misreading from how seldom it is told."""

from math import sqrt

_STRAY_RATE = 0.3


def least_tellings(documents: int) -> int:
    """Of a real relation, for a party in so many documents. Misreadings of a famous name recur too."""
    return int(_STRAY_RATE * sqrt(documents))
