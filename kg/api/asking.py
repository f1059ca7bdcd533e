"""Reading the graph."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pyoxigraph import Triple

from kg.api.base import Base
from kg.errors import UsageError
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS
from kg.read.document_text import ReadDocument, read_document
from kg.read.documents import DocumentView, Status, list_documents, status_of
from kg.read.entity import EntityView, view_entity
from kg.read.fact_search import FactFilter, FoundFacts, fact_at, find_facts
from kg.read.facts import Fact
from kg.read.nodes import Neighbour, describe, neighbours_of, prominent_entities
from kg.read.paths import Connection, PathFinder
from kg.sparql.catalog import Value, is_shipped, shipped
from kg.sparql.execute import QueryJob, QueryResult, execute


class Asking(Base):
    def query(
        self,
        query: str,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = None,
        format: str = "json",
    ) -> QueryResult:
        """Run SPARQL, or a shipped query by name. The standard prefixes are declared.

        A graph result is written in `format` if that is an RDF syntax, and else as N-Triples.
        """
        from kg.sparql.worker import QueryWorker

        if format not in RESULT_FORMATS and format not in RDF_FORMATS:
            raise UsageError(f"Choose a format from: {', '.join([*RESULT_FORMATS, *RDF_FORMATS])}.")
        if is_shipped(query) or ("{" not in query and len(query.split()) == 1):
            query = shipped(query).bind(**(parameters or {}))
        elif parameters:
            raise UsageError("Only a shipped query takes parameters. See `kg query --list`.")
        snapshot = self.snapshot()
        job = QueryJob(
            query,
            snapshot.settings.base,
            format if format in RESULT_FORMATS else "json",
            format if format in RDF_FORMATS else "ntriples",
        )
        if timeout is None:
            return execute(snapshot.graph, job)
        worker = QueryWorker()
        try:
            return worker.run(snapshot.graph_folder, job, timeout)
        finally:
            worker.close()

    def entity(self, name: str, *, limit: int = 10, page: int = 1) -> EntityView:
        """An entity by name, alias or IRI, with facts from `limit` sentences in each list."""
        return view_entity(self.snapshot(), name, limit, page)

    def facts(self, *, limit: int | None = None, offset: int = 0, **filters: Any) -> FoundFacts:
        """The facts that match, by their documents' date and id, and then in the text's order.

        `filters` are those of `FactFilter`: names are one value or a list, and a date is a `date`
        or text such as "2024-03".
        """
        from kg.sources.dates import with_days

        lists: dict[str, Any] = {
            name: [value] if isinstance(value, str) and name != "collection" else value
            for name, value in with_days(filters).items()
        }
        return find_facts(self.snapshot(), FactFilter(**lists), limit, offset)

    def path(self, start: str, end: str, *, hops: int = 3, limit: int = 5) -> list[Connection]:
        """How two entities are connected, best paths first."""
        return PathFinder(self.snapshot()).paths(start, end, hops, limit)

    def documents(
        self, *, collection: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[DocumentView]:
        return list_documents(self.snapshot(), collection, limit, offset)

    def status(self) -> Status:
        return status_of(self.snapshot())

    def fact(self, iri: str) -> Fact:
        return fact_at(self.snapshot(), iri)

    def describe(self, iri: str) -> list[Triple]:
        """A node's triples, the labels of what they point at, and some of the links into it."""
        return describe(self.snapshot(), iri)

    def read(self, iri: str, *, page: int | None = None) -> ReadDocument:
        """A page of a document's text. A sentence's IRI opens its document at that sentence."""
        return read_document(self.snapshot(), iri, page)

    def neighbours(self, name: str, *, limit: int = 12) -> list[Neighbour]:
        """An entity, then those most often named with it."""
        return neighbours_of(self.snapshot(), name, limit)

    def prominent_entities(self, limit: int = 50) -> list[tuple[str, str]]:
        """The IRIs and labels of the people, organisations and places in the most documents."""
        return prominent_entities(self.snapshot(), limit)

    def size(self) -> tuple[int, int]:
        """How many triples and entities there are. The first call after a commit reads them all."""
        return self.snapshot().size
