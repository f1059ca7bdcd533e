"""The table of quotations.

They are found in documents as these are read, so a count is costly, unless all have been sketched.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kg.index.documents import day_number
from kg.options import QuoteFilter
from kg.quotes.quote import FoundQuotes, Quote
from kg.quotes.search import QuoteSearch, Saying, find_quotes, said_in
from kg.quotes.sketches import Sketch, Sketches
from kg.read.memory import Memory
from kg.read.spelling import parted_notes
from kg.store.snapshot import Snapshot
from kg.tables.table import Facets, Orders, Table, facet, in_order


class _Line(NamedTuple):
    """What a quotation is sorted by."""

    number: int
    date: str | None
    speaker: str
    documents: int


_ORDERS: Orders[_Line] = {
    "best": None,
    "newest": lambda line: -day_number(line.date),
    "oldest": lambda line: line.date or "~",
    "speaker": lambda line: line.speaker.casefold(),
    "documents": lambda line: -line.documents,
}
# As many as take about a quarter of a second. A name or a subject passes over most of each.
_DOCUMENTS_COUNTED, _DOCUMENTS_SIFTED = 120, 200
_FIRST_ROWS = 51


def sketch_quotes(snapshot: Snapshot, memory: Memory, pause: Callable[[], None]) -> None:
    def update(earlier: Sketches | None) -> Sketches:
        return Sketches(snapshot, earlier, pause)

    memory.lasting(snapshot, "quotes", update)


def quote_table(
    snapshot: Snapshot, memory: Memory, wanted: QuoteFilter, sort: str | None, *, count_all: bool
) -> Table[Quote]:
    sketches: Sketches | None = memory.at_hand(snapshot, "quotes")
    if sketches and not wanted.query.strip():
        return _from_sketches(snapshot, memory, sketches, wanted, sort)
    said = sketches.said_in if sketches else said_in
    everything = (wanted, "all")
    if count_all or (sort and sort != next(iter(_ORDERS))) or memory.has(snapshot, everything):
        found = memory.recent(
            snapshot, everything, lambda: find_quotes(snapshot, wanted, said=said)
        )
        return _whole(found, sort)
    first, seen = memory.recent(
        snapshot, (wanted, "first"), lambda: _all_if_few(snapshot, wanted, said)
    )
    if seen is None:
        return _whole(first, sort)

    def read(part: slice) -> list[Quote]:
        if part.stop is not None and part.stop <= len(first):
            return first[part]
        limit = None if part.stop is None else part.stop - part.start
        return find_quotes(snapshot, wanted, limit, part.start, said)

    table = _table(first, seen, {}, read)
    table.is_counted = False
    return table


def _all_if_few(
    snapshot: Snapshot, wanted: QuoteFilter, said: Saying
) -> tuple[FoundQuotes, int | None]:
    """Or else the first few, and how many were seen."""
    is_sifted = wanted.query.strip() or wanted.speakers or wanted.entities
    search = QuoteSearch(snapshot, wanted, said)
    most = _DOCUMENTS_SIFTED if is_sifted else _DOCUMENTS_COUNTED
    groups, has_more = search.groups(_FIRST_ROWS, all_within=most)
    if has_more:
        return search.found(groups[:_FIRST_ROWS]), len(groups)
    return search.found(groups), None


def _whole(found: FoundQuotes, sort: str | None) -> Table[Quote]:
    lines = [_Line(n, one.date, one.speaker, one.documents) for n, one in enumerate(found)]
    quotes = [found[line.number] for line in in_order(lines, _ORDERS, sort)]
    facets = _facets([(c.collection, c.date) for c in (one, *one.repeats)] for one in quotes)
    return _table(found, len(quotes), facets, lambda part: quotes[part])


def _from_sketches(
    snapshot: Snapshot, memory: Memory, sketches: Sketches, wanted: QuoteFilter, sort: str | None
) -> Table[Quote]:
    search = QuoteSearch(snapshot, wanted)

    def find() -> tuple[list[list[Sketch]], list[_Line], Facets]:
        groups = sketches.groups(search, sure=wanted.sure)
        lines = [
            _Line(n, g[0].place[0], sketches.speaker_of(g[0]), len({c.place[1] for c in g}))
            for n, g in enumerate(groups)
        ]
        copies = ([(sketches.collection_of(c), c.place[0]) for c in group] for group in groups)
        return groups, lines, _facets(copies)

    groups, lines, facets = memory.filtered(snapshot, wanted, find)
    lines = in_order(lines, _ORDERS, sort)

    def read(part: slice) -> list[Quote]:
        shown, pool = [groups[line.number] for line in lines[part]], search.pool
        pool.load_documents({copy.place[1] for group in shown for copy in group})
        return search.found([[c.utterance(pool.documents[c.place[1]]) for c in g] for g in shown])

    return _table(search.found([]), len(lines), facets, read)


def _facets(quotes: Iterable[Sequence[tuple[str, str | None]]]) -> Facets:
    """A quotation is in each collection and year that has a copy of it."""
    collections: list[str] = []
    years: list[str] = []
    for copies in quotes:
        collections += {collection for collection, _ in copies}
        years += {date[:4] for _, date in copies if date}
    return {"collection": facet(collections), "year": facet(years)}


def _table(
    found: FoundQuotes, total: int, facets: Facets, read: Callable[[slice], Sequence[Quote]]
) -> Table[Quote]:
    near, notes = parted_notes(found.notes)
    return Table(
        total=total,
        sorts=list(_ORDERS),
        facets=facets,
        names=found.names,
        notes=notes,
        near=near,
        _read=read,
    )
