"""How far a relation has come, by the latest and strongest of its sources."""

from kg.relations.figures import is_among
from kg.relations.plan import Plan
from kg.relations.row import Part, Telling

ASSERTED, PLANNED, POSSIBLE, DENIED = "asserted", "planned", "possible", "denied"
_WHOLE = 100


def in_course(tellings: list[Telling], plan: Plan) -> list[Telling]:
    """In the order in which things happened. On one day, the background is what came before."""

    def moment(telling: Telling) -> tuple[str, bool, int]:
        published, period = telling.story.date, telling.period
        day = min(period.latest, published or period.latest) if period else published
        rank = len(plan.course) + 1 if plan.is_stop(telling.stage) else plan.rank(telling.stage)
        is_aside = telling.is_background and not period
        return day or "", not is_aside and day == published, rank

    return sorted(tellings, key=moment)


class Course:
    """`steps` are the tellings that each first told of something, and `deciding` gave the status."""

    def __init__(self, tellings: list[Telling], plan: Plan) -> None:
        self._plan = plan
        self._tellings = in_course(tellings, plan)
        self._figures: list[Part] = []
        self._told: set[tuple[str | None, str]] = set()
        self.deciding: Telling | None = None
        self.steps: list[Telling] = []
        for telling in self._tellings:
            self._follow(telling)

    @property
    def status(self) -> str:
        if self.deciding and self.deciding.stage:
            return self.deciding.stage
        claims = [t for t in self._tellings if t.factuality != "Denied"]
        denials = [t for t in self._tellings if t.factuality == "Denied"]
        if any(self._holds(telling) for telling in claims):
            return ASSERTED
        plans = [telling for telling in claims if telling.factuality == "Planned"]
        if denials and (not plans or plans[-1].order[0] <= denials[-1].order[0]):
            return DENIED
        return PLANNED if plans else POSSIBLE

    def _holds(self, telling: Telling) -> bool:
        """Whoever will or may leave an office has it."""
        is_ending = self._plan.is_lasting and self._plan.is_stop(telling.stage)
        return telling.factuality == "Asserted" or is_ending

    def _follow(self, telling: Telling) -> None:
        stage = telling.stage if self._plan.has_reached(telling) else None
        claim = (stage, "") if stage else (telling.stage, telling.factuality)
        figures = [part for part in telling.figures if not is_among(part, self._figures)]
        is_new = claim not in self._told
        moves = bool(stage) and self._moves(telling, is_new or bool(figures))
        is_turn = moves and (not self.deciding or self.deciding.stage != stage)
        has_news = bool(figures) and (bool(stage) or self._plan.is_lasting)
        if is_turn or has_news or (is_new and claim != (None, "Asserted")):
            self.steps.append(telling)
        if is_turn:
            self.deciding = telling
        self._told.add(claim)
        if stage or self._plan.is_lasting:
            self._figures += figures

    def _moves(self, telling: Telling, is_new: bool) -> bool:
        plan, last = self._plan, self.deciding
        if not last:
            return True
        is_later = _is_after(telling, last)
        # Undated background may be of any time.
        is_news = not telling.is_background or (bool(telling.period) and is_later)
        if plan.is_stop(last.stage):
            if plan.is_end(telling.stage) and not plan.is_lasting:
                return is_news
            return is_news and is_later and (is_new or bool(telling.period))
        if plan.is_end(last.stage) and not plan.is_lasting and len(plan.course) > 1:
            # A stake that was bought is no end to a bid for the rest.
            return is_news and (plan.is_stop(telling.stage) or (_is_partial(last) and is_new))
        if plan.is_stop(telling.stage):
            return is_news or plan.is_lasting or len(plan.course) == 1 or last.is_background
        return plan.rank(telling.stage) > plan.rank(last.stage)


def _is_after(one: Telling, other: Telling) -> bool:
    ours, theirs = one.days, other.days
    return bool(ours and theirs and ours.earliest > theirs.earliest)


def _is_partial(telling: Telling) -> bool:
    shares = [part.amount for part in telling.parts if part.amount]
    return any(share.unit == "percent" and float(share.value) < _WHOLE / 2 for share in shares)
