"""The pages that are tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg import FACTUALITIES, FoundFacts, NotFoundError, UsageError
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
