"""The table of relations."""

from datetime import date

from kg.index.documents import day_number
from kg.options import RelationFilter
from kg.read.memory import Memory
from kg.read.relation_search import RelationSearch
from kg.read.relations import Relation
from kg.relations.row import Row, Telling
from kg.store.snapshot import Snapshot
from kg.tables.table import Facets, Orders, Table, facet, in_order, years_between

_ORDERS: Orders[Row] = {
    "documents": None,
    "newest": lambda row: -day_number(days.latest if (days := row.days) else None),
    "oldest": lambda row: days.earliest if (days := row.days) else "~",
}


def relation_table(
    snapshot: Snapshot, memory: Memory, wanted: RelationFilter, sort: str | None
) -> Table[Relation]:
    search = RelationSearch(snapshot, wanted)
    found, facets = memory.filtered(snapshot, wanted, lambda: _find(search, wanted))
    rows = in_order(found, _ORDERS, sort)
    return Table(
        total=len(rows),
        sorts=list(_ORDERS),
        facets=facets,
        names=search.names,
        _read=lambda part: search.relations(rows[part]),
    )


def _find(search: RelationSearch, wanted: RelationFilter) -> tuple[list[Row], Facets]:
    rows = list(search.rows())
    sources = [list(filter(search.passes, row.tellings)) for row in rows]
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)

    def years_of(tellings: list[Telling]) -> set[str]:
        spans = (days for telling in tellings if (days := telling.days))
        return {
            y for d in spans for y in years_between(max(d.earliest, since), min(d.latest, until))
        }

    return rows, {
        "type": facet(row.type for row in rows),
        "status": facet(row.status or "" for row in rows),
        "factuality": facet(f for some in sources for f in {t.factuality for t in some}),
        "collection": facet(c for some in sources for c in {t.story.collection for t in some}),
        "year": facet(year for some in sources for year in years_of(some)),
    }
