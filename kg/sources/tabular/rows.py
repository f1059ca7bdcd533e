"""Rows with a text column: which column is which."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import tee
from typing import Any

from kg.errors import SourceError
from kg.sources.dates import NoDateError, read_date
from kg.sources.options import BadRow, Content, ReadOptions, Unread
from kg.sources.tabular.cells import text_of, texts_of, without_markup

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
# A blog's "published: true" is no date.
_SWITCHES = frozenset({"true", "false", "yes", "no"})
_NO_DAY = "it names no day, so it is kept only as written"

Row = dict[str, Any]
RowPart = Content | BadRow | Unread


def _plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def column_for(role: str, names: Iterable[str], options: ReadOptions) -> str | None:
    """The column that the user named for a role, or else the usual one, in any letter case."""
    chosen = getattr(options, f"{role}_field")
    by_plain_name = {_plain_name(name): name for name in reversed(list(names))}
    wanted = [_plain_name(chosen)] if chosen else USUAL_NAMES[role]
    return next((by_plain_name[name] for name in wanted if name in by_plain_name), None)


def roles_among(names: Iterable[str], options: ReadOptions) -> set[str]:
    names = list(names)
    return {role for role in USUAL_NAMES if column_for(role, names, options) is not None}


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


def _split_roles(row: Mapping[str, Any], options: ReadOptions) -> tuple[Row, Row]:
    """The value for each role that a column has, and the other columns."""
    rest, found = dict(row), {}
    for role in USUAL_NAMES:
        # One column may be named for two roles, such as the id and the URL.
        offered = row if getattr(options, f"{role}_field") else rest
        name = column_for(role, offered, options)
        if role == "date" and name and text_of(row[name]).lower() in _SWITCHES:
            name = column_for(role, [other for other in offered if other != name], options)
        if name is not None:
            found[role] = row[name]
            rest.pop(name, None)
    return found, rest


def content_of(row: Mapping[str, Any], options: ReadOptions, number: int | None = None) -> Content:
    """A date that names no day is kept as it is written, in the field "date"."""
    found, rest = _split_roles(row, options)
    if "text" not in found:
        raise SourceError(f"it has no text among {listed(row)}; name the column with --text-field")
    if not isinstance(found["text"], str) and text_of(found["text"]):
        raise SourceError("its text is no string")
    identifier, title, day, url = (
        text_of(found.get(role)).strip() for role in ("id", "title", "date", "url")
    )
    try:
        published = read_date(day, options.date_order) if day else None
    except NoDateError:
        published = None
    rest |= {"url": url, "date": None if published else day or rest.get("date")}
    fields = {text_of(name): texts for name, value in rest.items() if (texts := texts_of(value))}
    return Content(
        text=text_of(found["text"]),
        title=title,
        date=published,
        id=identifier or None,
        fields=fields,
        row=number,
    )


def noting_dates(parts: Iterable[Content | BadRow]) -> Iterator[RowPart]:
    """The parts, and then one notice for all whose dates could not be used."""
    count, first = 0, ""
    for part in parts:
        if isinstance(part, Content) and not part.date and "date" in part.fields:
            count += 1
            first = first or repr(part.fields["date"][0][:40]) + (
                f" in row {part.row}" if part.row else ""
            )
        yield part
    if count:
        more = f" and {count - 1:,} more" if count > 1 else ""
        yield Unread(_NO_DAY, f"the date {first}{more}", is_loss=False)


def contents_of(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> Iterator[RowPart]:
    return map(_as_shown, _as_given(rows, options))


def _as_given(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> Iterator[RowPart]:
    return noting_dates(_row_part(number, row, options) for number, row in rows)


def _as_shown(part: RowPart) -> RowPart:
    if not isinstance(part, Content):
        return part
    return replace(part, text=without_markup(part.text), title=without_markup(part.title))


def _row_part(number: int, row: Any, options: ReadOptions) -> Content | BadRow:
    if isinstance(row, SourceError):
        return BadRow(number, str(row))
    if not isinstance(row, Mapping):
        return BadRow(number, 'it is no object such as {"text": "..."}')
    try:
        return content_of(row, options, number)
    except SourceError as error:
        return BadRow(number, str(error))


def contents_of_table(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> Iterator[RowPart]:
    """All of a file's rows, or none if it lacks a column that the user named."""
    return map(_as_shown, own_contents(rows, options))


def own_contents(rows: Iterable[tuple[int, Any]], options: ReadOptions) -> Iterator[RowPart]:
    """A program's rows keep their markup, so that offsets count in the strings that it has."""
    ahead, behind = tee(rows)
    require_named_columns(ahead, options)
    return _as_given(behind, options)
