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


class Milestones:
    """Gives the days one by one. A busy week must not crowd out the rest of the story."""

    def __init__(self, references: Iterable[Reference], days: Iterable[date], span: int) -> None:
        # A document has one vote for a day, however often it names it.
        ballots: dict[date, dict[str, float]] = defaultdict(dict)
        for hit, day, published, weight in references:
            vote = weight * _worth((published - day).days if published else 0)
            ballots[day][hit.document] = max(vote, ballots[day].get(hit.document, 0.0))
        self.documents = {day: len(ballots[day]) for day in days}
        self._votes = {day: sum(ballots[day].values()) for day in self.documents}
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


def _worth(days_later: int) -> float:
    if days_later > 0:
        return 1 + log(min(days_later, _LONGEST_MEMORY))
    return _FORECAST if days_later else _NEWS
