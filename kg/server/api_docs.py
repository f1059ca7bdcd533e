"""The page that describes the JSON API."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg.server.negotiation import page_response
from kg.server.resources import READ

router = APIRouter(include_in_schema=False)


@router.api_route("/api/docs", methods=READ)
def api_docs(request: Request) -> Response:
    """FastAPI's own page would load its scripts from the network."""
    return page_response(request, "api", schema=request.app.openapi())
