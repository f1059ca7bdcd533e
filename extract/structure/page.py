"""A text with what its layout tells, as offsets. All of it is found before any parsing."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import Literal, NamedTuple

from extract.tree import Tree

LINE = re.compile(r"(?m)^.*$")
Doubt = Literal["question", "quoted"]


class Label(NamedTuple):
    """The words that name who speaks or is spoken to, outside any sentence of prose."""

    start: int
    end: int
    # False for "Interviewer" and for a bare address.
    is_name: bool = True
    honorific: str | None = None


@dataclass(slots=True)
class Voice:
    """A stretch of text that has an author of its own: a turn of talk, or a message."""

    start: int
    end: int
    published: date | None
    speaker: Label | None = None
    addressee: Label | None = None
    # Why its statements do not stand as they are: they are put as a question, or only quoted.
    doubt: Doubt | None = None
    # For how many sentences the speaker is sure, where the next may begin with no label.
    sure_for: int | None = None
    # The firm in "Ilse Marr (Norvik):".
    body: Label | None = None


@dataclass(slots=True)
class Item:
    """A list item, from its first word to the end of all that is nested in it."""

    start: int
    end: int


class Inset(NamedTuple):
    """Words that would mislead the parser, and that join their sentence as one token after it."""

    start: int
    end: int
    meaning: Literal["co-authors", "birth", "death", "place"]


@dataclass(slots=True)
class Page:
    """`reading` is what the parser is to see of `source`. It always has the same length."""

    source: str
    reading: str
    published: date | None = None
    # Offsets that no sentence runs over.
    cuts: list[int] = field(default_factory=list)
    furniture: list[tuple[int, int]] = field(default_factory=list)
    voices: list[Voice] = field(default_factory=list)
    # A list comes before those that are nested in it.
    lists: list[list[Item]] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)

    def set_apart(self, start: int, end: int) -> None:
        self.furniture.append((start, end))
        self.cuts += (start, end)

    def hide(self, spans: Iterable[tuple[int, int]]) -> None:
        self.overwrite((start, " " * (end - start)) for start, end in spans)

    def overwrite(self, changes: Iterable[tuple[int, str]]) -> None:
        """Each change is an offset and the text to stand there. Of two that overlap, one is made."""
        pieces: list[str] = []
        done = 0
        for start, text in sorted(changes):
            if start >= done:
                pieces += (self.reading[done:start], text)
                done = start + len(text)
        if pieces:
            self.reading = "".join([*pieces, self.reading[done:]])


def trees_within(body: list[Tree], start: int, end: int) -> list[Tree]:
    """The sentences that have any of this stretch. `body` is in order, and has no title."""
    first = bisect_right(body, start, key=attrgetter("end"))
    return body[first : bisect_left(body, end, key=attrgetter("start"))]


def tree_before(body: list[Tree], offset: int) -> Tree | None:
    number = bisect_right(body, offset, key=attrgetter("end"))
    return body[number - 1] if number else None


def body_of(trees: list[Tree]) -> list[Tree]:
    return [tree for tree in trees if tree.kind != "Title"]
