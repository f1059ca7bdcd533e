"""What a store is about: who and where it names most, and when its documents were published."""

from collections import Counter

from msgspec import Struct

from kg.index.table import all_of
from kg.read.matches import Bearer
from kg.read.names import commonest_bearers
from kg.store.snapshot import Snapshot

_MOST_MONTHS = 36
_MOST_DAYS = 31


class Overview(Struct, kw_only=True):
    """`periods` counts the documents of each day, month or year that has any, the earliest first."""

    people: list[Bearer]
    organisations: list[Bearer]
    places: list[Bearer]
    periods: dict[str, int]
    undated: int


def overview_of(snapshot: Snapshot, limit: int) -> Overview:
    def commonest(entity_type: str) -> list[Bearer]:
        typed = snapshot.entities.term("type", entity_type)
        # Twice as many, as a name may be merged into an entity of another type.
        found = commonest_bearers(snapshot, typed, 3 * limit, 2 * limit)
        return [one for one in found if one.type == entity_type][:limit]

    table = snapshot.documents
    days = Counter(table.numbers("date", table.addresses(all_of([]))))
    undated = days.pop(0, 0)
    return Overview(
        people=commonest("Person"),
        organisations=commonest("Organization"),
        places=commonest("Location"),
        periods=_periods(days),
        undated=undated,
    )


def _periods(days: Counter[int]) -> dict[str, int]:
    """By the finest unit that gives few enough to take in at a glance."""
    months = {day // 100 for day in days}
    is_short = len(months) <= 2 and len(days) <= _MOST_DAYS
    form = "YYYY-MM-DD" if is_short else "YYYY-MM" if len(months) <= _MOST_MONTHS else "YYYY"
    periods: Counter[str] = Counter()
    for day in sorted(days):
        periods[f"{day // 10000:04}-{day // 100 % 100:02}-{day % 100:02}"[: len(form)]] += days[day]
    return dict(periods)
