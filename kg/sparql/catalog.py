"""The queries in `queries/`, and giving them their parameters.

A file is plain SPARQL that runs as it stands. Its header names the parameters, and each has a
`VALUES` block with an example, which binding replaces. Values are only ever written as RDF terms.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from typing import Any

from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from kg.errors import NotFoundError, UsageError
from kg.rdf.terms import PREFIXES
from kg.resources import QUERIES

Value = str | int | float | date | NamedNode
Row = dict[str, Any]

_PARAMETER = re.compile(r"^# @param (\w+) \((\w+)(, optional)?\): (.*)$", re.M)
_NAME_BLOCK = re.compile(r"VALUES \?name \{[^{}]*\}(?=\s*\?named )")
_XSD = PREFIXES["xsd"]
_CONVERTERS: dict[str, Any] = {
    f"{_XSD}integer": int,
    f"{_XSD}decimal": float,
    f"{_XSD}double": float,
}
_CONVERTERS[f"{_XSD}boolean"] = "true".__eq__
_READERS: dict[str, Any] = {
    "string": str,
    "english": partial(Literal, language="en"),
    "integer": int,
    "number": float,
    "date": date.fromisoformat,
    "iri": NamedNode,
}


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    optional: bool
    help: str


@dataclass(frozen=True)
class ShippedQuery:
    """`internal` ones are steps of a command, and mean little on their own."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    text: str
    internal: bool

    @property
    def takes_entity(self) -> bool:
        """Whether it goes from its parameter `name` to the entities `?named` so."""
        return bool(_NAME_BLOCK.search(self.text))

    def about(self, iri: str, label: str) -> "ShippedQuery":
        """The same query about one entity, and none of its namesakes. It takes no `name`."""
        block = f"VALUES (?name ?named) {{ ({Literal(label)} {NamedNode(iri)}) }}"
        rest = tuple(parameter for parameter in self.parameters if parameter.name != "name")
        return replace(self, parameters=rest, text=_NAME_BLOCK.sub(lambda _: block, self.text))

    def bind(self, **values: Value | Iterable[Value]) -> str:
        known = {parameter.name: parameter for parameter in self.parameters}
        if unknown := values.keys() - known.keys():
            takes = ", ".join(known) or "none"
            raise UsageError(f"{self.name} has no parameter {min(unknown)!r}. It takes: {takes}.")
        for parameter in self.parameters:
            if not parameter.optional and parameter.name not in values:
                raise UsageError(
                    f"{self.name} needs --param {parameter.name}=...: {parameter.help}"
                )

        def block(match: re.Match[str]) -> str:
            if match[1] not in values:
                return match.group()
            given = values[match[1]]
            items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
            return f"VALUES ?{match[1]} {{ {' '.join(_term(known[match[1]], v) for v in items)} }}"

        return re.sub(r"VALUES \?(\w+) \{[^{}]*\}", block, self.text)


def _term(parameter: Parameter, value: Value) -> str:
    try:
        typed = _READERS[parameter.type](value) if isinstance(value, str) else value
        if isinstance(typed, date):
            return str(Literal(typed.isoformat(), datatype=NamedNode(f"{_XSD}date")))
        return str(typed if isinstance(typed, NamedNode | Literal) else Literal(typed))
    except ValueError:
        raise UsageError(
            f"{parameter.name} must be of type {parameter.type}, not {value!r}."
        ) from None


@cache
def _files() -> dict[str, Any]:
    return {path.stem: path for path in sorted(QUERIES.rglob("*.rq"))}


def is_shipped(name: str) -> bool:
    return name in _files()


@cache
def shipped(name: str) -> ShippedQuery:
    if not is_shipped(name):
        raise NotFoundError(f"There is no query or file named {name!r}. See `kg query --list`.")
    text = _files()[name].read_text("utf-8")
    header = [line[2:] for line in text.splitlines() if line.startswith("# ")]
    parameters = [Parameter(n, t, bool(o), h) for n, t, o, h in _PARAMETER.findall(text)]
    description = " ".join(line for line in header if not line.startswith("@"))
    is_internal = _files()[name].parent.name == "internal"
    return ShippedQuery(name, description, tuple(parameters), text, is_internal)


def shipped_queries() -> list[ShippedQuery]:
    """The queries meant for users."""
    return [query for query in map(shipped, _files()) if not query.internal]


def plain(term: Any) -> Any:
    """An RDF term as a Python value: IRIs and dates are strings."""
    if type(term) is Literal and (convert := _CONVERTERS.get(term.datatype.value)):
        try:
            return convert(term.value)
        except ValueError:
            return term.value
    return None if term is None else getattr(term, "value", str(term))


def rows_of(solutions: QuerySolutions) -> list[Row]:
    names = [variable.value for variable in solutions.variables]
    return [dict(zip(names, map(plain, solution), strict=True)) for solution in solutions]


def select(store: Store, name: str, /, **parameters: Value | Iterable[Value]) -> list[Row]:
    solutions = store.query(shipped(name).bind(**parameters))
    assert isinstance(solutions, QuerySolutions)
    return rows_of(solutions)


def update(store: Store, name: str, /, **parameters: Value | Iterable[Value]) -> None:
    store.update(shipped(name).bind(**parameters))
