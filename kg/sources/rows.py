"""Rows with a text column: which column is which, and JSON Lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, tee
from tempfile import SpooledTemporaryFile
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
_COLUMNS_LISTED = 50
_SPOOLED_IN_MEMORY = 10_000_000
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
    return ", ".join(shown[:_COLUMNS_LISTED]) + f" and {more:,} more" * (more > 0)


def _require_named_columns(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> None:
    """Read on until each column that the user named has occurred. A row of JSON may omit one."""
    missing = {role: name for role in USUAL_NAMES if (name := getattr(options, f"{role}_field"))}
    columns: dict[str, None] = {}
    for _, row in rows if missing else ():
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
    _require_named_columns(ahead, options)
    return contents_of(behind, options)


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise SourceError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise SourceError(f"it is not valid JSON ({error})") from None


def _json_lines(lines: Iterable[bytes]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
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
    lines = iter(lambda: file.readline(MAX_FILE_BYTES + 1), b"")
    # The file may be a pipe, and larger than memory, so what is read ahead is set aside.
    with SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as ahead:
        _require_named_columns(_json_lines(_copied(lines, ahead)), options)
        ahead.seek(0)
        yield from contents_of(_json_lines(chain(ahead, lines)), options)


def _copied(lines: Iterable[bytes], copy: IO[bytes]) -> Iterator[bytes]:
    for line in lines:
        copy.write(line)
        yield line


def read_json(file: IO[bytes], options: ReadOptions) -> Iterator[Content | BadRow]:
    """An array of rows, an object that holds one such array, a single row, or JSON Lines."""
    text = decode(read_whole(file))
    try:
        value = parse_json(text)
    except SourceError as error:
        if "Extra data" not in str(error):
            raise
        return contents_of_table(_json_lines(io.BytesIO(text.encode())), options)
    if isinstance(value, dict) and column_for("text", value, options) is None:
        arrays = [
            item
            for item in value.values()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        value = arrays[0] if len(arrays) == 1 else value
    return contents_of_table(enumerate(value if isinstance(value, list) else [value], 1), options)
