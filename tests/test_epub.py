import re
import zipfile

import docx
import pytest
from reading import converted, read, saved

CHAPTERS = ["The bid", "Norvik paid Zoë $400[2] for the yard.", "The suit", "Tarn sued Norvik."]
ENCRYPTION = (
    '<encryption xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#"><CipherData>'
    '<CipherReference URI="{}"/></CipherData></EncryptedData></encryption>'
)
SECOND = "OEBPS/sections/section0002.xhtml"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """The files of a book that LibreOffice wrote."""
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "The yard", "Ilse Marr"
    document.add_heading("The bid", 1)
    paragraph = document.add_paragraph("Norvik paid Zoë $400")
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run(" for the yard.")
    paragraph.add_run(" Marr forged the permit.").font.strike = True
    document.add_heading("The suit", 1)
    document.add_paragraph("Tarn sued Norvik.")
    path = tmp_path_factory.mktemp("book") / "a.docx"
    document.save(path)
    with zipfile.ZipFile(converted([path], "epub")[0]) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_book(folder, files):
    with zipfile.ZipFile(folder / "a.epub", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return read(folder / "a.epub")


def test_a_book_has_its_title_author_and_chapters(tmp_path, book):
    (document,) = read_book(tmp_path, book)
    assert (document.title, document.fields["author"]) == ("The yard", ["Ilse Marr"])
    assert document.text.split("\n\n") == CHAPTERS


def test_the_spine_gives_the_order(tmp_path, book):
    package = re.sub(rb"(<itemref[^>]*>)\s*(<itemref[^>]*>)", rb"\2\1", book["OEBPS/content.opf"])
    (document,) = read_book(tmp_path, book | {"OEBPS/content.opf": package})
    assert document.text.split("\n\n") == CHAPTERS[2:] + CHAPTERS[:2]


def test_a_missing_chapter_is_named_and_the_rest_is_read(tmp_path, book):
    document, reason = read_book(tmp_path, {n: data for n, data in book.items() if n != SECOND})
    assert document.text.split("\n\n") == CHAPTERS[:2]
    assert "lacks this chapter" in reason


@pytest.mark.parametrize(
    ("sign", "name"), [("rights.xml", "Adobe DRM"), ("license.lcpl", "LCP DRM"), ("x", "by DRM")]
)
def test_drm_is_named(tmp_path, book, sign, name):
    lock = {"META-INF/encryption.xml": ENCRYPTION.format(SECOND), f"META-INF/{sign}": ""}
    (reason,) = read_book(tmp_path, book | lock)
    assert name in reason


def test_scrambled_fonts_are_no_drm(tmp_path, book):
    fonts = {"META-INF/encryption.xml": ENCRYPTION.format("OEBPS/fonts/a.otf")}
    assert read_book(tmp_path, book | fonts)[0].text.split("\n\n") == CHAPTERS


def test_what_is_no_book_is_refused(tmp_path):
    assert "no .epub file" in read(saved(tmp_path, "a.epub", "Not a book."))[0]
    assert "no .epub file" in read_book(tmp_path, {"a.txt": "Not a book."})[0]
