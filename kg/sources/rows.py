"""Rows with a text column: which column is which, and JSON Lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, cast

from kg.errors import SourceError
from kg.sources.dates import read_date
from kg.sources.options import MAX_FILE_BYTES, BadRow, Content, ReadOptions
from kg.sources.text import decode, read_whole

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
_SURROGATE = re.compile("[\ud800-\udfff]")


def _plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def column_for(role: str, names: Iterable[str], options: ReadOptions) -> str | None:
    """The column that the user named for a role, or else the usual one, in any letter case."""
    chosen = getattr(options, f"{role}_field")
    by_plain_name = {_plain_name(name): name for name in reversed(list(names))}
    wanted = [_plain_name(chosen)] if chosen else USUAL_NAMES[role]
    return next((by_plain_name[name] for name in wanted if name in by_plain_name), None)


def _text_of(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return _SURROGATE.sub("\ufffd", text)


def content_of(row: Mapping[str, Any], options: ReadOptions, number: int | None = None) -> Content:
    rest = dict(row)
    found = {
        role: rest.pop(name)
        for role in USUAL_NAMES
        if (name := column_for(role, rest, options)) is not None
    }
    if not isinstance(found.get("text", ""), str | None):
        raise SourceError("its text is no string")
    if "text" not in found:
        columns = ", ".join(map(repr, list(row)[:12]))
        raise SourceError(f"it has no text among {columns}; name the column with --text-field")
    identifier, title, day, url = (
        _text_of(found.get(role)).strip() for role in ("id", "title", "date", "url")
    )
    date = read_date(day, options.date_order) if day else None
    rest |= {"url": url, "date": None if date else day}
    fields = {
        _text_of(name): values
        for name, value in rest.items()
        if (
            values := [
                text
                for item in (value if isinstance(value, list) else [value])
                if (text := _text_of(item).strip())
            ]
        )
    }
    return Content(
        text=_text_of(found["text"]),
        title=title,
        date=date,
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


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise SourceError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise SourceError(f"it is not valid JSON ({error})") from None


def _json_lines(file: IO[bytes]) -> Iterator[tuple[int, Any]]:
    number = 0
    while line := file.readline(MAX_FILE_BYTES + 1):
        number += 1
        if len(line) > MAX_FILE_BYTES:
            raise SourceError(
                f"line {number} is longer than {MAX_FILE_BYTES // 10**6} MB; split it"
            )
        if line.strip():
            try:
                yield number, parse_json(decode(line))
            except SourceError as error:
                yield number, error


def read_json_lines(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    # Lines can be cut apart as bytes only where a line feed is one byte.
    if not json.detect_encoding(cast(io.BufferedReader, file).peek(4)).startswith("utf-8"):
        file = io.BytesIO(decode(read_whole(file)).encode())
    return contents_of(_json_lines(file), options)


def read_json(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    """An array of rows, an object that holds one such array, a single row, or JSON Lines."""
    text = decode(read_whole(file))
    try:
        value = parse_json(text)
    except SourceError as error:
        if "Extra data" not in str(error):
            raise
        return contents_of(_json_lines(io.BytesIO(text.encode())), options)
    if isinstance(value, dict) and column_for("text", value, options) is None:
        arrays = [
            item
            for item in value.values()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        value = arrays[0] if len(arrays) == 1 else value
    return contents_of(enumerate(value if isinstance(value, list) else [value], 1), options)
