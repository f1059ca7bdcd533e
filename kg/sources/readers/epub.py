"""EPUB books: one document, with the chapters in reading order."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote, urldefrag

from kg.errors import SourceError
from kg.sources.html.markup import paragraphs_of, parsed
from kg.sources.html.styles import apply_styles
from kg.sources.office.package import office_package
from kg.sources.options import Content, ReadOptions, Unread
from kg.sources.tabular.rows import content_of
from kg.sources.text import decode, read_whole, tidy

_PAGE_TYPES = ("application/xhtml+xml", "text/html", "application/x-dtbook+xml")
_ENCRYPTION = "META-INF/encryption.xml"
_DRM_BY_FILE = {
    "META-INF/rights.xml": "Adobe DRM",
    "META-INF/license.lcpl": "Readium LCP DRM",
    "META-INF/sinf.xml": "Apple FairPlay DRM",
}


def read_epub(file: IO[bytes], options: ReadOptions) -> Iterator[Content | Unread]:
    with office_package(file, ".epub") as package, zipfile.ZipFile(package) as archive:
        book = _Book(archive)
        book.refuse_drm()
        chapters = [(path, book.paragraphs(path)) for path in book.spine]
    paragraphs = [text for _, texts in chapters if isinstance(texts, list) for text in texts]
    if not paragraphs:
        raise SourceError("the book has no text; its pages may be pictures")
    row = book.metadata() | {"text": "\n\n".join(paragraphs)}
    yield content_of(row, ReadOptions(date_order=options.date_order))
    yield from (fault for _, fault in chapters if isinstance(fault, Unread))


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = set(archive.namelist())
        root = self._xml("META-INF/container.xml").find(".//{*}rootfile[@full-path]")
        if root is None:
            raise SourceError("it is damaged: its container names no book")
        own_path = root.get("full-path")
        self._package = self._xml(own_path)
        items = self._package.findall("{*}manifest/{*}item[@href]")
        paths = {item.get("id"): _resolved(item.get("href"), own_path) for item in items}
        self._types = {paths[item.get("id")]: item.get("media-type") for item in items}
        order = [ref.get("idref", "") for ref in self._package.iterfind("{*}spine/{*}itemref")]
        self.spine = list(dict.fromkeys(paths.get(name, name) for name in order))

    def refuse_drm(self) -> None:
        """Many free books scramble only their fonts."""
        if _ENCRYPTION in self._names:
            references = self._xml(_ENCRYPTION).iterfind(".//{*}CipherReference[@URI]")
            if {_resolved(reference.get("URI"), "") for reference in references} & {*self.spine}:
                kind = next((k for name, k in _DRM_BY_FILE.items() if name in self._names), "DRM")
                raise SourceError(f"it is locked by {kind}; get a copy without DRM")

    def metadata(self) -> dict[str, Any]:
        def values(path: str) -> list[str]:
            elements = self._package.iterfind(f"{{*}}metadata//{{*}}{path}")
            return [tidy(" ".join(element.text.split())) for element in elements if element.text]

        published = values("date[@{*}event='publication']")
        days = published or [d for d in values("date") if d not in values("date[@{*}event]")]
        return {
            "title": next(iter(values("title")), ""),
            # Calibre writes the year 101 for a date that it does not know.
            "date": next((day for day in days if not day.startswith("0")), None),
            "author": values("creator"),
            "publisher": values("publisher"),
        }

    def paragraphs(self, path: str) -> list[str] | Unread:
        if path not in self._names:
            return Unread("the book lacks this chapter", path)
        if self._types.get(path) not in _PAGE_TYPES:
            return Unread(f"this chapter is {self._types.get(path)}, not text", path)
        try:
            page = parsed(self._text(path), is_xml=True)
            links = page.css("link[rel=stylesheet][href]")
            sheets = {_resolved(link.attrs.sget("href"), path) for link in links} & self._names
            apply_styles(page, map(self._text, sheets))
        except SourceError as error:
            return Unread(str(error), path)
        for contents in page.css("nav"):
            contents.decompose(recursive=False)
        return paragraphs_of(page.body)

    def _text(self, path: str) -> str:
        with self._archive.open(path) as file:
            return decode(read_whole(file), is_html=True)

    def _xml(self, path: str) -> Any:
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        return etree.fromstring(self._archive.read(path), parser)


def _resolved(reference: str, source: str) -> str:
    path = unquote(urldefrag(reference).url)
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path)).lstrip("/")
