"""The start page, its results and paths. A form that was filled in wrongly comes back with the reason."""

from asyncio import Lock
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kg import Bearer, Graph, NotFoundError, Topic, UsageError, summary_methods
from kg.pages import type_name
from kg.server.api import MOST_WORDS
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ, Page
from kg.server.results import VIEWS, results_for

router = APIRouter(include_in_schema=False)


class HeldTopics:
    """Finding topics takes seconds, so the start page only shows those that are held already."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._held: dict[str, tuple[list[Topic], list[str]]] = {}

    def at_hand(self, graph: Graph) -> tuple[list[Topic], list[str]] | None:
        return self._held.get(graph.generation())

    async def found(self, graph: Graph) -> tuple[list[Topic], list[str]]:
        async with self._lock:
            generation = await run_in_threadpool(graph.generation)
            if generation not in self._held:
                self._held = {generation: await run_in_threadpool(graph.topics)}
            return self._held[generation]


@router.api_route("/", methods=READ)
def search(
    request: Request,
    q: str = "",
    view: str = "",
    method: str = "auto",
    words: str = "",
    since: str = "",
    until: str = "",
    page: Page = None,
) -> Response:
    graph = graph_of(request)
    if not q.strip():
        return _start_page(request, graph)

    def link_to(**changes: str) -> str:
        asked = {**request.query_params, "page": "", **changes}
        return f"?{urlencode({name: value for name, value in asked.items() if value})}"

    # A form sends the fields that were left blank too.
    dates = {"since": since.strip() or None, "until": until.strip() or None}
    length = min(int(words[:9]), MOST_WORDS) if words.isdecimal() else None
    values: dict[str, Any] = {"results": None, "problem": None, "page": page or 1}
    try:
        values["results"] = results_for(
            graph, q.strip(), view, page or 1, dates, method=method or "auto", words=length
        )
    except (NotFoundError, UsageError) as error:
        values["problem"] = str(error)
    return page_response(
        request, "search", views=VIEWS, methods=summary_methods(), link_to=link_to, **values
    )


def _start_page(request: Request, graph: Graph) -> Response:
    held = request.app.state.topics.at_hand(graph)
    return page_response(
        request, "start", counts=graph.status(), overview=graph.overview(), topics=held
    )


@router.api_route("/topics", methods=READ)
async def topics(request: Request) -> Response:
    found = await request.app.state.topics.found(graph_of(request))
    return page_response(request, "topics", topics=found)


@router.api_route("/suggest", methods=READ)
def suggest(request: Request, q: str = "") -> Response:
    """For suggest.js. Namesakes are told apart by a `value` that every name field takes."""
    found = graph_of(request).suggest(q)
    labels = [one.label for one in found]
    return JSONResponse(
        [
            {
                "label": one.label,
                "details": type_name(one.type),
                "value": one.label if labels.count(one.label) == 1 else one.short_iri,
                "page": f"page/{one.iri.removeprefix(request.app.state.base)}",
            }
            for one in found
        ]
    )


@router.api_route("/paths", methods=READ)
def paths(request: Request, start: str = "", end: str = "", hops: int = 3) -> Response:
    graph = graph_of(request)
    values: dict[str, Any] = {"connections": None, "problem": None, "unknown": {}}
    try:
        if start.strip() and end.strip():
            values["connections"] = graph.path(start, end, hops=hops)
    except (NotFoundError, UsageError) as error:
        values |= {"problem": str(error), "unknown": _near_names(graph, start, end)}
    return page_response(request, "paths", **values)


def _near_names(graph: Graph, *names: str) -> dict[str, list[Bearer]]:
    """For each name that no entity bears, those that may be meant."""
    near = {}
    for name in names:
        try:
            graph.lookup(name)
        except (NotFoundError, UsageError):
            near[name] = graph.suggest(name, limit=5)
    return near
