"""An entity's main events: its reports, with those that tell the same folded into one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from kg.dossier.material import Material
from kg.dossier.reports import Report, reports_in
from kg.dossier.tellings import Tellings, days_between
from kg.dossier.worth import worth_of
from kg.index.documents import day_number
from kg.index.sentences import Hit
from kg.read.facts import Citation, Fact
from kg.read.listing import Listing
from kg.relations.row import Row

_RATED_REPORTS, _COUNTED_REPORTS = 400, 64
_MOST_SOURCES = 5
_DAYS_BETWEEN_STEPS = 20
_WORDINGS_OF_A_CLAIM = 3
_READABLE = 0.35
_LEANING_APPEAL, _ROUTINE_APPEAL = 0.3, 0.6
# How much the number of documents counts beside a report's own worth.
_RECURRENCE_POWER = 0.27
_SHARED_TELLINGS, _SHARED_WORDS = 0.34, 0.45


class Event(Struct, kw_only=True):
    """`documents` counts all that tell of it, and `sources` has a few, the one of `fact` first.

    `text` is that sentence, or the fact's statement where the sentence would not read alone.
    `note` is the fact's factuality and speaker, unless it is plainly asserted.
    """

    text: str
    note: str
    documents: int
    fact: Fact
    sources: list[Citation]


@dataclass
class _Story:
    report: Report
    weights: dict[str, float]
    tellings: set[Hit]
    # Its report's worth. It falls with each chosen story that it is near to.
    appeal: float

    @cached_property
    def documents(self) -> int:
        return len({hit.document for hit in self.tellings})

    @property
    def strength(self) -> float:
        return float(self.appeal * self.documents**_RECURRENCE_POWER)

    def repeats(self, other: "_Story") -> bool:
        if self.report.hit == other.report.hit:
            return (
                other.report.is_whole_sentence
                or self._likeness(other) > _SHARED_WORDS
                or self is other
            )
        if self.report.is_against != other.report.is_against or self._is_another_step(other):
            return False
        shared = len(self.tellings & other.tellings)
        fewest = min(len(self.tellings), len(other.tellings))
        return shared > _SHARED_TELLINGS * fewest or self._likeness(other) > _SHARED_WORDS

    def _is_another_step(self, other: "_Story") -> bool:
        """To be charged with fraud and to be convicted of it have most words in common."""
        ours, theirs = self.report, other.report
        days = days_between(day_number(ours.sentence.date), day_number(theirs.sentence.date))
        is_apart = days is not None and abs(days) > _DAYS_BETWEEN_STEPS
        return is_apart and ours.is_of_moment and theirs.is_of_moment and ours.verb != theirs.verb

    def is_among(self, told: Mapping[Hit, str | None]) -> bool:
        """Whether relations tell it, given their sentences and actions. None shows a "not"."""
        report = self.report
        is_told = told.get(report.hit) == report.fact.action
        others = self.tellings - {report.hit}
        is_mostly_told = len(others & told.keys()) > max(_SHARED_TELLINGS * len(others), 1)
        return (is_told or is_mostly_told) and not report.fact.negated

    def nearness(self, other: "_Story") -> float:
        """From 0 to 1: how far it is more of the same story."""
        is_same_document = self.report.hit.document == other.report.hit.document
        most = 0.3 if self._is_another_step(other) else 0.8
        return min(2 * self._likeness(other) + 0.3 * is_same_document, most)

    def _likeness(self, other: "_Story") -> float:
        shared = [weight for stem, weight in self.weights.items() if stem in other.weights]
        lightest = min(sum(story.weights.values()) for story in (self, other))
        return sum(shared) / lightest if len(shared) > 1 else 0


def main_events(material: Material, listing: Listing, shown: list[Row], limit: int) -> list[Event]:
    """Those that the most documents tell of come first. None repeats a relation that is `shown`."""
    told = {
        Hit(telling.story.key, telling.sentence): telling.action
        for row in shown
        for telling in row.tellings
        if telling.action not in (None, "be")
    }
    reports = list(reports_in(material, listing))
    tellings = Tellings(material)
    likeliest = _likeliest(reports, max(_COUNTED_REPORTS, 3 * limit))
    stories = [_story(report, worth, tellings) for report, worth in likeliest]
    stories = [story for story in stories if not story.is_among(told)]
    chosen: list[_Story] = []
    while stories and len(chosen) < limit:
        chosen.append(best := max(stories, key=lambda story: story.strength))
        stories = [story for story in stories if not story.repeats(best)]
        for story in stories:
            story.appeal *= 1 - story.nearness(best)
    chosen.sort(key=lambda story: -story.documents)
    return [_event(material, story) for story in chosen]


def _likeliest(reports: list[Report], limit: int) -> list[tuple[Report, float]]:
    """With their worth. Counting takes a search, so it is for those that read well or recur."""
    documents = Counter(claim for claim, _ in {(r.claim, r.hit.document) for r in reports})
    promising = sorted(reports, key=lambda r: r.sentence.number / (1 + 3 * r.is_of_moment))
    rated = [(report, worth_of(report)) for report in promising[: max(_RATED_REPORTS, limit)]]
    rated.sort(key=lambda pair: -pair[1] * documents[pair[0].claim] ** _RECURRENCE_POWER)
    taken: Counter[tuple[str, str]] = Counter()
    first: list[tuple[Report, float]] = []
    rest: list[tuple[Report, float]] = []
    for report, worth in rated:
        taken[report.claim] += 1
        (first if taken[report.claim] <= _WORDINGS_OF_A_CLAIM else rest).append((report, worth))
    return [*first, *rest][:limit]


def _story(report: Report, worth: float, tellings: Tellings) -> _Story:
    hits, is_routine = tellings.of(report)
    # No number of documents makes up for a line that cannot be understood.
    appeal = worth * min(worth / _READABLE, 1) * (_ROUTINE_APPEAL if is_routine else 1)
    if len(report.sentence.passage) != 1:
        appeal *= _LEANING_APPEAL
    return _Story(report, tellings.weights(report), hits, appeal)


def _event(material: Material, story: _Story) -> Event:
    report, reader = story.report, material.reader
    (fact,) = reader.facts([report.place])
    firsts = {hit.document: hit for hit in sorted(story.tellings, reverse=True)}
    del firsts[report.hit.document]
    others = material.sentences_at(sorted(firsts.values())[: _MOST_SOURCES - 1])
    cited = [material.citation(s) for s in sorted(others, key=lambda s: s.place)]
    whole = report.is_whole_sentence
    return Event(
        text=" ".join(fact.source.text.split()) if whole else " ".join(s.text for s in fact.steps),
        note=_note(report, fact),
        documents=story.documents,
        fact=fact,
        sources=[fact.source, *cited],
    )


def _note(report: Report, fact: Fact) -> str:
    """A sentence that names its speaker needs no note of that."""
    note = next((step.note for step in fact.steps if step.kind == "action"), "")
    speaker, mentions = report.fact.speaker, report.place.record.annotations.mentions
    is_told = speaker is not None and mentions[speaker].sentence == report.sentence.number
    if report.is_whole_sentence and is_told:
        return note.removesuffix(f"according to {fact.speaker}").rstrip(", ")
    return note
