"""Run what a user gave as a query. A shipped one's `name` is looked up as any other name is."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pyoxigraph import NamedNode

from kg.errors import NotFoundError
from kg.options import check_slice
from kg.read.names import match_name
from kg.sparql.catalog import Value, is_shipped, select, shipped
from kg.sparql.execute import QueryJob, QueryResult, execute
from kg.sparql.running import execute_within, formats_for, sparql_of
from kg.store.snapshot import Snapshot


def run_query(
    snapshot: Snapshot,
    query: str,
    parameters: Mapping[str, Value] | None,
    timeout: float | None,
    format: str,
    limit: int | None,
    memory_mb: int | None,
    is_abandoned: Callable[[], bool],
) -> QueryResult:
    check_slice(limit, 0)
    formats = formats_for(format)
    sparql, notes = _bound(snapshot, query, dict(parameters or {}))
    job = QueryJob(sparql, snapshot.settings.base, *formats, limit=limit)
    if timeout is None:
        return replace(execute(snapshot.graph, job), notes=notes)
    result = execute_within(snapshot.graph_folder, job, timeout, memory_mb, is_abandoned)
    return replace(result, notes=notes)


def query_text(snapshot: Snapshot, query: str, parameters: Mapping[str, Value] | None) -> str:
    """What `run_query` would run, for another engine."""
    return _bound(snapshot, query, dict(parameters or {}), by_label=True)[0]


def _bound(
    snapshot: Snapshot, query: str, parameters: dict[str, Value], *, by_label: bool = False
) -> tuple[str, tuple[str, ...]]:
    """The SPARQL, and notes. A name that nothing bears gives no rows, as in any other query."""
    as_typed, name = sparql_of(query, parameters), parameters.get("name")
    if isinstance(name, NamedNode):
        name = name.value
    if not (is_shipped(query) and shipped(query).takes_entity and isinstance(name, str)):
        return as_typed, ()
    try:
        match = match_name(snapshot, name)
    except NotFoundError as error:
        return as_typed, (str(error),)
    del parameters["name"]
    taken, notes = match.taken, () if match.is_plain else (match.note,)
    # A label also holds in a dump that was published under another base, and an IRI does not.
    if by_label and len(select(snapshot.graph, "bearers", name=taken.label)) == 1:
        return shipped(query).bind(name=taken.label, **parameters), notes
    return shipped(query).about(taken.iri, taken.label).bind(**parameters), notes
