"""Give a route the query parameters of a group of options that the library declares."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from fastapi import Query

from kg import DeclaredOption, declared_options

Route = TypeVar("Route", bound=Callable[..., Any])


def with_options(group: type, **bounds: tuple[int, int]) -> Callable[[Route], Route]:
    """The route receives their values as `**options`. `bounds` are the server's own limits."""

    def add_parameters(route: Route) -> Route:
        signature = inspect.signature(route)
        *own, _ = signature.parameters.values()
        added = [
            _parameter(option, *bounds.get(option.name, (None, None)))
            for option in declared_options(group)
            if option.over_http
        ]
        vars(route)["__signature__"] = signature.replace(parameters=[*own, *added])
        return route

    return add_parameters


def _parameter(option: DeclaredOption, least: int | None, most: int | None) -> inspect.Parameter:
    kind, default = option.type, option.default
    if kind == Sequence[str]:
        kind, default = list[str] | None, None
    elif option.parse:  # `Graph` reads the text.
        kind = str | None
    query = Query(alias=option.flag, description=option.help, ge=least, le=most)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, query],
    )
