"""The months and years in a question, by which documents are dated."""

import re
from datetime import date, timedelta

from kg.options import last_day
from kg.stemming import stems

MONTHS = (
    "january february march april may june july august september october november december".split()
)
_MONTH, _YEAR = f"(?P<month>{'|'.join(MONTHS)})", "(?P<year>[12][0-9]{3})"
_PERIOD = re.compile(rf"\b(?:{_MONTH},? )?{_YEAR}\b", re.IGNORECASE | re.ASCII)
_DAY = re.compile(
    rf"\b(?:(?P<day>[0-3]?[0-9]) )?{_MONTH}(?: (?P<later_day>[0-3]?[0-9]))?,? {_YEAR}\b",
    re.IGNORECASE | re.ASCII,
)
_DATING = re.compile(rf" (?:in|during) (?:{_MONTH},? )?{_YEAR}\b", re.IGNORECASE | re.ASCII)
_CUT_OFF = re.compile(
    rf",? (?:as of|as at|by|until|up to) (?:the end of |early |late |mid-)?(?P<day>[0-3]?[0-9] )?"
    rf"{_MONTH}(?P<later_day> [0-3]?[0-9])?,? {_YEAR}\b",
    re.IGNORECASE | re.ASCII,
)
# A day's figure may be reported the morning after.
_DELAY = timedelta(days=1)


def periods_in(question: str) -> dict[str, str]:
    """For the stem of each year, and of each month and day before one, its period in ISO form."""
    periods = {}
    for found in _PERIOD.finditer(question):
        periods[found["year"]] = found["year"]
        if found["month"]:
            periods[stems(found["month"])[0]] = _month_of(found)
    for found in _DAY.finditer(question):
        day, end = found["day"] or found["later_day"], last_day(_month_of(found))
        if day and end and 1 <= int(day) <= end.day:
            periods[day] = end.replace(day=int(day)).isoformat()
            periods.setdefault(stems(found["month"])[0], _month_of(found))
    return periods


def undated(question: str, text: str, day: str) -> str:
    """Without a year or month that is the document's own. A report leaves those unsaid."""

    def unsaid(found: re.Match[str]) -> str:
        if found["year"] in text or not day.startswith(found["year"]):
            return found[0]
        is_own = not found["month"] or (
            day.startswith(_month_of(found)) and found["month"].capitalize() not in text
        )
        return "" if is_own else f" in {found['month']}"

    return _DATING.sub(unsaid, question)


def cut_off_in(question: str) -> tuple[str, date] | None:
    """The question without its "as of 9 May 2024", and the last day whose reports then count."""
    found = _CUT_OFF.search(question)
    end = last_day(_month_of(found)) if found else None
    if not found or not end:
        return None
    if day := int(found["day"] or found["later_day"] or 0):
        end = end.replace(day=min(day, end.day)) + _DELAY
    return question[: found.start()] + question[found.end() :], end


def _month_of(found: re.Match[str]) -> str:
    return f"{found['year']}-{MONTHS.index(found['month'].lower()) + 1:02}"
