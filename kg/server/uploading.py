"""Read a request's form and files, ingest them, and say what became of each."""

from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from starlette.datastructures import ImmutableMultiDict, QueryParams, UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from kg import Change, Failure, Graph, IngestReport, Skipped, Upload
from kg.server.guard import body_of
from kg.server.options import MAX_UPLOAD_BYTES

DEFAULT_COLLECTION = "uploads"
_MOST_PARTS = 10_000
_SUFFIXES = {
    "application/json": ".json",
    "application/x-ndjson": ".jsonl",
    "text/csv": ".csv",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
}


@dataclass
class FileResult:
    """`documents` has the IRI for each id. `removed` counts the rows that the file no longer has.

    `passed_over` names its parts that hold no document, or are of no format that kg reads.
    """

    name: str
    outcome: Literal["added", "changed", "unchanged", "failed", "skipped"]
    documents: dict[str, str]
    removed: int
    failures: list[str]
    passed_over: list[str] = field(default_factory=list)


class Form(NamedTuple):
    fields: ImmutableMultiDict[str, str]
    files: list[Upload]

    def text(self, name: str) -> str:
        return self.fields.get(name, "").strip()


def _media_type(content_type: str | None) -> str:
    return (content_type or "").partition(";")[0].strip().lower()


def is_multipart(request: Request) -> bool:
    return _media_type(request.headers.get("content-type")) == "multipart/form-data"


def upload_of(name: str, content: bytes, content_type: str | None) -> Upload:
    return Upload(name, content, _SUFFIXES.get(_media_type(content_type), ""))


async def form_of(request: Request) -> Form:
    body = await body_of(request, MAX_UPLOAD_BYTES)
    if not is_multipart(request):
        return Form(QueryParams(body), [])

    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    parser = MultiPartParser(request.headers, stream(), max_files=_MOST_PARTS)
    try:
        parts = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise HTTPException(400, f"The form cannot be read: {error}") from None
    # A browser sends a part without a name for a picker that was left empty.
    files = [
        upload_of(part.filename, await part.read(), part.content_type)
        for _, part in parts.multi_items()
        if isinstance(part, UploadFile) and part.filename
    ]
    await parts.close()
    fields = [(name, part) for name, part in parts.multi_items() if isinstance(part, str)]
    return Form(ImmutableMultiDict(fields), files)


def repeated_names(uploads: Sequence[Upload]) -> set[str]:
    """Files of one name would be read as one, and their rows would be mixed."""
    return {name for name, count in Counter(one.name for one in uploads).items() if count > 1}


def ingest_uploads(
    graph: Graph, uploads: Sequence[Upload], collection: str, **options: Any
) -> tuple[IngestReport, list[FileResult], Change]:
    """A file takes the place of the last one of its name, so the rows that it has lost go."""
    are_named = all(upload.name for upload in uploads)
    options["collection"] = collection or DEFAULT_COLLECTION
    with graph.undoable() as change:
        report = graph.ingest(list(uploads), workers=1, prune=are_named, **options)
    return report, [_result(upload, report, change) for upload in uploads], change


def _result(upload: Upload, report: IngestReport, change: Change) -> FileResult:
    documents, counts = report.uploaded.get(upload.name, {}), change.of_upload(upload.name)
    failures, skipped = _remarks(upload, report.failures), _remarks(upload, report.skipped)
    result = FileResult(upload.name, "unchanged", documents, counts["removed"], failures, skipped)
    if counts:
        result.outcome = "added" if counts == {"added": len(documents)} else "changed"
    elif not documents:
        result.outcome = "failed" if failures else "skipped"
    return result


def _remarks(upload: Upload, remarks: Sequence[Failure | Skipped]) -> list[str]:
    own = (str(remark) for remark in remarks if upload.gave(remark.origin))
    return [remark.removeprefix(upload.name).lstrip(":,/ ") for remark in own]
