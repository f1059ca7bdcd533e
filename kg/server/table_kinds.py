"""What sets the five tables apart. Each also has a template of its name, for its rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from kg import (
    DocumentFilter,
    DocumentView,
    EntityFilter,
    FactFilter,
    ListedEntity,
    QuoteFilter,
    RelationFilter,
)
from kg.display import COLUMNS, QUOTE_COLUMNS, quote_row, relation_sheet, row_of

Sheet = tuple[Sequence[str], Iterable[Sequence[Any]]]


class TableKind(NamedTuple):
    """The form shows the `main` filters, and folds the others away. `sheet` makes the CSV."""

    name: str
    noun: str
    plural: str
    group: type
    main: tuple[str, ...]
    sheet: Callable[[Iterable[Any]], Sheet]


def _sheet(
    columns: Sequence[str], as_row: Callable[[Any], Mapping[str, Any]]
) -> Callable[[Iterable[Any]], Sheet]:
    return lambda items: (columns, ([row[name] for name in columns] for row in map(as_row, items)))


def _entity_row(entity: ListedEntity) -> dict[str, Any]:
    return asdict(entity) | {"aliases": "; ".join(entity.aliases)}


TABLES = (
    TableKind(
        "facts",
        "fact",
        "facts",
        FactFilter,
        ("subject", "action", "object", "speaker"),
        _sheet(COLUMNS, row_of),
    ),
    TableKind(
        "relations",
        "relation",
        "relations",
        RelationFilter,
        ("entity", "type", "status", "disputed"),
        lambda relations: relation_sheet(list(relations)),
    ),
    TableKind(
        "quotes",
        "quotation",
        "quotations",
        QuoteFilter,
        ("speaker", "entity", "direct"),
        _sheet(QUOTE_COLUMNS, quote_row),
    ),
    TableKind(
        "entities",
        "entity",
        "entities",
        EntityFilter,
        ("type", "terms"),
        _sheet(ListedEntity.__struct_fields__, _entity_row),
    ),
    TableKind(
        "documents",
        "document",
        "documents",
        DocumentFilter,
        ("entity",),
        _sheet(DocumentView.__struct_fields__, asdict),
    ),
)
