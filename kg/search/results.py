"""What a search found, as people read it."""

from typing import Any

from msgspec import Struct, structs

from kg.read.facts import Citation
from kg.read.matches import NameMatch

SEARCH_COLUMNS = (
    *("kind", "text", "matched", "document", "collection", "title"),
    *("date", "page", "start", "end", "iri"),
)
SEARCH_TABLE_COLUMNS = ("document", "date", "kind", "marked")


class SearchHit(Citation, kw_only=True):
    """A sentence of the `kind` Prose, Title, Table or Furniture, or else a Document.

    A document's `text` is its title. `marks` are the matched words' offsets in `text`.
    """

    kind: str
    marks: list[tuple[int, int]]

    def pieces(self) -> list[str]:
        """The text, cut so that every second piece is a match."""
        cuts = [0, *(offset for mark in self.marks for offset in mark), len(self.text)]
        return [self.text[start:end] for start, end in zip(cuts, cuts[1:], strict=False)]

    def marked(self) -> str:
        return "**".join(self.pieces())


class SearchResults(Struct, kw_only=True):
    """One page: the `documents` with that title or id come first, and then the `sentences`.

    `total` counts all matching sentences, which are `in_documents` documents, and
    `total_documents` all with that title or id. `suggestion` is the query spelt as the store does.
    """

    query: str
    total: int
    in_documents: int
    total_documents: int
    documents: list[SearchHit]
    sentences: list[SearchHit]
    suggestion: str | None
    notes: list[str]
    names: list[NameMatch]


def search_row(hit: SearchHit) -> dict[str, Any]:
    matched = "; ".join(dict.fromkeys(hit.pieces()[1::2]))
    return structs.asdict(hit) | {"matched": matched, "marked": hit.marked()}
