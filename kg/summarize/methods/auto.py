"""The default: cover the word pairs that a good summary is likeliest to have.

One logistic regression for each kind of text gives each pair its chance. A pair counts once, so a
sentence is worth only what it adds.
"""

from itertools import pairwise

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods import fitted
from kg.summarize.methods.salience import OF_THE_QUERY, Pairs, TextKind, kind_of_text
from kg.summarize.methods.vectors import Matrix
from kg.summarize.selection import Choice, select

# People's summaries of one article lean on its lead whatever they were asked. A second model gives
# the chance that a pair is wanted for this query and not for another, and counts this much more.
# The option `focus` sets another factor.
DEFAULT_FOCUS: dict[TextKind, float] = {"brief": 2.0, "article": 30.0}
# How many times their fitted weight the features of the query get in that second model.
QUERY_EMPHASIS = {"brief": 1.0, "article": 2.0}
# Dividing by a little less than the length favours sentences that can stand alone.
LENGTH_POWERS = (0.4, 0.7, 1.0)
# What is left of a pair's worth once the reader has seen it.
KNOWN_WORTH = 0.3


def choose(pool: SentencePool) -> Choice:
    kind, pairs = kind_of_text(pool), Pairs(pool)
    choice = cover(pool, pairs, kind, fitted("auto"), focus=pool.options.focus)
    choice.explanation["scope"] = kind
    return choice


def _chances(pairs: Pairs, weights: dict[str, float]) -> Matrix:
    odds: Matrix = pairs.features @ np.array([weights[name] for name in pairs.names])
    return np.asarray(1 / (1 + np.exp(-odds)))


def cover(
    pool: SentencePool,
    pairs: Pairs,
    kind: TextKind,
    models: dict[str, dict[str, float]],
    *,
    focus: float | None = None,
) -> Choice:
    """`focus` weighs the model of what only this query wants, where the kind of text has one."""
    chances = _chances(pairs, models[kind])
    if kind in DEFAULT_FOCUS and pool.question.terms:
        focus = DEFAULT_FOCUS[kind] if focus is None else focus
        weights = dict(models[f"{kind}, for this query only"])
        weights |= {name: QUERY_EMPHASIS[kind] * weights[name] for name in OF_THE_QUERY}
        chances += focus * _chances(pairs, weights)
    known = (pair for sentence in pool.known for pair in pairwise(sentence.stems))
    novelty = np.ones(len(chances))
    novelty[[pairs.numbers[pair] for pair in known if pair in pairs.numbers]] = KNOWN_WORTH
    rows = [pairs.of[sentence] for sentence in pool.sentences]
    pair, owner = np.concatenate(rows), np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    # A correction has the words of what it corrects, and is news all the same.
    is_correction = np.array([sentence.revises_known for sentence in pool.sentences])
    news = np.where(is_correction[owner], 1, novelty[pair])
    lengths = np.array([sentence.length for sentence in pool.sentences])

    def greedy(power: float) -> tuple[float, Choice]:
        def gains(chosen: list[int]) -> Matrix:
            left = chances.copy()
            for n in chosen:
                left[rows[n]] = 0
            worth: Matrix = np.bincount(owner, left[pair] * news, len(rows)) / lengths**power
            return np.round(worth, 9)

        choice = select(pool, gains)
        return sum(score * s.boost * s.length**power for s, score in choice.scores.items()), choice

    return max(map(greedy, LENGTH_POWERS), key=lambda result: result[0])[1]
