"""Short ids for facts, to type and to carry through a spreadsheet.

An id is "f", the start of its document's key, and a digest of its sentence and its words there.
Unlike a fact's IRI, which counts the facts of a sentence, it never comes to mean another reading.
"""

import re
from typing import NamedTuple

from extract.annotations import Spans, StoredFact
from kg.errors import NotFoundError, UsageError
from kg.records import Record, digest
from kg.store.snapshot import Snapshot

_KEY_DIGITS, _FACT_DIGITS = 4, 8
FACT_ID = re.compile(f"f[0-9a-f]{{{_KEY_DIGITS + _FACT_DIGITS}}}")


def fact_id(record: Record, fact: StoredFact, spans: Spans) -> str:
    reading = (spans.verb, [part.span for part in spans.parts], fact.factuality, fact.negated)
    mark = digest(record.contexts[fact.sentence], repr(reading))
    return f"f{record.document.key[:_KEY_DIGITS]}{mark[:_FACT_DIGITS]}"


def key_start_of(id: str) -> str:
    return id[1 : 1 + _KEY_DIGITS]


class ExtractedFact(NamedTuple):
    """`number` counts the record's rejected facts too."""

    record: Record
    number: int


class FactsById:
    """It finds rejected facts too, and reads each document once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._table = snapshot.documents
        self._by_key_start: dict[str, dict[str, list[ExtractedFact]]] = {}

    def find(self, id: str) -> ExtractedFact:
        key_start = key_start_of(id)
        if key_start not in self._by_key_start:
            self._by_key_start[key_start] = self._read(key_start)
        found = self._by_key_start[key_start].get(id)
        if not found:
            raise NotFoundError(f"No fact has the id {id}. See `kg facts`.")
        if len(found) > 1:
            raise UsageError(f"Several facts have the id {id}. Give the fact's IRI.")
        return found[0]

    def _read(self, key_start: str) -> dict[str, list[ExtractedFact]]:
        found: dict[str, list[ExtractedFact]] = {}
        for record in self._table.records(self._table.with_key_start(key_start)):
            for number, fact in enumerate(record.extracted_facts or record.annotations.facts):
                id = fact_id(record, fact, fact.spans())
                found.setdefault(id, []).append(ExtractedFact(record, number))
        return found
