"""The SPARQL 1.1 Protocol, for queries only."""

import asyncio
import threading
from urllib.parse import parse_qsl

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kg import QueryJob, QueryResult, QueryWorker, describe_service
from kg.display import RDF_FORMATS, RESULT_FORMATS
from kg.server.guard import body_of
from kg.server.negotiation import (
    RDF_OR_PAGE,
    RDF_TYPES,
    VARY,
    accepted,
    graph_of,
    negotiate,
    rdf_response,
)
from kg.server.options import MAX_QUERY_BYTES, ServerOptions

router = APIRouter(include_in_schema=False)
_RESULT_TYPES = {
    syntax.media_type.partition(";")[0]: name for name, syntax in RESULT_FORMATS.items()
}
_RESULT_TYPES |= {"application/json": "json", "application/xml": "xml"}
_REFUSED = "Updates are refused: the graph changes only with its documents."


class Workers:
    def __init__(self, options: ServerOptions) -> None:
        self._timeout = options.timeout
        self._all = [QueryWorker(options.memory_mb) for _ in range(options.query_workers)]
        # The worker that was last used is warm, so it goes first.
        self._idle: asyncio.LifoQueue[QueryWorker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def run(self, request: Request, job: QueryJob) -> QueryResult:
        """The query stops at the time limit, at the memory cap, or when its client leaves."""
        try:
            worker = await asyncio.wait_for(self._idle.get(), 2 * self._timeout)
        except TimeoutError:
            raise HTTPException(503, "All query workers are busy.", {"Retry-After": "10"}) from None
        has_left = threading.Event()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            has_left.set()

        watcher = asyncio.create_task(watch())
        try:
            return await run_in_threadpool(
                graph_of(request).query_in,
                worker,
                job,
                timeout=self._timeout,
                is_abandoned=has_left.is_set,
            )
        finally:
            watcher.cancel()
            self._idle.put_nowait(worker)

    def close(self) -> None:
        for worker in self._all:
            worker.close()


async def _parameters(request: Request) -> MultiDict:
    pairs = request.query_params.multi_items()
    if request.method == "POST":
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        body = (await body_of(request, MAX_QUERY_BYTES)).decode("utf-8", "replace")
        if kind == "application/sparql-update":
            raise HTTPException(403, _REFUSED)
        if kind not in ("application/sparql-query", "application/x-www-form-urlencoded"):
            raise HTTPException(415, "Send a form or application/sparql-query.")
        pairs += (
            [("query", body)] if kind.endswith("query") else parse_qsl(body, keep_blank_values=True)
        )
    # A form sends the fields that were left blank too.
    return MultiDict([(name, value) for name, value in pairs if value.strip() or name == "query"])


@router.api_route("/sparql", methods=["GET", "HEAD", "POST"])
async def sparql(request: Request) -> Response:
    parameters, base = await _parameters(request), request.app.state.base
    if "update" in parameters:
        raise HTTPException(403, _REFUSED)
    queries = parameters.getlist("query")
    if not queries and request.method != "POST":
        name = negotiate(request, RDF_OR_PAGE)
        return (
            RedirectResponse("editor", 303, VARY)
            if name == "html"
            else rdf_response(describe_service(base), name)
        )
    if len(queries) != 1:
        raise HTTPException(400, "Give exactly one query.")
    for_rows, for_graph = accepted(request, _RESULT_TYPES), accepted(request, RDF_TYPES)
    job = QueryJob(
        queries[0],
        base,
        for_rows or "json",
        for_graph or "turtle",
        default_graphs=parameters.getlist("default-graph-uri"),
        named_graphs=parameters.getlist("named-graph-uri"),
    )
    result = await request.app.state.workers.run(request, job)
    if result.kind == "graph":
        return Response(
            result.content, 200, VARY, RDF_FORMATS[negotiate(request, RDF_TYPES)].media_type
        )
    return Response(
        result.content, 200, VARY, RESULT_FORMATS[negotiate(request, _RESULT_TYPES)].media_type
    )
