"""Join "Norvik bids for Halden" to "Norvik bids for Halden Marine".

"Halden" alone may be a town or another firm, so the two stay two entities. In one bidder's deals
they are one, unless that bidder has two Haldens in sight, or the user has set them apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from extract.lexicon import words
from kg.relations.occasions import fits
from kg.relations.plan import Plan
from kg.relations.row import Part
from kg.relations.things import Thing

_LEAST_LIKENESS = 0.9
_LEGAL_FORMS = words("legal-forms")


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
    own_documents, documents = ({t.story.key for t in thing.own} for thing in (one, other))
    is_lone = len(own_documents) == 1 < len(documents)
    differing = [role for role in ours if ours[role].entity != theirs[role].entity]
    if not all(_opens(ours[role], theirs[role], is_lone=is_lone) for role in differing):
        return False
    # A document that has both names means two things, but hardly two such bidders for one firm.
    may_be_one = own_documents.isdisjoint(documents) or (
        bool(plan.course) and differing == [plan.parties[0]]
    )
    return may_be_one and all(fits(t, other.own, plan) for t in one.own)


def _parties(thing: Thing) -> dict[str, Part]:
    named = {part.entity: part for part in thing.own[0].parts}
    return {role: named[entity] for role, entity in thing.signature}


def _opens(short: Part, long: Part, *, is_lone: bool) -> bool:
    """A name that only one document has may be a misprint, too."""
    ours, theirs = short.label.lower().split(), long.label.lower().split()
    if short.is_set_apart or long.is_set_apart or not ours or ours == theirs:
        return False
    if ours == theirs[: len(ours)]:
        return True
    if len(ours) > 1 and ours[0] + ours[1] == theirs[0]:  # "Nor Vik Corp."
        return all(word.strip(".") in _LEGAL_FORMS or word in theirs for word in ours[2:])
    is_misprint = is_lone and SequenceMatcher(None, ours[0], theirs[0]).ratio() >= _LEAST_LIKENESS
    return is_misprint and ours[1:] == theirs[1 : len(ours)]
