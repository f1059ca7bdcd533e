"""Find where a row's sources disagree: by a denial, or by another figure for the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from extract.relations.definitions import TIME
from kg.relations.figures import (
    are_two_voices,
    days_between,
    days_between_reports,
    differing_figures,
)
from kg.relations.plan import Plan
from kg.relations.row import Disagreement, Telling

_RAISED = "raised"
# A bid or a holding that is another after this many days has changed.
_SAME_NEWS_DAYS = 2


def disagreements_in(tellings: list[Telling], plan: Plan) -> list[Disagreement]:
    sides: dict[str | None, set[int]] = defaultdict(set)
    denials = [n for n, telling in enumerate(tellings) if telling.factuality == "Denied"]
    claims = [n for n, telling in enumerate(tellings) if telling.factuality != "Denied"]
    for denial in denials:
        if denied := [n for n in claims if _denies(tellings[denial], tellings[n], plan)]:
            sides[None].update((denial, *denied))
    was_raised = any(tellings[n].stage == _RAISED for n in claims)
    measured = [n for n in claims if tellings[n].figures or (plan.is_single and tellings[n].period)]
    for one, other in combinations(measured, 2):
        for role in _contested(tellings[one], tellings[other], plan, was_raised):
            sides[role].update((one, other))
    return [Disagreement(role, sorted(numbers)) for role, numbers in sides.items()]


def _denies(denial: Telling, claim: Telling, plan: Plan) -> bool:
    """ "Has not completed" denies no agreement, and no completion that came later."""
    if not are_two_voices(denial, claim) and denial.context == claim.context:
        return False
    if days_between(denial.period, claim.period):
        return False
    if not denial.stage:
        return not plan.is_stop(claim.stage)
    if claim.stage != denial.stage:
        return not claim.stage and claim.factuality == "Possible"
    is_earlier = not claim.days or not denial.days or claim.days.earliest <= denial.days.latest
    return claim.factuality != "Planned" or not plan.is_end(claim.stage) if is_earlier else False


def _contested(first: Telling, last: Telling, plan: Plan, was_raised: bool) -> Iterator[str]:
    """`first` was published no later than `last`."""
    if not are_two_voices(first, last):
        return
    is_apart = days_between(first.period, last.period) > 0
    if plan.is_single and is_apart:
        yield TIME
    if first.stage != last.stage or is_apart:
        return
    is_later = days_between_reports(first, last) > _SAME_NEWS_DAYS
    if plan.is_lasting and (is_later or first.is_background != last.is_background):
        return
    differing = differing_figures(first, last)
    shares = {role for role, (amount, _) in differing.items() if amount.unit == "percent"}
    if shares and is_later:  # Another part was bought, at its own price.
        return
    is_bid = _RAISED in plan.course and plan.rank(first.stage) <= plan.rank(_RAISED)
    for role, (before, after) in differing.items():
        is_higher = float(after.value) > float(before.value)
        is_old_bid = was_raised and (first.stage != _RAISED or first.story.date != last.story.date)
        if not is_bid or not (is_old_bid or (is_later and is_higher)):
            yield role
