"""The table of quotations. They are found in documents as these are read, so a count is costly."""

from kg.index.documents import day_number
from kg.options import QuoteFilter
from kg.quotes.quote import FoundQuotes, Quote
from kg.quotes.search import find_quotes, quotes_if_few
from kg.read.spelling import parted_notes
from kg.store.snapshot import Snapshot
from kg.tables.memory import Memory
from kg.tables.table import Orders, Table, facet, in_order

_ORDERS: Orders[Quote] = {
    "best": None,
    "newest": lambda quote: -day_number(quote.date),
    "oldest": lambda quote: quote.date or "~",
    "speaker": lambda quote: quote.speaker.casefold(),
    "documents": lambda quote: -quote.documents,
}
# As many as take about a quarter of a second. A name or a subject passes over most of each.
_DOCUMENTS_COUNTED, _DOCUMENTS_SIFTED = 120, 200
_FIRST_ROWS = 151


def quote_table(
    snapshot: Snapshot, memory: Memory, wanted: QuoteFilter, sort: str | None, *, count_all: bool
) -> Table[Quote]:
    everything = (wanted, "all")
    if count_all or (sort and sort != next(iter(_ORDERS))) or memory.has(snapshot, everything):
        found = memory.recent(snapshot, everything, lambda: find_quotes(snapshot, wanted))
        return _whole(found, sort)
    is_sifted = wanted.query.strip() or wanted.speakers or wanted.entities
    most = _DOCUMENTS_SIFTED if is_sifted else _DOCUMENTS_COUNTED
    first, seen = memory.recent(
        snapshot, wanted, lambda: quotes_if_few(snapshot, wanted, most, _FIRST_ROWS)
    )
    if seen == len(first):
        return _whole(first, sort)

    def read(part: slice) -> list[Quote]:
        if part.stop is not None and part.stop <= len(first):
            return first[part]
        limit = None if part.stop is None else part.stop - part.start
        return find_quotes(snapshot, wanted, limit, part.start)

    near, notes = parted_notes(first.notes)
    return Table(
        total=seen,
        is_counted=False,
        sorts=list(_ORDERS),
        names=first.names,
        notes=notes,
        near=near,
        _read=read,
    )


def _whole(found: FoundQuotes, sort: str | None) -> Table[Quote]:
    near, notes = parted_notes(found.notes)
    quotes = in_order(found, _ORDERS, sort)
    # A quotation is in each collection and year that has a copy of it.
    copies = [[quote, *quote.repeats] for quote in quotes]
    return Table(
        total=len(quotes),
        sorts=list(_ORDERS),
        facets={
            "collection": facet(name for some in copies for name in {c.collection for c in some}),
            "year": facet(y for some in copies for y in {c.date[:4] for c in some if c.date}),
        },
        names=found.names,
        notes=notes,
        near=near,
        _read=lambda part: quotes[part],
    )
