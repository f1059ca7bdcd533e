"""When a fact happened, as far as its sentence or its document says."""

from kg.read.facts import Dating
from kg.records import Record

# After these, a date is only a limit to when something happened.
_BOUNDS = frozenset({"before", "after", "since", "until", "till", "by"})


def dating_of(record: Record, fact: int) -> Dating | None:
    """Its own date if it has one, and else the document's. "In May" tells more than "after 2019"."""
    annotations, published = record.annotations, record.document.date
    times = [annotations.mentions[number] for number in sorted(annotations.facts[fact].times)]
    for time in sorted(times, key=lambda time: time.preposition in _BOUNDS):
        if period := time.period:
            bound = time.preposition if time.preposition in _BOUNDS else None
            return Dating(period.earliest, period.latest, "event", bound)
    return Dating(published, published, "document") if published else None
