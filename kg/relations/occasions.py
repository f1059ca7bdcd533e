"""Tell two deals or payments between the same parties apart."""

from extract.annotations import Period
from extract.lexicon import words
from extract.relations.definitions import PLACE
from kg.relations.figures import (
    MOST_COMPARED,
    RIVAL_DAYS,
    are_two_voices,
    days_between,
    days_between_reports,
    differing_figures,
    ratio,
    shared_figures,
)
from kg.relations.plan import Plan
from kg.relations.row import Telling

# A matter of which nothing is told for this long is over, unless it then goes on to its next stage.
_QUIET_DAYS, _MOST_QUIET_DAYS = 365, 3 * 365
# Two accounts of one payment are of like size.
_RIVAL_RATIO = 3
_PAYMENT_KINDS = {verb: kind for kind in ("lending", "giving", "fining") for verb in words(kind)}
# A bidder buys its shares in lots.
_ONE_PURCHASE_DAYS = 270
_SAMPLE_END = 5


def occasions_among(tellings: list[Telling], plan: Plan) -> list[list[Telling]]:
    """Those that say most begin the occasions, and the others join the one that they fit best."""
    if plan.is_lasting or plan.is_single or len(tellings) == 1:
        return [tellings]
    occasions: list[list[Telling]] = []
    for telling in sorted(tellings, key=lambda t: (not _moment(t), not t.figures, t.order)):
        if fitting := [
            others for others in occasions[-MOST_COMPARED:] if fits(telling, others, plan)
        ]:
            best = fitting[0]
            if len(fitting) > 1:
                best = max(fitting, key=lambda others: _closeness(telling, others))
            best.append(telling)
        else:
            occasions.append([telling])
    return occasions


def fits(telling: Telling, others: list[Telling], plan: Plan) -> bool:
    if plan.is_lasting or plan.is_single:
        return True
    others = sample_of(others)
    if telling.figures and any(_are_two(telling, other, plan) for other in others):
        return False
    if plan.has_bids and all(_is_another_sale(telling, other, plan) for other in others):
        return False
    dated = [other for other in others if _moment(other)] if _moment(telling) else []
    return not dated or any(_are_near(telling, other, plan) for other in reversed(dated))


def sample_of(tellings: list[Telling]) -> list[Telling]:
    """The first and the last of many."""
    if len(tellings) <= 2 * _SAMPLE_END:
        return tellings
    return tellings[:_SAMPLE_END] + tellings[-_SAMPLE_END:]


def _closeness(telling: Telling, others: list[Telling]) -> tuple[bool, bool, int]:
    others = sample_of(others)
    has_figure = any(shared_figures(telling, other) for other in others)
    is_beside = any(other.story.key == telling.story.key for other in others)
    return has_figure, is_beside, -min(days_between(telling.days, t.days) for t in others)


def _moment(telling: Telling) -> Period | None:
    """A document's date says nothing of when its background happened."""
    return telling.period if telling.is_background else telling.days


def _are_near(one: Telling, other: Telling, plan: Plan) -> bool:
    if days_between(one.days, other.days) <= _QUIET_DAYS:
        return True
    first, last = sorted((one, other), key=lambda t: t.days.earliest if t.days else "")
    if not last.period and (not last.stage or plan.is_end(last.stage)):
        # "Norvik bought Halden" may be told at any time afterwards.
        return True
    goes_on = plan.is_end(last.stage) and not plan.is_end(first.stage)
    return goes_on and days_between(one.days, other.days) <= _MOST_QUIET_DAYS


def _are_two(one: Telling, other: Telling, plan: Plan) -> bool:
    """Whether their figures show them to be of two occasions."""
    if not other.figures:
        return False
    apart = days_between(one.period, other.period)
    if plan.amounts:
        if shared_figures(one, other).intersection(plan.amounts):
            return apart > 0 and one.stage == other.stage
        return apart > 0 or not _are_rivals(one, other, plan)
    if not differing_figures(one, other) or one.stage != other.stage:
        return False
    if _have_other_parties(one, other, plan):
        return True
    is_by_year = any(
        t.period and t.period.earliest[:7] != t.period.latest[:7] for t in (one, other)
    )
    return plan.is_end(one.stage) and apart > (0 if is_by_year else _ONE_PURCHASE_DAYS)


def _are_rivals(one: Telling, other: Telling, plan: Plan) -> bool:
    """Whether two amounts are what two sources say of one payment."""
    differing = list(differing_figures(one, other).values())
    is_one_time = bool(one.period and other.period)
    kinds = {_PAYMENT_KINDS.get(telling.action or "") for telling in (one, other)}
    is_whole = all(set(plan.parties) <= {part.role for part in t.parts} for t in (one, other))
    # A firm pays many sums in a fortnight, but is seldom fined twice.
    return (
        (kinds == {"fining"} or (is_whole and len(kinds - {None}) <= 1))
        and are_two_voices(one, other)
        and (is_one_time or days_between_reports(one, other) <= RIVAL_DAYS)
        and bool(differing)
        and all(ratio(*amounts) <= _RIVAL_RATIO for amounts in differing)
    )


def _is_another_sale(one: Telling, other: Telling, plan: Plan) -> bool:
    """Two holders who each sell shares, to nobody who is named."""
    is_open = plan.lacks_party(one) and one.story.key != other.story.key
    return is_open and _have_other_parties(one, other, plan)


def _have_other_parties(one: Telling, other: Telling, plan: Plan) -> bool:
    """Whether each names a seller, say, and not the same."""
    ours, theirs = (lesser_parties(telling, plan) for telling in (one, other))
    return bool(ours and theirs and ours.isdisjoint(theirs))


def lesser_parties(telling: Telling, plan: Plan) -> set[str]:
    """The entities that take part, though they tell no rows apart."""
    roles = set(plan.roles) - {*plan.parties, PLACE}
    return {part.entity for part in telling.parts if part.entity and part.role in roles}
