"""Find where a row's sources disagree: by a denial, or by another figure for the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from extract.relations.definitions import CALLED_OFF, RAISED, TIME
from kg.relations.figures import (
    are_two_voices,
    days_between,
    days_between_reports,
    differing_figures,
    shared_figures,
)
from kg.relations.plan import Plan
from kg.relations.row import Disagreement, Telling

# A bid or a holding that is another after this many days has changed.
_SAME_NEWS_DAYS = 2


def disagreements_in(tellings: list[Telling], plan: Plan) -> list[Disagreement]:
    """`tellings` are in the order of publication."""
    sides: dict[str | None, set[int]] = defaultdict(set)
    denials = [n for n, telling in enumerate(tellings) if telling.factuality == "Denied"]
    claims = [n for n, telling in enumerate(tellings) if telling.factuality != "Denied"]
    stages = {tellings[n].stage for n in claims}
    for denial in denials:
        denied = [n for n in claims if _denies(tellings[denial], tellings[n], plan)]
        # Whoever gives up a bid of its own says that it seeks no control.
        is_retreat = CALLED_OFF in stages and any(tellings[n].is_by_party for n in denied)
        if denied and not is_retreat:
            sides[None].update((denial, *denied))
    measured = [n for n in claims if tellings[n].figures or (plan.is_single and tellings[n].period)]
    for one, other in combinations(measured, 2):
        first, last = tellings[one], tellings[other]
        for role in _contested(first, last, plan):
            if not _has_changed(first, last, role, tellings, plan):
                sides[role].update((one, other))
    return [Disagreement(role, sorted(numbers)) for role, numbers in sides.items()]


def _denies(denial: Telling, claim: Telling, plan: Plan) -> bool:
    """ "Has not resigned" denies no appointment, and no resignation that came later."""
    speakers = {telling.speaker and telling.speaker.label for telling in (denial, claim)}
    if denial.story.key == claim.story.key and len(speakers) == 1:
        return False
    if days_between(denial.period, claim.period) or denial.is_partial != claim.is_partial:
        return False
    if not denial.stage:
        return not plan.is_stop(claim.stage)
    if claim.stage != denial.stage:
        return not claim.stage and claim.factuality == "Possible"
    return not claim.days or not denial.days or claim.days.earliest <= denial.days.latest


def _contested(first: Telling, last: Telling, plan: Plan) -> Iterator[str]:
    """The roles for which two sources give other figures at one stage."""
    if not are_two_voices(first, last):
        return
    if days_between(first.period, last.period):
        yield from [TIME] if plan.is_single else []
    elif (first.stage, first.is_partial) == (last.stage, last.is_partial):
        differing = differing_figures(first, last)
        is_share = first.is_partial or any(a.unit == "percent" for a, _ in differing.values())
        # A holding changes, and each further lot of shares has its own price.
        if not (plan.is_lasting or is_share) or _are_one_news(first, last):
            yield from differing


def _are_one_news(first: Telling, last: Telling) -> bool:
    return days_between_reports(first, last) <= _SAME_NEWS_DAYS


def _has_changed(
    first: Telling, last: Telling, role: str, tellings: list[Telling], plan: Plan
) -> bool:
    """Whether the later figure is a new bid, and no other account of the old one."""
    if role == TIME or RAISED not in plan.course or plan.is_past_bids(first.stage):
        return False
    is_one_raise = first.stage == RAISED and first.story.date == last.story.date
    if any(telling.stage == RAISED for telling in tellings) and not is_one_raise:
        return True
    before, after = differing_figures(first, last)[role]
    settled = (telling for telling in tellings if plan.is_past_bids(telling.stage))
    if any(role in shared_figures(last, telling) for telling in settled):
        return True
    return float(after.value) > float(before.value) and not _are_one_news(first, last)
