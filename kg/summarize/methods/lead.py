"""The baseline: the sentences that stand first in their documents."""

from kg.retrieve.candidates import SentencePool
from kg.summarize.selection import Choice, select_by


def choose(pool: SentencePool) -> Choice:
    return select_by(pool, [1 / (1 + sentence.position) for sentence in pool.sentences])
