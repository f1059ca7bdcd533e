"""What a format's reader is given, what it hands back, and its limits."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO

from kg.errors import SourceError
from kg.options import ReadOptions as ReadOptions
from kg.records import Document

MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
# An archive or a mailbox may also unpack to this many times its size, and hold others so deep.
MAX_UNPACKED_RATIO, MAX_NESTING = 20, 8


class NoDocumentError(SourceError):
    """A file cannot be read, and nothing shows that it is a document, as with a broken icon.

    It fails if the user names it, and is passed over among others.
    """


@dataclass(kw_only=True)
class Content:
    """One document's content. A row of a table has a `row` number, and may have an `id`."""

    text: str
    title: str = ""
    date: str | None = None
    id: str | None = None
    fields: dict[str, list[str]] = field(default_factory=dict)
    page_starts: list[int] = field(default_factory=list)
    row: int | None = None


@dataclass(frozen=True)
class BadRow:
    """A row that cannot be read. It is reported, and the rows after it are still read."""

    row: int
    reason: str


@dataclass(frozen=True)
class Unread:
    """A `part` of a file, such as "pages 2-3", that gave no text. The rest is still read.

    It counts as a failure, unless it is known to hold no document.
    """

    reason: str
    part: str = ""
    is_loss: bool = True


@dataclass(frozen=True)
class Member:
    """A file inside the one that is read. It is opened, if at all, before the reader goes on.

    Its format is that of `suffix`, or else of its name. `date` and `fields` go to those of its
    documents that have none of their own.
    """

    name: str
    open: Callable[[], IO[bytes]]
    suffix: str = ""
    date: str | None = None
    fields: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Costly:
    """A file that is slow to read. `parts` is given its stored document, to reuse if it can."""

    parts: Callable[[Document | None], Iterable[Content | Unread]]


Part = Content | BadRow | Unread | Member | Costly
