"""What going through the sources comes to: documents, failures, and what was passed over."""

from dataclasses import dataclass
from typing import NamedTuple

from kg.records import Document


class Item(NamedTuple):
    """A document, where it was read in the user's terms, and how much of the input that was."""

    document: Document
    place: str
    share_read: float | None = None


@dataclass(frozen=True)
class Failure:
    place: str
    reason: str
    origin: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True)
class Skipped:
    """A file or a part of one that holds no document. With no `reason`, it is of no format that we read."""

    place: str
    reason: str = ""
    origin: str = ""
    # The end of `place`, where only that much of a file is meant.
    part: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.reason else self.place


Found = Item | Failure | Skipped
