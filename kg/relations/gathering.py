"""Gather tellings into rows. The rows depend on the tellings alone, never on their order."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from extract.relations.definitions import PLACE
from kg.records import digest
from kg.relations.course import Course
from kg.relations.disputes import disagreements_in
from kg.relations.history import steps_of
from kg.relations.passing import is_only_in_passing
from kg.relations.plan import Plan
from kg.relations.reprints import count_stories
from kg.relations.row import Row, Telling
from kg.relations.short_names import with_short_names_joined
from kg.relations.shown import parts_shown
from kg.relations.things import Thing, things_told

_in_order = attrgetter("order")


def gather(tellings: Iterable[Telling], plan: Plan | None) -> Iterator[Row]:
    """The rows of one type. A type that is no longer defined has no `plan`."""
    whole = []
    for telling in sorted(tellings, key=_in_order):
        parties = [part.entity for part in telling.parts if part.entity and part.role != PLACE]
        if plan and plan.keys_of(telling) and len(set(parties)) == len(parties):
            whole.append(telling)
        else:
            yield Row(slug=digest(telling.slug), type=telling.type, tellings=[telling])
    if plan:
        things = list(with_short_names_joined(things_told(whole, plan), plan))
        yield from (_row(thing, plan) for thing in things)


def _row(thing: Thing, plan: Plan) -> Row:
    tellings = sorted({t.slug: t for t in thing.own + thing.joined}.values(), key=_in_order)
    name, course = tellings[0].type, Course(tellings, plan, {t.slug for t in thing.joined})
    numbers = {telling.slug: number for number, telling in enumerate(tellings)}
    marks = (f"{role} {value}" for role, value in sorted(thing.signature))
    slug = digest(name, *marks, *sorted(plan.keys_of(thing.own[0])), str(thing.number))
    keys = sorted(set().union(*map(plan.all_keys_of, tellings)))
    if is_only_in_passing(tellings, plan):
        return Row(slug=slug, type=name, tellings=tellings, keys=keys)
    return Row(
        slug=slug,
        type=name,
        tellings=tellings,
        keys=keys,
        parts=parts_shown(thing, course, plan),
        status=course.status,
        documents=count_stories(tellings),
        history=[numbers[telling.slug] for telling in steps_of(course, plan)],
        disagreements=disagreements_in(tellings, plan) if len(tellings) > 1 else [],
        is_mutual=all(telling.is_mutual for telling in thing.own),
        is_partial=course.is_partial,
    )
