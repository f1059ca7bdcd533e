"""Answer in the format that the client accepts."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from pyoxigraph import Triple
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from kg import Graph
from kg.display import RDF_FORMATS, as_rdf
from kg.pages import render
from kg.server.session import editing_of

VARY = {"Vary": "Accept"}
_NAME_FIELDS = ("subject", "object", "speaker", "start", "end")
RDF_TYPES = {syntax.media_type.partition(";")[0]: name for name, syntax in RDF_FORMATS.items()}
RDF_OR_PAGE = RDF_TYPES | {"text/html": "html", "application/xhtml+xml": "html"}


def accepted(request: Request, offers: Mapping[str, str]) -> str | None:
    """The name of the best offer. With no preference, the first."""
    wanted = parse_accept_header(request.headers.get("accept") or "*/*", MIMEAccept)
    plain = MIMEAccept([(media_type.partition(";")[0], quality) for media_type, quality in wanted])
    return offers.get(plain.best_match(offers) or "")


def negotiate(request: Request, offers: Mapping[str, str]) -> str:
    if name := accepted(request, offers):
        return name
    raise HTTPException(406, f"Accept one of: {', '.join(offers)}.", VARY)


def rdf_response(triples: list[Triple], name: str) -> Response:
    return Response(as_rdf(triples, name), 200, VARY, RDF_FORMATS[name].media_type)


def graph_of(request: Request) -> Graph:
    graph: Graph = request.app.state.graph
    return graph


def root_of(request: Request) -> str:
    path: bytes = request.scope["raw_path"]
    return "../" * (path.count(b"/") - 1)


def page_response(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    def page_link(number: int) -> str:
        return f"?{request.url.include_query_params(page=number).query}"

    def link_with(name: str, meant: str) -> str:
        """This page, with another entity in place of a name."""
        asked = {field: value for field, value in request.query_params.items() if field != "page"}
        fields = {field for field in _NAME_FIELDS if asked.get(field, "").strip() == name.strip()}
        return f"?{urlencode(asked | dict.fromkeys(fields, meant))}"

    base, editing = request.app.state.base, editing_of(request)
    html = render(
        template,
        base=base,
        root=root_of(request),
        here=request.url.path[1:],
        editing=editing,
        asked=request.query_params,
        page_link=page_link,
        link_with=link_with,
        **values,
    )
    # No proxy may hand the editor's page, with its forms' secret, to a reader.
    return HTMLResponse(html, status, VARY | ({"Cache-Control": "private"} if editing else {}))
