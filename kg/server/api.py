"""The JSON API for reading."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import Response

from kg import (
    AskOptions,
    FactFilter,
    NameMatch,
    QuoteFilter,
    RelationFilter,
    SearchFilter,
    SummaryOptions,
)
from kg.server.negotiation import graph_of
from kg.server.parameters import with_options

router = APIRouter(prefix="/api")
Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000)]
MOST_WORDS = 2000
_MOST_NAMES_TOLD = 20
DOUBTFUL_HEADER = "Doubtful-Facts"
UNDATED_HEADER = "Undated-Facts"
NAMES_HEADER = "Names-Taken"


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _naming(response: Response, names: Sequence[NameMatch]) -> Response:
    """An array has no room to say what its names were taken for, so a header does, in ASCII."""
    if names:
        taken = {match.name: match.taken.iri for match in names[:_MOST_NAMES_TOLD]}
        response.headers[NAMES_HEADER] = json.dumps(taken)
    return response


@router.get("/ask")
@with_options(AskOptions, limit=(1, 100))
def ask(request: Request, question: str, **options: Any) -> Response:
    """A short answer with its evidence, as `kg ask --format json` gives it."""
    return _json(graph_of(request).ask(question, **options))


@router.get("/summarize")
@with_options(SummaryOptions, words=(1, MOST_WORDS))
def summarize(request: Request, query: str = "", **options: Any) -> Response:
    """A cited summary, as `kg summarize --format json` gives it."""
    return _json(graph_of(request).summarize(query, **options))


@router.get("/search")
@with_options(SearchFilter)
def search(
    request: Request, query: str, limit: Limit = 20, offset: Offset = 0, **options: Any
) -> Response:
    """Documents by title or id, then sentences with the words, as `kg search --format json`."""
    return _json(graph_of(request).search(query, limit=limit, offset=offset, **options))


@router.get("/quotes")
@with_options(QuoteFilter)
def quotes(
    request: Request, query: str = "", limit: Limit = 20, offset: Offset = 0, **options: Any
) -> Response:
    """A page of quotations and reported statements. The header Names-Taken has the names' IRIs."""
    found = graph_of(request).quotes(query, limit=limit, offset=offset, **options)
    return _naming(_json(found), found.names)


@router.get("/lookup")
def lookup(request: Request, name: str) -> Response:
    """Which entity a name is taken for in every other call, and which others bear it."""
    return _json(graph_of(request).lookup(name))


@router.get("/entity")
def entity(
    request: Request,
    name: str,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
    page: Annotated[int, Query(ge=1, le=10_000)] = 1,
    min_confidence: float | None = None,
) -> Response:
    """An entity by name, alias or IRI: its links, what it did, and what was done to it."""
    return _json(
        graph_of(request).entity(name, limit=limit, page=page, min_confidence=min_confidence)
    )


@router.get("/neighbours")
def neighbours(request: Request, name: str, limit: Limit = 12) -> Response:
    """An entity, then those most often named with it."""
    return _json(graph_of(request).neighbours(name, limit=limit))


@router.get("/facts")
@with_options(FactFilter)
def facts(request: Request, limit: Limit = 100, offset: Offset = 0, **options: Any) -> Response:
    """A page of the facts that match, each with its factuality, speaker and source.

    The header Undated-Facts says how many the date filter left out for having no date, and
    Doubtful-Facts how many were left out of this page for their low confidence.
    Names-Taken is a JSON object with the IRI that each name was taken for.
    """
    found = graph_of(request).facts(limit=limit, offset=offset, **options)
    response = _naming(_json(found), found.names)
    response.headers[UNDATED_HEADER] = str(found.undated)
    response.headers[DOUBTFUL_HEADER] = str(found.doubtful)
    return response


@router.get("/relations")
@with_options(RelationFilter)
def relations(request: Request, limit: Limit = 100, offset: Offset = 0, **options: Any) -> Response:
    """A page of the relations that match, as `kg relations --format json` gives them.

    The header Names-Taken is a JSON object with the IRI that each name was taken for.
    """
    found = graph_of(request).relations(limit=limit, offset=offset, **options)
    return _naming(_json(found), found.names)


@router.get("/path")
def path(
    request: Request,
    start: str,
    end: str,
    hops: int = 3,
    limit: Annotated[int, Query(ge=1, le=20)] = 5,
    min_confidence: float | None = None,
) -> Response:
    """How two entities are connected, best paths first. The header Names-Taken has their IRIs."""
    found = graph_of(request).path(
        start, end, hops=hops, limit=limit, min_confidence=min_confidence
    )
    return _naming(_json(found), found.names)


@router.get("/documents")
def documents(
    request: Request, collection: str | None = None, limit: Limit = 100, offset: Offset = 0
) -> Response:
    """A page of the documents, the newest first."""
    return _json(graph_of(request).documents(collection=collection, limit=limit, offset=offset))


@router.get("/status")
def status(request: Request) -> Response:
    """What the store holds."""
    found = msgspec.structs.asdict(graph_of(request).status())
    return _json({name: value for name, value in found.items() if name not in ("store", "model")})
