"""The web interface's own pages. A form that was filled in wrongly comes back with the reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg import FACTUALITIES, FoundFacts, NotFoundError, UsageError, summary_methods
from kg.server.api import MOST_WORDS
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ, Page

router = APIRouter(include_in_schema=False)
_ROWS_A_PAGE = 50


@contextmanager
def _noting_problems(values: dict[str, Any]) -> Iterator[None]:
    values["problem"] = None
    try:
        yield
    except (NotFoundError, UsageError) as error:
        values["problem"] = str(error)


def _number(field: str) -> float | None:
    try:
        return float(field) if field.strip() else None
    except ValueError:
        raise UsageError("The least confidence is a number from 0 to 1.") from None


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


@router.api_route("/facts", methods=READ)
def facts(
    request: Request, since: str = "", until: str = "", min_confidence: str = "", page: Page = 1
) -> Response:
    names = ("subject", "action", "object", "speaker", "factuality")
    filters: dict[str, Any] = {
        name: value for name in names if (value := request.query_params.get(name, "").strip())
    }
    found = FoundFacts()
    values: dict[str, Any] = {"page": page, "factualities": ("", *FACTUALITIES)}
    with _noting_problems(values):
        offset = ((page or 1) - 1) * _ROWS_A_PAGE
        found = graph_of(request).facts(
            **filters,
            **_dates(since, until),
            min_confidence=_number(min_confidence),
            limit=_ROWS_A_PAGE + 1,
            offset=offset,
        )
    return page_response(
        request,
        "facts",
        facts=found[:_ROWS_A_PAGE],
        notes=found.notes,
        names=found.names,
        has_more=len(found) > _ROWS_A_PAGE,
        **values,
    )


@router.api_route("/paths", methods=READ)
def paths(request: Request, start: str = "", end: str = "", hops: int = 3) -> Response:
    values: dict[str, Any] = {"connections": None}
    with _noting_problems(values):
        if start and end:
            values["connections"] = graph_of(request).path(start, end, hops=hops)
    return page_response(request, "paths", **values)


@router.api_route("/documents", methods=READ)
def documents(request: Request, page: Page = 1) -> Response:
    found = graph_of(request).documents(
        limit=_ROWS_A_PAGE + 1, offset=((page or 1) - 1) * _ROWS_A_PAGE
    )
    return page_response(
        request,
        "documents",
        documents=found[:_ROWS_A_PAGE],
        page=page,
        has_more=len(found) > _ROWS_A_PAGE,
    )
