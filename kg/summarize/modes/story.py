"""The documents that tell a query's story, and the days that they refer to. Only the index is read."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tantivy import Query

from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.retrieve.candidates import ONLY_RELATED_NOTE, SentencePool
from kg.retrieve.question import QueryTerm
from kg.stemming import STOP_STEMS

# A document is about a term that its first sentences have, or its opening and so many in all.
_FIRST, _OPENING, _OFTEN = 3, 6, 3
# A sentence and its document's opening have at least this share of the query between them.
_LEAST_COVERAGE = 0.5
# "Visby" does for "Visby crisis" if at least this share of the documents with it have both.
_LEAST_STANDING_IN = 0.25
# The documents on a long question have this share of the most terms that any has.
_NEAR_BEST = 0.6
# A name counts as its separate words if these come together so many times as often as it does.
_LOOSELY_WORDED = 2
# Further than so many days from the reports on it, only the whole query ties a sentence to a story.
_MARGIN = 30
# At either end, this share of the reports does not count towards the story's span.
_STRAY_SHARE = 0.01

# The query's terms, by their numbers.
Terms = frozenset[int]
_NO_TERMS: Terms = frozenset()


class Reference(NamedTuple):
    """A sentence that tells of a day. `weight` is how far it belongs to the story, up to 1."""

    hit: Hit
    day: date
    published: date | None
    weight: float


class Story:
    """`published` has the day of each of its documents, by key."""

    def __init__(self, pool: SentencePool) -> None:
        self._pool, self._index = pool, pool.snapshot.sentences
        terms = self._terms()
        self._in_sentence: dict[Hit, Terms] = {}
        self._in_opening: dict[str, Terms] = defaultdict(frozenset)
        self._in_document: dict[str, Terms] = defaultdict(frozenset)
        # The first sentence with a term, for each document that is about one.
        self._leads: dict[str, Hit] = {}
        published = self._find(
            [term.query(pool.snapshot) for term in terms] or [self._index.telling_of_a_day()]
        )
        self._has_query = bool(terms)
        held = Counter(self._in_document.values())
        most = max(map(len, held), default=1)
        self._enough = most if pool.question.keywords else _NEAR_BEST * most
        names = frozenset(number for number, term in enumerate(terms) if term.slugs)
        # A question may name several parties, of which a report needs only some.
        is_shared = pool.question.keywords and any(names <= found for found in held)
        self._names = names if is_shared else _NO_TERMS
        self._chances = {found: self._chance(found, held) for found in held}
        self.published = {k: d for k, d in published.items() if self._chances[self._in_document[k]]}
        dated = {key: day for key, day in self.published.items() if day}
        main = [day for key, day in dated.items() if self._share(self._in_opening[key]) == 1]
        days = sorted(main or dated.values()) or [date.min, date.max]
        strays = int(_STRAY_SHARE * len(days))
        self.first, self.last = days[strays], days[-1 - strays]

    def _terms(self) -> list[QueryTerm]:
        """The query's own. Related terms stand in only where no document has any of them."""
        question, snapshot = self._pool.question, self._pool.snapshot
        terms = [part for term in question.terms for part in self._parts(term)]
        if question.related and not self._count(some_of([term.query(snapshot) for term in terms])):
            self._pool.notes.append(ONLY_RELATED_NOTE)
            phrases = [phrase for term in question.related for phrase in term.phrases]
            return [replace(question.related[0], phrases=phrases)]
        return terms

    def _parts(self, term: QueryTerm) -> list[QueryTerm]:
        """A headline may make a name of "Visby ferry disaster", which most reports word freely."""
        snapshot = self._pool.snapshot
        parts = [QueryTerm(s, [s]) for s in term.phrases[0].split() if s not in STOP_STEMS]
        if len(parts) < 2:
            return [term]
        together = self._count(all_of([part.query(snapshot) for part in parts]))
        return parts if together > _LOOSELY_WORDED * self._count(term.query(snapshot)) else [term]

    def _count(self, query: Query) -> int:
        return self._index.count(all_of([query, self._pool.scope_at_any_time]))

    def _find(self, queries: list[Query]) -> dict[str, date | None]:
        """Note where each term is, and give the day of each document that has any."""
        published = {}
        for number, query in enumerate(queries):
            term, places = frozenset([number]), defaultdict(list)
            for hit, _, day in self._index.days(all_of([query, self._pool.scope_at_any_time])):
                published[hit.document] = day
                places[hit.document].append(hit.number)
                self._in_sentence[hit] = self._in_sentence.get(hit, _NO_TERMS) | term
            for key, numbers in places.items():
                self._in_document[key] |= term
                if min(numbers) < (_OPENING if len(numbers) >= _OFTEN else _FIRST):
                    self._in_opening[key] |= term
                    self._leads.setdefault(key, Hit(key, min(numbers)))
        return published

    def _chance(self, found: Terms, held: Counter[Terms]) -> float:
        """That a document with these terms has the whole query. Too low a chance counts as none."""
        alike = Counter({other: count for other, count in held.items() if found <= other})
        whole = sum(count for other, count in alike.items() if self._share(other) == 1)
        chance = whole / alike.total()
        return chance if self._names <= found and chance >= _LEAST_STANDING_IN else 0.0

    def _share(self, found: Terms) -> float:
        return min(len(found) / self._enough, 1)

    def weight(self, hit: Hit, day: date) -> float:
        """A document that only mentions the story has a say in just the sentences that do."""
        if not self._has_query:
            return 1.0
        own, opening = self._in_sentence.get(hit, _NO_TERMS), self._in_opening[hit.document]
        is_far = max((self.first - day).days, (day - self.last).days) > _MARGIN
        is_background = is_far and day != self.published[hit.document]
        together = own if is_background else own | opening
        needed = 1 if is_far or (not own and hit.number >= _OPENING) else _LEAST_COVERAGE
        if self._share(together) < needed or not self._names <= together:
            return 0.0
        chance = self._chances[self._in_document[hit.document]]
        if chance < 1 and not (opening and self._names <= opening):
            return 0.0
        return chance * (self._share(own) + self._share(together)) / 2

    def references(self) -> list[Reference]:
        """In an order that only their content decides."""
        documents = self._index.in_documents(list(self.published))
        query = all_of([self._index.telling_of_a_day(), documents, self._pool.scope_at_any_time])
        rows = self._index.days(query)
        # A report is of the day that it came out, even if its first sentences name other days.
        rows += [
            (hit, day, day) for key, day in self.published.items() if (hit := self._leads.get(key))
        ]
        return sorted(
            Reference(hit, day, published, weight)
            for hit, day, published in set(rows)
            if day and (weight := self.weight(hit, day))
        )
