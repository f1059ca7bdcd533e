"""Questions that choose between two names: by a date, by an amount, or by which one fits."""

from typing import NamedTuple

from kg.ask.candidates import Candidate, Outcome, Step
from kg.ask.clues import FRAMING, Asked, coverage
from kg.ask.solving import Solver
from kg.ask.subjects import Pair, passage_about, says_of
from kg.ask.wording import Sought, Word
from kg.stemming import stems


class _Comparison(NamedTuple):
    is_of_dates: bool
    wants_greater: bool
    # How to ask for the value, where the word itself says what is compared.
    question: str = ""


_AGE = "When was {} born or founded?"
_COMPARISONS = {
    word: comparison
    for words, comparison in {
        "older oldest elder eldest": _Comparison(True, False, _AGE),
        "younger youngest newer newest": _Comparison(True, True, _AGE),
        "first earlier earliest sooner before": _Comparison(True, False),
        "later latest last recent recently after": _Comparison(True, True),
        "taller tallest": _Comparison(False, True, "How tall is {}?"),
        "larger largest bigger biggest greater greatest higher highest longer longest more most": (
            _Comparison(False, True)
        ),
        "smaller smallest lower lowest shorter shortest fewer fewest less least": (
            _Comparison(False, False)
        ),
    }.items()
    for word in words.split()
}
_LEAST_SCORE = 0.0


def chosen(solver: Solver, asked: Asked, pair: Pair) -> Outcome:
    rest = [word for word in pair.rest if word.is_content or word.plain in _COMPARISONS]
    # In "more recently", the last word decides.
    signs = [word for word in rest if word.plain in _COMPARISONS]
    if not signs:
        return _by_fit(solver, asked, pair)
    comparison = _COMPARISONS[signs[-1].plain]
    others = [w for w in rest if w not in signs and (w.is_name or w.plain != asked.sought.noun)]
    found = [_value_of(solver, name, comparison, others, signs[-1]) for name in pair.names]
    steps = [Step(one.asked.text, one.text, one.span.sentence) for one, _ in filter(None, found)]
    outcome = Outcome(None, steps=steps, passages=solver.follower(asked).passages)
    if found[0] and found[1]:
        (first, first_unit), (second, second_unit) = found[0][1], found[1][1]
        if first_unit != second_unit:
            outcome.notes.append("The two figures are in different units.")
        elif first[1] < second[0] or second[1] < first[0]:
            outcome.text = pair.names[(first < second) == comparison.wants_greater]
            outcome.is_sure = all(one and one[0].is_sure for one in found)
    return outcome


# The least and the greatest that a date or an amount may be, and its unit.
_Value = tuple[tuple[float, float], str | None]


def _value_of(
    solver: Solver, name: str, comparison: _Comparison, others: list[Word], sign: Word
) -> tuple[Candidate, _Value] | None:
    told = [word for word in others if not FRAMING.issuperset(stems(word.text))]
    verb = " ".join(word.text for word in told if word.start < sign.start)
    what = " ".join(word.text for word in told if word.start > sign.start)
    if comparison.question:
        question = comparison.question.format(name)
    elif comparison.is_of_dates:
        question = f"When was {name} {f'{verb} {what}'.strip() or 'founded or released'}?"
    elif sign.plain.startswith(("more", "most", "few", "less", "least")):
        question = f"{name} {verb or 'has'} how many {what}?"
    elif what or verb:
        question = f"What is the {what or verb} of {name}?"
    else:
        question = f"How {_positive(sign.plain)} is {name}?"
    asked, sought = solver.asked(question), Sought("time" if comparison.is_of_dates else "amount")
    for candidate in solver.as_step(asked, sought).candidates:
        value = _value_in(candidate, comparison.is_of_dates)
        if value and candidate.score >= _LEAST_SCORE and candidate.has_its_names:
            return candidate, value
    return None


def _positive(word: str) -> str:
    return next((w for w in ("high", "long") if word.startswith(w)), "large")


def _value_in(candidate: Candidate, is_date: bool) -> _Value | None:
    for mention in sorted(candidate.span.mentions, key=lambda mention: mention.start):
        if is_date and (period := mention.period):
            first, last = (float(day.replace("-", "")) for day in (period.earliest, period.latest))
            return (first, last), None
        if not is_date and (amount := mention.amount):
            return (float(amount.value), float(amount.maximum or amount.value)), amount.unit
    return None


def _by_fit(solver: Solver, asked: Asked, pair: Pair) -> Outcome:
    """ "Which is Swedish, Norvik or Halden?" is the one of which more of that is said."""
    clues = says_of(asked, pair)
    found = [passage_about(solver, name, clues) for name in pair.names]
    about = [passage for passage in found if passage]
    outcome = Outcome(None, passages=[*about, *solver.follower(asked).passages])
    if len(about) == len(found):
        shares = [
            coverage(clues, one.with_title) + max(coverage(clues, [s]) for s in one.sentences)
            for one in about
        ]
        if shares[0] != shares[1]:
            best = int(shares[1] > shares[0])
            outcome.text = pair.names[best]
            outcome.sentence = max(about[best].sentences, key=lambda s: coverage(clues, [s]))
    return outcome
