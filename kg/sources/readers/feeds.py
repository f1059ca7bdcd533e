"""RSS and Atom: a document for each item. Nothing that an item links to is fetched."""

import io
import re
from collections.abc import Iterator
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.html.markup import text_of_markup
from kg.sources.html.strays import with_strays_escaped
from kg.sources.options import BadRow, Content, ReadOptions, Unread
from kg.sources.tabular.rows import RowPart, content_of, noting_dates
from kg.sources.text import decode, read_whole, tidy

_LOOK_BYTES = 8192
_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+"
_OPENING = re.compile(
    rf"{_PROLOG}<(?:rss\b|(?:\w+:)?feed\b|rdf:RDF\b(?=[^>]*purl\.org/rss|[^>]*netscape\.com/rdf))",
    re.S,
)
_CLOSING = re.compile(r"</(?:rss|(?:\w+:)?feed|rdf:RDF)\s*>")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_OWN_ENTITY = re.compile(r"<!ENTITY\s+[^%\s]")
_BARE_AMPERSAND = re.compile(r"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)")
_TEXT_TYPES = ("text/html", "application/xhtml+xml", "text/plain")


def is_feed(start: bytes) -> bool:
    # Without its marks and NULs, the markup of UTF-16 is ASCII too.
    return bool(_OPENING.match(start[:_LOOK_BYTES].decode("ascii", "ignore").replace("\0", "")))


def read_xml(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    start = file.read(_LOOK_BYTES)
    if is_feed(start):
        yield from read_feed(io.BytesIO(start + read_whole(file)), options)
    else:
        yield Unread("it is XML, but no RSS or Atom feed", is_loss=False)


def read_feed(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    import feedparser

    source = _DECLARATION.sub("", decode(read_whole(file))).strip()
    opening = _OPENING.match(source)
    if not opening:
        raise SourceError("it is no RSS or Atom feed")
    if _OWN_ENTITY.search(opening.group()):
        raise SourceError("it declares XML entities of its own, which kg does not expand")
    source = source[opening.group().rindex("<") :]
    source = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", source)
    # Given a string, the library would take it for a file or a URL to open.
    stream = io.BytesIO(source.encode())
    feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    entries = feed.entries
    is_cut = feed.bozo and not _CLOSING.search(source)
    if is_cut and _is_inside_item(source):
        entries = entries[:-1]
    described = ReadOptions(date_order=options.date_order)
    yield from noting_dates(
        _item(_row(entry, feed.feed), described, number) for number, entry in enumerate(entries, 1)
    )
    if is_cut:
        yield Unread("the feed is cut off; fetch it again", f"after item {len(entries)}")
    elif not entries:
        yield Unread("the feed has no items", is_loss=False)


def _is_inside_item(source: str) -> bool:
    return re.findall(r"<(/?)(?:\w+:)?(?:item|entry)[\s>]", source)[-1:] == [""]


def _item(row: dict[str, Any], options: ReadOptions, number: int) -> Content | BadRow:
    try:
        return content_of(row, options, number)
    except SourceError as error:
        return BadRow(number, str(error))


def _row(entry: Any, feed: Any) -> dict[str, Any]:
    bodies = [part for part in entry.get("content", []) if part.get("type") in _TEXT_TYPES]
    summary = _text(entry.get("summary_detail"))
    link = entry.get("link", "")
    link = link if link.lower().startswith(("http://", "https://")) else ""
    return {
        "text": max([*map(_text, bodies), summary], key=len),
        "title": " ".join(_text(entry.get("title_detail")).split()),
        "id": entry.get("id") or link,
        "url": link,
        "date": entry.get("published") or entry.get("updated"),
        "author": [
            author.get("name") for author in entry.get("authors") or feed.get("authors", [])
        ],
        "category": [tag.get("label") or tag.get("term") for tag in entry.get("tags", [])],
        "feed": _text(feed.get("title_detail")),
    }


def _text(detail: Any) -> str:
    if not detail:
        return ""
    if detail.type == "text/plain":
        return tidy(detail.value)
    return text_of_markup(with_strays_escaped(detail.value))
