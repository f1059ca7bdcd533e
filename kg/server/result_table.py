"""A query's result as the cells of a page."""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

_NUMBER_TYPES = ("integer", "decimal", "double", "float", "int", "long", "nonNegativeInteger")
# A year has no comma.
_GROUPED_FROM = 10_000
_MOST_DIGITS = 20


class Cell(NamedTuple):
    """`term` is the name in our ontology, for an IRI that has one."""

    text: str
    iri: str | None = None
    term: str | None = None
    is_number: bool = False


def cell_of(value: object, prefixes: Mapping[str, str]) -> Cell:
    if isinstance(value, NamedNode):
        for prefix, start in prefixes.items():
            if value.value.startswith(start):
                name = value.value.removeprefix(start)
                return Cell(f"{prefix}:{name}", value.value, name if prefix == "kg" else None)
        return Cell(value.value, value.value)
    if not isinstance(value, Literal):
        return Cell("" if value is None else str(value))
    if value.datatype.value.removeprefix(prefixes["xsd"]) in _NUMBER_TYPES:
        return Cell(_number(value.value), is_number=True)
    return Cell(value.value)


def _number(text: str) -> str:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return text
    if not number.is_finite() or abs(number.adjusted()) > _MOST_DIGITS:
        return text
    return format(number, ",f" if abs(number) >= _GROUPED_FROM else "f")
