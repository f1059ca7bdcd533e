"""The page on which the editor adds files."""

from dataclasses import replace

from fastapi import APIRouter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kg import Change, Graph, Upload, reader_suffixes
from kg.server.desk import Desk, Step
from kg.server.editing import Sent
from kg.server.negotiation import graph_of, page_response
from kg.server.options import MAX_UPLOAD_BYTES
from kg.server.resources import READ
from kg.server.session import must_be_editing
from kg.server.uploading import DEFAULT_COLLECTION, FileResult, Form, ingest_uploads, repeated_names

router = APIRouter(include_in_schema=False)
_VERBS = {"added": "Added", "changed": "Replaced"}
# The command line's advice, in the form's words.
_ADVICE = {
    "give --date-order dmy or --date-order mdy": "choose the order of dates under Options",
    "give --replace to do that": "tick “Overwrite” under Options to do that",
    "give --replace, another id or another --collection": "rename the file, name another collection, or tick “Overwrite” under Options",
    "it has come back empty, so pruning": "it is empty, so it",
    "or --collection": "or collection",
    "with --text-field": "under Options",
    " (--text-field)": "",
}


def _page(request: Request, results: list[FileResult], step: Step | None = None) -> Response:
    return page_response(
        request,
        "add",
        results=results,
        step=step,
        is_empty=not graph_of(request).documents(limit=1),
        suffixes=reader_suffixes(),
        most_bytes=MAX_UPLOAD_BYTES,
        collection=DEFAULT_COLLECTION,
    )


@router.api_route("/add", methods=READ)
def form(request: Request) -> Response:
    must_be_editing(request)
    return _page(request, [])


@router.post("/add")
async def add(request: Request, sent: Sent) -> Response:
    """The script sends many files in several requests, whose `step` makes them one to undo."""
    if sent.form.text("date_order") not in ("", "dmy", "mdy"):
        raise HTTPException(400, "The order of dates is dmy or mdy.")
    results, step = await sent.desk.write(lambda graph: _add(graph, sent.desk, sent.form))
    return _page(request, results, step)


def _add(graph: Graph, desk: Desk, form: Form) -> tuple[list[FileResult], Step | None]:
    # A browser tells only a file's name, and many a folder has a report.pdf.
    files = [replace(file, may_share_name=True) for file in form.files if not file.is_hidden]
    repeated = repeated_names(files)
    refusals = [_refusal(file, repeated) for file in files]
    taken = [file for file, refusal in zip(files, refusals, strict=True) if not refusal]
    results, change = _ingest(graph, taken, form)
    step = desk.steps.get(form.text("step"))
    if not step or step.is_undone:
        step = Step("", Change(), "add")
    step.change.extend(change)
    for result in results:
        if result.outcome in _VERBS:
            step.files.setdefault(result.outcome, []).append(result.name)
    if step.files:
        step.words = " ".join(
            f"{_VERBS[outcome]} {names[0] if len(names) == 1 else f'{len(names):,} files'}."
            for outcome, names in sorted(step.files.items())
        )
        desk.keep(step)
    return [*results, *filter(None, refusals)], step if step.files else None


def _refusal(file: Upload, repeated: set[str]) -> FileResult | None:
    if not file.has_known_format:
        return FileResult(file.name, "skipped", {}, 0, ["it is of no format that kg reads"])
    if file.name in repeated:
        return FileResult(file.name, "failed", {}, 0, ["another of these files has the same name"])
    return None


def _ingest(graph: Graph, files: list[Upload], form: Form) -> tuple[list[FileResult], Change]:
    if not files:
        return [], Change()
    _, results, change = ingest_uploads(
        graph,
        files,
        collection=form.text("collection"),
        replace=bool(form.text("replace")),
        text_field=form.text("text_field") or None,
        date_order=form.text("date_order") or None,
    )
    for result in results:
        result.failures = list(map(_reworded, result.failures))
    return results, change


def _reworded(reason: str) -> str:
    for flag, words in _ADVICE.items():
        reason = reason.replace(flag, words)
    return reason.replace("from upload:", "from ")
