"""Choose sentences within the word budget, and put them in an order that reads well."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence

# Given what is chosen so far, a score for each of the pool's sentences.
Rescore = Callable[[list[int]], Sequence[float] | Any]


@dataclass
class Choice:
    """A method's sentences, best first unless `is_ordered`, and what `--explain` shows."""

    sentences: list[PoolSentence]
    explanation: dict[str, Any] = field(default_factory=dict)
    scores: dict[PoolSentence, float] = field(default_factory=dict)
    patterns: dict[PoolSentence, str] = field(default_factory=dict)
    is_ordered: bool = False


def select(
    pool: SentencePool,
    rescore: Rescore,
    is_redundant: Callable[[int, list[int]], bool] | None = None,
) -> Choice:
    """Take the best sentence that fits and repeats nothing, again and again.

    If not even one fits, the best stands alone: a long sentence is better than an empty summary.
    A method's own measure of redundancy never holds a sentence against one that it revises.
    """
    sentences, room = pool.sentences, pool.budget
    chosen: list[int] = []
    scores: dict[PoolSentence, float] = {}
    fitting = [n for n, sentence in enumerate(sentences) if sentence.length <= room]
    open_numbers = fitting or list(range(len(sentences)))
    revised: dict[int, tuple[int, ...]] = {}
    while open_numbers:
        for n in open_numbers:
            if chosen and sentences[n].revises(sentences[chosen[-1]]):
                revised[n] = (*revised.get(n, ()), chosen[-1])
        current = _scores(rescore, chosen, {n: revised[n] for n in open_numbers if n in revised})
        ranked = sorted(open_numbers, key=lambda n: -_boosted(current[n], sentences[n].boost))
        while ranked:
            best = ranked.pop(0)
            repeats = any(sentences[best].repeats(sentences[n]) for n in chosen)
            if not repeats and not (is_redundant and is_redundant(best, chosen)):
                chosen.append(best)
                scores[sentences[best]] = round(current[best], 4)
                room -= sentences[best].length
                break
        open_numbers = sorted(n for n in ranked if sentences[n].length <= room)
    return Choice([sentences[n] for n in chosen], scores=scores)


def _scores(
    rescore: Rescore, chosen: list[int], revised: dict[int, tuple[int, ...]]
) -> list[float]:
    """Each sentence scores at least as if those that it revises had not been chosen."""
    scores = list(map(float, rescore(chosen)))
    without = {
        group: rescore([n for n in chosen if n not in group]) for group in set(revised.values())
    }
    for number, group in revised.items():
        scores[number] = max(scores[number], float(without[group][number]))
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
