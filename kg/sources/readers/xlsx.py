"""Excel workbooks, with a document in each row."""

from collections.abc import Iterator
from datetime import date
from typing import IO, Any

from kg.sources.office import office_package
from kg.sources.options import BadRow, Content, ReadOptions
from kg.sources.rows import contents_of_table
from kg.sources.tables import NoHeaderError, rows_under_header


def read_xlsx(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    """Each visible sheet that has a text column. Row numbers run on from sheet to sheet."""
    import openpyxl

    with office_package(file, ".xlsx") as package:
        book = openpyxl.load_workbook(package, read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        yield from contents_of_table(_rows_of(sheets, options), options)


def _rows_of(sheets: list[Any], options: ReadOptions) -> Iterator[tuple[int, Any]]:
    refusals, before = [], 0
    for sheet in sheets:
        sheet.reset_dimensions()
        cells = [[_cell_text(cell) for cell in row] for row in sheet.values]
        try:
            yield from rows_under_header(cells, options, before)
            before += len(cells)
        except NoHeaderError as error:
            refusals.append(f"in the sheet {sheet.title!r} {error}")
    if refusals and len(refusals) == len(sheets):
        raise NoHeaderError("; ".join(refusals))


def _cell_text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else unescape(str(value))
