"""The SPARQL editor's page."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg import shipped_queries
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ

router = APIRouter(include_in_schema=False)


@router.api_route("/editor", methods=READ)
def editor(request: Request) -> Response:
    """The examples ask about an entity that this graph has."""
    names = [label for _, label in graph_of(request).prominent_entities(1)]
    examples = [
        (
            q.name,
            q.description,
            q.bind(name=names[0])
            if names and any(p.name == "name" for p in q.parameters)
            else q.text,
        )
        for q in sorted(shipped_queries(), key=lambda query: query.name != "did")
    ]
    return page_response(request, "editor", examples=examples)
