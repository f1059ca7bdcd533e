"""Choose sentences within the word budget, and put them in an order that reads well."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence

# Given what is chosen so far, a score for each of the pool's sentences.
Rescore = Callable[[list[int]], Sequence[float] | Any]
# A neighbour tells something too, so its words count against a sentence only in part.
_NEIGHBOUR_POWER = 0.5


@dataclass
class Choice:
    """A method's sentences, best first unless `is_ordered`, and what `--explain` shows."""

    sentences: list[PoolSentence]
    explanation: dict[str, Any] = field(default_factory=dict)
    scores: dict[PoolSentence, float] = field(default_factory=dict)
    patterns: dict[PoolSentence, str] = field(default_factory=dict)
    is_ordered: bool = False


class _Quoted:
    """The sentences that are taken so far, and the room that is left."""

    def __init__(self, budget: int) -> None:
        self.sentences: list[PoolSentence] = []
        self._room = budget

    def lacking(self, sentence: PoolSentence) -> list[PoolSentence]:
        return [other for other in sentence.passage if other not in self.sentences]

    def _cost(self, sentence: PoolSentence) -> int:
        return sum([other.length for other in self.lacking(sentence)])

    def has_room_for(self, sentence: PoolSentence) -> bool:
        return 0 < self._cost(sentence) <= self._room

    def boost(self, sentence: PoolSentence) -> float:
        """Its own boost, less for the words that its neighbours take up."""
        if len(sentence.passage) == 1:
            return sentence.boost
        return float(sentence.boost * (sentence.length / self._cost(sentence)) ** _NEIGHBOUR_POWER)

    def add(self, sentence: PoolSentence) -> None:
        self._room -= self._cost(sentence)
        self.sentences += self.lacking(sentence)


def select(
    pool: SentencePool,
    rescore: Rescore,
    is_redundant: Callable[[int, list[int]], bool] | None = None,
    *,
    discount: Callable[[int], float] | None = None,
) -> Choice:
    """Take the best sentence that fits and repeats nothing, again and again.

    A sentence that leans on a neighbour is taken with it, and both count towards the budget.
    If not even one fits, the best stands alone: a long sentence is better than an empty summary.
    A method's own measure of redundancy does not hold a sentence against the one that it revises.
    `discount` is for what is slow to work out: it gives the share of its score, from 0 to 1, that a
    sentence keeps, and is asked only of one that would win without it.
    """
    sentences, quoted = pool.sentences, _Quoted(pool.budget)
    numbers = {sentence: n for n, sentence in enumerate(sentences)}
    chosen: list[int] = []
    scores: dict[PoolSentence, float] = {}
    fitting = [n for n, sentence in enumerate(sentences) if quoted.has_room_for(sentence)]
    open_numbers = fitting or [n for n, s in enumerate(sentences) if s.passage == [s]]
    revised: dict[int, tuple[int, ...]] = {}
    while open_numbers:
        for n in open_numbers:
            if chosen and sentences[n].revises(sentences[chosen[-1]]):
                revised[n] = (*revised.get(n, ()), chosen[-1])
        # Two tellings show that reports disagree. A third would only crowd out other news.
        favoured = {n: revised[n][0] for n in open_numbers if len(revised.get(n, ())) == 1}
        current = _scores(rescore, chosen, favoured)
        boosts = {n: quoted.boost(sentences[n]) for n in open_numbers}
        ranked = sorted((-_boosted(current[n], boosts[n]), n, False) for n in open_numbers)
        while ranked:
            _, best, is_discounted = heappop(ranked)
            if discount and not is_discounted:
                current[best] *= discount(best)
                heappush(ranked, (-_boosted(current[best], boosts[best]), best, True))
                continue
            added = quoted.lacking(sentences[best])
            repeats = any(new.repeats(old) for new in added for old in quoted.sentences)
            if not repeats and not (is_redundant and is_redundant(best, chosen)):
                chosen += [numbers[s] for s in added if numbers.get(s, best) != best] + [best]
                scores[sentences[best]] = round(current[best], 4)
                quoted.add(sentences[best])
                break
        open_numbers = sorted(n for _, n, _ in ranked if quoted.has_room_for(sentences[n]))
    return Choice(quoted.sentences, scores=scores)


def with_neighbours(sentences: list[PoolSentence], budget: int) -> list[PoolSentence]:
    """A choice that was not made by `select`: each sentence with those it leans on, or not at all."""
    if all(s.passage and set(s.passage) <= set(sentences) for s in sentences):
        return sentences
    quoted = _Quoted(budget)
    for sentence in sentences:
        if quoted.has_room_for(sentence):
            quoted.add(sentence)
    return quoted.sentences


def _scores(rescore: Rescore, chosen: list[int], revised: dict[int, int]) -> list[float]:
    """Each sentence scores at least as if the one that it revises had not been chosen."""
    scores = list(map(float, rescore(chosen)))
    without = {old: rescore([n for n in chosen if n != old]) for old in set(revised.values())}
    for number, old in revised.items():
        scores[number] = max(scores[number], float(without[old][number]))
    return scores


def _boosted(score: float, boost: float) -> float:
    return score * boost if score > 0 else score / boost


def select_by(pool: SentencePool, scores: Sequence[float] | Any) -> Choice:
    """Select by a fixed score for each of the pool's sentences."""
    return select(pool, lambda _: scores)


def in_reading_order(sentences: Iterable[PoolSentence]) -> list[PoolSentence]:
    """Each document's sentences together and in their order; documents by date, else by merit."""
    ranked = list(sentences)
    documents = dict.fromkeys(sentence.document for sentence in ranked)
    merit = {document: rank for rank, document in enumerate(documents)}
    return sorted(ranked, key=lambda s: (s.date, merit[s.document], s.number))


def by_passage(sentences: Iterable[PoolSentence]) -> list[PoolSentence]:
    """A method's own order, but sentences that lean on each other stay together."""
    runs: list[set[PoolSentence]] = []
    for sentence in sentences:
        touched = [run for run in runs if not run.isdisjoint(sentence.passage)]
        if touched:
            runs = [run for run in runs if run not in touched[1:]]
            touched[0].update(sentence.passage, *touched[1:])
        else:
            runs.append(set(sentence.passage))
    return [sentence for run in runs for sentence in sorted(run, key=lambda s: s.number)]
