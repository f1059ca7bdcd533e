"""A tool and its arguments. One declaration gives both their JSON Schema and their check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, get_args

import msgspec
from msgspec import NODEFAULT, UNSET, Meta

from kg import Graph, UsageError, declared_options

Json = dict[str, Any]
_NAMES = list[str]
_MOST_VALUES = 50
_HINTS = {"DATE": "YYYY-MM-DD, YYYY-MM or YYYY.", "ID": "By the id that results give."}


class Call(NamedTuple):
    """What a tool works with. The last three stop a SPARQL query."""

    graph: Graph
    timeout: float
    memory_mb: int
    is_abandoned: Callable[[], bool]


class Argument(NamedTuple):
    """With a `default` of UNSET, the library's own holds."""

    name: str
    type: Any
    help: str
    default: Any = NODEFAULT
    least: int | None = None
    most: int | None = None

    def field(self) -> tuple[str, Any, Any]:
        if self.type == _NAMES:
            meta = Meta(description=self.help, max_length=_MOST_VALUES)
        else:
            meta = Meta(description=self.help, ge=self.least, le=self.most)
        return self.name, Annotated[self.type, meta], self.default


def limit(things: str, default: int, most: int) -> Argument:
    return Argument("limit", int, f"The most {things}.", default, 1, most)


def offset(most: int = 1_000_000) -> Argument:
    return Argument("offset", int, "For the next page: the last result's next_offset.", 0, 0, most)


def declared(group: type, *, without: Sequence[str] = (), **most: int) -> list[Argument]:
    """The library's options, but none that names a file or gets round a limit."""
    arguments = []
    for option in declared_options(group):
        if not option.over_http or option.name in without:
            continue
        kind, default = option.type, option.default
        if kind == Sequence[str]:
            kind, default = _NAMES, None
        elif option.parse:  # `Graph` reads the text.
            kind = str
        elif isinstance(kind, UnionType):
            (kind,) = set(get_args(kind)) - {NoneType}
        help = f"{option.help} {_HINTS.get(option.metavar or '', '')}".strip()
        bounds = (1, most[option.name]) if option.name in most else ()
        default = UNSET if default is None else default
        arguments.append(Argument(option.name, kind, help, default, *bounds))
    return arguments


@dataclass(frozen=True)
class Tool:
    """`run` takes a `Call` and the arguments by name."""

    run: Callable[..., Json]
    title: str
    description: str
    arguments: Sequence[Argument]

    @property
    def name(self) -> str:
        return self.run.__name__

    @cached_property
    def _struct(self) -> type[msgspec.Struct]:
        fields = [argument.field() for argument in self.arguments]
        return msgspec.defstruct(self.name, fields, kw_only=True, forbid_unknown_fields=True)

    def schema(self) -> Json:
        _, components = msgspec.json.schema_components([self._struct])
        return dict(components[self.name])

    def checked(self, given: Json) -> Json:
        """Assistants send null for "not given", one name for a list, and a year as a number."""
        kinds = {argument.name: argument.type for argument in self.arguments}
        values = {name: _eased(v, kinds.get(name)) for name, v in given.items() if v is not None}
        try:
            checked = msgspec.convert(values, self._struct, strict=False)
        except msgspec.ValidationError as error:
            raise UsageError(f"{error}. {self.name} takes: {', '.join(kinds)}.") from None
        return {n: v for n, v in msgspec.structs.asdict(checked).items() if v is not UNSET}


def tool(
    title: str, description: str, *arguments: Argument
) -> Callable[[Callable[..., Json]], Tool]:
    return lambda run: Tool(run, title, description, arguments)


def _eased(value: Any, kind: Any) -> Any:
    if kind == _NAMES:
        return [_eased(one, str) for one in (value if isinstance(value, list) else [value])]
    return str(value) if kind is str and type(value) is int else value
