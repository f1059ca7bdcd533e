"""The default: cover the words and word pairs that a good summary is likeliest to have.

One model serves every text. It weighs the sentences, a unit of wording draws on all that have it,
and features of the unit scale that. A unit counts once, so a sentence is worth only what it adds.
"""

from functools import cache
from math import log2

import numpy as np

from kg.retrieve.candidates import SentencePool, matches
from kg.summarize.methods import fitted
from kg.summarize.methods.legibility import legibility
from kg.summarize.methods.salience import OF_THE_QUERY, Wording, units_of
from kg.summarize.methods.standing import support
from kg.summarize.methods.vectors import Matrix
from kg.summarize.selection import Choice, select

# The weights of the features of "sentences" and of "units".
Model = dict[str, dict[str, float]]

DEFAULT_FOCUS = 30.0
# People's summaries lean on the lead whatever they were asked, so the query gets a pull beyond its
# fitted weight. It is halved in a text of so many sentences, and words get a share of it.
PULL, HALVING_SENTENCES, PULL_OF_WORDS = 6.0, 50, 0.7
# How many units of either kind a good summary takes from the text, for each of its words.
TAKEN = 0.3
WORD_WORTH = 0.1
# Dividing by a little less than the length favours sentences that can stand alone.
LENGTH_POWERS = (0.4, 0.7, 1.0)
# What is left of a unit's worth once the reader has seen it.
KNOWN_WORTH = 0.3
# Among several documents, a sentence's weight and support count beside that of its wording, and one that
# is more like a chosen sentence than chance would have it loses worth so fast.
OWN_POWER, SUPPORT_POWER = 0.25, 0.15
CHANCE_LIKENESS, LIKENESS_COST = 0.2, 3.0
_SCRAP, _PLENTY = 15, 4
_LEAST_LOG = -200.0


def choose(pool: SentencePool) -> Choice:
    return cover(pool, Wording(pool), fitted("auto"))


def _plurality(pool: SentencePool) -> float:
    """0 for one document, and nearly 1 for many."""
    return 1 - 1 / len({sentence.document for sentence in pool.background})


def _pull(pool: SentencePool) -> float:
    """There is less need of it where most sentences have the query, or the text can agree on more."""
    sentences, terms = pool.background, pool.question.terms
    having = max((sum(matches(s, term) for s in sentences) for term in terms), default=0)
    alone = (1 - _plurality(pool)) ** 2 / (1 + len(sentences) / HALVING_SENTENCES)
    return PULL * (1 - having / len(sentences)) * alone


def _weigh(pool: SentencePool, wording: Wording, model: Model) -> tuple[Matrix, Matrix]:
    """Each sentence's weight, as a share of the greatest, and each unit's worth."""
    focus = DEFAULT_FOCUS if pool.options.focus is None else pool.options.focus
    emphasis = log2(1 + focus / DEFAULT_FOCUS)
    pull, features = emphasis * _pull(pool), wording.sentence_features
    general = sum(
        weight * (emphasis if name in OF_THE_QUERY else 1) * features[name]
        for name, weight in model["sentences"].items()
    )
    pulled = pull * features["affinity"]
    # As far as the text has an answer, what any summary would have gives way to it.
    weights = _relative(general / (1 + pulled.max()) + pulled)
    own = sum(weight * wording.unit_features[name] for name, weight in model["units"].items())
    drawn = np.bincount(wording.unit, weights[wording.owner])
    rates = drawn * _relative(own + pull * PULL_OF_WORDS * wording.affinity)
    shares = rates / np.bincount(wording.is_pair, rates)[wording.is_pair]
    chances = -np.expm1(-TAKEN * pool.budget * shares)
    return weights, chances * np.where(wording.is_pair, 1, WORD_WORTH)


def _relative(logs: Matrix) -> Matrix:
    return np.asarray(np.exp(np.maximum(logs - logs.max(), _LEAST_LOG)))


def cover(pool: SentencePool, wording: Wording, model: Model) -> Choice:
    sentences = pool.sentences
    if not wording.numbers:
        return select(pool, lambda _: np.zeros(len(sentences)))
    weights, worth = _weigh(pool, wording, model)
    rows = [wording.of[sentence] for sentence in sentences]
    unit, owner = np.concatenate(rows), np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    known = {seen for sentence in pool.known for seen in units_of(sentence.stems)}
    is_known = np.array([one in known for one in wording.numbers])
    # A correction has the words of what it corrects, and is news all the same.
    is_correction = np.array([sentence.revises_known for sentence in sentences])
    news = np.where(is_known[unit] & ~is_correction[owner], KNOWN_WORTH, 1)
    lengths = np.array([sentence.length for sentence in sentences])
    plurality = _plurality(pool)
    merits = weights**OWN_POWER * np.power(support(pool.background), SUPPORT_POWER)
    merit_of = dict(zip(pool.background, merits, strict=True))
    fitness = np.array([merit_of[sentence] for sentence in sentences]) ** plurality
    # With plenty to choose from, the last words are not filled with a faulty scrap.
    is_scrap = (lengths < _SCRAP) & (lengths.sum() > _PLENTY * pool.budget)
    asked = pool.question.stems
    telling = wording.rarity * [len(one) == 1 and one[0] not in asked for one in wording.numbers]
    norms = np.sqrt(np.bincount(owner, telling[unit] ** 2, len(rows))) + 1e-9

    @cache
    def legible(number: int) -> float:
        return legibility(sentences[number], pool.question) ** plurality if plurality else 1

    def is_filler(number: int, chosen: list[int]) -> bool:
        return bool(chosen and is_scrap[number] and legible(number) < 1)

    @cache
    def unlikeness(number: int) -> Matrix:
        shared = np.zeros(len(telling))
        shared[rows[number]] = telling[rows[number]] ** 2
        cosines = np.bincount(owner, shared[unit], len(rows)) / norms / norms[number]
        left: Matrix = np.exp(-LIKENESS_COST * plurality * np.maximum(cosines - CHANCE_LIKENESS, 0))
        return left

    def greedy(power: float) -> tuple[float, Choice]:
        def gains(chosen: list[int]) -> Matrix:
            left, fresh = worth.copy(), np.ones(len(rows))
            for n in chosen:
                left[rows[n]] = 0
                fresh = np.minimum(fresh, unlikeness(n))
            added = np.bincount(owner, left[unit] * news, len(rows))
            # Few digits, so that the last bits of a sum never decide a tie.
            return np.array(added * fitness * fresh / lengths**power, np.float32).astype(float)

        choice = select(pool, gains, is_filler, discount=legible)
        return sum(score * s.boost * s.length**power for s, score in choice.scores.items()), choice

    return max(map(greedy, LENGTH_POWERS), key=lambda result: result[0])[1]
