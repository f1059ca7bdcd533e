"""Choose the sources that tell a row's history: one for each step, and each new figure."""

from extract.relations.definitions import FORMER
from kg.relations.course import Course
from kg.relations.figures import is_among
from kg.relations.plan import Plan
from kg.relations.row import Part, Telling


def steps_of(course: Course, plan: Plan) -> list[Telling]:
    steps: list[Telling] = []
    figures: list[Part] = []
    told: set[tuple[str | None, str, bool]] = set()
    turns = {telling.slug for telling in course.turns}
    first_day = min((telling.story.date or "" for telling in course.counted), default=None)
    for telling in course.tellings:
        has_reached = plan.has_reached(telling)
        is_lot = telling.is_partial and plan.is_final(telling.stage)
        if telling.is_partial and course.is_whole and not is_lot:
            continue
        claim = (telling.stage, "" if has_reached else telling.factuality, is_lot)
        is_first = claim not in told
        told.add(claim)
        new = [part for part in telling.figures if not is_among(part, figures)]
        if has_reached or (plan.is_lasting and telling.factuality == "Asserted"):
            figures += new
            is_step = bool(new) or telling.slug in turns
            is_step |= is_first and telling.stage not in (None, FORMER)
        elif telling.stage or telling.factuality == "Denied":
            is_step = is_first
        else:  # Once a deal is under way, it is no news that it is planned.
            is_before = first_day is None or (telling.story.date or "") < first_day
            is_step = is_first and is_before and telling.factuality != "Asserted"
        if not is_step:
            continue
        if steps and _is_fuller(telling, steps[-1]):
            steps[-1] = telling
        elif telling.slug in turns or telling.period or not (has_reached and is_first):
            steps.append(telling)
        else:
            steps.insert(_place_of(telling, steps, plan), telling)
    return steps


def _is_fuller(telling: Telling, step: Telling) -> bool:
    """Whether it tells the same step on the same day, with all its figures and more."""
    ours, theirs = ((t.stage, t.factuality, t.is_partial, t.days) for t in (telling, step))
    return ours == theirs and all(is_among(part, telling.figures) for part in step.figures)


def _place_of(telling: Telling, steps: list[Telling], plan: Plan) -> int:
    """An earlier stage that is recalled goes before the stages that followed it."""
    rank, place = plan.rank(telling.stage), len(steps)
    if not rank or telling.is_partial:
        return place
    while place:
        step = steps[place - 1]
        is_whole = plan.has_reached(step) and not step.is_partial
        if not is_whole or not (plan.is_stop(step.stage) or plan.rank(step.stage) > rank):
            break
        place -= 1
    return place
