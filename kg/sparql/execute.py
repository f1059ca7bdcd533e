"""Run a user's query and serialize its whole result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from pyoxigraph import Literal as RdfLiteral
from pyoxigraph import (
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    Store,
    Triple,
    parse,
    parse_query_results,
    serialize,
)

from kg.errors import KgError, QueryError
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS, xml_safe
from kg.rdf.terms import PREFIXES, prefixes_under
from kg.sparql.catalog import Row, plain
from kg.sparql.mistakes import syntax_mistake, unknown_function
from kg.sparql.tokens import parser_complaint

MAX_QUERY_LENGTH = 100_000


@dataclass(frozen=True)
class QueryJob:
    """A query, and the format for each kind of result that it may turn out to have.

    With a `limit`, it ends after so many rows or triples.
    """

    text: str
    base: str
    result_format: str = "json"
    rdf_format: str = "ntriples"
    default_graphs: list[str] = field(default_factory=list)
    named_graphs: list[str] = field(default_factory=list)
    limit: int | None = None


@dataclass(frozen=True)
class QueryResult:
    """A whole result. Iterating gives a dictionary a row, or a row a triple for a graph.

    `notes` say which entity a shipped query's name was taken for.
    """

    kind: Literal["select", "ask", "graph"]
    format: str
    content: bytes
    notes: tuple[str, ...] = ()

    @property
    def variables(self) -> list[str]:
        if self.kind != "select":
            return ["answer"] if self.kind == "ask" else ["subject", "predicate", "object"]
        solutions = self._parsed()
        assert isinstance(solutions, QuerySolutions)
        return [variable.value for variable in solutions.variables]

    @property
    def rows(self) -> list[Row]:
        return list(self)

    def terms(self) -> Iterator[tuple[object, ...]]:
        """Each row as Oxigraph's terms, in the order of `variables`, with None for no value."""
        if self.kind == "graph":
            yield from (tuple(q.triple) for q in parse(self.content, RDF_FORMATS[self.format]))
        elif isinstance(parsed := self._parsed(), QuerySolutions):
            yield from map(tuple, parsed)
        else:
            yield (RdfLiteral(bool(parsed)),)

    def _parsed(self) -> QuerySolutions | QueryBoolean:
        return parse_query_results(self.content, RESULT_FORMATS[self.format])

    def __iter__(self) -> Iterator[Row]:
        names = self.variables
        return (dict(zip(names, map(plain, row), strict=True)) for row in self.terms())


def execute(store: Store, job: QueryJob) -> QueryResult:
    if len(job.text) > MAX_QUERY_LENGTH:
        raise QueryError(f"The query is longer than {MAX_QUERY_LENGTH:,} characters. Shorten it.")
    prefixes = prefixes_under(job.base)
    has_dataset = bool(job.default_graphs or job.named_graphs)
    try:
        if "service" in job.text.lower() and parser_complaint(job.text, prefixes):
            raise syntax_mistake(job.text, prefixes)
        result = store.query(
            job.text,
            base_iri=job.base,
            prefixes=prefixes,
            default_graph=_graphs(job.default_graphs) if has_dataset else None,
            named_graphs=_graphs(job.named_graphs) if has_dataset else None,
        )
        if isinstance(result, QueryTriples):
            triples = islice(result, job.limit)
            content = serialize(triples, format=RDF_FORMATS[job.rdf_format], prefixes=PREFIXES)
            return _result("graph", job.rdf_format, content)
        if isinstance(result, QuerySolutions) and job.limit is not None:
            result = _first_rows(result, job.limit)
        content = result.serialize(format=RESULT_FORMATS[job.result_format])
    except SyntaxError:
        raise syntax_mistake(job.text, prefixes) from None
    except UnicodeError:
        raise QueryError("The query is not valid UTF-8.") from None
    except ValueError as error:
        raise QueryError(f"The query cannot be answered: {error}") from None
    except (OSError, RuntimeError) as error:
        mistake = unknown_function(job.text, prefixes, error)
        raise mistake or KgError(f"The query failed: {error}") from error
    return _result(
        "ask" if isinstance(result, QueryBoolean) else "select", job.result_format, content
    )


def _graphs(iris: list[str]) -> list[Any]:
    try:
        return [NamedNode(iri) for iri in iris]
    except ValueError as error:
        raise QueryError(f"A graph must be named by a whole IRI: {error}.") from None


def _first_rows(solutions: QuerySolutions, limit: int) -> QuerySolutions | QueryBoolean:
    """Oxigraph serializes only whole results, so these go by way of TSV, whose cells are terms."""
    lines = ["\t".join(map(str, solutions.variables))]
    for row in islice(solutions, limit):
        lines.append("\t".join(map(_cell, row)))
    return parse_query_results("\n".join([*lines, ""]), QueryResultsFormat.TSV)


def _cell(term: object) -> str:
    if isinstance(term, Triple):
        return f"<<( {term} )>>"
    return "" if term is None else str(term)


def _result(
    kind: Literal["select", "ask", "graph"], name: str, content: bytes | None
) -> QueryResult:
    assert content is not None
    return QueryResult(kind, name, xml_safe(content) if name.endswith("xml") else content)
