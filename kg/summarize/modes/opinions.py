"""Who is for a subject, who against, and what else was said of it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from kg.options import OPINIONS_WORDS
from kg.quotes.quote import hedged
from kg.quotes.sides import Side, sides_in
from kg.quotes.speakers import speaker_at
from kg.quotes.subject import Subject, without_asking
from kg.quotes.utterances import utterances_in
from kg.read.reader import Reader
from kg.retrieve.candidates import SentencePool, score
from kg.retrieve.sentence import PoolSentence
from kg.summarize.selection import Choice
from kg.summarize.summary import Section

_MOST_A_HOLDER, _REPEATED_VOICE = 3, 0.2
_AUTHOR = "the author"
# Where a smaller share of the sentences on a subject has a speaker, the views are the authors'.
_ATTRIBUTED_SHARE = 0.15
# Of the words, as long as the sides have a use for the rest.
_STATEMENTS_SHARE = 0.2


def opinions(pool: SentencePool, choose: Callable[[SentencePool], Choice]) -> list[Section]:
    reader, options = Reader(pool.snapshot), pool.options
    budget = pool.budget if options.words or options.ratio else OPINIONS_WORDS
    statements = _statements(pool, reader)
    # News attributes its opinions. Reviews and blogs, which seldom quote, are their authors' own.
    spoken = sum(any(fact.speaker is not None for fact in s.facts) for s in pool.sentences)
    has_authors = spoken < _ATTRIBUTED_SHARE * len(pool.sentences)
    sides = [side for side in _sides(pool) if has_authors or side.holder is not None]
    holders = _holders(pool, sides, reader)
    found = {
        heading: [side.sentence for side in sides if side.sign == sign and side.sentence in holders]
        for heading, sign in (("for", 1), ("against", -1))
    }
    if pool.sentences:
        pool.explains_emptiness = True
        lacking = [f"No sentence gives a view {side}." for side in found if not found[side]]
        pool.notes += lacking if pool.question.terms else ["Give a query, to see who is for it."]
    pool.background = list(dict.fromkeys([*pool.background, *holders]))
    room = budget - (round(_STATEMENTS_SHARE * budget) if statements else 0)
    choices: dict[str, Choice] = {}
    # The smaller side goes first, and leaves the other what it does not need.
    for place, heading in enumerate(sorted(found, key=lambda side: len(found[side]))):
        share = max((room - _length(choices)) // (len(found) - place), 1)
        choices[heading] = choose(pool.with_sentences(found[heading], share))
    sections = [Section(choices[heading], heading, holders) for heading in found]
    taken = {s for choice in choices.values() for s in choice.sentences}
    taken |= {side.sentence for side in sides}
    left = budget - _length(choices)
    rest = [s for s in statements if taken.isdisjoint([s, *s.passage]) and s.length <= left]
    return [*sections, Section(choose(pool.with_sentences(rest, left)), "statements", statements)]


def _length(choices: dict[str, Choice]) -> int:
    return sum(sentence.length for choice in choices.values() for sentence in choice.sentences)


def _sides(pool: SentencePool) -> list[Side]:
    if not pool.question.terms:
        return []
    found = sides_in(replace(pool, question=without_asking(pool.question)))
    return [side for side in found if not any(map(side.sentence.repeats, pool.known))]


def _holders(pool: SentencePool, sides: list[Side], reader: Reader) -> dict[PoolSentence, str]:
    """The sentences to choose from, with the name to show. A new voice goes before one heard."""
    holders: dict[PoolSentence, str] = {}
    heard = Counter[tuple[str, int]]()
    score(pool, [side.sentence for side in sides])
    for side in sorted(sides, key=lambda s: (not s.is_sure, len(s.sentence.passage) != 1)):
        if side.holder is None:
            holders[side.sentence] = _AUTHOR
            continue
        label = _joint_label(reader, side.sentence, [side.holder, *side.partners])
        if (times := heard[label, side.sign]) < _MOST_A_HOLDER:
            heard[label, side.sign] += 1
            side.sentence.boost *= _REPEATED_VOICE**times
            holders[side.sentence] = hedged(label, is_sure=side.is_sure)
    return holders


def _joint_label(reader: Reader, sentence: PoolSentence, holders: list[int]) -> str:
    *others, last = dict.fromkeys(speaker_at(reader, sentence.document, n).label for n in holders)
    return f"{', '.join(others)} and {last}" if others else last


def _statements(pool: SentencePool, reader: Reader) -> dict[PoolSentence, str]:
    """The retrieved sentences that somebody says on the subject, with the name to show."""
    question = without_asking(pool.question)
    subject_in = cache(partial(Subject, question))
    statements: dict[PoolSentence, str] = {}
    for sentence in pool.sentences:
        document = sentence.document
        subject = subject_in(document) if question.terms and question.keywords else None
        said = (one for one in utterances_in(document, [sentence.number]) if one.entity is not None)
        if (utterance := next(said, None)) and (not subject or subject.match(utterance)):
            label = speaker_at(reader, document, utterance.speaker).label
            statements[sentence] = hedged(label, is_sure=not utterance.doubted)
    return statements
