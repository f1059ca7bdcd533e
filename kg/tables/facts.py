"""The table of facts.

The index has sentences and not facts, so it cannot count them. An outline of each fact can.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec import Struct

from extract.annotations import ROLES, Standing
from kg.index.documents import day_number
from kg.index.sentences import Hit
from kg.options import FactFilter
from kg.read.fact_dates import dating_of
from kg.read.fact_search import (
    action_labels,
    checked_factualities,
    listing_for,
    matching_places,
    names_in,
)
from kg.read.facts import Fact
from kg.read.listing import doubtful_notes
from kg.read.memory import Memory
from kg.read.reader import FactPlace, Reader
from kg.records import Record
from kg.store.snapshot import Snapshot
from kg.tables.table import Facets, Orders, Table, facet, in_order, undated_notes, years_between


class _Outline(Struct, gc=False):
    """Enough of a fact to filter, count and sort it. An undated one has empty days."""

    document: str
    number: int
    collection: str
    action: str
    factuality: str
    standing: Standing
    confidence: float
    earliest: str
    latest: str


class _Outlined(NamedTuple):
    """A document's facts. They hold for as long as its `version` does."""

    version: tuple[int, bytes]
    order: tuple[str, str, str]
    facts: list[_Outline]


class _Found(NamedTuple):
    facts: list[_Outline]
    facets: Facets
    notes: list[str]


_ORDERS: Orders[_Outline] = {
    "document": None,
    "newest": lambda fact: -day_number(fact.earliest),
    "oldest": lambda fact: fact.earliest or "~",
    "confidence": lambda fact: -fact.confidence,
}


def outline_facts(snapshot: Snapshot, memory: Memory, pause: Callable[[], None]) -> None:
    """It pauses outside `lasting`, or a table that is asked for meanwhile would wait for ever."""
    outlined = _outline_all(snapshot, memory.latest("facts") or {}, pause)
    memory.lasting(snapshot, "facts", lambda _: outlined)


def fact_table(
    snapshot: Snapshot, memory: Memory, wanted: FactFilter, sort: str | None
) -> Table[Fact]:
    found = memory.filtered(snapshot, wanted, lambda: _find(snapshot, memory, wanted))
    ordered = memory.recent(snapshot, (wanted, sort), lambda: in_order(found.facts, _ORDERS, sort))

    def read(part: slice) -> list[Fact]:
        reader, facts = Reader(snapshot), ordered[part]
        records = reader.records(Hit(fact.document, 0) for fact in facts)
        return reader.facts([FactPlace(records[fact.document], fact.number) for fact in facts])

    return Table(
        total=len(found.facts),
        sorts=list(_ORDERS),
        facets=found.facets,
        names=names_in(snapshot, wanted),
        notes=found.notes,
        _read=read,
    )


def _find(snapshot: Snapshot, memory: Memory, wanted: FactFilter) -> _Found:
    listing, undated = listing_for(wanted), 0
    facts = _matches(snapshot, memory, wanted, even_if_empty=listing.has_everything)
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)
    if wanted.has_dates:
        undated = sum(map(listing_for(wanted).admits, (f for f in facts if not f.earliest)))
        facts = [fact for fact in facts if fact.latest >= since and fact.earliest <= until]
    facts = list(filter(listing.admits, facts))
    years: Counter[str] = Counter()
    for (earliest, latest), count in Counter((f.earliest, f.latest) for f in facts).items():
        if earliest:
            years.update(
                dict.fromkeys(years_between(max(earliest, since), min(latest, until)), count)
            )
    facets = {
        "factuality": facet(fact.factuality for fact in facts),
        "collection": facet(fact.collection for fact in facts),
        "year": facet(years),
    }
    notes = undated_notes(undated, "fact") + doubtful_notes(listing.doubtful)
    return _Found(facts, facets, notes)


def _matches(
    snapshot: Snapshot, memory: Memory, wanted: FactFilter, *, even_if_empty: bool
) -> list[_Outline]:
    """As `matching_places`, which is quick only where a name leaves few documents to read."""
    if wanted.confirmed or any(getattr(wanted, role) for role in ROLES):
        at_any_time = replace(wanted, since=None, until=None)
        places = matching_places(snapshot, at_any_time, even_if_empty=even_if_empty)
        return [_outline(record.document.key, record, number) for record, number in places]
    factualities = checked_factualities(wanted.factuality)
    actions = {label for action in wanted.action for label in action_labels(snapshot, action)}
    documents: dict[str, _Outlined] = memory.lasting(
        snapshot, "facts", lambda known: _outline_all(snapshot, known or {})
    )
    return [
        fact
        for document in documents.values()
        for fact in document.facts
        if (not actions or fact.action in actions)
        and (not factualities or fact.factuality in factualities)
        and (not wanted.collection or fact.collection == wanted.collection)
    ]


def _outline_all(
    snapshot: Snapshot, known: dict[str, _Outlined], pause: Callable[[], None] = lambda: None
) -> dict[str, _Outlined]:
    """By key, in the order of listings. Only documents that have changed are read."""
    table, verdicts = snapshot.documents, snapshot.settings.verdicts
    versions = {
        key: (marks.fingerprint, msgspec.msgpack.encode(verdicts.get(key)))
        for key, marks in table.all_marks().items()
    }
    outlined = {key: one for key, one in known.items() if versions.get(key) == one.version}
    for record in table.records(table.with_keys(versions.keys() - outlined.keys())):
        document, key = record.document, record.document.key
        facts = [_outline(key, record, n) for n in range(len(record.annotations.facts))]
        order = document.date or "", document.id, document.collection
        outlined[key] = _Outlined(versions[key], order, facts)
        pause()
    return dict(sorted(outlined.items(), key=lambda pair: pair[1].order))


def _outline(key: str, record: Record, number: int) -> _Outline:
    fact, document = record.annotations.facts[number], record.document
    days = dating_of(record, number) if fact.times else None
    return _Outline(
        key,
        number,
        document.collection,
        sys.intern(fact.action),
        fact.factuality,
        fact.standing,
        fact.confidence,
        days.earliest if days else document.date or "",
        days.latest if days else document.date or "",
    )
