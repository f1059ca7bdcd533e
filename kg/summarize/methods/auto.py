"""The default: cover the word pairs that a good summary is likeliest to have.

One logistic regression for each kind of scope gives each pair its chance. A pair counts once, so a
sentence is worth only what it adds.
"""

from itertools import pairwise

import numpy as np

from kg.retrieve.candidates import Pool
from kg.summarize.methods import fitted
from kg.summarize.methods.salience import OF_THE_QUERY, Pairs, Scope, scope_of
from kg.summarize.methods.vectors import Matrix
from kg.summarize.selection import Choice, select

# People's summaries of one article lean on its lead whatever they were asked. A second model gives
# the chance that a pair is wanted for this query and not for another, and counts this much more.
FOCUS: dict[Scope, float] = {"brief": 2.0, "article": 30.0}
# How many times their fitted weight the features of the query get in that second model.
QUERY_EMPHASIS = {"brief": 1.0, "article": 2.0}
# Dividing by a little less than the length favours sentences that can stand alone.
LENGTH_POWERS = (0.4, 0.7, 1.0)


def choose(pool: Pool) -> Choice:
    scope, pairs = scope_of(pool), Pairs(pool)
    choice = cover(pool, pairs, scope, fitted("auto"))
    choice.explanation["scope"] = scope
    return choice


def _chances(pairs: Pairs, weights: dict[str, float]) -> Matrix:
    odds: Matrix = pairs.features @ np.array([weights[name] for name in pairs.names])
    return np.asarray(1 / (1 + np.exp(-odds)))


def cover(pool: Pool, pairs: Pairs, scope: Scope, models: dict[str, dict[str, float]]) -> Choice:
    chances = _chances(pairs, models[scope])
    if scope in FOCUS and pool.question.concepts:
        weights = dict(models[f"{scope}, for this query only"])
        weights |= {name: QUERY_EMPHASIS[scope] * weights[name] for name in OF_THE_QUERY}
        chances += FOCUS[scope] * _chances(pairs, weights)
    known = (pair for sentence in pool.known for pair in pairwise(sentence.stems))
    novelty = np.ones(len(chances))
    novelty[[pairs.numbers[pair] for pair in known if pair in pairs.numbers]] = 0.3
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
