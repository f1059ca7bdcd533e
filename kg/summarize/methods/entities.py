"""Ge, Huang and Wu, section 3.1: query words, and named entities that the summary does not have yet."""

from collections import Counter

from kg.retrieve.candidates import Pool, matches
from kg.retrieve.sentence import Sentence
from kg.summarize.selection import Choice, select

# The paper's formula and its two parameters are lost from its text; these are ours.
TOPIC_WEIGHT, DOCUMENT_WEIGHT = 1.0, 0.5


class Coverage:
    """The paper's sets: QWSet is `query_words`, TNESet `topic`, and DNESet `frequency`."""

    def __init__(self, pool: Pool) -> None:
        concepts = pool.question.concepts
        self.query_words = {
            s: sum(matches(s, concept) for concept in concepts) for s in pool.background
        }
        self.topic = {slug for concept in concepts for slug in concept.slugs}
        relevant = [s for s in pool.background if self.query_words[s] or not concepts]
        self.frequency = Counter(
            name for sentence in relevant for name in sentence.names - self.topic
        )
        self._highest = max(self.frequency.values(), default=1)

    def score(self, sentence: Sentence, covered: set[str]) -> float:
        """Equation 3.1."""
        new = sentence.names - covered
        documents = sum(self.frequency[name] for name in new) / self._highest
        return (
            self.query_words[sentence]
            + TOPIC_WEIGHT * len(new & self.topic)
            + DOCUMENT_WEIGHT * documents
        )

    def explanation(self) -> dict[str, object]:
        commonest = sorted(self.frequency, key=lambda name: (-self.frequency[name], name))[:10]
        return {
            "TNESet": sorted(self.topic),
            "DNESet": {name: self.frequency[name] for name in commonest},
        }


def choose(pool: Pool) -> Choice:
    coverage = Coverage(pool)

    def rescore(chosen: list[int]) -> list[float]:
        covered = {name for n in chosen for name in pool.sentences[n].names}
        return [coverage.score(s, covered) + 0.01 / (1 + s.position) for s in pool.sentences]

    choice = select(pool, rescore)
    choice.explanation = coverage.explanation()
    return choice
