"""The JSON API for writing, which is off until the server has a token."""

from dataclasses import dataclass
from dataclasses import replace as with_fields
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kg import Upload, UsageError
from kg.server.desk import Desk
from kg.server.guard import body_of, is_secret
from kg.server.options import MAX_UPLOAD_BYTES
from kg.server.uploading import (
    DEFAULT_COLLECTION,
    FileResult,
    form_of,
    ingest_uploads,
    is_multipart,
    repeated_names,
    upload_of,
)

_FILE = {"type": "string", "format": "binary"}
_FILES = {"type": "object", "properties": {"file": {"type": "array", "items": _FILE}}}
_BODY = {"*/*": {"schema": _FILE}, "multipart/form-data": {"schema": _FILES}}


@dataclass
class Ingested:
    """Counts of documents. `ids` has those that the store now holds of the files."""

    added: int
    changed: int
    unchanged: int
    removed: int
    failed: int
    unlinked: dict[str, int]
    failures: list[str]
    ids: list[str]
    files: list[FileResult]


@dataclass
class Removed:
    removed: int


def _may_write(
    request: Request,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> None:
    token = request.app.state.options.token
    if not token:
        raise HTTPException(403, "Writing is off. Start the server with --edit or $KG_TOKEN.")
    if not given or not is_secret(given.credentials, token):
        raise HTTPException(
            401, "Send the header Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"}
        )


router = APIRouter(prefix="/api", dependencies=[Depends(_may_write)])


async def _uploads(request: Request, name: str) -> list[Upload]:
    if not is_multipart(request):
        body = await body_of(request, MAX_UPLOAD_BYTES)
        return [upload_of(name, body, request.headers.get("content-type"))]
    fields, files = await form_of(request)
    if fields or not files:
        raise UsageError(
            "A form holds only files, as `curl -F file=@report.pdf` sends them. "
            "Put name, collection and replace in the URL."
        )
    if name and len(files) > 1:
        raise UsageError("`name` names one file, and the form has several.")
    if repeated := repeated_names(files):
        raise UsageError(f"Several files have the name {min(repeated)!r}. Give each its own.")
    return [with_fields(file, name=name or file.name) for file in files]


@router.post(
    "/documents",
    openapi_extra={"requestBody": {"required": True, "content": _BODY}},
    responses={422: {"model": Ingested, "description": "Some failed. The others are stored."}},
)
async def ingest(
    request: Request,
    response: Response,
    name: Annotated[
        str, Query(description="The file's name, which tells its format.", examples=["report.pdf"])
    ] = "",
    collection: Annotated[
        str, Query(description="The documents' collection.")
    ] = DEFAULT_COLLECTION,
    replace: Annotated[
        bool, Query(description="Let a text overwrite an unrelated one with its id.")
    ] = False,
) -> Ingested:
    """Ingest the request's body: a file in any format that kg reads, or a form of such files.

    A file takes the place of the last one of its name, so the rows that a table has lost go.
    """
    uploads = await _uploads(request, name)
    desk: Desk = request.app.state.desk
    report, files, _ = await desk.write(
        lambda graph: ingest_uploads(graph, uploads, collection=collection, replace=replace)
    )
    response.status_code = 422 if report.failures else 200
    return Ingested(
        added=report.added,
        changed=report.changed,
        unchanged=report.unchanged,
        removed=report.removed,
        failed=report.failed,
        unlinked=dict(report.unlinked),
        failures=list(map(str, report.failures)),
        ids=[identifier for file in files for identifier in file.documents],
        files=files,
    )


@router.delete("/documents")
async def remove(
    request: Request,
    id: Annotated[
        list[str],
        Query(
            description="A document's id or IRI, or an uploaded table's name.",
            examples=[["report.pdf"]],
        ),
    ],
    collection: Annotated[str | None, Query(description="The documents' collection.")] = None,
) -> Removed:
    """Remove documents, with all that came from them. One bad id removes none."""
    desk: Desk = request.app.state.desk
    return Removed(await desk.write(lambda graph: graph.remove(*id, collection=collection)))
