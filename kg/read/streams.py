"""Listings of any length, in bounded memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, TypeVar

from kg.options import FactFilter, RelationFilter, check_slice
from kg.read.fact_search import FoundFacts, each_fact, names_in
from kg.read.facts import Fact
from kg.read.matches import NameMatch
from kg.read.relation_search import RelationSearch
from kg.read.relations import Relation
from kg.relations.row import Row
from kg.store.snapshot import Snapshot

Item = TypeVar("Item")
Guard = Callable[[], AbstractContextManager[object]]


@dataclass(kw_only=True)
class Stream(Generic[Item]):
    """An iterator whose rows are read as they are reached, all from one commit.

    `count` has how many it has given. `notes` on what was left out are whole once it has ended.
    """

    names: Sequence[NameMatch]
    count: int = 0
    notes: list[str] = field(default_factory=list)
    _rows: Iterator[Item]
    _samples: Callable[[], list[Item]] = list

    def __iter__(self) -> Iterator[Item]:
        return self

    def __next__(self) -> Item:
        row = next(self._rows)
        self.count += 1
        return row

    def samples(self) -> list[Item]:
        """Of relations, the first with each set of roles, from which a table's columns follow."""
        return self._samples()


def stream_of(
    snapshot: Snapshot, wanted: FactFilter, limit: int | None, guard: Guard
) -> Stream[Any]:
    """All later reading is done within `guard`, which explains a damaged store."""
    check_slice(limit, 0)
    if isinstance(wanted, RelationFilter):
        return _relations(RelationSearch(snapshot, wanted), limit, guard)
    notes: list[str] = []

    def rows() -> Iterator[Fact]:
        left_out = FoundFacts()
        with guard():
            yield from each_fact(snapshot, wanted, limit, 0, left_out)
        notes.extend(left_out.notes)

    return Stream(names=names_in(snapshot, wanted), notes=notes, _rows=rows())


def _relations(search: RelationSearch, limit: int | None, guard: Guard) -> Stream[Relation]:
    def rows() -> Iterator[Row]:
        with guard():
            yield from islice(search.rows(), limit)

    def samples() -> list[Relation]:
        firsts: dict[object, Row] = {}
        for row in rows():
            roles = [(p.role, bool(p.amount and not p.amount.maximum)) for p in row.parts]
            firsts.setdefault((row.type, *roles), row)
        return search.relations(firsts.values())

    return Stream(names=search.names, _rows=map(search.relation, rows()), _samples=samples)
