"""CSV and TSV, with a document in each row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES, ReadOptions
from kg.sources.tabular.rows import RowPart, roles_among
from kg.sources.tabular.tables import (
    HEADER_WITHIN,
    Cells,
    contents_of_cells,
    filled,
    find_header,
    is_prose,
    rows_under_header,
)
from kg.sources.text import decode, read_whole, tidy, unfenced

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_LINE = re.compile(r".*\n|.+")
_PADDED_QUOTE = re.compile(r'" +(?=[,;\t|]|$)')
_COLUMN_NAME = re.compile(r"[^\W\d][\w ./()#%$&'-]{0,40}\??|(?:19|20)\d\d|")
_END_MARK = "end"


def read_csv(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    return contents_of_cells(csv_rows(file, options), options)


def csv_rows(
    file: IO[bytes], options: ReadOptions
) -> Iterator[tuple[int, dict[str, str] | SourceError]]:
    text = unfenced(tidy(decode(read_whole(file))))
    if text.strip():
        csv.field_size_limit(MAX_FILE_BYTES)
        separator = _separator(text[:_SAMPLE_CHARACTERS], options)
        yield from rows_under_header(_table(_LINE.findall(text), separator), options)


def looks_like_table(start: str, options: ReadOptions) -> bool:
    """Whether text that has no file name begins with a header and rows. Its end may be cut off."""
    start = tidy(start)
    separator = _separator(start, options)
    top = _top(start, separator)
    header = find_header(top, options)
    place = header.place if header else 0
    names, *rows = [row for row in top[place:] if row] or [[]]
    if header and (options.text_field or names == ["text"]):
        return header.columns > 1 or not place
    # A table inside a text has sentences above it, or Markdown's bars around it.
    is_inside = any(row[-1].endswith((".", "!", "?")) for row in top[:place] if row)
    if is_inside or filled(names) < 2 or (separator == "|" and not names[0]):
        return False
    if header and len(roles_among(names, options)) > 1 and not any(map(is_prose, names)):
        return True
    if not rows or not all(map(_COLUMN_NAME.fullmatch, names)):
        return False
    is_even = all(len(row) == len(names) for row in rows[:-1]) and len(rows[-1]) <= len(names)
    # Prose has a space after its commas, and a chat log has tabs.
    is_tight = separator.join(names) in start.replace('"', "")
    is_named = bool(roles_among(names, options))
    return is_even and is_tight and (is_named or (separator != "\t" and len(rows) > 1))


def _rows(lines: Iterable[str], separator: str, **dialect: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def _well_quoted(lines: list[str], separator: str, **dialect: Any) -> list[Cells] | None:
    try:
        return list(_rows(lines, separator, strict=True, **dialect))
    except csv.Error:
        return None


def _unquoted(lines: list[str], separator: str) -> list[Cells]:
    return list(_rows(lines, separator, quoting=csv.QUOTE_NONE))


def _table(lines: list[str], separator: str) -> Iterable[Cells | SourceError]:
    rows = _well_quoted(lines, separator)
    if rows is None and any('\\"' in line for line in lines):  # As MySQL and Spark write it.
        rows = _well_quoted(lines, separator, escapechar="\\")
    if separator == "\t" and _has_bare_quotes(lines, rows):
        return _unquoted(lines, separator)
    return rows or list(_checked_rows(lines, separator))


def _has_bare_quotes(lines: list[str], rows: list[Cells] | None) -> bool:
    """Many programs write TSV with no quoting, so that a quotation mark in it is text."""
    if rows is None:
        unpadded = [_PADDED_QUOTE.sub('"', line) for line in lines]
        if (rows := _well_quoted(unpadded, "\t")) is None:
            return True
    # Two such marks may pair up by chance. Then each line between them is a whole row.
    widths = Counter(len(row) for row in rows if len(row) > 1)
    tabs = widths.most_common(1)[0][0] - 1 if widths else None
    records = ("\t".join(row).split("\n") for row in rows)
    return any(len(own) > 1 and all(line.count("\t") == tabs for line in own) for own in records)


def _checked_rows(lines: list[str], separator: str) -> Iterator[Cells | SourceError]:
    """Left alone, the parser would drop a stray quotation mark, and join the rows between two."""
    reader, done = _rows([*lines, "\n", _END_MARK], separator), 0
    for row in reader:
        written, done = lines[done : reader.line_num], reader.line_num
        if done > len(lines) + 1 and row != [_END_MARK]:
            raise SourceError("a cell's opening quotation mark is never closed")
        if written:
            yield _checked(row, written, separator, done)


def _checked(row: Cells, lines: list[str], separator: str, last: int) -> Cells | SourceError:
    if _well_quoted([_PADDED_QUOTE.sub('"', line) for line in lines], separator):
        return row
    if len(lines) > 1:
        return SourceError(
            f"a stray quotation mark joins lines {last - len(lines) + 1} to {last}; "
            "put its cell in quotes, and write the mark twice"
        )
    (bare,) = _unquoted(lines, separator)
    if len(bare) != len(row):
        return SourceError("a quotation mark in a quoted cell must be written twice")
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in bare]


def _top(sample: str, separator: str) -> list[Cells]:
    return list(islice(_rows(_LINE.findall(sample), separator), HEADER_WITHIN))


def _separator(sample: str, options: ReadOptions) -> str:
    """The one that gives the clearest header. `csv.Sniffer` is misled by the commas of prose."""
    tops = {separator: _top(sample, separator) for separator in _SEPARATORS}
    merits = {
        separator: (header.columns > 1, header.roles, -header.place, header.columns)
        for separator, top in tops.items()
        if (header := find_header(top, options))
    }
    if merits:
        return max(merits, key=lambda separator: merits[separator])
    # With no header, the refusal lists the columns under the separator that splits most rows.
    return max(tops, key=lambda separator: sum(len(row) > 1 for row in tops[separator]))
