"""A dated account: a story's main days, and for each the sentences that best tell what happened."""

from collections.abc import Callable
from datetime import date

from kg.options import TIMELINE_WORDS
from kg.retrieve.candidates import (
    ALL_KNOWN_NOTE,
    SentencePool,
    first_day_wanted,
    news_among,
    set_known_aside,
)
from kg.retrieve.question import never_together
from kg.retrieve.sentence import PoolSentence
from kg.summarize.modes.days import Days
from kg.summarize.modes.entries import actions_of
from kg.summarize.modes.story import Story
from kg.summarize.selection import Choice, by_passage, select_by
from kg.summarize.summary import Section

Chooser = Callable[[SentencePool], Choice]

# The search ends when less room than this is left, or when so many more days gave no entry than one.
_SHORTEST_ENTRY, _MOST_MISSES = 15, 15
# Shares of content words in common: of the shorter sentence's, and of the longer one's.
_SAME_EVENT, _SAME_WORDING = 0.5, 0.7
_WORDS_CORRECTED = 2
# This share of the words is kept for the days that one sentence does not tell.
_FULLER_SHARE = 0.15


def timeline(pool: SentencePool, choose: Chooser | None) -> list[Section]:
    """`choose` picks among a day's best sentences. Without it, the most typical one is taken."""
    set_known_aside(pool)
    story = Story(pool)
    pool.budget = _budget(pool, story)
    account = _Account(pool, Days(pool, story), choose)
    account.add_days()
    account.fill_out()
    entries = account.entries
    pool.sentences = pool.background
    _add_notes(pool, story, has_entries=bool(entries))
    return [Section(entries[day], day.isoformat()) for day in sorted(entries)]


class _Account:
    """The entries so far, within the pool's budget."""

    def __init__(self, pool: SentencePool, days: Days, choose: Chooser | None) -> None:
        self._pool, self._days, self._choose = pool, days, choose
        self.entries: dict[date, Choice] = {}
        self._told: list[PoolSentence] = []
        self._room = pool.budget

    def add_days(self) -> None:
        kept = max(_SHORTEST_ENTRY, _FULLER_SHARE * self._pool.budget)
        milestones, misses = self._days.milestones, 0
        while day := milestones.take_best():
            if self._add(day, self._days.contenders(day, [])):
                milestones.note_entry(day)
            else:
                misses += 1
            if (self.entries and self._room < kept) or misses - len(self.entries) > _MOST_MISSES:
                break

    def fill_out(self) -> None:
        """A second sentence for the days that gain most by one."""
        if self._room < _SHORTEST_ENTRY:
            return
        more = {day: self._days.contenders(day, e.sentences) for day, e in self.entries.items()}
        for day in sorted(more, key=lambda day: -max(more[day].values(), default=0)):
            self._add(day, more[day])

    def _add(self, day: date, merits: dict[PoolSentence, float]) -> bool:
        choice = _entry(self._pool, merits, self._told, self._room, self._choose)
        if not choice:
            return False
        self._told += choice.sentences
        self._room -= sum(sentence.length for sentence in choice.sentences)
        if entry := self.entries.get(day):
            entry.sentences = _in_order([*entry.sentences, *choice.sentences])
            entry.scores |= choice.scores
        else:
            self.entries[day] = choice
        return True


def _in_order(sentences: list[PoolSentence]) -> list[PoolSentence]:
    """As they were chosen, but those of one document as it has them."""
    documents = [sentence.document for sentence in sentences]
    return sorted(sentences, key=lambda s: (documents.index(s.document), s.number))


def _budget(pool: SentencePool, story: Story) -> int:
    if not pool.options.ratio:
        return pool.options.words or TIMELINE_WORDS
    table = pool.snapshot.documents
    words = table.word_counts(table.with_keys(story.published))
    return round(pool.options.ratio * sum(words.values()))


def _entry(
    pool: SentencePool,
    merits: dict[PoolSentence, float],
    told: list[PoolSentence],
    room: int,
    choose: Chooser | None,
) -> Choice | None:
    """One sentence with those it leans on, and any that corrects it."""
    contenders = [
        sentence
        for sentence in merits
        if (sum(s.length for s in sentence.passage) <= room or not told)
        and not any(_retells(new, old) for new in sentence.passage for old in told)
    ]
    if not contenders:
        return None
    part = pool.with_sentences(contenders, room)
    choice = choose(part) if choose else select_by(part, [merits[s] for s in contenders])
    if not choice.sentences:
        return None
    main = max(choice.sentences, key=lambda sentence: choice.scores.get(sentence, 0))
    kept = [s for s in choice.sentences if s is main or _is_corrected_copy(s, main)]
    choice.sentences = by_passage(s for s in choice.sentences if any(s in k.passage for k in kept))
    return choice


def _shared(one: PoolSentence, other: PoolSentence) -> int:
    return len(one.content.keys() & other.content.keys())


def _corrects(one: PoolSentence, other: PoolSentence) -> bool:
    """In nearly the same words. Two reports of one event often differ in some figure or date."""
    longer = max(len(one.content), len(other.content))
    return _shared(one, other) > _SAME_WORDING * longer and one.revises(other)


def _is_corrected_copy(one: PoolSentence, other: PoolSentence) -> bool:
    changed = one.content.keys() ^ other.content.keys()
    return one.date == other.date and len(changed) <= _WORDS_CORRECTED and one.revises(other)


def _retells(new: PoolSentence, old: PoolSentence) -> bool:
    actions = actions_of(new) & actions_of(old)
    shorter = min(len(new.content), len(old.content))
    is_alike = bool(actions) and _shared(new, old) > _SAME_EVENT * shorter
    return (is_alike or new.repeats(old)) and not _corrects(new, old)


def _add_notes(pool: SentencePool, story: Story, *, has_entries: bool) -> None:
    total = len(story.published)
    if not total:
        return
    if has_entries:
        pool.notes += never_together(pool.snapshot, pool.question, pool.scope)
    has_period = bool(first_day_wanted(pool.options) or pool.options.until)
    undated = sum(day is None for day in story.published.values())
    # A date filter has its own note on the undated.
    if undated and not has_period:
        pool.notes.append(_undated_note(undated, total))
    if has_entries:
        return
    pool.explains_emptiness = True
    if pool.background and not news_among(pool.background, pool.known):
        pool.notes.append(ALL_KNOWN_NOTE)
    else:
        period = " in that period" if has_period else ""
        pool.notes.append(f"No sentence that matches tells of an event on a known day{period}.")


def _undated_note(undated: int, total: int) -> str:
    if undated < total:
        return (
            f"{undated:,} of the {total:,} documents on this are undated. "
            "Only their sentences with a day, month and year were used."
        )
    return (
        "No document on this has a date, so only sentences with a day, month and year can be placed. "
        "Ingest them with a `date` column or --date-field, or leave out --timeline."
    )
