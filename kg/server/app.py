"""Put the server together, and turn expected failures into status codes."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles

from kg import (
    Graph,
    KgError,
    NotFoundError,
    QueryLimitError,
    StoreBusyError,
    UsageError,
    __version__,
)
from kg.pages import STATIC
from kg.server import api, api_docs, editor, interface, resources, sparql, tables
from kg.server.api_schema import add_result_schemas, refuse_unknown_parameters
from kg.server.desk import Desk
from kg.server.guard import Guard
from kg.server.negotiation import page_response
from kg.server.options import MAX_QUERY_BYTES, ServerOptions
from kg.server.session import Session
from kg.server.writing_api import router as writing_router

_STATUSES = {
    UsageError: 400,
    NotFoundError: 404,
    StoreBusyError: 409,
    QueryLimitError: 503,
}


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    else:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
        message, headers = (
            str(error).replace(str(request.app.state.graph.folder), "The store"),
            None,
        )
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": message}, status, headers)
    if "text/html" in request.headers.get("accept", "") and request.url.path != "/sparql":
        return page_response(request, "problem", status, problem=message)
    return PlainTextResponse(f"{message}\n", status, headers)


async def _malformed(request: Request, error: Exception) -> Response:
    """The API answers as its OpenAPI description says, and a page in words."""
    assert isinstance(error, RequestValidationError)
    if request.url.path.startswith("/api/"):
        return await request_validation_exception_handler(request, error)
    reasons = (f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors())
    return _failure(request, UsageError(" ".join(reasons)))


def create_app(graph: Graph, options: ServerOptions | None = None) -> FastAPI:
    """An ASGI application. Each request sees the store's latest commit."""
    options = options or ServerOptions()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        app.state.workers.close()
        app.state.desk.close()

    app = FastAPI(
        title="kg",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        dependencies=[Depends(refuse_unknown_parameters)],
        redirect_slashes=False,
        # Else variables meant for other programs would send each request's query to a collector.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    if options.edit:
        _create_if_missing(graph)
    app.state.graph, app.state.options = graph, options
    app.state.desk, app.state.session = Desk(graph.folder), Session() if options.edit else None
    app.state.base, app.state.workers = graph.base(), sparql.Workers(options)
    add_result_schemas(app)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.include_router(writing_router)
    for module in (sparql, editor, api, api_docs, interface, tables, resources):
        app.include_router(module.router)
    for kind in (KgError, HTTPException):
        app.add_exception_handler(kind, _failure)
    app.add_exception_handler(RequestValidationError, _malformed)
    if options.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=options.origins,
            allow_methods=["GET", "POST"],
            expose_headers=[api.UNDATED_HEADER, api.DOUBTFUL_HEADER, api.NAMES_HEADER],
        )
    app.add_middleware(Guard, options=options, base=app.state.base)
    return app


def _create_if_missing(graph: Graph) -> None:
    try:
        graph.base()
    except NotFoundError:
        graph.ingest([], workers=1)


def serve(
    graph: Graph, options: ServerOptions, host: str, port: int, announce: Callable[[str], None]
) -> None:
    app = create_app(graph, options)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise KgError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try --port."
        ) from error
    # Without this, an answer whose headers and body go out apart waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    announce(f"Serving {address} (Ctrl-C stops it)")
    if options.edit:
        announce(f"To edit, open {address}edit?{urlencode({'token': options.token})}")
    config = uvicorn.Config(
        app,
        log_level="warning",
        h11_max_incomplete_event_size=MAX_QUERY_BYTES,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
