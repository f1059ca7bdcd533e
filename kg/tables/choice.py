"""The table for a filter."""

from collections.abc import Callable
from typing import Any

from kg.options import DocumentFilter, EntityFilter, FactFilter, QuoteFilter, RelationFilter
from kg.read.memory import Memory
from kg.records import Record
from kg.store.snapshot import Snapshot
from kg.tables.documents import document_table
from kg.tables.entities import entity_table
from kg.tables.facts import fact_table, outline_facts
from kg.tables.quotes import quote_table, sketch_quotes
from kg.tables.relations import relation_table
from kg.tables.table import Table

# A larger store would be read for many minutes, and fill gigabytes, with nobody asking.
_MOST_WORDS_PREPARED = 10_000_000
# Unpacked records take about 300 bytes a word.
_MOST_WORDS_HELD = 1_000_000


def prepare_tables(snapshot: Snapshot, memory: Memory, pause: Callable[[], None]) -> None:
    words = snapshot.documents.words()
    if words > _MOST_WORDS_PREPARED:
        return

    def hold(known: dict[bytes, Record] | None) -> dict[bytes, Record]:
        is_small = words <= _MOST_WORDS_HELD
        return snapshot.documents.hold_records(known or {}, pause) if is_small else {}

    memory.lasting(snapshot, "records", hold)
    entity_table(snapshot, memory, EntityFilter(), None)
    pause()
    relation_table(snapshot, memory, RelationFilter(), None)
    pause()
    outline_facts(snapshot, memory, pause)
    fact_table(snapshot, memory, FactFilter(), None)
    sketch_quotes(snapshot, memory, pause)
    quote_table(snapshot, memory, QuoteFilter(), None, count_all=True)


def table_for(
    snapshot: Snapshot,
    memory: Memory,
    wanted: FactFilter | QuoteFilter | EntityFilter | DocumentFilter,
    sort: str | None,
    *,
    count_all: bool,
) -> Table[Any]:
    match wanted:
        case RelationFilter():
            return relation_table(snapshot, memory, wanted, sort)
        case FactFilter():
            return fact_table(snapshot, memory, wanted, sort)
        case QuoteFilter():
            return quote_table(snapshot, memory, wanted, sort, count_all=count_all)
        case EntityFilter():
            return entity_table(snapshot, memory, wanted, sort)
        case DocumentFilter():
            return document_table(snapshot, wanted, sort)
