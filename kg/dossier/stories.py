"""A report with all its tellings, and whether two of them are one event."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from extract.lexicon import words
from kg.dossier.reports import LEAD, Report
from kg.dossier.tellings import ONE_EVENT
from kg.index.sentences import Hit
from kg.read.fact_dates import dating_of
from kg.relations.row import Row, Telling

# How much the number of documents counts beside a report's own worth.
RECURRENCE_POWER = 0.35
_SHARED_TELLINGS, _SOME_WORDS, _SHARED_WORDS, _MOST_WORDS = 0.34, 0.36, 0.5, 0.8
# Two whole sentences on one event have less in common than their main clauses.
_LINE_FACTOR, _BY_CHANCE = 1.5, 0.22
_DAYS_BETWEEN_STEPS, _DAYS_BETWEEN_TIMES = 20, 365
_MAKING_KNOWN = words("verbs-of-making-known")
_DEALING, _SIDES = words("verbs-of-dealing"), ("buyer", "target", "plaintiff", "defendant")
_TAKING_OFFICE, _POST = words("verbs-of-taking-office"), ("person", "organisation")
_FAILED = ("rejected", "called off")
_ONCE = words("verbs-of-once")
# So many letters are common to a verb and its noun: "suspend" and "suspension".
_ROOT = 5
# A document on the same story counts for less than one that tells the very event.
_COVERAGE_WEIGHT = 0.5
_WORDING_SHARE, _FURTHER_POWER, _DETAIL_APPEAL = 0.2, 0.25, 0.5
# Passages on different things have a cosine below the first, and those on one story pass the last.
_OTHER_STORY, _LIKE_STORY, _SAME_STORY = 0.12, 0.25, 0.35


@dataclass
class Story:
    """`weights` are those of its clause's stems, and `line_weights` those of its whole line.

    `setting` weighs the words of the sentences around it.
    `coverage` counts the further documents that open with the same story, in other words.
    `appeal` falls with each chosen story that it is near to, and `nearest` is the most of that.
    """

    report: Report
    weights: dict[str, float]
    line_weights: dict[str, float]
    setting: dict[str, float]
    tellings: set[Hit]
    appeal: float
    coverage: float = 0
    nearest: float = 0

    @cached_property
    def documents(self) -> int:
        return len({hit.document for hit in self.tellings})

    @property
    def strength(self) -> float:
        """A side clause is counted for its own words, so its count says less of the line."""
        power = RECURRENCE_POWER if self.report.is_main else RECURRENCE_POWER / 2
        return float(self.appeal * (self.documents + self.coverage) ** power)

    def cover(self, leads: list["Story"]) -> None:
        """Count the documents of its story, each by how like its own their opening is."""
        told = {hit.document for hit in self.tellings}
        others = {lead.report.hit.document: lead for lead in leads}
        self.coverage = sum(
            min(cosine / _SAME_STORY, 1) * _COVERAGE_WEIGHT
            for key, lead in others.items()
            if key not in told and (cosine := self._cosine(lead)) > _LIKE_STORY
        )

    def is_among(self, told: Mapping[Hit, Telling]) -> bool:
        """Whether some relations tell it, given their tellings."""
        report = self.report
        own = told.get(report.hit)
        is_told = own is not None and (
            own.action == report.fact.action
            or (report.is_main and not own.is_background and own.stage is not None)
        )
        others = self.tellings - {report.hit}
        is_mostly_told = len(others & told.keys()) > max(_SHARED_TELLINGS * len(others), 1)
        return (is_told or is_mostly_told) and not report.fact.negated

    def retells(self, row: Row) -> bool:
        """Whether it is a deal, a lawsuit or an appointment between the parties of a row."""
        sides, verbs = (_POST, _TAKING_OFFICE) if row.status == "appointed" else (_SIDES, _DEALING)
        is_dealing = self.report.verb in verbs and not self.report.is_against
        is_rejection = row.status in _FAILED and any(
            fact.action == "reject" and not fact.negated for fact in self.report.sentence.facts
        )
        return (is_dealing or is_rejection) and self._names_all(row, sides)

    def touches(self, row: Row) -> bool:
        """Whether it names all who are party to a deal or a lawsuit, or tells of a row's stage."""
        return self._names_all(row, _SIDES) or any(
            (one.story.key, one.sentence) == self.report.hit and one.action not in (None, "be")
            for one in row.tellings
            if one.stage
        )

    def _names_all(self, row: Row, roles: tuple[str, ...]) -> bool:
        """By any of the names that the row's sentences use."""
        parties = {part.entity for part in row.parts if part.role in roles and part.entity}
        slugs = self.report.sentence.slugs
        named = {part.entity for one in row.tellings for part in one.parts if part.slug in slugs}
        return len(parties) > 1 and parties <= slugs | named

    def rewords(self, summary: set[str]) -> bool:
        """Whether it only says what the entity is, given the stems of the first line."""
        return self.report.verb == "be" and len(summary & self.report.stems) > 1

    def repeats(self, chosen: "Story") -> bool:
        ours, theirs = self.report, chosen.report
        is_close = self._cosine(chosen) > _LIKE_STORY
        is_alike = self._likeness(chosen) > (_SHARED_WORDS if is_close else _MOST_WORDS)
        if ours.hit == theirs.hit:
            return self is chosen or ours.is_whole_sentence or theirs.is_whole_sentence or is_alike
        if ours.is_against != theirs.is_against or self._is_another_step(chosen):
            return False
        if self._is_same_kind_of_event(chosen):
            return True
        if ours.sums & theirs.sums or (ours.verb == theirs.verb and self._retells_opening(chosen)):
            return True
        if self._done_once & chosen._done_once and not self._is_apart(chosen, _DAYS_BETWEEN_TIMES):
            return True
        fewest = min(len(self.tellings), len(chosen.tellings))
        return is_alike or len(self.tellings & chosen.tellings) > _SHARED_TELLINGS * fewest

    def denies(self, chosen: "Story") -> bool:
        ours, theirs = self.report, chosen.report
        is_same_act = ours.claim == theirs.claim and ours.is_subject == theirs.is_subject
        return is_same_act and ours.is_against and not theirs.is_against

    def stands_for(self, other: "Story") -> bool:
        """A remark on an event, or a guess at it, is no wording of the event."""
        is_as_sure = self.report.fact.factuality == other.report.fact.factuality
        return is_as_sure and self.documents >= _WORDING_SHARE * other.documents

    def yield_to(self, chosen: "Story") -> None:
        """Only the nearest line counts in full, or a long story's steps would sink below trivia."""
        lesser, greater = sorted((self.nearest, self._nearness(chosen)))
        self.appeal *= (1 - greater) / (1 - self.nearest) * (1 - lesser) ** _FURTHER_POWER
        self.nearest = greater
        if self.report.is_in_passing and self.report.hit.document == chosen.report.hit.document:
            self.appeal *= _DETAIL_APPEAL

    def _nearness(self, chosen: "Story") -> float:
        """From 0 to 1: how far it is more of the same story."""
        ours, theirs = self.report, chosen.report
        nearness = 2 * self._likeness(chosen) + 0.7 * self._shares_document(chosen)
        nearness += 0.8 * max(self._cosine(chosen) - _OTHER_STORY, 0) / (_SAME_STORY - _OTHER_STORY)
        nearness += 0.4 * (ours.claim[1] == theirs.claim[1])
        nearness += 0.25 * (len(ours.sentence.names & theirs.sentence.names) > 1)
        if ours.verb == theirs.verb and ours.is_of_moment:
            nearness += 0.15 if self.weights.keys().isdisjoint(theirs.stems - theirs.core) else 0.4
        return min(nearness, 0.3 if self._is_another_step(chosen) else 0.8)

    def _cosine(self, other: "Story") -> float:
        ours, theirs = self.setting, other.setting
        return sum([ours[stem] * theirs[stem] for stem in filter(theirs.__contains__, ours)])

    def _is_same_kind_of_event(self, other: "Story") -> bool:
        """As "sued" and "issued a lawsuit" are, in the same days and among the same words."""
        kinds = {ONE_EVENT.get(stem) for stem in self.report.core | other.report.core}
        shared = self.line_weights.keys() & other.line_weights.keys()
        return (
            not kinds.isdisjoint(shared)
            and (self._likeness(other) > _SOME_WORDS or self._cosine(other) > _LIKE_STORY)
            and self.report.years == other.report.years
            and not self._is_apart(other, _DAYS_BETWEEN_STEPS)
        )

    @cached_property
    def _done_once(self) -> set[str]:
        """What any clause of its line has the entity do that is not done twice, such as to resign."""
        report = self.report
        mentions = report.place.record.annotations.mentions
        verbs = {
            fact.action.partition(" ")[0]
            for fact in report.sentence.facts
            if report.is_whole_sentence
            and fact.factuality == "Asserted"
            and any(mentions[n].entity == report.mention.entity for n in fact.subjects)
        }
        return {ONE_EVENT.get(verb, verb) for verb in {*verbs, report.verb} & _ONCE}

    def _retells_opening(self, chosen: "Story") -> bool:
        return chosen.report.is_lead and self.report.hit.document == chosen.report.hit.document

    def _shares_document(self, chosen: "Story") -> bool:
        """The rest of an article mostly enlarges on its opening."""
        own = self.report.hit
        return own.document == chosen.report.hit.document or any(
            hit.document == own.document and hit.number <= LEAD + 1 for hit in chosen.tellings
        )

    def _is_another_step(self, other: "Story") -> bool:
        """To be charged with fraud and to be convicted of it have most words in common."""
        return (
            self._has_own_verb(other)
            and other._has_own_verb(self)
            and self._is_apart(other, _DAYS_BETWEEN_STEPS)
        )

    def _has_own_verb(self, other: "Story") -> bool:
        verb = self.report.verb
        is_shared = verb == other.report.verb or f" {verb[:_ROOT]}" in other.report.sentence.text
        return self.report.is_of_moment and verb not in _MAKING_KNOWN and not is_shared

    def _is_apart(self, other: "Story", days: int) -> bool:
        ours, theirs = self._day, other._day
        return ours is not None and theirs is not None and abs((ours - theirs).days) > days

    @cached_property
    def _day(self) -> date | None:
        dating = dating_of(*self.report.place)
        return date.fromisoformat(dating.latest) if dating else None

    def _likeness(self, other: "Story") -> float:
        of_clauses = _shared(self.weights, other.weights)
        of_lines = _shared(self.line_weights, other.line_weights)
        return max(of_clauses, _LINE_FACTOR * of_lines * (of_lines > _BY_CHANCE))


def _shared(ours: dict[str, float], theirs: dict[str, float]) -> float:
    """The share of the lighter one's weight that is in both. One word is no likeness."""
    shared = [weight for stem, weight in ours.items() if stem in theirs]
    return sum(shared) / min(sum(ours.values()), sum(theirs.values())) if len(shared) > 1 else 0
