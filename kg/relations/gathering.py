"""Gather tellings into rows. The rows depend on the tellings alone, never on their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from kg.records import digest
from kg.relations.course import Course
from kg.relations.disputes import disagreements_in
from kg.relations.figures import shared_figures
from kg.relations.occasions import fits, lesser_parties, occasions_among
from kg.relations.offices import office_words
from kg.relations.plan import Plan
from kg.relations.reprints import count_stories
from kg.relations.row import Row, Telling
from kg.relations.shown import parts_shown

# Roles, each with its canonical entity or with one of its words.
Signature = frozenset[tuple[str, str]]
_in_order = attrgetter("order")


class _Thing(NamedTuple):
    """`own` tellings have the whole signature, and `joined` ones a part of it."""

    signature: Signature
    number: int
    own: list[Telling]
    joined: list[Telling]


def gather(tellings: Iterable[Telling], plan: Plan | None) -> Iterator[Row]:
    """The rows of one type. A type that is no longer defined has no `plan`."""
    whole = []
    for telling in sorted(tellings, key=_in_order):
        parties = [part.entity for part in telling.parts if part.entity]
        if plan and parties and len(set(parties)) == len(parties):
            whole.append(telling)
        else:
            yield Row(slug=digest(telling.slug), type=telling.type, tellings=[telling])
    if plan:
        yield from (_row(thing, plan) for thing in _things(whole, plan))


def _signature(telling: Telling, plan: Plan) -> Signature:
    marks = {(p.role, p.entity) for p in telling.parts if p.entity and p.role in plan.parties}
    for part in telling.parts:
        if part.role in plan.worded:
            marks.update((part.role, word) for word in office_words(part.words))
    return frozenset(marks)


def _things(tellings: list[Telling], plan: Plan) -> list[_Thing]:
    """The fullest tellings go first, so that those which lack a party find them."""
    things: list[_Thing] = []
    by_key: dict[str, list[_Thing]] = defaultdict(list)
    groups = _by_signature(tellings, plan)
    for signature in sorted(groups, key=lambda marks: (-len(marks), sorted(marks))):
        alone = []
        for telling in groups[signature]:
            near = by_key[min(plan.keys_of(telling))]
            fuller = [thing for thing in near if signature < thing.signature]
            homes = _homes(telling, signature, fuller, plan) if fuller else []
            for thing in homes:
                thing.joined.append(telling)
            if not homes:
                alone.append(telling)
        for number, own in enumerate(occasions_among(alone, plan) if alone else []):
            things.append(_Thing(signature, number, own, []))
            for key in plan.keys_of(own[0]):
                by_key[key].append(things[-1])
    return things


def _by_signature(tellings: list[Telling], plan: Plan) -> dict[Signature, list[Telling]]:
    """A merger goes the way round that purchases between its parties do, or that most tell it."""
    signed = [(telling, _signature(telling, plan)) for telling in tellings]
    purchases = Counter(marks for telling, marks in signed if not telling.is_mutual)
    mergers = Counter(marks for telling, marks in signed if telling.is_mutual)
    groups = defaultdict(list)
    for telling, marks in signed:
        if telling.is_mutual and len(marks) == 2 and not plan.is_lasting:
            (role, one), (other_role, other) = marks
            ways = (marks, frozenset({(role, other), (other_role, one)}))
            marks = max(ways, key=lambda way: (purchases[way], mergers[way], sorted(way)))
        groups[marks].append(telling)
    return groups


def _homes(
    telling: Telling, signature: Signature, fuller: list[_Thing], plan: Plan
) -> list[_Thing]:
    """The one thing that a telling fits. Who leaves a firm, though, leaves each office there."""
    fitting = [thing for thing in fuller if _admits(thing, telling, plan)]
    if len(fitting) <= 1:
        return fitting
    lacking = {role for thing in fitting for role, _ in thing.signature - signature}
    if lacking <= set(plan.worded) - {role for role, _ in signature}:
        return fitting
    for is_sign in (shared_figures, lambda one, other: one.story.key == other.story.key):
        likely = [thing for thing in fitting if any(is_sign(telling, t) for t in thing.own)]
        if len(likely) == 1:
            return likely
    return []


def _admits(thing: _Thing, telling: Telling, plan: Plan) -> bool:
    if ours := lesser_parties(telling, plan):
        theirs = set().union(*(lesser_parties(other, plan) for other in thing.own))
        # Whoever sells a firm is not its buyer.
        parties = {entity for _, entity in thing.signature}
        if (theirs and ours.isdisjoint(theirs)) or ours & parties:
            return False
    return fits(telling, thing.own, plan)


def _row(thing: _Thing, plan: Plan) -> Row:
    tellings = sorted(thing.own + thing.joined, key=_in_order)
    name, course = tellings[0].type, Course(tellings, plan)
    numbers = {telling.slug: number for number, telling in enumerate(tellings)}
    marks = (f"{role} {value}" for role, value in sorted(thing.signature))
    keys = sorted(plan.keys_of(thing.own[0]))
    return Row(
        slug=digest(name, *marks, *keys, str(thing.number)),
        type=name,
        tellings=tellings,
        keys=keys,
        parts=parts_shown(thing.signature, thing.own, tellings, course, plan),
        status=course.status,
        documents=count_stories(tellings),
        history=[numbers[telling.slug] for telling in course.steps],
        disagreements=disagreements_in(tellings, plan) if len(tellings) > 1 else [],
    )
