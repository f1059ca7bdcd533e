"""Questions that choose between two words that are no names: "in 2023 or 2024", "rise or fall"."""

import re
from typing import NamedTuple

from kg.ask.candidates import YES, Outcome
from kg.ask.clues import Asked, coverage
from kg.ask.periods import MONTHS
from kg.ask.solving import Solver
from kg.ask.verdicts import verdict_on, wants_verdict
from kg.ask.wording import PREPOSITIONS, Word
from kg.retrieve.sentence import PoolSentence

_BEFORE_CHOICE = PREPOSITIONS | {"a", "an", "the"}
_UP = "more most higher highest greater bigger larger stronger better"
_DOWN = "fewer less lower lowest smaller weaker worse"
_MOVES = {
    word: is_up
    for is_up, words in {
        True: f"{_UP} up above rose risen grew grown increased climbed jumped gained soared",
        False: f"{_DOWN} down below fell fallen dropped declined decreased slipped slumped shrank",
    }.items()
    for word in words.split()
}
_BASELINE = re.compile(r"\b(?:than|from|compared|against|after|versus|since)\b")
_PASSAGES, _LEAST_NAMES, _LEAST_RATING = 5, 0.7, 3.0


class Alternatives(NamedTuple):
    """`questions` are the question with each of the `words` alone."""

    words: tuple[str, str]
    questions: tuple[str, str]

    @property
    def gap(self) -> int | None:
        """By how many years or months the second is later, if they are such."""
        first, second = (word.lower() for word in self.words)
        if first in MONTHS and second in MONTHS:
            return (MONTHS.index(second) - MONTHS.index(first) + 6) % 12 - 6
        are_years = re.fullmatch("[0-9]{4} [0-9]{4}", f"{first} {second}")
        return int(second) - int(first) if are_years else None


def alternatives_in(asked: Asked) -> Alternatives | None:
    """The words on either side of the last "or"."""
    words, text = asked.words, asked.text
    at = max((n for n, word in enumerate(words) if word.plain == "or"), default=0)
    left = next((word for word in reversed(words[1:at]) if word.text != ","), None)
    right = next((word for word in words[at + 1 :] if word.plain not in _BEFORE_CHOICE), None)
    if not left or not right or not (left.text[0].isalnum() and right.text[0].isalnum()):
        return None
    questions = text[: left.end] + text[right.end :], text[: left.start] + text[right.start :]
    return Alternatives((left.text, right.text), questions)


def compares_times(asked: Asked, choice: Alternatives) -> bool:
    return bool(choice.gap) and _sign_in(asked.words) is not None


def _sign_in(words: list[Word]) -> bool | None:
    signs = f"{_UP} {_DOWN}".split()
    return next((_MOVES[word.plain] for word in words if word.plain in signs), None)


def by_movement(solver: Solver, asked: Asked, choice: Alternatives) -> Outcome:
    """ "Output fell in 2024" tells that it was higher in 2023."""
    passages = solver.follower(asked).passages
    names = [clue for clue in asked.name_clues if not clue.period]
    told = {
        sentence: greater
        for passage in passages[:_PASSAGES]
        if coverage(names, passage.context(asked.clues)) >= _LEAST_NAMES
        for sentence in passage.sentences
        if (greater := _greater_in(sentence, choice)) is not None
    }
    ratings = dict(zip(told, solver.judge.rate(asked, [[one] for one in told]), strict=True))
    best = max(told, key=ratings.__getitem__, default=None)
    if best is None or ratings[best] < _LEAST_RATING:
        return Outcome(None, passages=passages)
    chosen = told[best] if _sign_in(asked.words) else 1 - told[best]
    return Outcome(choice.words[chosen], best, passages=passages)


def _greater_in(sentence: PoolSentence, choice: Alternatives) -> int | None:
    """Which of the two times has the greater figure, if it says so as a fact."""
    main, *baseline = _BASELINE.split(sentence.text, maxsplit=1)
    moves = {_MOVES[word] for word in re.findall(r"\w+", main) if word in _MOVES}
    named = [n for n, word in enumerate(choice.words) if word in re.findall(r"\w+", main)]
    is_so = all(fact.factuality == "Asserted" for fact in sentence.facts)
    if len(moves) != 1 or len(named) != 1 or not is_so:
        return None
    own, rest = named[0], "".join(baseline)
    is_next = choice.gap == (1 if own else -1)
    # A month may be set against the same month of the year before.
    is_yearly = choice.words[0].isalpha() and re.search(r"\byear\b", sentence.text)
    names_other = re.search(rf"^[^,;]*\b{choice.words[1 - own]}\b", rest)
    has_baseline = re.match(r" (?:\w+ ){0,2}\d{4}\b", rest)
    if not names_other and (not is_next or is_yearly or has_baseline):
        return None
    return own if moves.pop() else 1 - own


def by_verdicts(solver: Solver, choice: Alternatives) -> Outcome | None:
    """The one for which the answer is yes, if there is just one."""
    questions = [solver.asked(question) for question in choice.questions]
    if not all(map(wants_verdict, questions)):
        return None
    outcomes = zip(choice.words, (verdict_on(solver, one) for one in questions), strict=True)
    affirmed = [(word, outcome) for word, outcome in outcomes if outcome.text == YES]
    if len(affirmed) != 1:
        return None
    ((word, outcome),) = affirmed
    outcome.text, outcome.is_sure = word, False
    return outcome
