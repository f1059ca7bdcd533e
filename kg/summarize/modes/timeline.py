"""A dated account: a story's main days, and for each the sentence that best tells what happened."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.retrieve.candidates import (
    SentencePool,
    first_day_wanted,
    news_among,
    score,
    set_known_aside,
)
from kg.retrieve.question import never_together
from kg.retrieve.sentence import PoolSentence
from kg.summarize.modes.entries import LEAD, fitness, typicality
from kg.summarize.modes.milestones import in_order_of_merit, votes_for_days
from kg.summarize.modes.story import Row, Story
from kg.summarize.selection import Choice, by_passage, select_by
from kg.summarize.summary import Section

Chooser = Callable[[SentencePool], Choice]

TIMELINE_WORDS = 600
_DOCUMENTS_A_DAY = 12
# The search ends when less room than this is left, or after so many days that gave no entry.
_SHORTEST_ENTRY, _MOST_MISSES = 12, 25
_CONTENDERS = 5
# A day's entry is at least this share as good as its best sentence. Else it is left out.
_NEAR_BEST = 0.75
# Two sentences with this share of the shorter one's words in common tell of one event.
_SAME_EVENT = 0.5
# From this many days before the first report, only a sentence with the whole query is of the story.
_PROLOGUE = 30


def timeline(pool: SentencePool, choose: Chooser | None) -> list[Section]:
    """`choose` picks among a day's sentences. Without it, the most typical one is taken."""
    set_known_aside(pool)
    story = Story(pool)
    pool.budget = _budget(pool, story)
    days = _Days(pool, story)
    entries: dict[date, Choice] = {}
    told: list[date] = []
    room, misses = pool.budget, 0
    for day in in_order_of_merit(days.votes, told, days.span):
        earlier = [sentence for choice in entries.values() for sentence in choice.sentences]
        if entry := _entry(pool, days.merits(day), earlier, room, choose):
            entries[day] = entry
            told.append(day)
            room -= sum(sentence.length for sentence in entry.sentences)
        else:
            misses += 1
        if (entries and room < _SHORTEST_ENTRY) or misses > _MOST_MISSES + len(entries):
            break
    pool.sentences = pool.background
    _add_notes(pool, story, has_entries=bool(entries))
    return [Section(entries[day], day.isoformat()) for day in sorted(entries)]


def _budget(pool: SentencePool, story: Story) -> int:
    if not pool.options.ratio:
        return pool.options.words or TIMELINE_WORDS
    table = pool.snapshot.documents
    return round(
        pool.options.ratio * sum(table.word_counts(table.with_keys(story.documents)).values())
    )


class _Days:
    """The days that may have an entry, and the sentences for each.

    Every document has a vote, whenever it came out. Only those that pass all filters are quoted.
    """

    def __init__(self, pool: SentencePool, story: Story) -> None:
        self._pool, self._story = pool, story
        self._rows: dict[date, list[Row]] = defaultdict(list)
        published = [day for key in story.documents if (day := story.published[key])]
        began = min(published, default=date.min)
        first, last = first_day_wanted(pool.options) or date.min, pool.options.until or date.max
        rows = [
            row
            for row in story.dated_rows(pool.scope_at_any_time)
            if row.day
            and first <= row.day <= last
            and ((began - row.day).days <= _PROLOGUE or story.coverage(row.hit) == 1)
        ]
        allowed = {row.hit for row in story.dated_rows(pool.scope)}
        for row in rows:
            # What was only expected on a day may not have happened.
            if row.day and row.hit in allowed and row.day <= (row.published or row.day):
                self._rows[row.day].append(row)
        votes = votes_for_days(story, rows)
        self.votes = {day: votes[day] for day in self._rows}
        self.span = (min(last, max(published)) - max(first, began)).days if published else 0

    def merits(self, day: date) -> dict[PoolSentence, float]:
        pool, weight = self._pool, self._story.weight
        sentences = [s for s in self._sentences(day) if weight(_hit(s))]
        score(pool, sentences)
        pool.background += sentences
        fits = {s: fit for s in news_among(sentences, pool.known) if (fit := fitness(s, day))}
        typical = typicality(list(fits), [weight(_hit(s)) * fit for s, fit in fits.items()])
        return {
            s: round(value * fit * weight(_hit(s)) ** _BELONGING, 9)
            for (s, fit), value in zip(fits.items(), typical, strict=True)
        }

    def _sentences(self, day: date) -> list[PoolSentence]:
        """Those that name the day, and the leads of its own reports."""
        pool, index = self._pool, self._pool.snapshot.sentences
        rows = self._rows[day]
        own = sorted(
            (row for row in rows if row.published == day), key=lambda row: -self._story.weight(row.hit)
        )
        later = sorted((row for row in rows if row.published != day), key=lambda row: row.published or day)
        keys = [
            key
            for group in (own, later)
            for key in list(dict.fromkeys(row.hit.document for row in group))[:_DOCUMENTS_A_DAY]
        ]
        passing = set(index.hits(all_of([pool.scope, index.in_documents(keys)])))
        named = pool.load(row.hit for row in rows if row.hit.document in keys)
        reports = {s.document for s in named if s.date == day.isoformat()}
        leads = [Hit(report.key, n) for report in reports for n in report.prose[:LEAD]]
        return pool.load(passing.intersection([*map(_hit, named), *leads]))


_BELONGING = 0.3


def _hit(sentence: PoolSentence) -> Hit:
    return Hit(sentence.document.key, sentence.number)


def _entry(
    pool: SentencePool,
    merits: dict[PoolSentence, float],
    earlier: list[PoolSentence],
    room: int,
    choose: Chooser | None,
) -> Choice | None:
    """One sentence with those it leans on, and any that corrects it."""
    least = _NEAR_BEST * max(merits.values(), default=0)
    contenders = [
        sentence
        for sentence in sorted(merits, key=lambda s: -merits[s])[:_CONTENDERS]
        if merits[sentence] >= least
        and (sum(s.length for s in sentence.passage) <= room or not earlier)
        and not any(_retells(new, old) for new in sentence.passage for old in earlier)
    ]
    if not contenders:
        return None
    part = pool.with_sentences(contenders, room)
    choice = choose(part) if choose else select_by(part, [merits[s] for s in contenders])
    if not choice.sentences:
        return None
    main = max(choice.sentences, key=lambda sentence: choice.scores.get(sentence, 0))
    kept = [s for s in choice.sentences if s is main or _corrects(s, main)]
    choice.sentences = by_passage(s for s in choice.sentences if any(s in k.passage for k in kept))
    return choice


def _corrects(one: PoolSentence, other: PoolSentence) -> bool:
    return one.date == other.date and one.revises(other)


def _retells(new: PoolSentence, old: PoolSentence) -> bool:
    shared = len(new.content.keys() & old.content.keys())
    is_alike = shared > _SAME_EVENT * min(len(new.content), len(old.content))
    return new.repeats(old) or (is_alike and not new.revises(old))


def _add_notes(pool: SentencePool, story: Story, *, has_entries: bool) -> None:
    if not story.documents:
        return
    pool.notes += never_together(pool.snapshot, pool.question, pool.scope)
