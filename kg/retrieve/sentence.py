"""A stored sentence, as the methods see it. Everything comes from the record; nothing is parsed."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from typing import TypeVar

from extract.annotations import Mention, StoredFact, Syntax
from kg.records import Record
from kg.retrieve.particulars import Particulars, first_slug
from kg.stemming import STOP_STEMS, stems

_CAPTION = re.compile(
    r"\b[Pp]ictured\b|\((?:far )?(?:left|right|above|below|centre|center|inset)\)"
)
_OPENING = 30
_TOPIC_SHARE = 0.25
Part = TypeVar("Part", Mention, StoredFact)


class Source:
    """A document's record, and what its sentences share."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.key = record.document.key
        self.prose = [n for n, s in enumerate(record.annotations.sentences) if s.kind == "Prose"]
        self._sentences: dict[int, Sentence] = {}

    def sentence(self, number: int) -> "Sentence":
        if number not in self._sentences:
            self._sentences[number] = Sentence(self, number)
        return self._sentences[number]

    @cached_property
    def title_stems(self) -> list[str]:
        return stems(self.record.document.title)

    @cached_property
    def _opening(self) -> list[str]:
        return [self.sentence(number).padded for number in self.prose[:_OPENING]]

    def is_about(self, phrase: str) -> bool:
        count = sum(f" {phrase} " in sentence for sentence in self._opening)
        return count > 1 and count >= _TOPIC_SHARE * len(self._opening)

    @cached_property
    def syntax(self) -> list[Syntax]:
        return self.record.syntax()


class Sentence:
    def __init__(self, source: Source, number: int) -> None:
        record = source.record
        self.source, self.number = source, number
        self.stored = record.annotations.sentences[number]
        self.text = record.document.words(self.stored)
        self.length = len(self.text.split())
        self.position = bisect_left(source.prose, number)
        self.stems = stems(self.text)
        # Set by retrieval: the share of the query that it has, that with related terms, and how
        # much the reader's profile raises it.
        self.coverage = 0.0
        self.relevance = 0.0
        self.boost = 1.0
        self.revises_known = False

    def _own(self, parts: list[Part]) -> list[Part]:
        def sentence(part: Part) -> int:
            return part.sentence

        return parts[
            bisect_left(parts, self.number, key=sentence) : bisect_right(
                parts, self.number, key=sentence
            )
        ]

    @cached_property
    def mentions(self) -> list[Mention]:
        return self._own(self.source.record.annotations.mentions)

    @cached_property
    def facts(self) -> list[StoredFact]:
        return self._own(self.source.record.annotations.facts)

    @cached_property
    def content(self) -> Counter[str]:
        return Counter([stem for stem in self.stems if stem not in STOP_STEMS])

    @cached_property
    def padded(self) -> str:
        return f" {' '.join(self.stems)} "

    @cached_property
    def slugs(self) -> set[str]:
        return {self.source.record.slugs[m.entity] for m in self.mentions if m.entity is not None}

    @cached_property
    def names(self) -> set[str]:
        """The slugs of its named entities, also of those that a pronoun stands for."""
        record = self.source.record
        named = (
            m.entity
            for m in self.mentions
            if m.form not in ("date", "amount") and m.entity is not None
        )
        return {record.slugs[n] for n in named if record.annotations.entities[n].scope != "term"}

    @cached_property
    def types(self) -> set[str]:
        entities = self.source.record.annotations.entities
        return {entities[m.entity].type for m in self.mentions if m.entity is not None}

    @cached_property
    def claims(self) -> set[tuple[str, str, str]]:
        """Its facts about a name, in a form that the same fact has in other words."""
        record = self.source.record
        found = {
            (first_slug(record, f.subjects), f.action, first_slug(record, f.objects))
            for f in self.facts
            if f.action != "be"
        }
        return {
            claim for claim in found if claim[0] and claim[2] and not self.names.isdisjoint(claim)
        }

    @cached_property
    def tokens(self) -> list[tuple[str, str]]:
        """Each word with its tag."""
        syntax = self.source.syntax[self.number]
        spans = zip(syntax.starts, syntax.lengths, syntax.tags.split(" "), strict=False)
        return [(self.text[start : start + length], tag) for start, length, tag in spans]

    @property
    def is_quotable(self) -> bool:
        """No caption, and no heading or scrap that says nothing alone."""
        is_scrap = self.length < 3 or (self.length < 8 and not self.facts)
        return not is_scrap and not _CAPTION.search(self.text)

    @property
    def place(self) -> tuple[str, str, int]:
        """An order that no history of the store can change."""
        return self.source.record.document.date or "", self.source.key, self.number

    def has(self, phrase: str) -> bool:
        return f" {phrase} " in self.padded

    @cached_property
    def _particulars(self) -> Particulars:
        record = self.source.record
        return Particulars(record, self.stored.start, self.text, self.mentions, self.facts)

    def differs_from(self, other: "Sentence") -> bool:
        """In factuality, amount or date."""
        return self._particulars.differ_from(other._particulars)

    def repeats(self, other: "Sentence") -> bool:
        return self.resembles(other) and not self.differs_from(other)

    def revises(self, other: "Sentence") -> bool:
        """As "killed 140" revises "killed 12". One that only adds a figure revises nothing."""
        shared = len(self.content.keys() & other.content.keys())
        # A scrap of two words resembles every sentence that has them.
        is_close = (shared > 2 and self.resembles(other)) or shared > 0.6 * max(
            len(self.content), len(other.content)
        )
        return is_close and self.differs_from(other) and other.differs_from(self)

    def resembles(self, other: "Sentence") -> bool:
        """Nearly the same words, or the same facts in other words."""
        shared = len(self.content.keys() & other.content.keys())
        if shared > 0.7 * min(len(self.content), len(other.content)) or self.stems == other.stems:
            return True
        return shared > 1 and bool(self.claims) and self.claims <= other.claims
