"""Word documents and Excel workbooks."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import MAX_UNPACKED_BYTES, BadRow, Content, ReadOptions
from kg.sources.rows import contents_of_table
from kg.sources.tables import NoHeaderError, rows_under_header
from kg.sources.text import read_whole, tidy

_LOCKED_OR_OLD = b"\xd0\xcf\x11\xe0"
# Inserted text is read and deleted text is not, as if all tracked changes were accepted.
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]//w:r[not(ancestor::w:del)]"


@contextmanager
def _package(file: IO[bytes], kind: str) -> Iterator[IO[bytes]]:
    data = read_whole(file)
    if data.startswith(_LOCKED_OR_OLD):
        raise SourceError(f"it is locked or of an old format; save it as {kind} with no password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SourceError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; split it")
        yield io.BytesIO(data)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise SourceError(f"it is damaged, or no {kind} file ({error})") from None


def read_docx(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    import docx

    with _package(file, ".docx") as package:
        document = docx.Document(package)
    title, blocks = "", []
    for element in document.element.body.xpath("./w:p | ./w:sdt/w:sdtContent/w:p | ./w:tbl/w:tr"):
        if element.tag.endswith("}tr"):
            cells = [[_words(p) for p in cell.xpath(".//w:p")] for cell in element.tc_lst]
            texts = [text for cell in cells for text in cell if text]
            is_prose = any(text.endswith(".") and len(text.split()) > 5 for text in texts)
            blocks += texts if is_prose or len(cells) == 1 else [f"| {' | '.join(texts)} |"]
        elif element.style == "Title" and not title:
            title = _words(element)
        else:
            blocks.append(_words(element))
    author = document.core_properties.author
    fields = {"author": [author]} if author else {}
    yield Content(text="\n\n".join(filter(None, blocks)), title=title, fields=fields)


def _words(paragraph: Any) -> str:
    return tidy("".join(run.text for run in paragraph.xpath(_RUNS))).strip()


def read_xlsx(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    """Each visible sheet that has a text column. Row numbers run on from sheet to sheet."""
    import openpyxl

    with _package(file, ".xlsx") as package:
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
