"""The table for a filter."""

from typing import Any

from kg.options import DocumentFilter, EntityFilter, FactFilter, QuoteFilter, RelationFilter
from kg.store.snapshot import Snapshot
from kg.tables.documents import document_table
from kg.tables.entities import entity_table
from kg.tables.facts import fact_table
from kg.tables.memory import Memory
from kg.tables.quotes import quote_table
from kg.tables.relations import relation_table
from kg.tables.table import Table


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
            return relation_table(snapshot, wanted, sort)
        case FactFilter():
            return fact_table(snapshot, memory, wanted, sort)
        case QuoteFilter():
            return quote_table(snapshot, memory, wanted, sort, count_all=count_all)
        case EntityFilter():
            return entity_table(snapshot, memory, wanted, sort)
        case DocumentFilter():
            return document_table(snapshot, wanted, sort)
