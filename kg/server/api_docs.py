"""The page that describes the JSON API, made from its OpenAPI description."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ

router = APIRouter(include_in_schema=False)
Schema = Mapping[str, Any]
_STAND_IN_NAMES = ["Norvik", "Halden"]


class Piece(NamedTuple):
    """Part of a type in words. A named type has its fields further down the page."""

    text: str
    is_named: bool = False


def _type_of(schema: Schema, *, with_null: bool = True) -> list[Piece]:
    if "$ref" in schema:
        return [Piece(schema["$ref"].rpartition("/")[2], is_named=True)]
    if "anyOf" in schema:
        kinds = sorted(schema["anyOf"], key=lambda one: one.get("type") == "null")
        return _joined([one for one in kinds if with_null or one.get("type") != "null"], " or ")
    if "enum" in schema:
        return [Piece(" or ".join(map(json.dumps, schema["enum"])))]
    if "prefixItems" in schema:
        return [Piece("["), *_joined(schema["prefixItems"], ", "), Piece("]")]
    if schema.get("items"):
        return [Piece("list of "), *_type_of(schema["items"])]
    if isinstance(values := schema.get("additionalProperties"), dict):
        return [Piece("object of "), *_type_of(values)]
    words = schema.get("format") or schema.get("type", "any")
    if "minimum" in schema and "maximum" in schema:
        words += f", {schema['minimum']:,.0f} to {schema['maximum']:,.0f}"
    return [Piece(words)]


def _joined(schemas: list[Schema], between: str) -> list[Piece]:
    return [piece for one in schemas for piece in (Piece(between), *_type_of(one))][1:]


def _as_typed(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_as_typed, value))
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _parameter(parameter: Schema) -> dict[str, Any]:
    schema = parameter["schema"]
    kind = "".join(piece.text for piece in _type_of(schema, with_null=False))
    return {
        "name": parameter["name"],
        "type": kind.replace("list of string", "string, repeatable"),
        "is_required": parameter.get("required", False),
        "default": _as_typed(schema.get("default")),
        "examples": [_as_typed(example) for example in schema.get("examples", ())],
        "description": parameter.get("description", ""),
    }


def _call(path: str, method: str, operation: Schema, names: list[str]) -> dict[str, Any]:
    success = next(one for code, one in operation["responses"].items() if code.startswith("2"))
    result = success.get("content", {}).get("application/json", {}).get("schema")
    example = None
    if "x-example" in operation:
        pairs = [(name, value.format(*names)) for name, value in parse_qsl(operation["x-example"])]
        example = f"{path}?{urlencode(pairs)}".removesuffix("?")
    return {
        "id": f"{method}{path.removeprefix('/api')}".replace("/", "-"),
        "method": method.upper(),
        "path": path,
        "description": operation.get("description", ""),
        "needs_token": "security" in operation,
        "parameters": [_parameter(one) for one in operation.get("parameters", ())],
        "result": _type_of(result) if result else [],
        "headers": success.get("headers", {}),
        "example": example,
    }


@router.api_route("/api/docs", methods=READ)
def api_docs(request: Request) -> Response:
    """FastAPI's own page would load its scripts from the network."""
    description = request.app.openapi()
    names = [label for _, label in graph_of(request).prominent_entities(2)] + _STAND_IN_NAMES
    calls = [
        _call(path, method, operation, names)
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    ]
    calls.sort(key=lambda call: call["method"] != "GET")
    types = sorted(description["components"]["schemas"].items())
    return page_response(request, "api", calls=calls, types=types, type_of=_type_of)
