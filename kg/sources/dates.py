"""A document's date, as people and programs write it."""

import re
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Literal

from kg.errors import SourceError

if TYPE_CHECKING:
    from dateutil.parser import parser

# A year of two digits is this one or later. It is fixed, so that a file always gives the same graph.
_FIRST_SHORT_YEAR = 1935
# Databases write the years 1 and 9999 for "none".
_YEARS = range(1000, 3000)
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?")
_YEAR_FIRST = re.compile(r"\D*(?:\d\d?:[\d:]+\D+)?\d{4}")
_ZONE_NAME = re.compile(r" \([A-Za-z ]+\)$|(?<=\d{4}) [A-Z]{3,4}$")
# The parser would take the end of a range for a year, a month or a time zone.
_RANGE = re.compile(
    r"(?i)(?<![\d:./-])\d\d? ?(?:[-–/&]|and) ?\d\d?(?:st|nd|rd|th)?,? (?:[a-z]{3}|\d{4})"
    r"|\d{4}-\d\d-\d\d.+\d{4}-\d\d-\d\d"
)
_LONGEST = 100
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), datetime(1970, 1, 1)
_LAST_SERIAL = (date(2099, 12, 31) - _EXCEL_EPOCH).days
# By a number's digits: how many of its units make a second, and the form that it may have instead.
_UNIX_UNITS = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 15: 10**6, 16: 10**6, 18: 10**9, 19: 10**9}
_COMPACT_FORMS = {8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


class NoDateError(SourceError):
    """Unlike a day and month in unknown order, no option can mend it."""


def read_date(value: str | date, order: Literal["dmy", "mdy"] | None) -> str | None:
    """The day in ISO form. None where the value names only a month or a year."""
    try:
        day = value if isinstance(value, date) else _day_in(value.strip(), order)
        if day and day.year not in _YEARS:
            raise ValueError(day)
    except (ValueError, ArithmeticError):
        raise NoDateError(f"{str(value)[:40]!r} is no date; write it as YYYY-MM-DD") from None
    return day.isoformat()[:10] if day else None


def _day_in(value: str, order: Literal["dmy", "mdy"] | None) -> date | None:
    if len(value) > _LONGEST:
        raise ValueError(value)
    if number := _NUMBER.fullmatch(value):
        return _day_of_number(number[1])
    if _RANGE.search(value):
        return None
    try:
        return datetime.fromisoformat(value).date()
    except ValueError:
        pass
    month_first = _parsed(value, is_day_first=False)
    if order == "mdy" or _YEAR_FIRST.match(value):
        return month_first
    day_first = _parsed(value, is_day_first=True)
    if not order and day_first != month_first:
        raise SourceError(
            f"the date {value!r} may have the day or the month first; "
            "give --date-order dmy or --date-order mdy"
        )
    return day_first


def _day_of_number(digits: str) -> date | None:
    """20240307, a Unix time in UTC, or Excel's count of days. 2024 and 202403 name no day."""
    number, length = int(digits), len(digits)
    if length in (4, 6):
        return None
    if length == 5 and number <= _LAST_SERIAL:
        return _EXCEL_EPOCH + timedelta(days=number)
    try:
        day = datetime.strptime(digits, _COMPACT_FORMS[length]).date()
        if length not in _UNIX_UNITS or digits.startswith(("19", "20")):
            return day
    except (KeyError, ValueError):
        pass
    if length not in _UNIX_UNITS:
        raise ValueError(digits)
    return (_UNIX_EPOCH + timedelta(seconds=number // _UNIX_UNITS[length])).date()


def _parsed(value: str, *, is_day_first: bool) -> date | None:
    written = _ZONE_NAME.sub("", value)
    # Whatever differs between two defaults was not in the value.
    days = {
        _parser().parse(written, default, ignoretz=True, dayfirst=is_day_first).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
    }
    return days.pop() if len(days) == 1 else None


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    class FixedCentury(parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            if century_specified or year > 99:
                return year
            return _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100

    return parser(FixedCentury())
