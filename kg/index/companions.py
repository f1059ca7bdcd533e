"""Exactly which people, organisations and places share the most sentences with an entity."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from heapq import nlargest

from tantivy import Query

from kg.index.entities import EntityTable
from kg.index.sentences import SentenceTable
from kg.index.table import all_of, some_of

_TYPES = ("Person", "Organization", "Location")
_AT_ONCE = 100


class Companions:
    """Entities go by their canonical slugs. It keeps what it has read of them."""

    def __init__(self, entities: EntityTable, sentences: SentenceTable, most: int) -> None:
        self._entities, self._sentences, self._most = entities, sentences, most
        # None for an entity of another type.
        self._labels: dict[str, str | None] = {}
        self._names: dict[str, list[str]] = {}

    def eligible(self, entities: Collection[str]) -> list[str]:
        """The people, organisations and places among some entities."""
        table = self._entities
        if unread := [name for name in entities if name not in self._labels]:
            self._labels |= dict.fromkeys(unread)
            typed = all_of([table.any_of("slug", unread), table.any_of("type", _TYPES)])
            for one in table.headings(typed):
                self._labels[one.slug] = one.profile.label if one.profile else None
                self._names[one.slug] = [one.slug]
            for name, leader in self._leaders(table.any_of("canonical", unread)).items():
                self._names.get(leader, []).append(name)
        return [name for name in entities if self._labels[name] is not None]

    def mentions(self, entity: str) -> Query:
        """The sentences of an entity that was found `eligible`."""
        # For a few terms this is quicker than a set of them.
        return some_of([self._sentences.term("entity", name) for name in self._names[entity]])

    def commonest(self, entity: str) -> dict[str, int]:
        """Its companions, each with the number of their sentences."""
        # These are upper bounds, since a sentence may name an entity twice.
        bounds: Counter[str] = Counter()
        for name, count in self._sentences.by_entity(self.mentions(entity)).items():
            bounds[self._merged.get(name, name)] += count
        ranked = [name for name, _ in bounds.most_common()]
        found: dict[str, int] = {}
        for first in range(0, len(ranked), _AT_ONCE):
            least = nlargest(self._most, found.values())[-1] if len(found) >= self._most else 0
            rivals = [name for name in ranked[first : first + _AT_ONCE] if bounds[name] >= least]
            if not rivals:
                break
            found |= self._counted(entity, rivals)
        return self._best(found)

    def grown(self, entity: str, former: Mapping[str, int], added: Query) -> dict[str, int]:
        """As `commonest`, if the sentences `added` are all that has changed since `former`."""
        beside = self._sentences.by_entity(all_of([self.mentions(entity), added]))
        leaders = {one.canonical for one in self._entities.canonical_profiles(beside).values()}
        return self._best({**former, **self._counted(entity, leaders)})

    def _counted(self, entity: str, others: Iterable[str]) -> dict[str, int]:
        ours = self.mentions(entity)
        return {
            other: self._sentences.count(all_of([ours, self.mentions(other)]))
            for other in self.eligible([other for other in others if other != entity])
        }

    def _best(self, counts: Mapping[str, int]) -> dict[str, int]:
        """In the order of `named-with.rq`."""
        names = sorted(self.eligible(counts), key=lambda n: (-counts[n], self._labels[n], n))
        return {name: counts[name] for name in names[: self._most]}

    @cached_property
    def _merged(self) -> dict[str, str]:
        return self._leaders(Query.regex_query(self._entities.schema, "canonical", ".+"))

    def _leaders(self, query: Query) -> dict[str, str]:
        found = self._entities.headings(query)
        return {one.slug: one.profile.canonical for one in found if one.profile}
