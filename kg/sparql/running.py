"""From what a user typed to a job, and running a job once with a time limit."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

from kg.errors import UsageError
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS
from kg.sparql.catalog import Value, is_shipped, shipped
from kg.sparql.execute import QueryJob, QueryResult


def sparql_of(query: str, parameters: Mapping[str, Value] | None) -> str:
    """The query itself, or the shipped one that it names."""
    is_one_word = "{" not in query and len(query.split()) == 1
    if is_shipped(query) or is_one_word:
        return shipped(query).bind(**(parameters or {}))
    if parameters:
        raise UsageError("Only a shipped query takes parameters. See `kg query --list`.")
    return query


def formats_for(format: str) -> tuple[str, str]:
    """For rows and for a graph, since a query may give either."""
    if format in RESULT_FORMATS:
        return format, "ntriples"
    if format in RDF_FORMATS:
        return "json", format
    raise UsageError(f"Choose a format from: {', '.join([*RESULT_FORMATS, *RDF_FORMATS])}.")


def execute_within(
    graph_folder: Path,
    job: QueryJob,
    timeout: float,
    memory_mb: int | None = None,
    is_abandoned: Callable[[], bool] = bool,
) -> QueryResult:
    from kg.sparql.worker import QueryWorker

    with closing(QueryWorker(memory_mb)) as worker:
        return worker.run(graph_folder, job, timeout, is_abandoned)
