"""The JSON API for reading."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import Response

from kg import (
    Answer,
    AskOptions,
    Connection,
    DocumentView,
    EntityView,
    Fact,
    FactFilter,
    NameMatch,
    Neighbour,
    Quote,
    QuoteFilter,
    Relation,
    RelationFilter,
    SearchFilter,
    SearchResults,
    Status,
    Summary,
    SummaryOptions,
)
from kg.display import MIN_CONFIDENCE_HELP
from kg.server.api_schema import gives
from kg.server.negotiation import graph_of
from kg.server.parameters import with_options

router = APIRouter(prefix="/api")
Limit = Annotated[int, Query(ge=1, le=1000, description="The most rows.")]
Offset = Annotated[int, Query(ge=0, le=1_000_000, description="How many rows to skip.")]
Name = Annotated[str, Query(description="A name, an alias or an IRI.", examples=["Norvik"])]
Words = Annotated[str, Query(description="Words or names.", examples=["oil spill"])]
MinConfidence = Annotated[float | None, Query(description=MIN_CONFIDENCE_HELP, examples=[0.9])]
MOST_WORDS = 2000
_MOST_NAMES_TOLD = 20
DOUBTFUL_HEADER = "Doubtful-Facts"
UNDATED_HEADER = "Undated-Facts"
NAMES_HEADER = "Names-Taken"
_NAMES = {NAMES_HEADER: "A JSON object with the IRI that each name was taken for."}
_LEFT_OUT = {
    UNDATED_HEADER: "How many facts the date filter left out for having no date.",
    DOUBTFUL_HEADER: "How many were left out of this page for their low confidence.",
}
# The server's own folder and model are no business of its readers.
_STATUS_FIELDS = [
    one for one in msgspec.structs.fields(Status) if one.name not in ("store", "model")
]
_PublicStatus = msgspec.defstruct("Status", [(one.name, one.type) for one in _STATUS_FIELDS])


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _naming(response: Response, names: Sequence[NameMatch]) -> Response:
    """An array has no room to say what its names were taken for, so a header does, in ASCII."""
    if names:
        taken = {match.name: match.taken.iri for match in names[:_MOST_NAMES_TOLD]}
        response.headers[NAMES_HEADER] = json.dumps(taken)
    return response


@router.get("/ask", **gives(Answer, "question=Who is {0}?"))
@with_options(AskOptions, limit=(1, 100))
def ask(
    request: Request,
    question: Annotated[
        str, Query(description="A question in English.", examples=["Who bought Halden?"])
    ],
    **options: Any,
) -> Response:
    """A short answer with its evidence, as `kg ask --format json` gives it."""
    return _json(graph_of(request).ask(question, **options))


@router.get("/summarize", **gives(Summary, "query={0}&words=60"))
@with_options(SummaryOptions, words=(1, MOST_WORDS))
def summarize(request: Request, query: Words = "", **options: Any) -> Response:
    """A cited summary, as `kg summarize --format json` gives it."""
    return _json(graph_of(request).summarize(query, **options))


@router.get("/search", **gives(SearchResults, "query={0}&limit=3"))
@with_options(SearchFilter)
def search(
    request: Request, query: Words, limit: Limit = 20, offset: Offset = 0, **options: Any
) -> Response:
    """Documents by title or id, then sentences with the words, as `kg search --format json`."""
    return _json(graph_of(request).search(query, limit=limit, offset=offset, **options))


@router.get("/quotes", **gives(list[Quote], "entity={0}&limit=3", _NAMES))
@with_options(QuoteFilter)
def quotes(
    request: Request, query: Words = "", limit: Limit = 20, offset: Offset = 0, **options: Any
) -> Response:
    """A page of quotations and reported statements."""
    found = graph_of(request).quotes(query, limit=limit, offset=offset, **options)
    return _naming(_json(found), found.names)


@router.get("/lookup", **gives(NameMatch, "name={0}"))
def lookup(request: Request, name: Name) -> Response:
    """Which entity a name is taken for in every other call, and which others bear it."""
    return _json(graph_of(request).lookup(name))


@router.get("/entity", **gives(EntityView, "name={0}&limit=3"))
def entity(
    request: Request,
    name: Name,
    limit: Annotated[int, Query(ge=1, le=100, description="The most rows in each list.")] = 10,
    page: Annotated[int, Query(ge=1, le=10_000, description="Which page of its lists.")] = 1,
    min_confidence: MinConfidence = None,
) -> Response:
    """An entity by name, alias or IRI: its links, what it did, and what was done to it."""
    return _json(
        graph_of(request).entity(name, limit=limit, page=page, min_confidence=min_confidence)
    )


@router.get("/neighbours", **gives(list[Neighbour], "name={0}&limit=3"))
def neighbours(request: Request, name: Name, limit: Limit = 12) -> Response:
    """An entity, then those most often named with it."""
    return _json(graph_of(request).neighbours(name, limit=limit))


@router.get("/facts", **gives(list[Fact], "subject={0}&limit=3", _NAMES | _LEFT_OUT))
@with_options(FactFilter)
def facts(request: Request, limit: Limit = 100, offset: Offset = 0, **options: Any) -> Response:
    """A page of the facts that match, each with its factuality, speaker and source."""
    found = graph_of(request).facts(limit=limit, offset=offset, **options)
    response = _naming(_json(found), found.names)
    response.headers[UNDATED_HEADER] = str(found.undated)
    response.headers[DOUBTFUL_HEADER] = str(found.doubtful)
    return response


@router.get("/relations", **gives(list[Relation], "type=acquisition&limit=3", _NAMES))
@with_options(RelationFilter)
def relations(request: Request, limit: Limit = 100, offset: Offset = 0, **options: Any) -> Response:
    """A page of the relations that match, as `kg relations --format json` gives them."""
    found = graph_of(request).relations(limit=limit, offset=offset, **options)
    return _naming(_json(found), found.names)


@router.get("/path", **gives(list[Connection], "start={0}&end={1}&limit=1", _NAMES))
def path(
    request: Request,
    start: Name,
    end: Name,
    hops: Annotated[int, Query(description="The most hops in a path.")] = 3,
    limit: Annotated[int, Query(ge=1, le=20, description="The most paths.")] = 5,
    min_confidence: MinConfidence = None,
) -> Response:
    """How two entities are connected, best paths first."""
    found = graph_of(request).path(
        start, end, hops=hops, limit=limit, min_confidence=min_confidence
    )
    return _naming(_json(found), found.names)


@router.get("/documents", **gives(list[DocumentView], "limit=3"))
def documents(
    request: Request,
    collection: Annotated[str | None, Query(description="The documents' collection.")] = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> Response:
    """A page of the documents, the newest first."""
    return _json(graph_of(request).documents(collection=collection, limit=limit, offset=offset))


@router.get("/status", **gives(_PublicStatus))
def status(request: Request) -> Response:
    """What the store holds."""
    found = graph_of(request).status()
    return _json({one.name: getattr(found, one.name) for one in _STATUS_FIELDS})
