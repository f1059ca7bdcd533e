"""Rows with a text column: which column is which."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import tee
from typing import Any

from kg.errors import SourceError
from kg.sources.dates import read_date
from kg.sources.options import BadRow, Content, ReadOptions

USUAL_NAMES = {
    "text": ("text", "body", "content", "article", "fulltext", "articletext", "bodytext", "story"),
    "id": ("id", "identifier", "docid", "documentid", "articleid", "uid"),
    "title": ("title", "headline", "heading"),
    "date": (
        "date",
        "published",
        "publishedat",
        "pubdate",
        "publicationdate",
        "datepublished",
        "issued",
    ),
    "url": ("url", "link", "href"),
}
_COLUMNS_LISTED = 50
_SURROGATE = re.compile("[\ud800-\udfff]")


def _plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def column_for(role: str, names: Iterable[str], options: ReadOptions) -> str | None:
    """The column that the user named for a role, or else the usual one, in any letter case."""
    chosen = getattr(options, f"{role}_field")
    by_plain_name = {_plain_name(name): name for name in reversed(list(names))}
    wanted = [_plain_name(chosen)] if chosen else USUAL_NAMES[role]
    return next((by_plain_name[name] for name in wanted if name in by_plain_name), None)


def listed(names: Iterable[str]) -> str:
    """Columns, for a message."""
    shown = [repr(name[:60]) for name in names]
    more = len(shown) - _COLUMNS_LISTED
    first = ", ".join(shown[:_COLUMNS_LISTED])
    return f"{first} and {more:,} more" if more > 0 else first


def require_named_columns(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> None:
    """Read on until each column that the user named has occurred. A row of JSON may omit one."""
    missing = {role: name for role in USUAL_NAMES if (name := getattr(options, f"{role}_field"))}
    if not missing:
        return
    columns: dict[str, None] = {}
    for _, row in rows:
        if isinstance(row, Mapping):
            columns |= dict.fromkeys(row)
            missing = {r: n for r, n in missing.items() if column_for(r, row, options) is None}
            if not missing:
                return
    if columns:
        named = " or ".join(f"{name!r} (--{role}-field)" for role, name in missing.items())
        raise SourceError(f"it has no column {named}; its columns are {listed(columns)}")


def _text_of(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return _SURROGATE.sub("\ufffd", text)


def _texts_of(value: Any) -> list[str]:
    """A cell's values that are not empty. In JSON it may hold a list."""
    items = value if isinstance(value, list) else [value]
    return [text for item in items if (text := _text_of(item).strip())]


def content_of(row: Mapping[str, Any], options: ReadOptions, number: int | None = None) -> Content:
    rest = dict(row)
    found = {}
    for role in USUAL_NAMES:
        # One column may be named for two roles, such as the id and the URL.
        offered = row if getattr(options, f"{role}_field") else rest
        if (name := column_for(role, offered, options)) is not None:
            found[role] = row[name]
            rest.pop(name, None)
    if not isinstance(found.get("text", ""), str | None):
        raise SourceError("its text is no string")
    if "text" not in found:
        raise SourceError(f"it has no text among {listed(row)}; name the column with --text-field")
    identifier, title, day, url = (
        _text_of(found.get(role)).strip() for role in ("id", "title", "date", "url")
    )
    published = read_date(day, options.date_order) if day else None
    rest |= {"url": url, "date": None if published else day}
    fields = {_text_of(name): texts for name, value in rest.items() if (texts := _texts_of(value))}
    return Content(
        text=_text_of(found["text"]),
        title=title,
        date=published,
        id=identifier or None,
        fields=fields,
        row=number,
    )


def contents_of(
    rows: Iterable[tuple[int, Any]], options: ReadOptions
) -> Iterator[Content | BadRow]:
    for number, row in rows:
        try:
            if isinstance(row, SourceError):
                raise row
            if not isinstance(row, Mapping):
                raise SourceError('it is no object such as {"text": "..."}')
            yield content_of(row, options, number)
        except SourceError as error:
            yield BadRow(number, str(error))


def contents_of_table(
    rows: Iterable[tuple[int, Any]], options: ReadOptions
) -> Iterator[Content | BadRow]:
    """All of a file's rows, or none if it lacks a column that the user named."""
    ahead, behind = tee(rows)
    require_named_columns(ahead, options)
    return contents_of(behind, options)
