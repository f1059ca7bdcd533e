"""What a format's reader is given, what it hands back, and its limits."""

from dataclasses import dataclass, field

from kg.options import ReadOptions as ReadOptions

MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000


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
