"""A story's days in order of importance, by how many documents refer to each, and from how far."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from math import exp, log

from kg.summarize.modes.story import Row, Story

# Looking back counts the more the longer ago it was, up to this many days.
_LONGEST_MEMORY = 60
# What a document counts for on its own day, or for a day that is still to come.
_NEWS, _FORECAST = 1.0, 0.5
# An entry lowers the days around it, as far as this share of the story's span.
_NEIGHBOURHOOD, _CROWDING = 0.05, 0.5


def votes_for_days(story: Story, rows: list[Row]) -> dict[date, float]:
    """A document has one vote for a day, however often it names it."""
    ballots: dict[date, dict[str, float]] = defaultdict(dict)
    for hit, day, published in rows:
        assert day
        vote = story.weight(hit) * _worth((published - day).days if published else 0)
        ballots[day][hit.document] = max(vote, ballots[day].get(hit.document, 0.0))
    return {day: sum(votes.values()) for day, votes in ballots.items()}


def _worth(days_later: int) -> float:
    if days_later > 0:
        return 1 + log(min(days_later, _LONGEST_MEMORY))
    return _FORECAST if days_later else _NEWS


def in_order_of_merit(votes: dict[date, float], told: list[date], span: int) -> Iterator[date]:
    """The caller adds to `told` as it goes. So a busy week cannot crowd out the rest of the story."""
    reach = max(_NEIGHBOURHOOD * span, 1)
    crowding = dict.fromkeys(votes, 1.0)
    while crowding:
        best = max(crowding, key=lambda day: (votes[day] / crowding[day] ** _CROWDING, day))
        del crowding[best]
        yield best
        if best in told:
            for day in crowding:
                crowding[day] += exp(-abs((day - best).days) / reach)
