"""PDF: the text of each page, read by OCR where the page is a picture."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import Costly, ReadOptions, Unread
from kg.sources.pages.assembly import document_of
from kg.sources.pages.glyphs import UNKNOWN, lines_of
from kg.sources.pages.layout import in_columns
from kg.sources.pages.lines import Line, Page
from kg.sources.pages.ocr import (
    ILLEGIBLE,
    MAX_PICTURE_PIXELS,
    NO_TEXT,
    TOO_LARGE,
    is_paper,
    recognised,
)
from kg.sources.pages.pictures import Contents, contents_of, picture_of
from kg.sources.text import read_whole

# PDFium serves one thread at a time, even for different files. Its objects are closed under the
# lock too, or the garbage collector would close them in any thread.
_PDFIUM = threading.Lock()
# The most characters that a page number, and that the stamps on a scan, come to.
_PAGE_NUMBER, _STAMPS = 40, 600
# Shares of the page that images take up.
_SMALL, _LARGE, _WHOLE = 0.02, 0.3, 0.66
# Text that was turned into outlines takes about 20 curves a letter.
_MANY_CURVES = 500
_ATTACHED = "files that are attached to a PDF are not read; save them with `pdfdetach -saveall`"
_REMARKS = Unread("comments and entries in forms are not read; flatten the PDF", is_loss=False)


def read_pdf(file: IO[bytes], options: ReadOptions) -> Iterator[Costly | Unread]:
    data = read_whole(file)
    with _PDFIUM, closing(_opened(data)) as pdf:
        author = pdf.get_metadata_value("Author")
        attached = [pdf.get_attachment(n).get_name() for n in range(pdf.count_attachments())]
    yield document_of(data, lambda: _pages(data), {"author": [author]} if author else {})
    for name in attached:
        yield Unread(_ATTACHED, name or "an attachment", is_loss=False)


def _opened(data: bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise SourceError("the PDF is locked; save a copy without its password") from None
        raise SourceError("the PDF is damaged") from None


def _pages(data: bytes) -> Iterator[Page]:
    from pypdfium2 import PdfiumError

    with _PDFIUM:
        pdf = _opened(data)
        count = len(pdf)
    try:
        for index in range(count):
            try:
                yield _page(pdf, index)
            except PdfiumError:
                yield Page(unread=Unread("the PDF is damaged there"))
    finally:
        with _PDFIUM:
            pdf.close()


def _page(pdf: Any, index: int) -> Page:
    with _PDFIUM, closing(pdf[index]) as page:
        lines = lines_of(page)
        is_garbled = _is_garbled(lines)
        if is_garbled:
            lines = [line for line in lines if UNKNOWN not in line.text]
        typed = Page(in_columns(_without_unknown(lines)))
        typed.unread = _REMARKS if _has_remarks(page) else None
        contents = contents_of(page)
        is_pictured = contents.share_in_images >= _LARGE
        typed.has_ocr_layer = is_pictured and contents.has_invisible_text and bool(typed.lines)
        if not (is_garbled or _may_picture_text(typed, contents)):
            return typed
        if contents.most_pixels > MAX_PICTURE_PIXELS:
            return replace(typed, unread=TOO_LARGE)
        picture, dpi = picture_of(page, with_text=is_garbled)
    is_scan = is_garbled or _is_scan(picture, typed, contents)
    scanned = recognised(picture, dpi, is_scan=is_scan)
    if is_garbled:
        return scanned if scanned.lines else replace(typed, unread=scanned.unread)
    is_figure = typed.characters > _PAGE_NUMBER and not (is_scan or _has_prose(scanned))
    if is_figure and (scanned.lines or scanned.unread == ILLEGIBLE):
        return replace(typed, unread=NO_TEXT)  # Its labels would only cut into the text around it.
    lines = _around(scanned.lines, typed.lines)
    return replace(scanned, lines=lines, unread=scanned.unread or typed.unread)


def _has_remarks(page: Any) -> bool:
    """Whether words were typed into a comment or a form, which are no part of the page's text."""
    from pypdfium2 import raw

    keys = {
        raw.FPDF_ANNOT_TEXT: b"Contents",
        raw.FPDF_ANNOT_FREETEXT: b"Contents",
        raw.FPDF_ANNOT_HIGHLIGHT: b"Contents",
        raw.FPDF_ANNOT_WIDGET: b"V",
    }
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        key = keys.get(raw.FPDFAnnot_GetSubtype(annotation))
        is_typed = key and raw.FPDFAnnot_GetValueType(annotation, key) == raw.FPDF_OBJECT_STRING
        size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0) if is_typed else 0
        raw.FPDFPage_CloseAnnot(annotation)
        if size > len("\0".encode("utf-16-le")):
            return True
    return False


def _is_scan(picture: Any, typed: Page, contents: Contents) -> bool:
    """A photograph with words on it is a cover or a slide, and a picture with a caption a figure."""
    is_whole = contents.share_in_images >= _WHOLE
    if not is_paper(picture):
        return is_whole and not typed.lines
    return is_whole or (contents.share_in_images >= _LARGE and typed.characters <= _PAGE_NUMBER)


def _has_prose(page: Page) -> bool:
    return any(re.search(r"(?: [a-z]+,?){5}", line.text) for line in page.lines)


def _is_garbled(lines: list[Line]) -> bool:
    """Some fonts do not say which letters they draw."""
    text = "".join(line.text for line in lines)
    return text.count(UNKNOWN) > max(20, 0.15 * len(text))


def _without_unknown(lines: list[Line]) -> list[Line]:
    """Most are bullets and other signs."""
    known = (
        replace(line, text=" ".join(line.text.replace(UNKNOWN, " ").split())) for line in lines
    )
    return [line for line in known if line.text]


def _may_picture_text(typed: Page, contents: Contents) -> bool:
    if typed.has_ocr_layer or typed.characters > _STAMPS:
        return False
    is_drawn = contents.share_in_images >= _SMALL or contents.curves >= _MANY_CURVES
    return contents.share_in_images >= _LARGE or (is_drawn and typed.characters <= _PAGE_NUMBER)


def _around(scanned: list[Line], typed: list[Line]) -> list[Line]:
    """Stamps come before or after the scan's text, and never inside one of its sentences."""
    if not scanned:
        return typed
    stamps = [replace(line, is_stamp=True) for line in typed]
    above = [line for line in stamps if not line.turn and line.bottom > scanned[0].bottom]
    return above + scanned + [line for line in stamps if line not in above]
