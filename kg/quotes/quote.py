"""A quotation or a reported statement, as people read it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from kg.read.facts import Citation
from kg.read.matches import NameMatch

Kind = Literal["quotation", "reported"]
# The words name the subject, point to it as "the plans" does, or only their context does.
Match = Literal["named", "referred", "context"]


class QuotedWords(Struct):
    """A speaker's very words: a slice of the document, without the marks around it."""

    text: str
    start: int
    end: int
    speaker_is_guess: bool


class Quote(Citation, kw_only=True):
    """`text` is a slice of whole sentences, with the writer's "she said". `iri` is the first one's.

    `words` are the parts of a quotation that the speaker uttered; a reported statement has none.
    `speaker_is_guess` is set if the text leaves the speaker of any part in doubt. `context` is the
    sentence that leads to it. `documents` counts those that have it, and `repeats` cites the others.
    """

    kind: Kind
    speaker: str
    speaker_entity: str | None
    speaker_is_guess: bool
    role: str | None
    words: list[QuotedWords]
    context: Citation | None
    match: Match | None
    documents: int
    repeats: list[Citation]

    @property
    def attribution(self) -> str:
        return hedged(self.speaker, is_sure=not self.speaker_is_guess)


class FoundQuotes(list[Quote]):
    """`names` says which entity each name was taken for, and `notes` what was left out."""

    names: Sequence[NameMatch] = ()
    notes: Sequence[str] = ()


def hedged(speaker: str, *, is_sure: bool) -> str:
    return speaker if is_sure else f"probably {speaker}"
