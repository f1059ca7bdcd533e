"""Choose the parties, amounts and dates that stand for a whole row."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from extract.relations.definitions import PLACE, TIME
from kg.relations.course import Course, in_course
from kg.relations.figures import is_among
from kg.relations.plan import Plan
from kg.relations.row import Part, Telling


def parts_shown(
    signature: frozenset[tuple[str, str]],
    own: list[Telling],
    tellings: list[Telling],
    course: Course,
    plan: Plan,
) -> list[Part]:
    """`own` are those of the `tellings` that have the whole signature."""
    named = {part.entity: part for part in own[0].parts}
    parts = [
        replace(named[entity], role=role)
        for role, entity in sorted(signature)
        if role in plan.parties
    ]
    claims = [telling for telling in tellings if telling.factuality != "Denied"] or tellings
    for role in plan.roles:
        if role in plan.parties:
            continue
        told = [
            p for t in (own if role in plan.worded else claims) for p in t.parts if p.role == role
        ]
        if not told:
            continue
        if any(part.amount for part in told):
            parts += _latest_figures(role, claims, plan)
        elif role == TIME and not plan.is_single:
            parts += _time_of(course, claims)
        elif told[0].entity and role != PLACE:
            parts += {part.entity: part for part in reversed(told)}.values()
        else:
            parts.append(_most_told(told))
    return sorted(parts, key=lambda part: plan.roles.index(part.role))


def _most_told(parts: list[Part]) -> Part:
    """A day is preferred to the year that it is in, and "chairman" to "CHAIRMAN"."""
    counts = Counter(part.label.lower() for part in parts)

    def support(part: Part) -> tuple[int, bool, bool]:
        count = counts[part.label.lower()]
        if period := part.period:
            around = (other.period for other in parts if other.period)
            count = sum(p.earliest <= period.earliest and period.latest <= p.latest for p in around)
        return count, bool(part.period), not part.label.isupper()

    return max(parts, key=support)


def _time_of(course: Course, claims: list[Telling]) -> list[Part]:
    """When the present stage was reached, if a sentence says so."""
    stage = course.deciding.stage if course.deciding else None
    times = [p for t in claims if t.stage == stage for p in t.parts if p.role == TIME]
    return [_most_told(times)] if times else []


def _latest_figures(role: str, claims: list[Telling], plan: Plan) -> Iterator[Part]:
    """A total, and a price for each share: each from the furthest stage, as it was last given."""
    chosen: dict[str | None, tuple[tuple[bool, int], Part]] = {}
    told: list[Part] = []
    for telling in in_course(claims, plan):
        is_firm = telling.factuality != "Possible"
        weight = (is_firm, plan.rank(telling.stage) if plan.has_reached(telling) else 0)
        for part in telling.parts:
            if part.role != role or not part.amount:
                continue
            before = chosen.get(part.amount.per)
            # An old price that is told again does not replace the new one.
            is_news = not is_among(part, told) and not telling.is_background
            if not before or weight > before[0] or (weight == before[0] and is_news):
                chosen[part.amount.per] = (weight, part)
            told.append(part)
    for per in sorted(chosen, key=lambda per: per or ""):
        yield chosen[per][1]
