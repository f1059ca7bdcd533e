"""An entity's main events: its reports, with those that tell the same folded into one."""

import re
from collections import Counter

from msgspec import Struct

from kg.dossier.gathering import reports_in
from kg.dossier.material import Material
from kg.dossier.reports import Report
from kg.dossier.stories import RECURRENCE_POWER, Story
from kg.dossier.tellings import Tellings
from kg.dossier.worth import worth_of
from kg.index.sentences import Hit
from kg.read.facts import Citation, Fact
from kg.read.listing import Listing
from kg.relations.row import Row
from kg.retrieve.reports import is_report
from kg.stemming import content_stems

_RATED_REPORTS, _COUNTED_REPORTS = 400, 120
# A passing mention that fewer documents tell of only fills a gap.
_SEVERAL, _LONE_APPEAL = 2, 0.35
_MOST_SOURCES = 5
_NEGATION = re.compile(r"\b(?:no|not|never|den(?:y|ie[sd]))\b|n['’]t\b")
_WORDINGS_OF_A_CLAIM = 3
_READABLE, _STRONG, _FAIR = 0.1, 0.6, 0.01
_FEWEST_EVENTS, _SHORT_LIST = 2, 10
_UNFIT_APPEAL, _ROUTINE_APPEAL, _TOUCHING_APPEAL = 0.1, 0.5, 0.25


class Event(Struct, kw_only=True):
    """`documents` counts all that tell of it, and `sources` has a few, the one of `fact` first.

    `text` is that sentence, or the fact's statement where the sentence would not read alone.
    `note` is the fact's factuality and speaker, as far as `text` does not show them.
    """

    text: str
    note: str
    documents: int
    fact: Fact
    sources: list[Citation]


def main_events(
    material: Material, listing: Listing, shown: list[Row], summary: str, limit: int
) -> list[Event]:
    """Those that the most documents tell of come first. None repeats the lines above it.

    Once a well-known entity has `limit` lines in all, only strong events are added.
    """
    told = {
        Hit(telling.story.key, telling.sentence): telling
        for row in shown
        for telling in row.tellings
        if telling.action not in (None, "be")
    }
    reports = list(reports_in(material, listing))
    tellings = Tellings(material)
    likeliest = _likeliest(reports, max(_COUNTED_REPORTS, 3 * limit))
    stories = [_story(report, worth, tellings) for report, worth in likeliest]
    leads = [story for story in stories if not story.report.is_in_passing]
    for story in stories:
        if not story.report.is_in_passing:
            story.cover(leads)
        elif material.is_well_known and story.documents < _SEVERAL and not story.report.looks_back:
            story.appeal *= _LONE_APPEAL
    stories = [
        story
        for story in stories
        if not story.is_among(told) and not any(map(story.retells, shown))
    ]
    stories = [story for story in stories if not story.rewords(set(content_stems(summary)))]
    for story in stories:
        story.appeal *= _TOUCHING_APPEAL if any(map(story.touches, shown)) else 1
    room = limit - len(shown) - bool(summary)
    chosen: list[Story] = []
    while stories and len(chosen) < limit:
        best = max(stories, key=lambda story: story.strength)
        # Whoever asks for a long list gets the weak ones too.
        least: float = _FAIR
        if material.is_well_known:
            least = _STRONG if len(chosen) >= room else 0
        if best.strength < least and len(chosen) >= _FEWEST_EVENTS and limit <= _SHORT_LIST:
            break
        best = _best_wording(best, stories)
        chosen.append(best)
        stories = [story for story in stories if not story.repeats(best)]
        for story in stories:
            # A claim is never shown without its denial.
            if story.denies(best):
                story.appeal = best.strength
            else:
                story.yield_to(best)
    chosen.sort(key=lambda story: -story.documents)
    return [_event(material, story) for story in chosen]


def _best_wording(story: Story, stories: list[Story]) -> Story:
    """A passing mention gives way to a readable lead that tells the same."""
    if not story.report.is_in_passing:
        return story
    leads = (one for one in stories if not one.report.is_in_passing and one.repeats(story))
    readable = (one for one in leads if one.appeal >= story.appeal and one.stands_for(story))
    return max(readable, key=lambda one: one.strength, default=story)


def _likeliest(reports: list[Report], limit: int) -> list[tuple[Report, float]]:
    """With their worth. Counting takes a search, so it is for those that read well or recur."""
    documents = Counter(claim for claim, _ in {(r.claim, r.hit.document) for r in reports})
    promising = sorted(
        reports, key=lambda r: r.sentence.number / (1 + 3 * r.is_of_moment) / (1 + r.is_main)
    )
    rated = [(report, worth_of(report)) for report in promising[: max(_RATED_REPORTS, limit)]]
    rated.sort(key=lambda pair: -pair[1] * documents[pair[0].claim] ** RECURRENCE_POWER)
    taken: Counter[tuple[str, str]] = Counter()
    first: list[tuple[Report, float]] = []
    rest: list[tuple[Report, float]] = []
    seen: set[Hit] = set()
    for report, worth in rated:
        if report.is_whole_sentence and not report.is_against:
            if report.hit in seen:
                continue
            seen.add(report.hit)
        taken[report.claim] += 1
        (first if taken[report.claim] <= _WORDINGS_OF_A_CLAIM else rest).append((report, worth))
    return [*first, *rest][:limit]


def _story(report: Report, worth: float, tellings: Tellings) -> Story:
    weights = tellings.weights(report)
    hits, is_routine = tellings.of(report, weights)
    # No number of documents makes up for a line that cannot be understood.
    appeal = worth * min(worth / _READABLE, 1) * (_ROUTINE_APPEAL if is_routine else 1)
    is_fit = len(report.sentence.passage) == 1 and is_report(report.sentence)
    if not is_fit and not report.is_headline:
        appeal *= _UNFIT_APPEAL
    line_weights, setting = tellings.sentence_weights(report), tellings.setting(report)
    return Story(report, weights, line_weights, setting, hits, appeal)


def _event(material: Material, story: Story) -> Event:
    report, reader = story.report, material.reader
    (fact,) = reader.facts([report.place])
    firsts = {hit.document: hit for hit in sorted(story.tellings, reverse=True)}
    del firsts[report.hit.document]
    others = material.sentences_at(sorted(firsts.values())[: _MOST_SOURCES - 1])
    cited = [material.citation(s) for s in sorted(others, key=lambda s: s.place)]
    whole = report.is_whole_sentence
    return Event(
        text=_closed(" ".join(fact.source.text.split()))
        if whole
        else " ".join(s.text for s in fact.steps),
        note=_note(report, fact),
        documents=story.documents,
        fact=fact,
        sources=[fact.source, *cited],
    )


def _closed(text: str) -> str:
    """A sentence from a longer quotation has only one of its marks."""
    before, _, after = text.partition('"')
    is_apostrophe = before[-1:].isalnum() and after[:1].isalnum()
    if text.count('"') != 1 or is_apostrophe:
        return text
    return f'{text}"' if after[:1].isalnum() else f'"{text}'


def _note(report: Report, fact: Fact) -> str:
    """A sentence shows by itself that it is a plan or a guess, and whose if it names the speaker."""
    note = next((step.note for step in fact.steps if step.kind == "action"), "")
    speaker, mentions = report.fact.speaker, report.place.record.annotations.mentions
    is_told = speaker is not None and mentions[speaker].sentence == report.sentence.number
    if not report.is_whole_sentence:
        return note
    stance, said, name = note.partition("according to ")
    # After a sentence that says "no", "[denied]" would seem to deny the whole of it.
    is_refuted = report.is_against and not _NEGATION.search(report.sentence.text)
    notes = (stance.rstrip(", ") if is_refuted else "", "" if is_told else said + name)
    return ", ".join(filter(None, notes))
