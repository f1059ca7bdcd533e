"""A possible answer with all that speaks for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from math import inf, log2
from typing import NamedTuple

from extract.keys import name_key
from extract.lexicon.known import demonyms
from kg.ask.clues import Asked, coverage
from kg.ask.passages import Passage
from kg.ask.phrases import completed, unnamed
from kg.ask.rows import weight_of
from kg.ask.spans import Span
from kg.ask.speech import all_that_was_said, voice_of
from kg.ask.standing import Standing, holder_of, role_of, standing_of
from kg.ask.wording import COUNT, Sought
from kg.ask.yardsticks import is_yardstick
from kg.relations.row import Row
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems, stems

YES, NO = "yes", "no"
# In units of the reader's margin: the ranker's rating; having all of the question, all of its
# names, and the words next to the one that asks; being of the kind and in the role asked for.
_RATING, _COVERAGE, _NAMES, _FOCUS, _KIND, _ROLE = 0.6, 6.0, 8.0, 5.0, 3.0, 2.5
# For holding the office that is asked about, at the body that is named.
_HOLDER = 3.0
# For having the names in its own sentence, and for being a figure that no longer holds.
_OWN_NAMES, _SUPERSEDED = 3.0, 6.0
_FORMER = re.compile(
    r"\b(?:previous|earlier|original|initial)(?:ly)? (?:estimat|forecast|figure|report|put)", re.I
)
# For being by how much something changed, where the question is how much it is.
_CHANGE = 12.0
# For being what another figure is compared with, and for being the words of who is asked about.
_YARDSTICK, _VOICE = 10.0, 4.0
_OF_CHANGE = frozenset(
    stems("by rise rose raise fall fell cut increase decrease grow grew drop change reduce up down")
)
# The reader is as sure of a near miss as of the answer, and only a little right in its doubts.
_HIGHEST_MARGIN, _OF_DOUBT = 8.0, 0.6
_REPEATED_WORD, _EXTRA_WORD, _LONG_ANSWER, _LONG_REASON = 1.0, 0.3, 8, 20
_VAGUE = 8.0
# What it loses where the fact that is asked about is not plainly so, unless the question says so too.
_NOT_SO = {"Denied": 6.0, "Cancelled": 5.0, "Possible": 3.0, "Planned": 1.5}
_HEDGES = frozenset(
    stems("not never no t deny refuse reject cancel abandon fail will would may plan agree offer")
)
# For a part in the relation that is asked about, and for each doubling of the documents that agree.
_RELATION, _AGREEMENT = 4.0, 2.5
# The least for an answer, and for a sure one: its score, its margin and its share of the names.
_LEAST_SCORE, _LEAST_MARGIN, _LEAST_NAMES = 3.0, -8.0, 0.5
_ALL_CLUES = 0.9
_REWORDED_MARGIN, _TYPED_MARGIN, _BACKED_MARGIN = 3.0, -2.0, -14.0
_HIGH_RATING, _PLAIN_RATING, _PLAIN = 4.5, 5.0, 16.0
_SURE_SCORE, _SURE_MARGIN, _SURE_COVERAGE = 12.0, -1.0, 0.6
_CLEAR_MARGIN, _OWN_CLUES, _SURE_RATING = 3.0, 0.4, 0.0
_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?|[mb]illion")

_FRACTION = re.compile(r"\D*\b(?:half|third|quarter)s?\b(?! (?:of )?a )", re.I)
# Another answer that is read as well and is no further behind than this leaves a doubt.
_CLOSE = 6.0
_NOUN_WITHIN = 4


class Step(NamedTuple):
    """Something that had to be found first. A name that only led on has no question."""

    question: str | None
    answer: str
    sentence: PoolSentence


@dataclass(eq=False)
class Candidate:
    """`asked` is the question as it stood after the `steps`, and `context` what was read for it."""

    asked: Asked
    sought: Sought
    span: Span
    rating: float
    context: list[PoolSentence]
    steps: list[Step] = field(default_factory=list)
    # For how it was reached.
    bonus: float = 0.0
    row: Row | None = None
    # How many other documents give the same answer.
    agreeing: int = 0
    # The question describes something by a clause, and that was not looked up.
    skips_step: bool = False
    # It is what a step has found, and its sentence says nothing of what is asked about that.
    is_passed: bool = False
    # One of its steps is not beyond doubt.
    has_weak_step: bool = False

    @cached_property
    def coverage(self) -> float:
        return coverage(self.asked.clues, self.context)

    @cached_property
    def name_coverage(self) -> float:
        return coverage(self.asked.name_clues, self.context)

    @cached_property
    def kind(self) -> int:
        """1 if it is of the kind that is sought, -1 if it is not, and 0 where any will do."""
        is_of_kind = self.span.is_of(self.sought)
        return 0 if is_of_kind is None else 2 * is_of_kind - 1

    @cached_property
    def role(self) -> int:
        return role_of(self.span, self.asked)

    @cached_property
    def voice(self) -> int | None:
        return voice_of(self.span, self.asked)

    @property
    def margin(self) -> float:
        """The reader's doubt does not count where the relation and its fact give this answer."""
        is_stored = self.row is not None and self.role > 0 and self.coverage > _ALL_CLUES
        return max(self.span.margin, 0.0) if is_stored else self.span.margin

    @cached_property
    def focus(self) -> float:
        """How much of the question's focus its sentence has, and its passage."""
        own = [one for one in self.context if one.document is self.span.sentence.document]
        return sum(coverage(self.asked.focus, some) for some in ([self.span.sentence], own)) / 2

    @cached_property
    def _support(self) -> float:
        """By its own words and their passage."""
        return (
            _RATING * self.rating
            + _COVERAGE * self.coverage
            + _NAMES * (self.name_coverage - 1)
            + _OWN_NAMES * (coverage(self.asked.name_clues, [self.span.sentence]) - 0.5)
            - _SUPERSEDED * self._is_superseded()
            + _FOCUS * self.focus
            + _KIND * self.kind
            + _ROLE * self.role
            + _HOLDER * holder_of(self.span, self.asked)
            - _CHANGE * (self.span.is_change and _OF_CHANGE.isdisjoint(self.asked.stems))
            - _YARDSTICK * is_yardstick(self.span, self.asked)
            + _VOICE * (self.voice or 0)
            - self._wordiness()
        )

    def _is_superseded(self) -> bool:
        is_figure = self.sought.kind == "amount" and not _FORMER.search(self.asked.text)
        return is_figure and bool(_FORMER.search(self.span.sentence.text[: self.span.start]))

    def _wordiness(self) -> float:
        """A short answer neither runs on nor tells the question again."""
        length = len(self.span.words.split())
        longest = _LONG_REASON if self.sought.kind == "reason" else _LONG_ANSWER
        repeated = sum(stem in self.asked.stems for stem in content_stems(self.span.words))
        extra = _EXTRA_WORD * max(length - longest, 0) + _REPEATED_WORD * max(repeated - 1, 0)
        return extra + _VAGUE * self.is_vague

    @cached_property
    def is_vague(self) -> bool:
        """ "Which ship?" is not answered by "a drill ship", nor "How many?" by "half"."""
        span, sought = self.span, self.sought
        if sought.noun == COUNT:
            return bool(_FRACTION.match(span.words))
        after = span.sentence.text[span.end :].split()[:1]
        wants_name = sought.kind == "organisation" and self.asked.words[0].plain == "which"
        is_plain = span.text.islower() and (wants_name or sought.noun in span.words.split() + after)
        return is_plain or unnamed(span, sought) is not None

    @cached_property
    def standing(self) -> Standing | None:
        return standing_of(self.span, self.asked)

    @property
    def score(self) -> float:
        standing, doubt = self.standing, 0.0
        if standing and standing.is_asked and _HEDGES.isdisjoint(self.asked.stems):
            doubt = _NOT_SO.get(standing.place.stored.factuality, 0.0)
        margin = min(self.margin, _HIGHEST_MARGIN)
        read = max(margin, _OF_DOUBT * margin)
        relation = _RELATION * weight_of(self.row) if self.row else 0.0
        return (
            read
            + self._support
            + relation
            + _AGREEMENT * log2(1 + self.agreeing)
            + self.bonus
            - doubt
        )

    @property
    def text(self) -> str:
        if self.sought.kind == "place" and self.span.words in demonyms():
            return demonyms()[self.span.words]
        said = all_that_was_said(self.span, self.asked)
        return (
            said.words.removeprefix("that ")
            if said
            else completed(self.span.without(self.asked), self.asked).text
        )

    @property
    def is_plainly_so(self) -> bool:
        return self.standing is not None and self.standing.place.stored.factuality == "Asserted"

    @property
    def has_its_names(self) -> bool:
        """Most of them, and their rarest word. A step may have found a name that is here in part."""
        with_steps = [*self.context, *(step.sentence for step in self.steps)]
        has_some = self.name_coverage >= _LEAST_NAMES / 2
        words = [
            clue for clue in self.asked.name_clues if " " not in min(clue.phrases, default=" ")
        ]
        rarest = max(words, key=lambda clue: clue.weight, default=None)
        document = self.span.sentence.document
        has_some &= not rarest or any(
            map(rarest.is_in, chain(with_steps, map(document.sentence, document.prose)))
        )
        return has_some and coverage(self.asked.name_clues, with_steps) >= _LEAST_NAMES

    @property
    def is_answer(self) -> bool:
        # The documents may spell a name otherwise: "the Kyrgyz Republic".
        is_plain = self.rating >= _PLAIN_RATING and self.rating + self.margin >= _PLAIN
        is_named = (self.has_its_names or is_plain) and not self.is_passed
        return is_named and self.margin >= self._least_margin() and self.score >= _LEAST_SCORE

    def _least_margin(self) -> float:
        """The reader doubts what takes two passages to tell, so after a step its doubt counts less."""
        if not coverage([clue for clue in self.asked.clues if not clue.is_name], self.context):
            # Only its names are there. Among people, any would do.
            is_typed = self.kind > 0 and self.sought.kind in ("place", "time", "amount")
            return _TYPED_MARGIN if is_typed else _REWORDED_MARGIN
        if any(step.question for step in self.steps):
            return -inf
        is_fitting = self.rating >= _HIGH_RATING and self.kind > 0 and self.focus > 0
        return _BACKED_MARGIN if is_fitting or self.steps else _LEAST_MARGIN

    @property
    def is_read(self) -> bool:
        """The reader takes it for the answer, and little speaks against that."""
        return self.margin >= _SURE_MARGIN and self.score >= _SURE_SCORE

    @property
    def is_sure(self) -> bool:
        is_whole = self.coverage >= _SURE_COVERAGE or self.agreeing > 0
        is_backed = coverage(self.asked.focus, [self.span.sentence]) > 0 or self.agreeing > 0
        return (
            is_whole and is_backed and self.is_read and self.has_its_names and not self.skips_step
        )


class Solution(NamedTuple):
    """The candidates and the passages that bear on a question, the best first."""

    candidates: list[Candidate]
    passages: list[Passage]


@dataclass
class Outcome:
    """What a question of any kind comes to. `entity` is a number in the document of `sentence`."""

    text: str | None
    sentence: PoolSentence | None = None
    is_sure: bool = False
    entity: int | None = None
    standing: Standing | None = None
    relation: Row | None = None
    steps: list[Step] = field(default_factory=list)
    earlier: list[Step] = field(default_factory=list)
    agreeing: list[PoolSentence] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def is_same(one: str, other: str) -> bool:
    """As "Marr" and "Ilse Marr" are, or "57" and "57 people", but not "5" and "1.5 million"."""
    if _FIGURE.findall(one) != _FIGURE.findall(other):
        return False
    shorter, longer = sorted((f" {name_key(one)} ", f" {name_key(other)} "), key=len)
    return shorter in longer


def is_beyond_doubt(best: Candidate, answers: list[Candidate]) -> bool:
    """Users are told that it is sure. A near miss reads as well as the answer, but lacks a word."""
    same = [one for one in answers if is_same(one.span.text, best.span.text)]
    is_whole = any(
        one.is_read
        and one.coverage >= _ALL_CLUES
        and coverage(one.asked.clues, [one.span.sentence]) >= _OWN_CLUES
        for one in same
    )
    is_clear = any(one.margin >= _CLEAR_MARGIN for one in same) or best.row is not None
    is_of_kind = best.kind >= 0 and not best.is_vague and not is_yardstick(best.span, best.asked)
    is_of_kind &= best.voice != 0 and not _is_one_of_several(best)
    is_clear &= best.row is not None or any(one.rating >= _SURE_RATING for one in same)
    is_backed = (is_whole or best.agreeing > 0) and not best.has_weak_step
    return (
        best.is_sure and is_of_kind and is_clear and is_backed and not _is_contested(best, answers)
    )


def _is_one_of_several(best: Candidate) -> bool:
    """ "Which banks?" has more to it than one name."""
    plain = [word.plain for word in best.asked.words[:_NOUN_WITHIN]]
    noun = best.sought.noun
    is_plural = plain[0] == "which" and not {f"{noun}s", f"{noun[:-1]}ies"}.isdisjoint(plain)
    return is_plural and best.span.entity is not None and " and " not in best.span.words


def _is_contested(best: Candidate, answers: list[Candidate]) -> bool:
    """Another sentence answers otherwise, and as well. A figure may just have changed since."""
    day = best.span.sentence.date
    return best.voice is None and any(
        one.margin >= _CLEAR_MARGIN
        and one.is_read
        and one.coverage >= best.coverage
        and one.score > best.score - _CLOSE
        and not is_same(one.span.text, best.span.text)
        and not (best.sought.kind == "amount" and one.span.sentence.date < day)
        for one in answers
    )


def count_agreement(candidates: list[Candidate]) -> None:
    voters = [one for one in candidates if one.span.margin >= _SURE_MARGIN and one.has_its_names]
    for candidate in candidates:
        own = candidate.span
        others = {one.span.sentence.document for one in voters if is_same(one.span.text, own.text)}
        candidate.agreeing = len(others - {own.sentence.document})
