"""Choose the parties, amounts and dates that stand for a whole row."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from extract.relations.definitions import PLACE, RAISED, TIME
from kg.relations.course import Course
from kg.relations.figures import is_among, measure_alike, ratio
from kg.relations.plan import Plan
from kg.relations.row import Part, Telling
from kg.relations.things import Thing


def parts_shown(thing: Thing, course: Course, plan: Plan) -> list[Part]:
    named = {part.entity: part for part in thing.own[0].parts}
    parties = sorted(mark for mark in thing.signature if mark[0] in plan.parties)
    parts = [replace(named[entity], role=role) for role, entity in parties if entity in named]
    if described := thing.own[0].described:
        unit, owner = described
        parts.append(replace(unit, label=f"{owner.label}'s {unit.words}"))
    # Whoever sold a few shares is not the seller of the firm.
    tellings = [t for t in course.tellings if not (t.is_partial and course.is_whole)]
    claims = [t for t in tellings if t.factuality not in ("Denied", "Possible")] or tellings
    for role in plan.roles:
        sources = thing.own if role in plan.worded else claims
        told = [part for telling in sources for part in telling.parts if part.role == role]
        if role in plan.parties or not told:
            continue
        if any(part.amount for part in told):
            parts += _latest_figures(role, claims, plan)
        elif role == TIME and not plan.is_single:
            parts += _time_of(course, claims)
        elif told[0].entity and role != PLACE:
            parts += {part.entity: part for part in told}.values()
        else:
            parts.append(_most_told(told))
    return sorted(parts, key=lambda part: plan.roles.index(part.role))


def _most_told(parts: list[Part]) -> Part:
    """A day is preferred to the year that it is in, and "chairman" to "CHAIRMAN"."""
    counts = Counter(part.label.lower() for part in parts)
    periods = Counter((part.period.earliest, part.period.latest) for part in parts if part.period)

    def support(part: Part) -> tuple[bool, int, bool]:
        count = counts[part.label.lower()]
        if period := part.period:
            around = (
                days for days in periods if days[0] <= period.earliest <= period.latest <= days[1]
            )
            count = sum(periods[days] for days in around)
        return bool(part.period), count, not part.label.isupper()

    return max(parts, key=support)


def _time_of(course: Course, claims: list[Telling]) -> list[Part]:
    """When the present stage was reached, if a sentence says so."""
    stage = course.turns[-1].stage if course.turns else None
    times = [p for t in claims if t.stage == stage for p in t.parts if p.role == TIME]
    return [_most_told(times)] if times else []


def _latest_figures(role: str, claims: list[Telling], plan: Plan) -> Iterator[Part]:
    """A total, and a price for each share: each from the furthest stage, as it was last given."""
    chosen: dict[bool, tuple[int, Part]] = {}
    is_sure = False
    told: list[Part] = []
    parts = [(t, part) for t in claims for part in t.figures if part.role == role]
    each = [part.amount for _, part in parts if part.amount and part.amount.per]
    for telling, part in parts:
        assert part.amount
        # "Its $35 bid" is a price for each share too.
        is_each = any(ratio(part.amount, amount) < 2 for amount in each) or bool(part.amount.per)
        if is_each and not part.amount.per:
            continue
        rank, before = plan.rank(telling.stage), chosen.get(is_each)
        # An old price that is told again does not replace the new one.
        is_news = not is_among(part, told) and not telling.is_background
        if 0 < rank <= plan.rank(RAISED):  # Bids only go up, whatever they are called.
            rank = plan.rank(RAISED)
            is_news = is_news or (before is not None and _is_higher(part, before[1]))
        elif not plan.is_lasting:  # Of two accounts, a party's counts, and an outsider's least.
            is_news = is_news and (telling.is_by_party or not (is_sure or telling.is_hearsay))
        if not before or rank > before[0] or (rank == before[0] and is_news):
            chosen[is_each], is_sure = (rank, part), not telling.is_hearsay
        told.append(part)
    yield from (chosen[is_each][1] for is_each in sorted(chosen))


def _is_higher(one: Part, other: Part) -> bool:
    ours, theirs = one.amount, other.amount
    return bool(
        ours and theirs and measure_alike(ours, theirs) and float(ours.value) > float(theirs.value)
    )
