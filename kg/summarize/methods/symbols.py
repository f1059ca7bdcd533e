"""The symbols that patterns are made of: the tags of topic terms, and the query's terms."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from kg.retrieve.candidates import matches
from kg.retrieve.question import QueryTerm, phrase_of
from kg.retrieve.sentence import PoolSentence
from kg.sparql.patterns import Symbol, words_in
from kg.topics.lda import Topic


class Alphabet:
    """The paper's σ, as far as some sentences use it. The query's terms are Q1, Q2 and so on."""

    def __init__(
        self, topics: list[Topic], terms: list[QueryTerm], sentences: list[PoolSentence]
    ) -> None:
        used = {word for sentence in sentences for word in words_in(sentence.text)}
        self._tag_of = {t.word: t.tag for topic in topics for t in topic.terms if t.word in used}
        self.tags = set(self._tag_of.values())
        present = [term for term in terms if any(matches(s, term) for s in sentences)]
        self.terms = {f"Q{n}": term for n, term in enumerate(present, 1)}
        self._stem = cache(phrase_of)
        self._wordings: dict[str, set[str]] = {name: set() for name in self.terms}
        for sentence in sentences:
            words = words_in(sentence.text)
            for name, first, end in self._worded(sentence, words):
                self._wordings[name].add(" ".join(words[first:end]))

    def _worded(self, sentence: PoolSentence, words: list[str]) -> Iterator[tuple[str, int, int]]:
        """Where some of a sentence's words are a query term's, in any inflection."""
        stems = list(map(self._stem, words))
        for name, term in self.terms.items():
            if not term.is_entity_only and sentence.has(term.phrases[0]):
                wanted = term.phrases[0].split()
                for first in range(len(stems)):
                    if stems[first : first + len(wanted)] == wanted:
                        yield name, first, first + len(wanted)

    def spell(self, sentence: PoolSentence) -> list[str]:
        """A sentence as symbols. Any other word drops out, and a run of one symbol counts once."""
        words = words_in(sentence.text)
        symbols = list(map(self._tag_of.get, words))
        for name, first, end in [*self._worded(sentence, words), *self._mentioned(sentence)]:
            symbols[first:end] = [name] * len(symbols[first:end])
        return [symbol for symbol, _ in groupby(filter(None, symbols))]

    def _mentioned(self, sentence: PoolSentence) -> Iterator[tuple[str, int, int]]:
        slugs, start = sentence.document.record.slugs, sentence.stored.start
        for name, term in self.terms.items():
            for mention in sentence.mentions:
                if mention.entity is not None and slugs[mention.entity] in term.slugs:
                    first, end = (
                        len(words_in(sentence.text[: offset - start]))
                        for offset in (mention.start, mention.end)
                    )
                    yield name, first, end

    def symbols(self) -> dict[str, Symbol]:
        """What stands for each symbol, the query's terms first."""
        asked = {name: Symbol(self._wordings[name], t.slugs) for name, t in self.terms.items()}
        return asked | {
            tag: Symbol([word for word, own in self._tag_of.items() if own == tag])
            for tag in sorted(self.tags)
        }

    def shown(self, pattern: Iterable[str]) -> str:
        return " → ".join(f'"{self.terms[s].text}"' if s in self.terms else s for s in pattern)
