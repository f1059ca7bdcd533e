"""The documents that tell a query's story, and the days that they refer to. Only the index is read."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tantivy import FieldType, Query

from kg.index.sentences import Hit, SentenceTable
from kg.index.table import all_of, some_of
from kg.retrieve.candidates import SentencePool
from kg.retrieve.question import QueryTerm
from kg.stemming import STOP_STEMS

# A document is about what so many of its first sentences have.
_OPENING = 5
# A sentence, or its document's opening, has at least this share of the query.
_LEAST_COVERAGE = 0.5
# "Syria" does for "Syria crisis" if at least this share of the documents with it have both.
_LEAST_STANDING_IN = 0.25
# A question's best documents have this share of the most terms that any has.
_NEAR_BEST = 0.6
# A name counts as its separate words if these come together so many times as often as it does.
_LOOSELY_WORDED = 2

Terms = frozenset[int]


class Row(NamedTuple):
    """A sentence as the index has it: the day that it tells of, and the day that it came out."""

    hit: Hit
    day: date | None
    published: date | None


class Story:
    """How far each document and sentence belongs to the story, from 0 to 1."""

    def __init__(self, pool: SentencePool) -> None:
        self._index, self._scope = pool.snapshot.sentences, pool.scope_at_any_time
        self._terms_in: dict[Hit, set[int]] = defaultdict(set)
        self.terms = self._terms_of(pool)
        self.published: dict[str, date | None] = {}
        held: dict[str, set[int]] = defaultdict(set)
        self._opening: dict[str, set[int]] = defaultdict(set)
        queries = [term.query(pool.snapshot) for term in self.terms] or [self._with_days()]
        for number, query in enumerate(queries):
            for hit, _, published in _rows(self._index, all_of([query, self._scope])):
                self.published[hit.document] = published
                self._terms_in[hit].add(number)
                held[hit.document].add(number)
                if hit.number < _OPENING:
                    self._opening[hit.document].add(number)
        self._most_terms = max(map(len, held.values()), default=1)
        weights = self._weights([frozenset(terms) for terms in held.values()], pool)
        self.documents = {
            key: weight for key, terms in held.items() if (weight := weights[frozenset(terms)])
        }

    def _terms_of(self, pool: SentencePool) -> list[QueryTerm]:
        """The query's own terms. Related ones stand in only where no document has any of them."""
        question = pool.question
        terms = [part for term in question.terms for part in self._parts(term, pool)]
        if terms and not self._count(some_of([term.query(pool.snapshot) for term in terms])):
            if question.related:
                pool.notes.append("No sentence has the query itself. These have related terms.")
                phrases = [phrase for term in question.related for phrase in term.phrases]
                return [replace(question.related[0], phrases=phrases)]
        return terms

    def _parts(self, term: QueryTerm, pool: SentencePool) -> list[QueryTerm]:
        """A headline may make a name of "Visby ferry disaster", which most reports word freely."""
        stems = [stem for stem in term.phrases[0].split() if stem not in STOP_STEMS]
        if len(stems) < 2:
            return [term]
        parts = [QueryTerm(stem, [stem]) for stem in stems]
        together = self._count(all_of([part.query(pool.snapshot) for part in parts]))
        is_loose = together > _LOOSELY_WORDED * self._count(term.query(pool.snapshot))
        return parts if is_loose else [term]

    def _count(self, query: Query) -> int:
        return self._index.count(all_of([query, self._scope]))

    def _with_days(self) -> Query:
        return Query.range_query(self._index.schema, "day", FieldType.Integer, 1, None)

    def _weights(self, held: list[Terms], pool: SentencePool) -> dict[Terms, float]:
        """For each set of terms, the chance that a document which has them has the whole query."""
        enough = self._most_terms * (1 if pool.question.keywords else _NEAR_BEST)
        names = {number for number, term in enumerate(self.terms) if term.slugs}
        weights = {}
        for terms in set(held):
            alike = [other for other in held if terms <= other]
            chance = sum(len(other) >= enough for other in alike) / len(alike)
            stands_in = names <= terms and chance >= _LEAST_STANDING_IN
            weights[terms] = chance if stands_in or len(terms) >= enough else 0.0
        return weights

    def coverage(self, hit: Hit) -> float:
        """The share of the query that a sentence has itself."""
        return len(self._terms_in.get(hit, ())) / self._most_terms if self.terms else 1.0

    def weight(self, hit: Hit) -> float:
        """A document that only mentions the story has a say in just the sentences that do."""
        own, about = self.coverage(hit), len(self._opening[hit.document]) / self._most_terms
        if max(own, about) < _LEAST_COVERAGE:
            return 0.0
        return self.documents.get(hit.document, 0.0) * max(own, (own + about) / 2, about / 2)

    def dated_rows(self, scope: Query) -> list[Row]:
        """The story's sentences that tell of a day, in an order that only their content decides."""
        query = all_of(
            [self._with_days(), self._index.in_documents(list(self.documents)), scope]
        )
        return sorted(row for row in _rows(self._index, query) if self.weight(row.hit))


def _rows(index: SentenceTable, query: Query) -> list[Row]:
    addresses = index.addresses(query)
    columns = (index.numbers(name, addresses) for name in ("document", "number", "day", "date"))
    return [
        Row(Hit(f"{key:015x}", number), _date_of(day), _date_of(published))
        for key, number, day, published in zip(*columns, strict=True)
    ]


def _date_of(number: int) -> date | None:
    return date(number // 10000, number // 100 % 100, number % 100) if number else None
