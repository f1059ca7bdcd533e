"""How far a relation has come, by the latest and strongest of its sources."""

import re
from collections.abc import Container
from functools import cached_property

from msgspec.structs import replace

from extract.lexicon import words
from extract.relations.definitions import CALLED_OFF, FORMER, RAISED
from kg.relations.figures import MOST_COMPARED, days_between, is_among, shared_figures
from kg.relations.plan import Plan
from kg.relations.row import Part, Telling

ASSERTED, PLANNED, POSSIBLE, DENIED = "asserted", "planned", "possible", "denied"
# Who is still given a title by this many documents, this long after leaving, has not left.
_STILL_DOCUMENTS, _STILL_DAYS = 3, 30
# Stakes that are this many points apart are the same.
_STAKE_MARGIN = 5
# An appointment that is plainly told this long after a departure is another.
_OUT_OF_OFFICE_DAYS = 180
_RENEWING, _RECALLING = words("renewing"), words("recalling")
_WORD = re.compile(r"\b[a-z]+")  # Not the "New" of a name


class Course:
    """`turns` are the tellings that changed the status. `vague` has the slugs of those that lack a party."""

    def __init__(self, tellings: list[Telling], plan: Plan, vague: Container[str]) -> None:
        self._plan = plan
        self._vague = vague
        self.tellings = sorted((_as_of_whole(t, tellings) for t in tellings), key=self._moment)
        reached = [telling for telling in self.tellings if plan.has_reached(telling)]
        # A few shares that were bought are no end to a bid for the whole.
        pending = [t for t in reached if plan.rank(t.stage) and not plan.is_final(t.stage)]
        pending = pending[-MOST_COMPARED:]
        whole = [t for t in reached if not t.is_partial and not self._is_premature(t, pending)]
        self.is_whole = bool(whole)
        self.counted = whole or reached
        self._figures: list[Part] = []
        self._stages: set[str | None] = set()
        self.turns: list[Telling] = []
        for telling in self.counted:
            if not self.turns or self._moves(telling, self.turns[-1]):
                self.turns.append(telling)
            self._stages.add(telling.stage)
            self._figures += (p for p in telling.figures if not is_among(p, self._figures))

    def _moment(self, telling: Telling) -> tuple[str, bool, int]:
        """When it happened. On one day, the background is what came before."""
        published, period, plan = telling.story.date, telling.period, self._plan
        day = min(period.latest, published or period.latest) if period else published
        is_aside = telling.is_background and not period
        rank = len(plan.course) + 1 if plan.is_stop(telling.stage) else plan.rank(telling.stage)
        return day or "", not is_aside, rank

    @property
    def status(self) -> str:
        if self.turns and (last := self.turns[-1]).stage:
            if self._plan.is_stop(last.stage):
                return ASSERTED if self._still_holds() else last.stage
            if not self.is_whole and self._is_whole_planned(last):
                return PLANNED
            return DENIED if self._is_refuted() else last.stage
        if any(map(self._holds, self.tellings)):
            return DENIED if self._is_refuted() else ASSERTED
        days = {telling.factuality: telling.story.date or "" for telling in self.tellings}
        if "Denied" in days and days["Denied"] >= days.get("Planned", ""):
            return DENIED
        return PLANNED if "Planned" in days else POSSIBLE if "Possible" in days else ASSERTED

    @property
    def is_partial(self) -> bool:
        """Whether the status is that of some shares, and not of the firm."""
        is_of_a_stage = bool(self.turns) and self.status == self.turns[-1].stage
        return not self.is_whole if is_of_a_stage else all(t.is_partial for t in self.tellings)

    def _holds(self, telling: Telling) -> bool:
        """ "The takeover" of a rumour is no more so than the rumour. Who may resign is in office."""
        plan = self._plan
        if telling.factuality == "Asserted":
            return plan.is_lasting or not plan.course
        return plan.is_lasting and plan.is_stop(telling.stage) and telling.factuality != "Denied"

    def _is_whole_planned(self, lot: Telling) -> bool:
        """Whether a buyer of some shares has since said that it wants the rest."""
        plans = (t for t in self.tellings if t.factuality == "Planned" and not t.stage)
        return any(not t.is_partial and not t.is_background and _is_after(t, lot) for t in plans)

    def _is_refuted(self) -> bool:
        """Only outsiders have claimed it, and a party's denial is the last word."""
        denials = [t for t in self.tellings if t.factuality == "Denied" and t.is_by_party]
        if not denials:
            return False
        claims = self.counted or [t for t in self.tellings if self._holds(t)]
        last = max(telling.story.date or "" for telling in denials)
        return all(t.is_hearsay and (t.story.date or "") <= last for t in claims)

    def _still_holds(self) -> bool:
        if not self._plan.is_lasting:
            return False
        last = next(t for t in reversed(self.counted) if self._plan.is_stop(t.stage))
        later = {
            telling.story.key
            for telling in self.tellings
            if not telling.stage and telling.factuality == "Asserted" and _is_after(telling, last)
            if days_between(telling.days, last.days) > _STILL_DAYS
        }
        return len(later) >= _STILL_DOCUMENTS

    @cached_property
    def _is_mostly_planned(self) -> bool:
        """Only asides call it done, and more documents have since called it a plan."""
        done = [t for t in self.tellings if self._plan.is_final(t.stage) and not t.is_partial]
        last = max((t.story.date or "" for t in done), default="")
        plans = (t for t in self.tellings if t.factuality == "Planned" and not t.is_partial)
        later = {t.story.key for t in plans if (t.story.date or "") > last}
        return all(t.is_background for t in done) and len(later) > len({t.story.key for t in done})

    def _is_premature(self, telling: Telling, pending: list[Telling]) -> bool:
        """A completion that is of less than is sought, or that a party's own word belies."""
        plan = self._plan
        if not plan.is_final(telling.stage):
            return False
        if telling.is_background and self._is_mostly_planned:
            return True
        going_on = [t for t in pending if not t.is_background and not _is_after(telling, t)]
        if stake := _stake(telling):
            is_more_sought = any(_stake(t) > stake + _STAKE_MARGIN for t in pending)
            return is_more_sought or (stake < 100 and any(_is_after(t, telling) for t in going_on))
        if not telling.is_hearsay:
            return False
        latest = self.tellings[-MOST_COMPARED:]
        plans = (t for t in latest if t.factuality == "Planned" and not t.is_background)
        is_still_planned = any(not t.is_partial and _is_after(t, telling) for t in plans)
        return is_still_planned or any(t.is_by_party for t in going_on)

    def _moves(self, telling: Telling, last: Telling) -> bool:
        """Whether a telling changes the status that `last` gave."""
        plan, stage = self._plan, telling.stage
        if stage == last.stage:
            return False
        is_later = _is_after(telling, last)
        # Undated background may be of any time.
        is_news = not telling.is_background or (bool(telling.period) and is_later)
        if not plan.is_stop(stage):
            if plan.is_stop(last.stage):
                return telling.slug not in self._vague and self._revives(telling, last, is_news)
            return plan.rank(stage) > plan.rank(last.stage)
        if plan.is_stop(last.stage):
            is_lesser = stage == FORMER or (last.stage == CALLED_OFF and not is_later)
            return not is_lesser and (is_news or stage == CALLED_OFF)
        if plan.is_final(last.stage):
            return is_news and (is_later or last.is_background)
        # "After the bid was dropped" ends a bid, unless that is an earlier bid's known end.
        is_firm = stage == CALLED_OFF or not plan.is_past_bids(last.stage)
        return is_news or len(plan.course) <= 1 or (is_firm and stage not in self._stages)

    def _revives(self, telling: Telling, stop: Telling, is_news: bool) -> bool:
        """Articles go on recalling a bid that has failed, so it takes something new."""
        plan, stage = self._plan, telling.stage
        is_later, is_first = _is_after(telling, stop), stage not in self._stages
        if is_first and plan.is_past_bids(stage):
            is_on_time = is_later or stop.is_background or not telling.days
            return stop.stage != CALLED_OFF or (is_news and is_on_time)
        said = set(_WORD.findall(telling.text))
        is_long_after = days_between(telling.days, stop.days) > _OUT_OF_OFFICE_DAYS
        is_new = (
            bool(telling.period)
            or not said.isdisjoint(_RENEWING)
            or (plan.is_lasting and is_long_after and said.isdisjoint(_RECALLING))
            or (is_first and (stage == RAISED or plan.is_lasting))
            or any(_is_revised(part, self._figures) for part in telling.figures)
        )
        return is_news and is_later and is_new


def _as_of_whole(telling: Telling, tellings: list[Telling]) -> Telling:
    """ "Ended its offer for shares at $35" ends the bid of $35, or of its story, for them all."""
    if not telling.is_partial or telling.stage != CALLED_OFF:
        return telling
    bids = (t for t in tellings[-MOST_COMPARED:] if not t.is_partial)
    is_same = any(shared_figures(telling, b) or b.story.key == telling.story.key for b in bids)
    return replace(telling, is_partial=False) if is_same else telling


def _is_after(one: Telling, other: Telling) -> bool:
    ours, theirs = one.days, other.days
    return bool(ours and theirs and ours.earliest > theirs.earliest)


def _is_revised(figure: Part, told: list[Part]) -> bool:
    """Whether it is another figure for what had one, and so no detail of the old story."""
    measure = figure.amount and (figure.role, figure.amount.unit, figure.amount.per)
    has_one = any(p.amount and (p.role, p.amount.unit, p.amount.per) == measure for p in told)
    return has_one and not is_among(figure, told)


def _stake(telling: Telling) -> float:
    shares = (part.amount for part in telling.parts if part.amount)
    return max((float(share.value) for share in shares if share.unit == "percent"), default=0)
