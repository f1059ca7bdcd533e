"""An entity's page, and the pages that its counts lead to."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import Response

from kg import EntityView, FoundQuotes, Graph, NotFoundError
from kg.server.negotiation import graph_of, page_response

router = APIRouter(include_in_schema=False)
_LINES_A_LIST, _QUOTES, _SENTENCES_A_PAGE = 10, 5, 50
_KEPT = 200
# In more, the main events take so long to find that the page is shown first, and fetches them.
_MANY_DOCUMENTS = 20


class Dossiers:
    """What was found of an entity is kept until the next commit."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._views = lru_cache(_KEPT)(self._view)
        self._quotes = lru_cache(_KEPT)(self._quoted)

    def view(self, iri: str, page: int, least: float | None, *, events: bool) -> EntityView:
        return self._views(self._graph.generation(), iri, page, least, events)

    def quotes(self, iri: str) -> FoundQuotes:
        return self._quotes(self._graph.generation(), iri)

    def _view(
        self, generation: str, iri: str, page: int, least: float | None, events: bool
    ) -> EntityView:
        return self._graph.entity(
            iri, limit=_LINES_A_LIST, page=page, min_confidence=least, events=events
        )

    def _quoted(self, generation: str, iri: str) -> FoundQuotes:
        return self._graph.quotes(speakers=[iri], limit=_QUOTES)


def entity_page(
    request: Request, iri: str, page: int, least: float | None, turtle: str
) -> Response:
    graph = graph_of(request)
    is_whole = "whole" in request.query_params or not _is_much_named(graph, iri)
    view = request.app.state.dossiers.view(iri, page, least, events=is_whole and page == 1)
    return page_response(
        request,
        "entity",
        entity=view,
        is_whole=is_whole,
        edges=graph.edges(view) if page == 1 and view.sentences else [],
        stated_in=[] if view.sentences else graph.sentences_stating(iri),
        page=page,
        turtle=turtle,
    )


def _is_much_named(graph: Graph, iri: str) -> bool:
    try:
        return graph.lookup(iri).taken.documents > _MANY_DOCUMENTS
    except NotFoundError:  # An amount has a page, but no name to look up.
        return False


# Pieces of the page. Their paths are as deep as its own, so that their relative links hold there.
@router.api_route("/events-of/entity/{slug}", methods=["GET", "HEAD"])
def events(request: Request, slug: str, min_confidence: float | None = None) -> Response:
    iri = f"{request.app.state.base}entity/{slug}"
    view = request.app.state.dossiers.view(iri, 1, min_confidence, events=True)
    return page_response(request, "entity_events", entity=view)


@router.api_route("/quotes-of/entity/{slug}", methods=["GET", "HEAD"])
def quotes(request: Request, slug: str) -> Response:
    found = request.app.state.dossiers.quotes(f"{request.app.state.base}entity/{slug}")
    return page_response(request, "entity_quotes", quotes=found)


@router.api_route("/mentions", methods=["GET", "HEAD"])
def mentions(
    request: Request,
    entity: Annotated[list[str], Query(default_factory=list, max_length=5)],
    since: str = "",
    until: str = "",
    page: Annotated[int, Query(ge=1, le=100_000)] = 1,
) -> Response:
    found = graph_of(request).mentions(
        *entity,
        since=since or None,
        until=until or None,
        limit=_SENTENCES_A_PAGE,
        offset=(page - 1) * _SENTENCES_A_PAGE,
    )
    has_more = page * _SENTENCES_A_PAGE < found.total
    return page_response(request, "mentions", found=found, page=page, has_more=has_more)
