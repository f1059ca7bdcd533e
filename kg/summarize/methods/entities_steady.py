"""Ge, Huang and Wu, section 3.2: widen the coverage of named entities steadily."""

from collections.abc import Sequence

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods.entities import Coverage, earliness
from kg.summarize.selection import Choice, select

STD_SET_SIZE = 6
MIN_TNE_COUNT = 2
# CandiSenSet has this many times the summary's words.
_CANDIDATES = 4


def choose(pool: SentencePool) -> Choice:
    coverage = Coverage(pool)
    merits = [coverage.score(s, set()) + earliness(s) for s in pool.sentences]
    return expand_steadily(pool, coverage, merits)


def topic_set(coverage: Coverage, covered: set[str]) -> set[str]:
    """What is left of TNESet, topped up to StdSetSize with the most frequent of DNESet."""
    topic = coverage.topic - covered
    spare = sorted(
        coverage.frequency.keys() - covered, key=lambda name: (-coverage.frequency[name], name)
    )
    return topic | set(spare[: max(STD_SET_SIZE - len(topic), 0)])


def expand_steadily(pool: SentencePool, coverage: Coverage, merits: Sequence[float]) -> Choice:
    """`merits` pick the candidates and the first sentence."""
    room, candidates = _CANDIDATES * pool.budget, []
    for number in sorted(range(len(merits)), key=lambda n: -merits[n]):
        if room > 0:
            candidates.append(pool.sentences[number])
            room -= candidates[-1].length
    # Equation 3.3 leaves many ties, which the order of merit breaks.
    ties = [1 / (2 + rank) for rank in range(len(candidates))]

    def rescore(chosen: list[int]) -> list[float]:
        if not chosen:
            return ties
        topic = topic_set(coverage, coverage.names(*(candidates[n] for n in chosen)))
        counts = [len(coverage.names(sentence) & topic) for sentence in candidates]
        least = min(MIN_TNE_COUNT, max(counts))
        return [
            1 + coverage.query_words[sentence] + tie if count >= least else tie
            for sentence, count, tie in zip(candidates, counts, ties, strict=True)
        ]

    choice = select(pool.with_sentences(candidates, pool.budget), rescore)
    choice.explanation = coverage.explanation() | {"CandiSenSet": len(candidates)}
    return choice
