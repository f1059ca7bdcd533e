"""Turn failures into answers: JSON for the API, a page for a browser, and else a line of text."""

from fastapi import FastAPI
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from kg import Bearer, KgError, NotFoundError, QueryLimitError, StoreBusyError, UsageError
from kg.server.guard import GUARDING_HEADERS
from kg.server.negotiation import graph_of, page_response

_STATUSES = {
    UsageError: 400,
    NotFoundError: 404,
    StoreBusyError: 409,
    QueryLimitError: 503,
}


def handle_problems(app: FastAPI) -> None:
    for kind in (KgError, HTTPException, Exception):
        app.add_exception_handler(kind, _failure)
    app.add_exception_handler(RequestValidationError, _malformed)


def _failure(request: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    # The answer to an unforeseen error does not pass through the guard.
    message, headers = "The server failed. Its log has the reason.", dict(GUARDING_HEADERS)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
        headers.update(error.headers or {})
    elif isinstance(error, KgError):
        message = str(error).replace(str(graph_of(request).folder), "The store")
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": message}, status, headers)
    if "text/html" in request.headers.get("accept", "") and request.url.path != "/sparql":
        near = _entities_near(request) if status == 404 else []
        # The base's host may not be this server's, and would only mislead.
        message = message.replace(request.app.state.base, "")
        page = page_response(request, "problem", status, problem=message, code=status, near=near)
        page.headers.update(headers)
        return page
    return PlainTextResponse(f"{message}\n", status, headers)


def _entities_near(request: Request) -> list[Bearer]:
    if request.path_params.get("kind") != "entity":
        return []
    try:
        return graph_of(request).suggest(request.path_params["slug"].replace("_", " "))
    except KgError:
        return []


async def _malformed(request: Request, error: Exception) -> Response:
    """The API answers as its OpenAPI description says, and a page in words."""
    assert isinstance(error, RequestValidationError)
    if request.url.path.startswith("/api/"):
        return await request_validation_exception_handler(request, error)
    reasons = (
        f"“{problem['loc'][-1]}” {problem['msg'].removeprefix('Input ').partition(', unable')[0]}."
        for problem in error.errors()
    )
    return _failure(request, UsageError(" ".join(reasons)))
