"""The pages that are tables, and their CSV. A wrong filter comes back with the reason."""

from math import ceil
from typing import Any

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from kg import FACTUALITIES, Graph, NotFoundError, Table, UnknownNameError, UsageError
from kg.display import cited_source, csv_chunks
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ
from kg.server.table_address import COUNT, SORT, TableAddress
from kg.server.table_kinds import TABLES, TableKind

router = APIRouter(include_in_schema=False)
ROWS_A_PAGE = 50


def _table(graph: Graph, address: TableAddress, *, count_all: bool) -> Table[Any]:
    return graph.table(address.wanted(), sort=address.value(SORT) or None, count_all=count_all)


def _page_of(graph: Graph, address: TableAddress, *, count_all: bool) -> dict[str, Any]:
    """A page past the end is the last."""
    table = _table(graph, address, count_all=count_all)
    pages = max(ceil(table.total / ROWS_A_PAGE), 1) if table.is_counted else None
    page = min(address.page, pages or address.page)
    offset = (page - 1) * ROWS_A_PAGE
    rows = table.rows(ROWS_A_PAGE + (pages is None), offset)
    if pages is None and len(rows) <= ROWS_A_PAGE:
        return _page_of(graph, address, count_all=True)
    return {
        "table": table,
        "rows": rows[:ROWS_A_PAGE],
        "offset": offset,
        "page": page,
        "pages": pages,
    }


def _add_routes(kind: TableKind) -> None:
    @router.api_route(f"/{kind.name}", methods=READ)
    def page(request: Request) -> Response:
        graph = graph_of(request)
        address = TableAddress(kind.group, request.query_params.multi_items())
        values: dict[str, Any] = {"table": None, "problem": None, "unknown": None}
        try:
            values |= _page_of(graph, address, count_all=address.is_on(COUNT))
        except UnknownNameError as error:
            values["unknown"] = error
        except (NotFoundError, UsageError) as error:
            values["problem"] = str(error)
        return page_response(
            request,
            kind.name,
            kind=kind,
            address=address,
            factualities=FACTUALITIES,
            cited_source=cited_source,
            titles_of=graph.titles,
            **values,
        )

    @router.get(f"/{kind.name}.csv")
    def sheet(request: Request) -> Response:
        address = TableAddress(kind.group, request.query_params.multi_items())
        table = _table(graph_of(request), address, count_all=True)
        return StreamingResponse(
            csv_chunks(*kind.sheet(table)),
            media_type="text/csv",
            headers={"Content-Disposition": f'attachment; filename="{kind.plural}.csv"'},
        )


for _kind in TABLES:
    _add_routes(_kind)
