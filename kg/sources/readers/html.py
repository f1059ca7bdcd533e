"""Web pages: the story without the page around it."""

import re
import warnings
from collections.abc import Iterator
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import Content, ReadOptions
from kg.sources.text import decode, read_whole, tidy

_CONSENT_NAME = re.compile(r"cookie|consent|gdpr|onetrust|\bcmp\b", re.I)
_CONSENT_WORDS = re.compile(r"cookies|consent|privacy", re.I)
_CONTAINERS = ("body", "main", "article", "section", "div", "aside")
_INLINE = frozenset("a abbr b cite code em i mark q small span strong sub sup time u".split())


def read_html(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
    from lxml.html import document_fromstring
    from trafilatura.settings import Extractor

    html = re.sub(r"^\s*<\?xml.*?\?>", "", decode(read_whole(file), is_html=True))
    page = document_fromstring(html + "<p></p>")
    about = trafilatura.extract_metadata(page, extensive=False)
    _drop_consent_boxes(page)
    _promote_aside(page)
    _wrap_loose_text(page)
    settings = Extractor(comments=False)
    # Below its least size, trafilatura adds a second, cruder reading of the page.
    settings.min_extracted_size = 1
    text = trafilatura.extract(page, options=settings)
    if not text:
        raise SourceError("no story was found in the page")
    title = about.title or ""
    blocks = [line for line in tidy(text).split("\n") if line.strip() and line != title]
    fields = {"author": [about.author]} if about.author else {}
    yield Content(text="\n\n".join(blocks), title=tidy(title), date=about.date, fields=fields)


def _drop_consent_boxes(page: Any) -> None:
    for box in page.xpath("//body//*[@id or @class or @role][not(.//article or .//h1)]"):
        names = " ".join(box.get(name, "") for name in ("id", "class", "aria-label"))
        is_box = _CONSENT_NAME.search(names) or box.get("role") in ("dialog", "alertdialog")
        if is_box and box.tag != "article" and _CONSENT_WORDS.search(box.text_content()):
            box.drop_tree()


def _promote_aside(page: Any) -> None:
    """An aside is the story where the page has next to no other paragraphs."""
    elsewhere = sum(len(p.text_content()) for p in page.xpath("//p[not(ancestor::aside)]"))
    for aside in page.xpath("//aside"):
        if sum(len(p.text_content()) for p in aside.iter("p")) > 3 * elsewhere:
            aside.tag = "article"
            aside.attrib.clear()


def _wrap_loose_text(page: Any) -> None:
    """Make a paragraph of the words that stand between paragraphs."""
    for container in [c for c in page.iter(*_CONTAINERS) if c.find("p") is not None]:
        parts = [container.text, *(part for child in container for part in (child, child.tail))]
        container.text = paragraph = None
        for part in parts:
            if part is None or (isinstance(part, str) and paragraph is None and part.isspace()):
                continue
            if not isinstance(part, str):
                part.tail = None
                if part.tag not in _INLINE:
                    container.append(part)
                    paragraph = None
                    continue
            if paragraph is None:
                paragraph = container.makeelement("p")
                container.append(paragraph)
            if not isinstance(part, str):
                paragraph.append(part)
            elif len(paragraph):
                paragraph[-1].tail = part
            else:
                paragraph.text = part
