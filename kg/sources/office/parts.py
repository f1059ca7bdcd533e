"""The XML parts of a Word, PowerPoint or OpenDocument file."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import unquote

from kg.errors import SourceError
from kg.sources.options import MAX_UNPACKED_BYTES

Element = Any

_OFFICE = "http://schemas.openxmlformats.org"
_OPEN = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = {
    "w": f"{_OFFICE}/wordprocessingml/2006/main",
    "p": f"{_OFFICE}/presentationml/2006/main",
    "a": f"{_OFFICE}/drawingml/2006/main",
    "c": f"{_OFFICE}/drawingml/2006/chart",
    "dgm": f"{_OFFICE}/drawingml/2006/diagram",
    "r": f"{_OFFICE}/officeDocument/2006/relationships",
    "m": f"{_OFFICE}/officeDocument/2006/math",
    "mc": f"{_OFFICE}/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
    "dc": "http://purl.org/dc/elements/1.1/",
    "svg": f"{_OPEN}:svg-compatible:1.0",
    "draw": f"{_OPEN}:drawing:1.0",
    **{name: f"{_OPEN}:{name}:1.0" for name in ("office", "text", "style", "table", "meta")},
}
_PREFIXES = {address: prefix for prefix, address in _NAMESPACES.items()}
# The Strict format is the usual one under other names.
_STRICT = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {e.filename.replace("\\", "/").lower(): e for e in archive.infolist()}
        self._links: dict[str, dict[str, tuple[str, str]]] = {}
        self._bytes_read = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    def xml(self, part: str) -> Element:
        from lxml import etree

        if part not in self:
            raise ValueError(f"it lacks {part}")
        data = self._archive.read(self._entries[part.lower()])
        self._bytes_read += len(data)
        if self._bytes_read > MAX_UNPACKED_BYTES:  # One part may be linked over and over.
            raise SourceError(f"its parts come to over {MAX_UNPACKED_BYTES // 10**6} MB; split it")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(_STRICT.sub(rf"{_OFFICE}/\1/2006/".encode(), data), parser)
        if next(root.iter(etree.Entity), None) is not None:
            raise ValueError(f"{part} has XML entities of its own")
        return root

    def target(self, part: str, link: str) -> str:
        """The part that a link's id leads to."""
        return self._links_of(part)[link][1]

    def related(self, part: str, kind: str) -> str | None:
        """Such as a slide's "slideLayout". The package's own name is ""."""
        targets = (target for named, target in self._links_of(part).values() if named == kind)
        return next((target for target in targets if target in self), None)

    def author(self) -> str:
        part = self.related("", "core-properties")
        return value(self.xml(part), "dc:creator") if part else ""

    def _links_of(self, part: str) -> dict[str, tuple[str, str]]:
        if part not in self._links:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            self._links[part] = {
                link.get("Id"): (
                    posixpath.basename(link.get("Type", "")),
                    _resolved(folder, link.get("Target", "")),
                )
                for link in (self.xml(listing) if listing in self else ())
            }
        return self._links[part]


def _resolved(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/")


def name_of(element: Element) -> str:
    """Such as "w:p", whatever prefix the file has chosen."""
    address, _, name = str(element.tag).lstrip("{").rpartition("}")
    return f"{_PREFIXES.get(address, '')}:{name}"


def select(element: Element, path: str) -> list[Element]:
    return list(_compiled(path)(element))


def value(element: Element, path: str) -> str:
    """The text of the first thing at an XPath, or ""."""
    return str(_compiled(f"string({path})")(element))


def children(element: Element) -> Iterator[Element]:
    """Of content that is stored twice, for new programs and for old ones, only the first."""
    for child in element:
        if name_of(child) != "mc:AlternateContent":
            yield child
        elif len(child):
            yield from children(child[0])


@cache
def _compiled(path: str) -> Any:
    from lxml import etree

    return etree.XPath(path, namespaces=_NAMESPACES)
