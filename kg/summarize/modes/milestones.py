"""A story's days in order of importance, by how many documents refer to each, and from how far."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from math import exp, log

from kg.summarize.modes.story import Reference

# Looking back counts the more the longer ago it was, up to this many days.
_LONGEST_MEMORY = 60
# What a document counts for on its own day, or for a day that is still to come.
_NEWS, _FORECAST = 1.0, 0.5
# An entry holds back the days around it, as far as this share of the story's span.
_NEIGHBOURHOOD, _CROWDING = 0.1, 1.5
# One document from the story's fringe makes no milestone.
_LEAST_WEIGHT = 0.5


class Milestones:
    """Gives `days` one by one. A busy week must not crowd out the rest of the story."""

    def __init__(self, references: Iterable[Reference], days: Iterable[date], span: int) -> None:
        # A document has one vote for a day, however often it names it.
        ballots: dict[date, dict[str, Reference]] = defaultdict(dict)
        for reference in sorted(references, key=lambda reference: reference.weight):
            ballots[reference.day][reference.hit.document] = reference
        self.documents = {day: len(ballots[day]) for day in days}
        self._votes = {
            day: sum(map(_vote, ballots[day].values()))
            for day in self.documents
            if sum(reference.weight for reference in ballots[day].values()) >= _LEAST_WEIGHT
        }
        self._crowding = dict.fromkeys(self._votes, 1.0)
        self._reach = max(_NEIGHBOURHOOD * span, 1)

    def best(self) -> date | None:
        return max(self._crowding, key=lambda day: (self._merit(day), day), default=None)

    def take_best(self) -> date | None:
        if best := self.best():
            del self._crowding[best]
        return best

    def _merit(self, day: date) -> float:
        return float(self._votes[day] / self._crowding[day] ** _CROWDING)

    def note_entry(self, told: date) -> None:
        for day in self._crowding:
            self._crowding[day] += exp(-abs((day - told).days) / self._reach)


def _vote(reference: Reference) -> float:
    days_later = (reference.published - reference.day).days if reference.published else 0
    if days_later > 0:
        return reference.weight * (1 + log(min(days_later, _LONGEST_MEMORY)))
    return reference.weight * (_FORECAST if days_later else _NEWS)
