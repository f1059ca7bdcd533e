"""Tables with a document in each row: finding the header, and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Literal

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES, BadRow, Content, ReadOptions
from kg.sources.rows import column_for, contents_of_table, listed
from kg.sources.text import decode, read_whole, tidy

_HEADER_WITHIN = 30
_SEPARATORS = ",;\t|"

Cells = list[str]


class NoHeaderError(SourceError):
    pass


def _header(top: list[Cells], options: ReadOptions) -> tuple[int, int] | None:
    """How many columns the header names, and its place. A title above it has fewer."""
    found = [
        (sum(bool(cell.strip()) for cell in row), place)
        for place, row in enumerate(top)
        if column_for("text", row, options) is not None
    ]
    return next((header for header in found if header[0] > 1), found[0] if found else None)


def rows_under_header(
    table: Iterable[Cells], options: ReadOptions, rows_before: int = 0
) -> Iterator[tuple[int, dict[str, str] | SourceError]]:
    rows = iter(table)
    top = list(islice(rows, _HEADER_WITHIN))
    if not (header := _header(top, options)):
        widest = max(top, key=lambda row: sum(map(bool, row)), default=[])
        columns = listed(widest)
        if options.text_field:
            raise NoHeaderError(
                f"it has no column {options.text_field!r} (--text-field); its columns are {columns}"
            )
        raise NoHeaderError(f"it has no text column among {columns}; name it with --text-field")
    below = header[1] + 1
    names = [name.strip() for name in top[below - 1]]
    names = [
        name if name and name not in names[:n] else f"{name or 'column'} {n + 1}"
        for n, name in enumerate(names)
    ]
    for number, cells in enumerate(chain(top[below:], rows), rows_before + below + 1):
        if any(cell.strip() for cell in cells[len(names) :]):
            yield number, SourceError("it has more cells than the header; put the text in quotes")
        elif any(cell.strip() for cell in cells) and cells != top[below - 1]:
            padded = chain(cells, [""] * len(names))
            yield number, {n: tidy(cell).strip() for n, cell in zip(names, padded, strict=False)}


def read_csv(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    """The separator is the one under which a header with a text column appears."""
    text = re.sub(r"(?s)\A```\w*\n(.*)```\s*\Z", r"\1", tidy(decode(read_whole(file))))
    csv.field_size_limit(MAX_FILE_BYTES)
    quotes_pair_up = text.count('"') % 2 == 0

    def rows(separator: str, source: str) -> Iterator[Cells]:
        quoted = quotes_pair_up or separator != "\t"
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        yield from csv.reader(
            io.StringIO(source), delimiter=separator, skipinitialspace=True, quoting=quoting
        )

    def columns(separator: str) -> tuple[int, int]:
        top = list(islice(rows(separator, text[:100_000]), _HEADER_WITHIN))
        header = _header(top, options)
        # With no header, the refusal lists the columns of the separator that most rows have.
        return (header[0], 0) if header else (0, sum(len(row) > 1 for row in top))

    separator = max(_SEPARATORS, key=columns)
    # An unclosed quote swallows every later row, and with them this last one.
    if list(rows(separator, text + "\nend"))[-1] != ["end"]:
        raise SourceError("a cell's opening quotation mark is never closed")
    if text.strip():
        yield from contents_of_table(rows_under_header(rows(separator, text), options), options)
