"""A document's date, as people write it."""

import re
from datetime import date, datetime
from typing import Literal

from kg.errors import SourceError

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
