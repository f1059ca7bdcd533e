"""Tables with a document in each row: finding the header."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kg.errors import SourceError
from kg.sources.options import ReadOptions
from kg.sources.tabular.rows import RowPart, column_for, contents_of_table, listed, roles_among
from kg.sources.text import tidy

HEADER_WITHIN = 30
_FEWEST_WORDS = 3
# A number, a date or a sentence.
_VALUE = re.compile(r"^[\d\s./:-]*\d\s*$|\w \w{1,40} \w{1,40}[.!]\s*$")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|sum:?")

Cells = list[str]


class NoHeaderError(SourceError):
    pass


class Header(NamedTuple):
    place: int
    columns: int
    roles: int


def filled(row: Cells) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_prose(cell: str) -> bool:
    return len(cell.split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS


def find_header(top: list[Cells], options: ReadOptions) -> Header | None:
    """The first row that names a text column, unless a wider one below it names more."""
    best = None
    for place, row in enumerate(top):
        if column_for("text", row, options) is not None and not _is_data(top, place, options):
            header = Header(place, filled(row), len(roles_among(row, options)))
            is_wider = best and header.columns > best.columns
            if not best or (is_wider and (header.roles > best.roles or best.columns == 1)):
                best = header
    return best


def _is_data(top: list[Cells], place: int, options: ReadOptions) -> bool:
    """Whether "Article" is a value in its column. Only a title, or nothing, is above a sure header."""
    row = top[place]
    if all(filled(above) < 2 for above in top[:place]) or len(roles_among(row, options)) > 1:
        return False
    column = row.index(column_for("text", row, options) or "")
    below = [other[column] for other in top[place + 1 :] if other != row and column < len(other)]
    if row[column] in below or any(map(_VALUE.search, row)):
        return True
    return not options.text_field and not any(map(is_prose, below))


def likely_names(top: list[Cells]) -> Cells:
    """Of a table that has no text column: the first of its widest rows."""
    return max(top, key=filled, default=[])


def no_header(names: Cells, options: ReadOptions) -> NoHeaderError:
    if options.text_field:
        return NoHeaderError(
            f"it has no column {options.text_field!r} (--text-field); its columns are {listed(names)}"
        )
    return NoHeaderError(f"it has no text column among {listed(names)}; name it with --text-field")


def rows_under_header(
    table: Iterable[Cells | SourceError], options: ReadOptions, rows_before: int = 0
) -> Iterator[tuple[int, dict[str, str] | SourceError]]:
    rows = iter(table)
    first = list(islice(rows, HEADER_WITHIN))
    top = [row if isinstance(row, list) else [] for row in first]
    if not (header := find_header(top, options)):
        raise no_header(likely_names(top), options)
    below = header.place + 1
    names = [name.strip() for name in top[header.place]]
    names = [
        name if name and name not in names[:n] else f"{name or 'column'} {n + 1}"
        for n, name in enumerate(names)
    ]
    for number, cells in enumerate(chain(first[below:], rows), rows_before + below + 1):
        if isinstance(cells, SourceError):
            yield number, cells
        elif filled(cells[len(names) :]):
            yield number, SourceError("it has more cells than the header; put the text in quotes")
        elif filled(cells) and cells != top[header.place]:
            padded = chain(cells, [""] * len(names))
            yield number, {n: tidy(cell).strip() for n, cell in zip(names, padded, strict=False)}


def contents_of_cells(
    rows: Iterable[tuple[int, dict[str, str] | SourceError]], options: ReadOptions
) -> Iterator[RowPart]:
    """Units under the header and totals have no text, and are no documents."""
    wanted = (
        (number, row)
        for place, (number, row) in enumerate(rows)
        if isinstance(row, SourceError) or not _is_margin(row, options, is_first=not place)
    )
    return contents_of_table(wanted, options)


def _is_margin(row: dict[str, str], options: ReadOptions, *, is_first: bool) -> bool:
    if row.get(column_for("text", row, options) or ""):
        return False
    used = [name for name, cell in row.items() if cell]
    is_units = is_first and not roles_among(used, options)
    return is_units or any(_TOTAL.fullmatch(row[name]) for name in used[:1])
