"""Ge, Huang and Wu, section 3.1: query words, and named entities that the summary does not have yet."""

from collections import Counter

from kg.retrieve.candidates import SentencePool, matches
from kg.retrieve.sentence import PoolSentence
from kg.summarize.selection import Choice, select

# The paper's formula and its two parameters are lost from its text; these are ours.
TOPIC_WEIGHT, DOCUMENT_WEIGHT = 1.0, 0.5
_TIE_BREAK = 0.01
_NAMES_EXPLAINED = 10


def earliness(sentence: PoolSentence) -> float:
    """Just enough to give a tie to the sentence that stands earlier."""
    return _TIE_BREAK / (1 + sentence.position)


class Coverage:
    """Scores sentences by the names that they add.

    The paper's QWSet is `query_words`, TNESet `topic`, and DNESet `frequency`.
    """

    def __init__(self, pool: SentencePool) -> None:
        terms = pool.question.terms
        self.query_words = {s: sum(matches(s, term) for term in terms) for s in pool.background}
        # All the names of one of the query's entities are one member of TNESet.
        self._entity_of = {slug: term.canonical or slug for term in terms for slug in term.slugs}
        self.topic = set(self._entity_of.values())
        relevant = [s for s in pool.background if self.query_words[s] or not terms]
        self.frequency = Counter(
            name for sentence in relevant for name in self.names(sentence) - self.topic
        )
        self._highest = max(self.frequency.values(), default=1)

    def names(self, *sentences: PoolSentence) -> set[str]:
        """NESet."""
        return {self._entity_of.get(name, name) for s in sentences for name in s.names}

    def score(self, sentence: PoolSentence, covered: set[str]) -> float:
        """Equation 3.1."""
        new = self.names(sentence) - covered
        documents = sum(self.frequency[name] for name in new) / self._highest
        return (
            self.query_words[sentence]
            + TOPIC_WEIGHT * len(new & self.topic)
            + DOCUMENT_WEIGHT * documents
        )

    def explanation(self) -> dict[str, object]:
        commonest = sorted(self.frequency, key=lambda name: (-self.frequency[name], name))[
            :_NAMES_EXPLAINED
        ]
        return {
            "TNESet": sorted(self.topic),
            "DNESet": {name: self.frequency[name] for name in commonest},
        }


def choose(pool: SentencePool) -> Choice:
    coverage = Coverage(pool)

    def rescore(chosen: list[int]) -> list[float]:
        covered = coverage.names(*(pool.sentences[n] for n in chosen))
        return [coverage.score(s, covered) + earliness(s) for s in pool.sentences]

    choice = select(pool, rescore)
    choice.explanation = coverage.explanation()
    return choice
