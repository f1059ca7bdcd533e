"""Compare the amounts and the dates that two sentences give."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache

from extract.annotations import Amount, Period
from kg.relations.row import Part, Telling

# Further apart than this, one is a price for each share and the other a total.
_LARGEST_RATIO = 50
# "2 billion" stands for 1.9 billion, but "40 million" does not for 44 million.
_MOST_ROUNDING, _SLIGHT = 0.06, 0.005
_MOST_DIGITS = 30
# Reports that are this close together may be two accounts of one thing.
RIVAL_DAYS = 14
# Each telling is compared with no more than this many, so that a long row takes linear time.
MOST_COMPARED = 40


def ratio(one: Amount, other: Amount) -> float:
    low, high = sorted((abs(float(one.value)), abs(float(other.value))))
    return high / low if low else _LARGEST_RATIO if high else 1


def measure_alike(one: Amount, other: Amount) -> bool:
    """Whether two amounts can be compared at all."""
    return (one.unit, one.per) == (other.unit, other.per) and ratio(one, other) < _LARGEST_RATIO


def agree(one: Amount, other: Amount) -> bool:
    """They are equal, or one is the other rounded, or in its range."""
    low, high = _bounds(one.value, one.maximum)
    other_low, other_high = _bounds(other.value, other.maximum)
    return low <= float(other.value) <= high or other_low <= float(one.value) <= other_high


@lru_cache(maxsize=10_000)
def _bounds(least: str, most: str | None) -> tuple[float, float]:
    value = float(least)
    last_digit = 10.0 ** min(int(Decimal(least).normalize().as_tuple().exponent), _MOST_DIGITS)
    margin = max(min(last_digit / 2, abs(value) * _MOST_ROUNDING), abs(value) * _SLIGHT)
    return value - margin, float(most or least) + margin


def _comparable(one: Telling, other: Telling) -> Iterator[tuple[str, Amount, Amount]]:
    for part in one.parts:
        for rival in other.parts if part.amount else ():
            if part.amount and rival.amount and part.role == rival.role:
                if measure_alike(part.amount, rival.amount):
                    yield part.role, part.amount, rival.amount


def shared_figures(one: Telling, other: Telling) -> set[str]:
    """The roles for which both give the same amount."""
    return {role for role, ours, theirs in _comparable(one, other) if agree(ours, theirs)}


def differing_figures(one: Telling, other: Telling) -> dict[str, tuple[Amount, Amount]]:
    """By role, the amounts that measure the same and differ."""
    shared = shared_figures(one, other)
    return {role: (a, b) for role, a, b in _comparable(one, other) if role not in shared}


def is_among(figure: Part, others: list[Part]) -> bool:
    """ "Its $35 bid" is the bid of $35 a share."""
    amount = figure.amount
    return amount is not None and any(
        (figure.role, amount.unit) == (other.role, other.amount.unit)
        and agree(amount, other.amount)
        for other in others[-MOST_COMPARED:]
        if other.amount
    )


def days_between(one: Period | None, other: Period | None) -> int:
    """0 if they overlap, or if either is unknown."""
    if not one or not other:
        return 0
    start, end = max(one.earliest, other.earliest), min(one.latest, other.latest)
    return (date.fromisoformat(start) - date.fromisoformat(end)).days if start > end else 0


def days_between_reports(one: Telling, other: Telling) -> int:
    ours, theirs = one.story.date, other.story.date
    return abs(date.fromisoformat(ours) - date.fromisoformat(theirs)).days if ours and theirs else 0


def are_two_voices(one: Telling, other: Telling) -> bool:
    """One writer who gives two figures means two things."""
    speakers = {telling.speaker and telling.speaker.label for telling in (one, other)}
    return one.story.key != other.story.key or (len(speakers) > 1 and None not in speakers)
