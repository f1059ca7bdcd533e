"""Where a figure changes from report to report, answer with the latest."""

import re

from extract.annotations import Amount
from kg.ask.candidates import Candidate
from kg.ask.clues import coverage
from kg.ask.periods import MONTHS
from kg.ask.solving import Solver
from kg.ask.spans import measure_of
from kg.ask.wording import COUNT
from kg.retrieve.sentence import PoolSentence

# Such a question asks for the figure of one time.
_DATED = re.compile(
    rf"\b(?:\d{{4}}|first|initial(?:ly)?|original(?:ly)?|earlier|in (?:{'|'.join(MONTHS)}))\b",
    re.IGNORECASE,
)
_LATER_SENTENCES, _LATER_PASSAGES, _LATER_RATED, _LATER_READ = 100, 40, 8, 3
# How far a later report may fall behind the best one: in clues, and in score.
_OF_COVERAGE, _BEHIND = 0.75, 6.0


def figures_in_time(solver: Solver, candidates: list[Candidate]) -> list[Candidate]:
    """The latest report of the best candidate's figure, then one for each other value before it."""
    best = candidates[0]
    asked, amount = best.asked, _amount_of(best)
    if not amount or not best.span.sentence.date or _DATED.search(asked.text):
        return [best]
    least = _OF_COVERAGE * coverage(asked.clues, best.context)
    weighted = [(clue, clue.weight) for clue in asked.clues]
    keys = solver.finder.documents(
        weighted, _LATER_SENTENCES, solver.finder.after(best.span.sentence.date)
    )
    later = [
        passage
        for passage in solver.finder.find(keys, weighted, _LATER_PASSAGES)
        if coverage(asked.clues, passage.context(asked.clues)) >= least
        and any(_is_like(mention.amount, amount) for mention in passage.centre.mentions)
        and not any(one.span.sentence is passage.centre for one in candidates)
    ]
    later.sort(key=lambda passage: passage.centre.place, reverse=True)
    contexts = [passage.around_centre for passage in later[:_LATER_RATED]]
    rated = zip(contexts, solver.judge.rate(asked, contexts), strict=True)
    near = [(context, rating) for context, rating in rated if rating > best.rating - _BEHIND]
    read = solver.read(
        asked, [c for c, _ in near[:_LATER_READ]], [r for _, r in near[:_LATER_READ]]
    )
    for one in read:
        one.steps, one.bonus = best.steps, best.bonus
        one.has_weak_step = best.has_weak_step
    # A later report may be of another place or firm.
    named = coverage(asked.name_clues, [best.span.sentence])
    rivals = [
        one
        for one in (*candidates, *read)
        if one is best
        or (
            one.asked is asked
            and one.is_read
            and not one.span.is_change
            and coverage(asked.name_clues, [one.span.sentence]) >= named
            and one.score > best.score - _BEHIND
            and _is_like(_amount_of(one), amount)
            and one.span.sentence.date
        )
    ]
    rivals.sort(key=lambda one: (_day_of(one.span.sentence), one.score), reverse=True)
    by_value: dict[tuple[str, str | None], Candidate] = {}
    for one in rivals:
        if own := _amount_of(one):
            by_value.setdefault((own.value, own.maximum), one)
    return list(by_value.values())


def _day_of(sentence: PoolSentence) -> str:
    """A report that looks back has the figure of the day that it names."""
    named = (m.period.latest for m in sentence.mentions if m.period and m.preposition != "since")
    return min(max(named, default=sentence.date), sentence.date)


def _amount_of(candidate: Candidate) -> Amount | None:
    return next((mention.amount for mention in candidate.span.mentions if mention.amount), None)


def _is_like(amount: Amount | None, other: Amount) -> bool:
    """What is counted has many names: "95 people", "311 deaths"."""
    if amount is None or measure_of(amount) != measure_of(other):
        return False
    return amount.per == other.per and (amount.unit == other.unit or measure_of(other) == COUNT)
