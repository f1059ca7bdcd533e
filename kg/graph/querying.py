"""Run SPARQL."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from kg.graph.base import BaseGraph
from kg.read.queries import query_text, run_query
from kg.sparql.execute import QueryJob, QueryResult

if TYPE_CHECKING:
    from kg.sparql.catalog import Value
    from kg.sparql.worker import QueryWorker


class QueryingGraph(BaseGraph):
    def query(
        self,
        query: str,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = None,
        format: str = "json",
        limit: int | None = None,
        memory_mb: int | None = None,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> QueryResult:
        """Run SPARQL, or a shipped query by name. The standard prefixes are declared.

        A graph result is written in `format` if that is an RDF syntax, and else as N-Triples.
        It ends after `limit` rows. With a `timeout` it runs in a process of its own, which is also
        killed at `memory_mb`, or once `is_abandoned` says so.
        """
        with self._store.reading() as snapshot:
            return run_query(
                snapshot, query, parameters, timeout, format, limit, memory_mb, is_abandoned
            )

    def query_text(self, query: str, parameters: Mapping[str, Value] | None = None) -> str:
        """A shipped query with its parameters filled in, to change or to run in another engine."""
        with self._store.reading() as snapshot:
            return query_text(snapshot, query, parameters)

    def query_in(
        self,
        worker: QueryWorker,
        job: QueryJob,
        *,
        timeout: float,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> QueryResult:
        """Run SPARQL in a process that stays for the next query, as a server needs."""
        with self._store.reading() as snapshot:
            return worker.run(snapshot.graph_folder, job, timeout, is_abandoned)
