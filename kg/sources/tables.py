"""Tables with a document in each row: finding the header."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kg.errors import SourceError
from kg.sources.options import ReadOptions
from kg.sources.rows import column_for, listed
from kg.sources.text import tidy

HEADER_WITHIN = 30

Cells = list[str]


class NoHeaderError(SourceError):
    pass


class Header(NamedTuple):
    place: int
    columns: int


def find_header(top: list[Cells], options: ReadOptions) -> Header | None:
    """The first row that names a text column. A title above it has only one cell."""
    found = [
        Header(place, columns=sum(bool(cell.strip()) for cell in row))
        for place, row in enumerate(top)
        if column_for("text", row, options) is not None
    ]
    return next((header for header in found if header.columns > 1), found[0] if found else None)


def rows_under_header(
    table: Iterable[Cells], options: ReadOptions, rows_before: int = 0
) -> Iterator[tuple[int, dict[str, str] | SourceError]]:
    rows = iter(table)
    top = list(islice(rows, HEADER_WITHIN))
    if not (header := find_header(top, options)):
        widest = max(top, key=lambda row: sum(map(bool, row)), default=[])
        columns = listed(widest)
        if options.text_field:
            raise NoHeaderError(
                f"it has no column {options.text_field!r} (--text-field); its columns are {columns}"
            )
        raise NoHeaderError(f"it has no text column among {columns}; name it with --text-field")
    below = header.place + 1
    names = [name.strip() for name in top[header.place]]
    names = [
        name if name and name not in names[:n] else f"{name or 'column'} {n + 1}"
        for n, name in enumerate(names)
    ]
    for number, cells in enumerate(chain(top[below:], rows), rows_before + below + 1):
        if any(cell.strip() for cell in cells[len(names) :]):
            yield number, SourceError("it has more cells than the header; put the text in quotes")
        elif any(cell.strip() for cell in cells) and cells != top[header.place]:
            padded = chain(cells, [""] * len(names))
            yield number, {n: tidy(cell).strip() for n, cell in zip(names, padded, strict=False)}
