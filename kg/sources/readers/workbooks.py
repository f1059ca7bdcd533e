"""Excel workbooks, old and new, with a document in each row."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import IO, Any, NamedTuple

from kg.errors import SourceError
from kg.sources.office.package import LOCKED_OR_OLD, office_package
from kg.sources.options import ReadOptions
from kg.sources.readers.csv import read_csv
from kg.sources.superscripts import with_superscripts
from kg.sources.tabular.rows import RowPart
from kg.sources.tabular.sheets import Gap, Sheet, contents_of_sheets
from kg.sources.text import read_whole

_UNCOMPUTED = "is a formula with no stored value; open the workbook and save it again"
_RAISED, _OLD_RAISED = "superscript", 1


class _Run(NamedTuple):
    """A part of a cell's text that is in one font."""

    text: str
    is_struck: bool
    is_raised: bool


def read_workbook(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    """Exports are often named .xls whatever they hold, so the first bytes tell the format."""
    data = read_whole(file)
    if data.startswith(b"PK\x03\x04"):
        with office_package(io.BytesIO(data), ".xlsx") as package:
            yield from contents_of_sheets(_new_sheets(package), options)
    elif data.startswith(LOCKED_OR_OLD):
        yield from contents_of_sheets(_old_sheets(data), options)
    elif data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"<", b"MIME-")):
        raise SourceError("it is a web page or XML, and no workbook; open it and save it as .xlsx")
    else:
        yield from read_csv(io.BytesIO(data), options)


def _new_sheets(package: IO[bytes]) -> Iterator[Sheet]:
    import openpyxl

    # The library gives a cell's formula or its value, and never both.
    book, computed = openpyxl.load_workbook(package, read_only=True, rich_text=True), None
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            yield Sheet(sheet.title, [], is_hidden=True)
            continue
        rows = _cells_in(sheet)
        if any(cell.data_type == "f" for row in rows for cell in row):
            computed = computed or openpyxl.load_workbook(package, read_only=True, data_only=True)
            values = _cells_in(computed[sheet.title])
        else:
            values = rows
        pairs = (zip(*pair, strict=True) for pair in zip(rows, values, strict=True))
        yield Sheet(sheet.title, [[_new_cell(*pair) for pair in row] for row in pairs])


def _cells_in(sheet: Any) -> list[Any]:
    sheet.reset_dimensions()
    return list(sheet.iter_rows())


def _new_cell(written: Any, computed: Any) -> str | Gap:
    from openpyxl.utils.escape import unescape

    value, font = computed.value, written.font
    if computed.data_type == "e":
        return Gap(written.coordinate, f"has the error {value}")
    if written.data_type == "f" and computed.data_type == "n" and not value:
        # Some libraries store 0 for every formula, which is no text but may be a true number.
        return Gap(written.coordinate, _UNCOMPUTED, _text_of(value))
    runs = written.value if isinstance(written.value, list) else [_text_of(value)]
    # A run with no font of its own has the cell's.
    fonts = (getattr(run, "font", font) for run in runs)
    return _shown(
        _Run(unescape(str(run)), bool(own and own.strike), bool(own and own.vertAlign == _RAISED))
        for run, own in zip(runs, fonts, strict=True)
    )


def _old_sheets(data: bytes) -> Iterator[Sheet]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), ragged_rows=True, formatting_info=True
        )
    except Exception as error:  # The library has no one error for a damaged file.
        raise SourceError(
            f"it is locked, damaged or no workbook ({error}); save it as .xlsx with no password"
        ) from None
    for sheet in book.sheets():
        rows = [
            [_old_cell(sheet, row, column) for column in range(sheet.row_len(row))]
            for row in range(0 if sheet.visibility else sheet.nrows)
        ]
        yield Sheet(sheet.name, rows, is_hidden=bool(sheet.visibility))


def _old_cell(sheet: Any, row: int, column: int) -> str | Gap:
    text, book = _old_value(sheet, row, column), sheet.book
    if isinstance(text, Gap) or not text:
        return text
    first = (0, book.xf_list[sheet.cell_xf_index(row, column)].font_index)
    starts = [first, *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), 0)]
    runs = []
    for (start, number), (end, _) in pairwise(starts):
        font = book.font_list[number]
        runs.append(_Run(text[start:end], bool(font.struck_out), font.escapement == _OLD_RAISED))
    return _shown(runs)


def _old_value(sheet: Any, row: int, column: int) -> str | Gap:
    import xlrd

    kind, value = sheet.cell_type(row, column), sheet.cell_value(row, column)
    if kind == xlrd.XL_CELL_ERROR:
        error = xlrd.error_text_from_code.get(value, value)
        return Gap(xlrd.cellname(row, column), f"has the error {error}")
    if kind == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):
            moment = xlrd.xldate_as_datetime(value, sheet.book.datemode)
            return _text_of(moment if value >= 1 else moment.time())
    if kind == xlrd.XL_CELL_BOOLEAN:
        return str(bool(value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _shown(runs: Iterable[_Run]) -> str:
    pieces = [(run.is_raised, run.text) for run in runs if run.text and not run.is_struck]
    return pieces[0][1] if len(pieces) == 1 else with_superscripts(pieces)


def _text_of(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)
