"""Turn the words for a date into its first and last day, with dateutil's calendar."""

import re
from datetime import date
from functools import lru_cache

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from extract.annotations import Period, State
from extract.entities.amounts import count_in

Days = tuple[date, date]

_NAMES = parserinfo()
_FILLER = re.compile(
    r"\b(?:the|of|on|in|early|earlier|late|later|mid|end|start|beginning|middle|just|only|about"
    r"|around|calendar|morning|afternoon|evening|night)\b|[,.]|'s|(?<=[a-z])-|(?<=\d)(?:st|nd|rd|th)\b"
)
_DAY_WORDS = {"today": 0, "tonight": 0, "this": 0, "yesterday": -1, "last": -1, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "current": 0, "next": 1, "coming": 1}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120}
_YEAR = re.compile(r"1\d{3}|20\d\d")
_YEARS = re.compile(r"(1\d{3}|20\d\d) ?(?:[-–/]|to|and) ?(\d{4}|\d\d)")
_AGO = re.compile(r"(.+) (day|week|month|year)s? ago")


def is_calendar_word(word: str) -> bool:
    return len(word) > 3 and (_NAMES.weekday(word) is not None or _NAMES.month(word) is not None)


@lru_cache(maxsize=10_000)
def period_of(words: str, anchor: date | None, state: State | None) -> Period | None:
    """None for a duration, and for a relative date when the document has no date."""
    lower = words.lower()
    parts = _FILLER.sub(" ", lower).split()
    if parts in (["this"], ["last"]) and not re.search("morning|afternoon|evening|night", lower):
        return None
    if lower.startswith(("the last ", "the next ")):  # A stretch of time, not a calendar unit.
        return None
    try:
        days = _absolute(" ".join(parts)) or _relative(parts, anchor, state)
    except (ValueError, OverflowError):  # Such as 31 February.
        return None
    return Period(days[0].isoformat(), days[1].isoformat()) if days else None


def _months(year: int, month: int, count: int) -> Days:
    first = date(year, month, 1)
    return first, first + relativedelta(months=count, days=-1)


def _absolute(text: str) -> Days | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text), date.fromisoformat(text)
    if _YEAR.fullmatch(text):
        return _months(int(text), 1, 12)
    if re.fullmatch(r"(?:1\d|20)[1-9]0s", text):
        return _months(int(text[:4]), 1, 120)
    if years := _YEARS.fullmatch(text):
        first, last = int(years[1]), int(years[1][: 4 - len(years[2])] + years[2])
        return (date(first, 1, 1), date(last, 12, 31)) if first < last else None
    return None


def _unit_around(day: date, unit: str) -> Days:
    if unit == "day":
        return day, day
    if unit in ("week", "weekend"):
        monday = day - relativedelta(days=day.weekday())
        saturday, sunday = monday + relativedelta(days=5), monday + relativedelta(days=6)
        return (saturday, sunday) if unit == "weekend" else (monday, sunday)
    size = _MONTHS_IN[unit]
    return _months(day.year, (day.month - 1) // size * size + 1, size)


def _shifted(anchor: date, unit: str, steps: int) -> Days:
    if unit in _MONTHS_IN:
        return _unit_around(anchor + relativedelta(months=steps * _MONTHS_IN[unit]), unit)
    return _unit_around(anchor + relativedelta(days=steps * (1 if unit == "day" else 7)), unit)


def _relative(parts: list[str], anchor: date | None, state: State | None) -> Days | None:
    if anchor:
        if len(parts) == 1 and parts[0] in _DAY_WORDS:
            return _shifted(anchor, "day", _DAY_WORDS[parts[0]])
        units = ("week", "weekend", "month", "quarter", "year")
        if len(parts) == 2 and parts[0] in _STEPS and parts[1] in units:
            return _shifted(anchor, parts[1], _STEPS[parts[0]])
        if ago := _AGO.fullmatch(" ".join(parts)):
            count = "1" if ago[1] == "a" else count_in(ago[1])
            return _shifted(anchor, ago[2], -int(count)) if count and count.isdigit() else None
    return _calendar(parts, anchor, state)


def _calendar(parts: list[str], anchor: date | None, state: State | None) -> Days | None:
    """Weekdays, months, days of a month and quarters, with or without a year."""
    year = month = day = weekday = step = None
    size = 1
    rest = iter(enumerate(parts))
    for n, part in rest:
        following = parts[n + 1] if n + 1 < len(parts) else ""
        if part in _STEPS and following == "year" and anchor:
            year = anchor.year + _STEPS[part]
            next(rest)
        elif part in _ORDINALS and following in ("quarter", "qtr", "half"):
            size = _MONTHS_IN.get(following, 3)
            month = (_ORDINALS[part] - 1) * size + 1
            next(rest)
        elif part in _STEPS:
            step = _STEPS[part]
        elif _YEAR.fullmatch(part) and not year:
            year = int(part)
        elif _NAMES.month(part) and not month:
            month = _NAMES.month(part)
        elif _NAMES.weekday(part) is not None and weekday is None:
            weekday = _NAMES.weekday(part)
        elif (number := count_in(part)) and number.isdigit() and not day:
            day = int(number)
        else:
            return None

    def in_year(number: int) -> Days:
        assert month
        return (date(number, month, day),) * 2 if day else _months(number, month, size)

    if month and year:
        return in_year(year)
    if not anchor or year:
        return None
    if month:
        return _choose([in_year(anchor.year + n) for n in (-1, 0, 1)], anchor, state, step)
    if weekday is None or day:
        return None
    this_week = anchor + relativedelta(days=weekday - anchor.weekday())
    return _choose([_shifted(this_week, "day", n) for n in (-7, 0, 7)], anchor, state, step)


def _choose(options: list[Days], anchor: date, state: State | None, step: int | None) -> Days:
    """The past tense looks back and the future forward; otherwise the nearest is meant."""
    if step == -1:
        return max(days for days in options if days[1] < anchor)
    if step == 1:
        return min(days for days in options if days[0] > anchor)
    if state == "Completed":
        return max(days for days in options if days[0] <= anchor)
    if state == "Future":
        return min(days for days in options if days[1] >= anchor)
    return min(options, key=lambda days: max(days[0] - anchor, anchor - days[1]))
