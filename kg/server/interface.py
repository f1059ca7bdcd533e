"""The web interface's own pages. A form that was filled in wrongly comes back with the reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg import NotFoundError, UsageError, summary_methods
from kg.server.api import MOST_WORDS
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ

router = APIRouter(include_in_schema=False)


@contextmanager
def _noting_problems(values: dict[str, Any]) -> Iterator[None]:
    values["problem"] = None
    try:
        yield
    except (NotFoundError, UsageError) as error:
        values["problem"] = str(error)


def _dates(since: str, until: str) -> dict[str, Any]:
    """A form sends the fields that were left blank too."""
    return {"since": since.strip() or None, "until": until.strip() or None}


@router.api_route("/", methods=READ)
def search(
    request: Request,
    q: str = "",
    view: str = "",
    method: str = "auto",
    words: str = "",
    since: str = "",
    until: str = "",
) -> Response:
    graph = graph_of(request)
    values: dict[str, Any] = {"summary": None, "entities": [], "methods": summary_methods()}
    with _noting_problems(values):
        if not q.strip():
            values |= {"counts": graph.status(), "entities": graph.prominent_entities(40)}
        else:
            length = min(int(words[:9]), MOST_WORDS) if words.isdecimal() else None
            summary = values["summary"] = graph.summarize(
                q,
                method=method,
                words=length,
                timeline=view == "timeline",
                opinions=view == "opinions",
                **_dates(since, until),
            )
            values["entities"] = list(summary.entities.items())
    return page_response(request, "search", **values)


@router.api_route("/paths", methods=READ)
def paths(request: Request, start: str = "", end: str = "", hops: int = 3) -> Response:
    values: dict[str, Any] = {"connections": None}
    with _noting_problems(values):
        if start and end:
            values["connections"] = graph_of(request).path(start, end, hops=hops)
    return page_response(request, "paths", **values)
