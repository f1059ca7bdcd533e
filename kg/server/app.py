"""Put the server together, and turn expected failures into status codes."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import uvicorn
from fastapi import Depends, FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles

from kg import (
    Graph,
    KgError,
    NotFoundError,
    __version__,
)
from kg.pages import STATIC
from kg.server import (
    adding,
    api,
    api_docs,
    editing,
    editor,
    entities,
    interface,
    resources,
    reviewing,
    sparql,
    tables,
    writing_api,
)
from kg.server.api_schema import add_result_schemas, refuse_unknown_parameters
from kg.server.desk import Desk
from kg.server.guard import Guard
from kg.server.options import MAX_QUERY_BYTES, ServerOptions
from kg.server.problems import handle_problems
from kg.server.session import Session, SessionPaths
from kg.server.warming import Warming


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
    app.state.topics = interface.HeldTopics()
    app.state.dossiers = entities.Dossiers(graph)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.state.queue = reviewing.HeldQueue()
    for module in (writing_api, editing, adding, reviewing):
        app.include_router(module.router)
    for module in (sparql, editor, api, api_docs, interface, tables, entities, resources):
        app.include_router(module.router)
    handle_problems(app)
    if options.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=options.origins,
            allow_methods=["GET", "POST"],
            expose_headers=[api.UNDATED_HEADER, api.DOUBTFUL_HEADER, api.NAMES_HEADER],
        )
    app.add_middleware(SessionPaths)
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
    warming = Warming(app)
    config = uvicorn.Config(
        warming,
        log_level="warning",
        h11_max_incomplete_event_size=MAX_QUERY_BYTES,
        timeout_graceful_shutdown=2,
    )
    with warming:
        uvicorn.Server(config).run([listener])
