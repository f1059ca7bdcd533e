"""A document's date, as people write it."""

import re
from calendar import monthrange
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, Literal

from kg.errors import SourceError, UsageError

_IS_UPPER_BOUND = {"since": False, "until": True, "known_until": True}
_NUMERIC = re.compile(r"(\d{1,2})[./-](\d{1,2})[./-](?:\d\d){1,2}\b")


def read_date(value: str | date, order: Literal["dmy", "mdy"] | None) -> str | None:
    """The day in ISO form. None where the value names only a month or a year."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    try:
        return date.fromisoformat(value).isoformat()
    except ValueError:
        pass
    from dateutil.parser import parse

    if numeric := _NUMERIC.match(value):
        first, second = int(numeric[1]), int(numeric[2])
        if not order and first != second and max(first, second) <= 12:
            raise SourceError(
                f"the date {value!r} may have the day or the month first; "
                "give --date-order dmy or --date-order mdy"
            )
    try:
        # Whatever differs between two defaults was not in the value.
        days = {
            parse(
                value, default=default, dayfirst=bool(numeric) and order == "dmy", ignoretz=True
            ).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except (ValueError, OverflowError):
        raise SourceError(f"{value[:40]!r} is no date; write it as YYYY-MM-DD") from None
    return days.pop().isoformat() if len(days) == 1 else None


def bounding_day(value: str | date, *, last: bool) -> date:
    """A filter's date. A year or a month stands for its first day, or its `last`."""
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    text = str(value).strip()
    try:
        first = date.fromisoformat(text + {4: "-01-01", 7: "-01"}.get(len(text), ""))
    except ValueError:
        raise UsageError(f"Write the date {text[:40]!r} as YYYY-MM-DD, YYYY-MM or YYYY.") from None
    if not last or len(text) > 7:
        return first
    month = 12 if len(text) == 4 else first.month
    return first.replace(month=month, day=monthrange(first.year, month)[1])


def with_days(options: Mapping[str, Any]) -> dict[str, Any]:
    """A call's options, with its date filters read as days."""
    return dict(options) | {
        name: bounding_day(options[name], last=last)
        for name, last in _IS_UPPER_BOUND.items()
        if options.get(name) is not None
    }
