"""How sources are to be read, and what a format's reader hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """`metadata` goes to each document that has no value of its own."""

    collection: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    text_field: str | None = None
    id_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    url_field: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None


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
    row: int
    reason: str
