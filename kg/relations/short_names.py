"""Join "Norvik bids for Halden" to "Norvik bids for Halden Marine".

"Halden" alone may be a town or another firm, so the two stay two entities. In one bidder's deals
they are one, unless that bidder has two Haldens in sight, or the user has set them apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from extract.lexicon import words
from kg.relations.occasions import fits
from kg.relations.plan import Plan, letters_of
from kg.relations.row import Part
from kg.relations.things import Thing

_LEAST_LIKENESS = 0.85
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
    pairs = {r: (ours[r], theirs[r]) for r in ours if ours[r].entity != theirs[r].entity}
    if any(part.is_set_apart for pair in pairs.values() for part in pair):
        return False
    own_documents, documents = ({t.story.key for t in thing.own} for thing in (one, other))
    # A name that only one document has may be a misprint, and the less used of two is.
    is_lone = len(own_documents) == 1 and _use_of(one) < _use_of(other)
    short = [r for r, pair in pairs.items() if not (is_lone and _is_misprint(*pair))]
    if not all(_opens(*pairs[role]) for role in short):
        return False
    # A document that has both names means two things, but hardly two such bidders for one firm.
    may_be_one = own_documents.isdisjoint(documents) or (
        bool(plan.course) and set(short) <= {plan.parties[0]} and not _are_listed(one, other)
    )
    return may_be_one and all(fits(t, other.own, plan) for t in one.own)


def _use_of(thing: Thing) -> tuple[int, int, int]:
    names = (part.label for part in _parties(thing).values())
    return len({t.story.key for t in thing.own}), len(thing.own), sum(map(len, names))


def _are_listed(one: Thing, other: Thing) -> bool:
    """ "Bought Halden I and Halden II" """
    ours, theirs = ({(t.story.key, t.sentence) for t in thing.own} for thing in (one, other))
    return ours == theirs


def _parties(thing: Thing) -> dict[str, Part]:
    named = {part.entity: part for part in thing.own[0].parts}
    return {role: named[entity] for role, entity in thing.signature}


def _opens(short: Part, long: Part) -> bool:
    """Also "Nor Vik Corp." for "Norvik Group Inc"."""
    ours, theirs = _words_of(short), _words_of(long)
    if not ours or ours == theirs:
        return False
    openings = ("".join(theirs[:count]) for count in range(1, len(theirs) + 1))
    is_respelled = len(ours) > 1 and ours[0] != theirs[0] and "".join(_core(ours)) in openings
    return ours == theirs[: len(ours)] or is_respelled


def _is_misprint(one: Part, other: Part) -> bool:
    ours, theirs = _core(_words_of(one)), _core(_words_of(other))
    if not ours or len(ours) > len(theirs) or ours == theirs[: len(ours)]:
        return False
    likeness = (SequenceMatcher(None, *pair).ratio() for pair in zip(ours, theirs, strict=False))
    return min(likeness) >= _LEAST_LIKENESS


def _words_of(name: Part) -> list[str]:
    return [letters for word in name.label.split() if (letters := letters_of(word))]


def _core(name: list[str]) -> list[str]:
    return [word for word in name if word not in _LEGAL_FORMS]
