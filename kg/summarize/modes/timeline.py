"""A dated account: the days that the matching sentences speak of most, and the best for each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from kg.index.table import all_of, some_of
from kg.retrieve.candidates import Pool, fill
from kg.summarize.selection import Choice
from kg.summarize.summary import Section

_WORDS_A_DAY = 32
_SENTENCES_COUNTED = 20_000
# A day that later articles still refer to matters more than one that only had its own news.
_LOOKING_BACK = 4


def timeline(pool: Pool, choose: Callable[[Pool], Choice]) -> list[Section]:
    index, question = pool.snapshot.sentences, pool.question
    queries = [concept.query(pool.snapshot) for concept in question.concepts]
    votes: Counter[int] = Counter()
    for least in range(len(queries), -1 if not queries else 0, -1):
        matching = all_of([pool.scope, *([some_of(queries, least)] if queries else [])])
        for day, published in index.days(matching, _SENTENCES_COUNTED):
            votes[day] += (_LOOKING_BACK if day < published else 1) * least**2 or 1
        if len(votes) * _WORDS_A_DAY >= 2 * pool.budget:
            break
    sections: dict[int, Section] = {}
    room = pool.budget
    for day in sorted(votes, key=lambda day: (-votes[day], day))[
        : 2 + 3 * pool.budget // _WORDS_A_DAY
    ]:
        part = replace(
            pool, scope=all_of([pool.scope, index.term("day", day)]), budget=_WORDS_A_DAY, notes=[]
        )
        fill(part)
        told = [sentence for section in sections.values() for sentence in section.choice.sentences]
        fitting = [
            s
            for s in part.sentences
            if (s.length <= room or not told) and not any(map(s.repeats, told))
        ]
        best = max((sentence.coverage for sentence in fitting), default=0)
        choice = choose(
            part.with_sentences(
                [s for s in fitting if s.coverage >= 0.6 * best], min(room, 2 * _WORDS_A_DAY)
            )
        )
        if choice.sentences:
            main = max(choice.sentences, key=lambda sentence: choice.scores.get(sentence, 0))
            # A day has one sentence, unless that would give only one side of a correction.
            choice.sentences = [s for s in choice.sentences if s is main or s.revises(main)]
            room -= sum(sentence.length for sentence in choice.sentences)
            sections[day] = Section(
                choice, f"{day // 10000:04d}-{day // 100 % 100:02d}-{day % 100:02d}"
            )
            pool.background += part.background
    if not sections:
        pool.notes.append("No sentence that matches has a date, nor has its document.")
    return [sections[day] for day in sorted(sections)]
