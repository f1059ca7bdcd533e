"""The JSON API for writing, which is off until the server has a token."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kg import (
    Upload,
)
from kg.server.guard import body_of
from kg.server.negotiation import graph_of
from kg.server.options import MAX_UPLOAD_BYTES

router = APIRouter(prefix="/api")
_SUFFIXES = {
    "application/json": ".json",
    "application/x-ndjson": ".jsonl",
    "text/csv": ".csv",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
}


def _may_write(
    request: Request,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> None:
    token = request.app.state.options.token
    if not token:
        raise HTTPException(403, "Writing is off. Start the server with $KG_TOKEN set.")
    if not given or not secrets.compare_digest(given.credentials.encode(), token.encode()):
        raise HTTPException(
            401, "Send the header Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"}
        )


@router.post(
    "/documents",
    dependencies=[Depends(_may_write)],
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"*/*": {"schema": {"type": "string", "format": "binary"}}},
        }
    },
)
async def ingest(
    request: Request, name: str = "", collection: str = "uploads", replace: bool = False
) -> Response:
    """Ingest the request's body: a file in any format that kg reads, which `name` or its type tells."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip()
    upload = Upload(name, await body_of(request, MAX_UPLOAD_BYTES), _SUFFIXES.get(media_type, ""))
    report = await run_in_threadpool(
        graph_of(request).ingest, [upload], workers=1, collection=collection, replace=replace
    )
    counts = {
        name: getattr(report, name)
        for name in ("added", "changed", "unchanged", "failed", "unlinked")
    }
    return JSONResponse(
        counts | {"failures": list(map(str, report.failures))}, 422 if report.failures else 200
    )


@router.delete("/documents", dependencies=[Depends(_may_write)])
def remove(
    request: Request, id: Annotated[list[str], Query()], collection: str | None = None
) -> Response:
    """Remove documents by id, with all that came from them."""
    return JSONResponse({"removed": graph_of(request).remove(*id, collection=collection)})
