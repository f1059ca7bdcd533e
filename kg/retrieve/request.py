"""What the user asks of a summary."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from kg.errors import UsageError

Method = Literal[
    "auto", "patterns", "tfidf", "entities", "entities-steady", "entities-neural", "wordnet",
    "diversity", "mmr", "concepts", "features", "lead",
]  # fmt: skip
Expand = Literal["or", "and", "none"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_WORDS = 150
MAX_QUERY_CHARACTERS = 2000


@dataclass(frozen=True, kw_only=True)
class Request:
    """`documents` and `known` are ids. `entities`, `speakers` and the dates are hard filters."""

    query: str = ""
    narrative: str = ""
    method: Method = "auto"
    words: int | None = None
    ratio: float | None = None
    documents: Sequence[str] = ()
    collection: str | None = None
    since: date | None = None
    until: date | None = None
    entities: Sequence[str] = ()
    speakers: Sequence[str] = ()
    expand: Expand = "or"
    timeline: bool = False
    opinions: bool = False
    known: Sequence[str] = ()
    known_until: date | None = None
    profile: str | os.PathLike[str] | None = None
    antonyms: bool = True
    explain: bool = False

    def __post_init__(self) -> None:
        for name in ("documents", "entities", "speakers", "known"):
            if isinstance(value := getattr(self, name), str):
                object.__setattr__(self, name, [value])
        if self.method not in METHODS:
            raise UsageError(f"{self.method!r} is no method. Choose from: {', '.join(METHODS)}.")
        if self.expand not in get_args(Expand):
            raise UsageError("Expansion is one of: or, and, none.")
        if self.words is not None and (self.words < 1 or self.ratio is not None):
            raise UsageError("Give either a number of words, at least 1, or a ratio.")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError("The ratio is a share of the text, such as 0.2.")
        if len(self.query) + len(self.narrative) > MAX_QUERY_CHARACTERS:
            raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
        if self.timeline and self.opinions:
            raise UsageError("Choose either a timeline or opinions.")
