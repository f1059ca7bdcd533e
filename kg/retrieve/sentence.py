"""A stored sentence, as the methods see it. Everything comes from the record; nothing is parsed."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from msgspec import Raw

from extract.annotations import Mention, StoredFact, Syntax
from extract.derived.trees import restored_tree
from extract.tree import Token
from kg.read.certainty import is_sure_reference
from kg.records import Record, unpacked_syntax
from kg.retrieve.passages import passage_of
from kg.stemming import STOP_STEMS, stems

if TYPE_CHECKING:
    from kg.retrieve.particulars import Particulars

_POSITION = r"(?:far[ ])?(?:left|right|above|below|centre|center|inset)"
# A caption points at its picture. "She pictured the sea" and "he was pictured leaving" do not.
_CAPTION = re.compile(
    rf"""
    \({_POSITION}\)
    | \([^()]{{0,80}}\b[Pp]ictured\b
    | \bPictured\b
    | \bpictured[ ](?:{_POSITION}|here)\b
    | \b(?:is|are)[ ]pictured\b
    | ,[ ]pictured(?:[,.]|[ ](?:with|in|at|on|during)\b)
    """,
    re.VERBOSE,
)
# A document is about what this share of its first sentences have.
_OPENING, _TOPIC_SHARE = 30, 0.25
# The fewest words that say something alone, and the fewest if they state no fact.
_SHORTEST, _SHORTEST_WITHOUT_FACT = 3, 8
# Shares of content words in common: of the shorter sentence's, and of the longer one's.
_RESEMBLING_SHARE, _REVISING_SHARE = 0.7, 0.6
# A pronoun opens its sentence if at most a quotation mark stands before it.
_OPENING_CHARACTERS = 2
Part = TypeVar("Part", Mention, StoredFact)


def _padded(words: list[str]) -> str:
    return f" {' '.join(words)} "


class PoolDocument:
    """A document's record, and what its sentences share."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.key = record.document.key
        self.prose = [n for n, s in enumerate(record.annotations.sentences) if s.kind == "Prose"]
        self._sentences: dict[int, PoolSentence] = {}

    def sentence(self, number: int) -> "PoolSentence":
        if number not in self._sentences:
            self._sentences[number] = PoolSentence(self, number)
        return self._sentences[number]

    @cached_property
    def title_stems(self) -> list[str]:
        return stems(self.record.document.title)

    @cached_property
    def _opening(self) -> list[str]:
        return [_padded(stems(self.record.sentence_text(n))) for n in self.prose[:_OPENING]]

    def is_about(self, phrase: str) -> bool:
        count = sum(f" {phrase} " in sentence for sentence in self._opening)
        return count > 1 and count >= _TOPIC_SHARE * len(self._opening)

    @cached_property
    def packed_syntax(self) -> list[Raw]:
        return self.record.syntax_by_sentence()


class PoolSentence:
    """A sentence that a summary may quote, with what methods measure it by.

    `length` counts its words, `position` the prose sentences before it, and `content` its stems
    without stop words. `relevance` is how well it matches the query.
    """

    def __init__(self, document: PoolDocument, number: int) -> None:
        record = document.record
        self.document, self.number = document, number
        self.stored = record.annotations.sentences[number]
        self.text = record.document.words(self.stored)
        self.length = len(self.text.split())
        self.position = bisect_left(document.prose, number)
        # Set by retrieval: the share of the query that it has, that with related terms, and how
        # much the reader's profile raises it.
        self.coverage = 0.0
        self.relevance = 0.0
        self.boost = 1.0
        self.revises_known = False

    def _own(self, parts: list[Part]) -> list[Part]:
        sentence_of = attrgetter("sentence")
        first = bisect_left(parts, self.number, key=sentence_of)
        return parts[first : bisect_right(parts, self.number, key=sentence_of)]

    @cached_property
    def stems(self) -> list[str]:
        return stems(self.text)

    @cached_property
    def mentions(self) -> list[Mention]:
        return self._own(self.document.record.annotations.mentions)

    @cached_property
    def facts(self) -> list[StoredFact]:
        return self._own(self.document.record.annotations.facts)

    @cached_property
    def content(self) -> Counter[str]:
        return Counter([stem for stem in self.stems if stem not in STOP_STEMS])

    @cached_property
    def padded(self) -> str:
        return _padded(self.stems)

    @cached_property
    def slugs(self) -> set[str]:
        return {self.document.record.slugs[m.entity] for m in self.mentions if m.entity is not None}

    @cached_property
    def names(self) -> set[str]:
        """The slugs of its named entities, also of those that a pronoun stands for."""
        record = self.document.record
        named = (
            m.entity
            for m in self.mentions
            if m.form not in ("date", "amount") and m.entity is not None
        )
        return {record.slugs[n] for n in named if record.annotations.entities[n].scope != "term"}

    @cached_property
    def types(self) -> set[str]:
        entities = self.document.record.annotations.entities
        return {entities[m.entity].type for m in self.mentions if m.entity is not None}

    @cached_property
    def claims(self) -> set[tuple[str, str, str]]:
        """Its facts about a name, in a form that the same fact has in other words."""
        record = self.document.record
        found = {
            (record.first_slug(f.subjects), f.action, record.first_slug(f.objects))
            for f in self.facts
            if f.action != "be"
        }
        return {
            (subject, action, target)
            for subject, action, target in found
            if subject and target and not self.names.isdisjoint((subject, action, target))
        }

    @cached_property
    def syntax(self) -> Syntax:
        return unpacked_syntax(self.document.packed_syntax[self.number])

    @cached_property
    def tokens(self) -> list[tuple[str, str]]:
        """Each word with its tag."""
        syntax = self.syntax
        spans = zip(syntax.starts, syntax.lengths, syntax.tags.split(" "), strict=False)
        return [(self.text[start : start + length], tag) for start, length, tag in spans]

    @cached_property
    def parse(self) -> list[Token]:
        """Its words as a tree. Offsets count from the sentence's start."""
        annotations = self.document.record.annotations
        return restored_tree(annotations, self.number, self.text, self.syntax)[0].tokens

    def can_gloss(self, mention: Mention) -> bool:
        """Whether its antecedent may be named beside it. A plain noun helps only at the opening."""
        if mention.entity is None or not is_sure_reference(mention):
            return False
        is_opening = mention.start - self.stored.start < _OPENING_CHARACTERS
        return (
            is_opening or self.document.record.annotations.entities[mention.entity].scope != "term"
        )

    @cached_property
    def passage(self) -> list["PoolSentence"]:
        """Itself, with the sentences that it must be quoted with. Empty if those are too many."""
        return passage_of(self)

    @property
    def is_quotable(self) -> bool:
        """No caption, and no heading or scrap that says nothing alone."""
        is_scrap = self.length < _SHORTEST or (
            self.length < _SHORTEST_WITHOUT_FACT and not self.facts
        )
        return not is_scrap and not _CAPTION.search(self.text)

    @property
    def date(self) -> str:
        """Its document's day, or nothing."""
        return self.document.record.document.date or ""

    @property
    def place(self) -> tuple[str, str, int]:
        """An order that no history of the store can change."""
        return self.date, self.document.key, self.number

    def has(self, phrase: str) -> bool:
        return f" {phrase} " in self.padded

    def has_plainly(self, phrase: str) -> bool:
        """In words that have no capital, unless they open the sentence."""
        first, *rest = self.text.split()
        plain = stems(" ".join([first, *filter(str.islower, rest)]))
        return f" {phrase} " in _padded(plain)

    @cached_property
    def _particulars(self) -> "Particulars":
        from kg.retrieve.particulars import Particulars  # It loads the rules for amounts and dates.

        record = self.document.record
        return Particulars(record, self.stored.start, self.text, self.mentions, self.facts)

    def differs_from(self, other: "PoolSentence") -> bool:
        """In factuality, amount or date."""
        return self._particulars.differ_from(other._particulars)

    def repeats(self, other: "PoolSentence") -> bool:
        return self.resembles(other) and not self.differs_from(other)

    def revises(self, other: "PoolSentence") -> bool:
        """As "killed 140" revises "killed 12". One that only adds a figure revises nothing."""
        shared = len(self.content.keys() & other.content.keys())
        # A scrap of two words resembles every sentence that has them.
        is_close = (shared > 2 and self.resembles(other)) or shared > _REVISING_SHARE * max(
            len(self.content), len(other.content)
        )
        return is_close and self.differs_from(other) and other.differs_from(self)

    def resembles(self, other: "PoolSentence") -> bool:
        """Nearly the same words, or the same facts in other words."""
        shared = len(self.content.keys() & other.content.keys())
        if (
            shared > _RESEMBLING_SHARE * min(len(self.content), len(other.content))
            or self.stems == other.stems
        ):
            return True
        return shared > 1 and bool(self.claims) and self.claims <= other.claims
