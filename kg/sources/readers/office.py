"""Word, OpenDocument, RTF and PowerPoint files. Their suffixes often lie, so the content decides."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from kg.errors import SourceError
from kg.sources.office.package import LOCKED_OR_OLD, office_package
from kg.sources.office.parts import Package
from kg.sources.options import NoDocumentError, Part, ReadOptions, Unread
from kg.sources.readers.docx import word_contents
from kg.sources.readers.html import read_html
from kg.sources.readers.odt import open_document_contents
from kg.sources.readers.pdf import read_pdf
from kg.sources.readers.pptx import presentation_contents
from kg.sources.readers.rtf import rtf_contents
from kg.sources.text import read_whole

_KINDS = "Word, OpenDocument, RTF or PowerPoint"
_LOOK_BYTES = 4096
_WORD_2 = b"\xdb\xa5"
# By the name of a stream that each has.
_OLD_FORMATS = {"PowerPoint Document": ("PowerPoint", "pptx"), "WordDocument": ("Word", "docx")}


def read_office(file: IO[bytes], options: ReadOptions) -> Iterator[Part]:
    data = read_whole(file)
    opening = data[:_LOOK_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if not data:
        raise SourceError("it is an empty file")
    if data.startswith((LOCKED_OR_OLD, _WORD_2)):
        raise SourceError(_why_unreadable(data))
    if opening.startswith(b"{\\rtf"):
        yield from rtf_contents(data)
    elif opening.startswith(b"%pdf-"):
        yield from read_pdf(io.BytesIO(data), options)
    elif re.match(rb"(?s)(?:<[?!].*)?<(?:html|body)\b", opening):
        yield from read_html(io.BytesIO(data), options)
    elif re.search(rb"<\?mso-application|multipart/related", opening):
        raise SourceError("it is Word's XML or a web archive; open it and save it as .docx")
    else:
        with office_package(io.BytesIO(data), _KINDS) as whole, zipfile.ZipFile(whole) as archive:
            yield from _package_contents(Package(archive))


def read_misnamed(file: IO[bytes], options: ReadOptions) -> Iterator[Part]:
    """A .doc or .ppt may hold another format. A true one is passed over like any that is not read."""
    data = read_whole(file)
    if data.startswith((LOCKED_OR_OLD, _WORD_2)):
        yield Unread(_why_unreadable(data), is_loss=False)
    else:
        try:
            yield from read_office(io.BytesIO(data), options)
        except SourceError as error:
            raise NoDocumentError(str(error)) from None


def _package_contents(package: Package) -> Iterator[Part]:
    main = package.related("", "officeDocument")
    if not main:
        if "mimetype" not in package:
            raise ValueError("it has no main part")
        return open_document_contents(package)
    if main.startswith("xl/"):
        raise SourceError("it is an Excel workbook; give it the suffix .xlsx")
    if package.related(main, "slideMaster") or main.startswith("ppt/"):
        return presentation_contents(package, main)
    return word_contents(package, main)


def _why_unreadable(data: bytes) -> str:
    if "EncryptedPackage".encode("utf-16-le") in data:
        return "it is locked; save a copy without its password"
    for stream, (program, suffix) in _OLD_FORMATS.items():
        if stream.encode("utf-16-le") in data:
            return (
                f"it is in {program}'s format of before 2007; save it as .{suffix}, "
                f"or run `soffice --headless --convert-to {suffix} FILE`"
            )
    return "it is locked or of an old format; save it as .docx or .pptx with no password"
