"""The API's OpenAPI description, and refusing a parameter that is not in it."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from starlette.requests import Request

from kg import UsageError

_REFERENCE = "#/components/schemas/{name}"
_RESULT = "x-result"
_result_types: list[Any] = []
_PROBLEM = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
_FAILURES = {
    400: "A parameter is unknown, or its value makes no sense.",
    404: "Nothing bears a name or an id that was given.",
}


def _content(schema: Mapping[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def gives(result: Any, example: str = "", headers: Mapping[str, str] = {}) -> dict[str, Any]:
    """A route's keywords. `example` is a query string, in which {0} and {1} stand for names."""
    _result_types.append(result)
    told = {
        name: {"description": words, "schema": {"type": "string"}}
        for name, words in headers.items()
    }
    failures = {code: {"description": why, **_content(_PROBLEM)} for code, why in _FAILURES.items()}
    return {
        "responses": {200: {"headers": told}, **failures},
        "openapi_extra": {_RESULT: len(_result_types) - 1, "x-example": example},
    }


def add_result_schemas(app: FastAPI) -> None:
    """FastAPI cannot describe msgspec's types, so they are added when first asked for."""
    describe = app.openapi

    def openapi() -> dict[str, Any]:
        description = describe()
        operations = [one for path in description["paths"].values() for one in path.values()]
        if waiting := [one for one in operations if _RESULT in one]:
            schemas, named = msgspec.json.schema_components(_result_types, ref_template=_REFERENCE)
            description["components"]["schemas"] |= named
            for operation in waiting:
                operation["responses"]["200"] |= _content(schemas[operation.pop(_RESULT)])
        return description

    vars(app)["openapi"] = openapi


def _parameters_of(dependant: Dependant) -> Iterator[str]:
    yield from (parameter.alias for parameter in dependant.query_params)
    for inner in dependant.dependencies:
        yield from _parameters_of(inner)


async def refuse_unknown_parameters(request: Request) -> None:
    """A misspelt filter would else give an unfiltered answer that looks right."""
    route = request.scope["route"]
    if not (route.include_in_schema and request.url.path.startswith("/api/")):
        return
    known = list(_parameters_of(route.dependant))
    for name in request.query_params:
        if name not in known:
            near = get_close_matches(name.lower(), known, 1, 0.7) or [
                one for one in known if one.startswith(name) or name.startswith(one)
            ]
            hint = f" Did you mean {near[0]}?" if near else ""
            takes = ", ".join(known) or "none"
            raise UsageError(
                f"There is no parameter {name[:40]!r}.{hint} This call takes: {takes}."
            )
