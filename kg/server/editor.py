"""The SPARQL editor. A query that was run is in the page's address, with its page of results."""

import io
import re
from functools import cache
from typing import Any

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kg import (
    ONTOLOGY,
    QueryError,
    QueryJob,
    QueryLimitError,
    QueryResult,
    ontology_triples,
    prefixes_under,
    shipped_queries,
)
from kg.display import write_csv
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ, Page
from kg.server.result_table import cell_of

router = APIRouter(include_in_schema=False)
_ROWS_A_PAGE = 100
_MOST_ROWS = 5000
_FIRST_EXAMPLE = "did"
# Only the command line and other engines need these lines.
_PREAMBLE = re.compile(r"^(?:# @param|PREFIX) .*\n", re.M)


async def _run(request: Request, query: str, limit: int | None = None) -> QueryResult:
    job = QueryJob(query, request.app.state.base, limit=limit)
    result: QueryResult = await request.app.state.workers.run(request, job)
    return result


def _example(request: Request, name: str) -> str:
    """It asks about an entity that this graph has."""
    query = next((one for one in shipped_queries() if one.name == name), None)
    if query is None:
        raise HTTPException(404, "There is no such example.")
    prominent = graph_of(request).prominent_entities(1) if query.takes_entity else []
    text = query.bind(name=prominent[0][1]) if prominent else query.text
    return _PREAMBLE.sub("", text)


def _table(result: QueryResult, prefixes: dict[str, str], page: int) -> dict[str, Any]:
    found = list(result.terms())
    total = min(len(found), _MOST_ROWS)
    page = min(page, max(1, -(-total // _ROWS_A_PAGE)))
    shown = found[(page - 1) * _ROWS_A_PAGE : page * _ROWS_A_PAGE]
    rows = [[cell_of(value, prefixes) for value in row] for row in shown]
    return {
        "kind": result.kind,
        "columns": [
            (name, any(row[n].is_number for row in rows)) for n, name in enumerate(result.variables)
        ],
        "rows": rows,
        "total": total,
        "is_cut": len(found) > total,
        "page": page,
        "has_more": page * _ROWS_A_PAGE < total,
    }


@router.api_route("/editor", methods=READ)
async def editor(
    request: Request, query: str | None = None, example: str = _FIRST_EXAMPLE, page: Page = None
) -> Response:
    result, problem, status = None, "", 200
    try:
        result = None if query is None else await _run(request, query, _MOST_ROWS + 1)
    except QueryError as error:
        problem, status = str(error), 400
    except QueryLimitError as error:
        problem, status = str(error), 503

    def respond() -> Response:
        prefixes = prefixes_under(request.app.state.base)
        return page_response(
            request,
            "editor",
            status,
            query=_example(request, example) if query is None else query,
            was_run=query is not None,
            examples=shipped_queries(),
            prefixes=prefixes,
            mistake=problem,
            table=result and _table(result, prefixes, page or 1),
        )

    return await run_in_threadpool(respond)


@router.api_route("/editor.csv", methods=READ)
async def download(request: Request, query: str) -> Response:
    """Unlike the protocol's CSV, this keeps a cell that starts with = as text."""
    result, text = await _run(request, query), io.StringIO()
    rows = (list(row.values()) for row in result)
    await run_in_threadpool(write_csv, text, result.variables, rows)
    saved_as = {"Content-Disposition": 'attachment; filename="results.csv"'}
    return Response(text.getvalue(), headers=saved_as, media_type="text/csv")


@cache
def _terms(base: str) -> dict[str, str]:
    """Ours, each with its meaning, and those of other vocabularies that the graph uses."""
    prefixes = prefixes_under(base)
    uses = [(ONTOLOGY / "shapes.ttl").read_text("utf-8"), *(one.text for one in shipped_queries())]
    names = re.findall(rf"\b(?:{'|'.join(prefixes)}):[A-Za-z][\w\-]*", "\n".join(uses))
    terms = {name: "" for name in names if not name.startswith("kg:")} | {"rdf:type": ""}
    for triple in ontology_triples():
        subject = cell_of(triple.subject, prefixes)
        if subject.term:
            terms.setdefault(subject.text, "")
            if triple.predicate.value == f"{prefixes['rdfs']}comment":
                terms[subject.text] = cell_of(triple.object, prefixes).text
    return dict(sorted(terms.items()))


@router.api_route("/editor-terms.json", methods=READ)
def terms(request: Request) -> Response:
    return JSONResponse(_terms(request.app.state.base))
