"""Files of queries or questions: one JSON object a line, for batches and for evaluation."""

from pathlib import Path
from typing import Any, TypeVar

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


class BatchQuestion(Struct):
    """One line of a file of questions."""

    question: str
    id: str | int | None = None


Line = TypeVar("Line", BatchQuery, BatchQuestion)


def read_batch(path: Path) -> list[BatchQuery]:
    """The queries in a file of JSON lines."""
    return _read(path, BatchQuery, "query")


def read_questions(path: Path) -> list[BatchQuestion]:
    """The questions in a file of JSON lines."""
    return _read(path, BatchQuestion, "question")


def _read(path: Path, kind: type[Line], field: str) -> list[Line]:
    lines = []
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), 1):
        try:
            if line.strip():
                lines.append(msgspec.json.decode(line, type=kind))
        except msgspec.DecodeError as error:
            raise UsageError(
                f'{path}, line {number}: {error}. Write {{"id": 1, "{field}": "..."}}.'
            ) from None
    return lines
