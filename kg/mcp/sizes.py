"""Keep a result small enough for an assistant to read, and say what was left out."""

from collections.abc import Iterator
from typing import Any

import msgspec

from kg.mcp.tool import Json

MOST_CHARACTERS = 24_000
LONGEST_TEXT = 2_000
# Rows past this many are not counted.
MOST_COUNTED = 5_000
_ROOM_FOR_NOTES = 3_000
_ROOM_FOR_TOTALS = 500
_CUT_NOTE = "Some items were left out for size. Ask for less, or narrow the call."


def as_text(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}… [cut]"


def page(name: str, rows: list[Json], offset: int, total: int, *, is_all: bool = True) -> Json:
    """As many rows as fit, and where the next page starts. `is_all` says that `total` is exact."""
    room, shown = MOST_CHARACTERS - _ROOM_FOR_NOTES - _ROOM_FOR_TOTALS, list[Json]()
    for row in rows:
        room -= len(as_text(_compact(row))) + 1
        if room < 0 and shown:
            break
        shown.append(row)
    end = offset + len(shown)
    return {
        "total" if is_all else "total_at_least": total,
        "next_offset": end if shown and end < total else None,
        name: shown,
    }


def bounded(result: Json) -> Json:
    """The largest list or row loses its last item until all fits."""
    # At the top, "no rows" and "no answer" are worth saying.
    result = {
        name: _compact(value)
        for name, value in result.items()
        if name == "answer" or not (value is None or (name == "notes" and not value))
    }
    is_cut = False
    # Notes must not push out rows that `page` has counted as shown.
    while len(as_text(result.get("notes"))) > _ROOM_FOR_NOTES:
        result["notes"].pop()
        is_cut = True
    while len(as_text(result)) > MOST_CHARACTERS - len(_CUT_NOTE) - len(',"notes":[""]'):
        largest = max(_shortenable(list(result.values())), key=lambda part: len(as_text(part)))
        largest.popitem() if isinstance(largest, dict) else largest.pop()
        is_cut = True
    return result | {"notes": [*result.get("notes", []), _CUT_NOTE]} if is_cut else result


def _shortenable(values: list[Any]) -> Iterator[list[Any] | Json]:
    for value in values:
        if isinstance(value, list | dict) and len(value) > 1:
            yield value
        elif isinstance(value, list | dict):
            yield from _shortenable(list(value.values()) if isinstance(value, dict) else value)


def _compact(value: Any) -> Any:
    """Without empty fields, and with no endless text."""
    if isinstance(value, dict):
        return {name: _compact(one) for name, one in value.items() if one not in (None, "", [])}
    if isinstance(value, list):
        return [_compact(one) for one in value]
    return clipped(value) if isinstance(value, str) else value
