"""Join "Norvik bids for Halden" to "Norvik bids for Halden Marine".

"Halden" alone may be a town or another firm, so the two stay two entities. In one bidder's deals
they are one, unless that bidder has two Haldens in sight, or the user has set them apart.
"""

from collections import defaultdict
from collections.abc import Iterator

from kg.relations.occasions import fits
from kg.relations.plan import Plan
from kg.relations.row import Part
from kg.relations.things import Thing


def with_short_names_joined(things: list[Thing], plan: Plan) -> Iterator[Thing]:
    alike: dict[str, list[Thing]] = defaultdict(list)
    for thing in things:
        if key := plan.likeness_of(thing.own[0]):
            alike[key].append(thing)
        else:
            yield thing
    for group in alike.values():
        longer = [[other for other in group if _is_short_for(one, other, plan)] for one in group]
        longest = [one for one, others in zip(group, longer, strict=True) if not others]
        for thing, others in zip(group, longer, strict=True):
            hosts = [other for other in others if other in longest]
            if len(hosts) == 1:
                hosts[0].joined.extend(thing.own + thing.joined)
            else:
                yield thing


def _is_short_for(one: Thing, other: Thing, plan: Plan) -> bool:
    if one.signature == other.signature:
        return False
    ours, theirs = _parties(one), _parties(other)
    if not all(ours[r].entity == theirs[r].entity or _opens(ours[r], theirs[r]) for r in ours):
        return False
    # A document that has both names means two things.
    documents = {telling.story.key for telling in other.own}
    return all(t.story.key not in documents and fits(t, other.own, plan) for t in one.own)


def _parties(thing: Thing) -> dict[str, Part]:
    named = {part.entity: part for part in thing.own[0].parts}
    return {role: named[entity] for role, entity in thing.signature}


def _opens(short: Part, long: Part) -> bool:
    is_start = long.label.lower().startswith(f"{short.label.lower()} ")
    return is_start and not short.is_set_apart and not long.is_set_apart
