"""Give a route the query parameters of a group of options that the library declares."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from fastapi import Query

from kg import BUILT_IN_METHODS, DeclaredOption, declared_options

Route = TypeVar("Route", bound=Callable[..., Any])
# By an option's flag, or else by what the command line calls its value.
_EXAMPLES: dict[str | None, list[Any]] = {
    "DATE": ["2024", "2024-03", "2024-03-07"],
    "NAME": ["Norvik"],
    "VERB": ["buy"],
    "ID": ["report.pdf"],
    "TYPE": ["acquisition"],
    "STATUS": ["completed"],
    "collection": ["news"],
    "factuality": ["Denied"],
    "method": list(BUILT_IN_METHODS),
    "min_confidence": [0.9],
    "words": [100],
}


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
    examples = _EXAMPLES.get(option.flag) or _EXAMPLES.get(option.metavar)
    if kind == Sequence[str]:
        examples = examples and [examples]
        kind, default = list[str] | None, None
    elif option.parse:  # `Graph` reads the text.
        kind = str | None
    query = Query(alias=option.flag, description=option.help, examples=examples, ge=least, le=most)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, query],
    )
