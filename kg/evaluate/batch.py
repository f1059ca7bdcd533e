"""Files of queries: one JSON object a line, for batches and for evaluation."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from kg.errors import UsageError
from kg.sources.text import decode


class BatchQuery(Struct):
    """One line of a file of queries. `documents` are the ids in scope, and null the whole corpus."""

    query: str = ""
    id: str | int | None = None
    documents: list[str | int] | None = None
    words: int | None = None
    narrative: str = ""
    references: list[str] = []

    def options(self) -> dict[str, Any]:
        given = {
            "documents": [str(name) for name in self.documents or ()],
            "words": self.words,
            "narrative": self.narrative,
        }
        return {name: value for name, value in given.items() if value}


def read_batch(path: Path) -> list[BatchQuery]:
    """The queries in a file of JSON lines."""
    queries = []
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), 1):
        try:
            if line.strip():
                queries.append(msgspec.json.decode(line, type=BatchQuery))
        except msgspec.DecodeError as error:
            raise UsageError(
                f'{path}, line {number}: {error}. Write {{"id": 1, "query": "..."}}.'
            ) from None
    return queries
