"""CSV and TSV, with a document in each row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO, Literal

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES, BadRow, Content, ReadOptions
from kg.sources.rows import contents_of_table
from kg.sources.tables import HEADER_WITHIN, Cells, find_header, rows_under_header
from kg.sources.text import decode, read_whole, tidy

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_CODE_FENCE = re.compile(r"(?s)\A```\w*\n(.*)```\s*\Z")
_END_MARK = "end"


def read_csv(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    return contents_of_table(csv_rows(file, options), options)


def csv_rows(
    file: IO[bytes], options: ReadOptions
) -> Iterator[tuple[int, dict[str, str] | SourceError]]:
    text = _CODE_FENCE.sub(r"\1", tidy(decode(read_whole(file))))
    if not text.strip():
        return
    csv.field_size_limit(MAX_FILE_BYTES)
    quotes_pair_up = text.count('"') % 2 == 0
    separator = _separator(text[:_SAMPLE_CHARACTERS], quotes_pair_up, options)
    # An unclosed quote swallows every later row, and with them the mark.
    rows = list(_rows(f"{text}\n{_END_MARK}", separator, quotes_pair_up))
    if rows.pop() != [_END_MARK]:
        raise SourceError("a cell's opening quotation mark is never closed")
    yield from rows_under_header(rows, options)


def _rows(text: str, separator: str, quotes_pair_up: bool) -> Iterator[Cells]:
    # Many programs write TSV with no quoting, so a lone quotation mark there is text.
    is_quoted = quotes_pair_up or separator != "\t"
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    return csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, quoting=quoting
    )


def _separator(sample: str, quotes_pair_up: bool, options: ReadOptions) -> str:
    """The one that gives the widest header. `csv.Sniffer` is misled by the commas of prose."""
    tops = {
        separator: list(islice(_rows(sample, separator, quotes_pair_up), HEADER_WITHIN))
        for separator in _SEPARATORS
    }
    widths = {
        separator: header.columns
        for separator, top in tops.items()
        if (header := find_header(top, options))
    }
    if widths:
        return max(widths, key=lambda separator: widths[separator])
    # With no header, the refusal lists the columns under the separator that splits most rows.
    return max(tops, key=lambda separator: sum(len(row) > 1 for row in tops[separator]))
