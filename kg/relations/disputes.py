"""Find where a row's sources disagree: by a denial, or by another figure for the same thing."""

from collections import defaultdict
from collections.abc import Iterator

from extract.relations.definitions import CALLED_OFF, RAISED, TIME
from kg.relations.figures import (
    MOST_COMPARED,
    RIVAL_DAYS,
    are_two_voices,
    days_between,
    days_between_reports,
    differing_figures,
    shared_figures,
)
from kg.relations.plan import Plan
from kg.relations.row import Disagreement, Telling

# A bid or a holding that is another after this many days has changed, unless an outsider says so.
_SAME_NEWS_DAYS = 2


def disagreements_in(tellings: list[Telling], plan: Plan) -> list[Disagreement]:
    """`tellings` are in the order of publication."""
    sides: dict[str | None, set[int]] = defaultdict(set)
    denials = [n for n, telling in enumerate(tellings) if telling.factuality == "Denied"]
    claims = [n for n, telling in enumerate(tellings) if telling.factuality != "Denied"]
    stages = {tellings[n].stage for n in claims}
    for denial in denials[-MOST_COMPARED:]:
        denied = [n for n in claims if _denies(tellings[denial], tellings[n], plan)]
        # Whoever gives up a bid of its own says that it seeks no control.
        is_retreat = CALLED_OFF in stages and any(tellings[n].is_by_party for n in denied)
        if denied and not is_retreat:
            sides[None].update((denial, *denied))
    # Many documents that say the same on one day are one side.
    alike: dict[object, int] = {}
    for n in claims:
        if (one := tellings[n]).figures or (plan.is_single and one.period):
            values = [part.label for part in one.parts if not part.entity]
            speaker = one.speaker and one.speaker.label
            alike.setdefault((one.story.date, speaker, one.stage, one.is_partial, *values), n)
    measured = list(alike.values())
    settled = [tellings[n] for n in measured if plan.is_past_bids(tellings[n].stage)][
        :MOST_COMPARED
    ]
    for earlier, later in _near_pairs(measured):
        first, last = tellings[earlier], tellings[later]
        for role in _contested(first, last, plan):
            if not _has_changed(first, last, role, settled, RAISED in stages, plan):
                sides[role].update((earlier, later))
    return [Disagreement(role, sorted(numbers)) for role, numbers in sides.items()]


def _near_pairs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    for place, number in enumerate(numbers):
        yield from ((earlier, number) for earlier in numbers[max(place - MOST_COMPARED, 0) : place])


def _denies(denial: Telling, claim: Telling, plan: Plan) -> bool:
    """ "Has not resigned" denies no appointment, and no resignation that came later."""
    speakers = {telling.speaker and telling.speaker.label for telling in (denial, claim)}
    if denial.story.key == claim.story.key and len(speakers) == 1:
        return False
    if len(speakers) == 1 and None not in speakers and claim.factuality == "Possible":
        return False  # "No plans now, but perhaps later" is one position.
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
        guesses = [telling.factuality == "Possible" for telling in (first, last)]
        if any(guesses) and (is_share or not all(guesses)):
            return  # What might be paid or bought is no account of what is.
        # A holding changes, and each further lot of shares has its own price.
        if not (plan.is_lasting or is_share) or _are_one_news(first, last):
            yield from differing


def _are_one_news(first: Telling, last: Telling) -> bool:
    most = RIVAL_DAYS if last.is_hearsay else _SAME_NEWS_DAYS
    return days_between_reports(first, last) <= most


def _has_changed(
    first: Telling, last: Telling, role: str, settled: list[Telling], was_raised: bool, plan: Plan
) -> bool:
    """Whether the later figure is a new bid, and no other account of the old one."""
    if role == TIME or not plan.has_bids or plan.is_past_bids(first.stage):
        return False
    is_one_raise = first.stage == RAISED and first.story.date == last.story.date
    if was_raised and not is_one_raise:
        return True
    before, after = differing_figures(first, last)[role]
    if any(role in shared_figures(last, telling) for telling in settled):
        return True
    return float(after.value) > float(before.value) and not _are_one_news(first, last)
