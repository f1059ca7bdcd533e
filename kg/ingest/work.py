"""What a worker does with a batch of documents."""

import threading
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from extract.extractor import Extractor, Text
from extract.relations.definitions import Definitions
from kg.ingest.failures import each_or_why_not
from kg.linking.linker import link_records
from kg.memory import release_freed_memory
from kg.processes import collector_paused
from kg.records import Document, Record
from kg.settings import Settings
from kg.store.contribution import Contribution, contribution_of

# A contribution, a record that still needs the store's references, or why there is neither.
Outcome = Contribution | Record | str
# A cluster's worker may run several threads, and the parser serves one at a time.
_PARSER = threading.Lock()


class Job(NamedTuple):
    """`store` is only read, for its references. A worker on another machine has none."""

    settings: Settings
    store: Path | None


@lru_cache(maxsize=1)
def _extractor(
    model: str, accurate: bool, definitions: tuple[Definitions, ...], version: str
) -> Extractor:
    """`version` makes a running program load a pipeline again once it has been edited."""
    extractor = Extractor(model, accurate=accurate, definitions=definitions)
    release_freed_memory()
    return extractor


def records_of(documents: list[Document], settings: Settings) -> list[Record]:
    """Still without links."""
    texts = [
        Text(d.text, d.title, date.fromisoformat(d.date) if d.date else None) for d in documents
    ]
    version = settings.extractor()
    with _PARSER:
        extractor = _extractor(
            settings.model, settings.accurate, settings.own_definitions(), version
        )
        return [
            Record(
                document=document,
                extraction=version,
                annotations=found.annotations,
                packed_syntax=msgspec.Raw(msgspec.msgpack.encode(found.syntax)),
            )
            for document, found in zip(documents, extractor.findings(texts), strict=True)
        ]


def linked(records: list[Record], job: Job) -> list[Contribution]:
    link_records(records, job.settings.references, job.store or Path())
    return [contribution_of(record, job.settings) for record in records]


@collector_paused()
def with_references(outcomes: list[Outcome], job: Job) -> list[Outcome]:
    """Finish what a worker on another machine could not link."""
    records = {one.document.key: one for one in outcomes if isinstance(one, Record)}
    finished = iter(
        each_or_why_not(
            lambda batch: linked([records[document.key] for document in batch], job),
            [record.document for record in records.values()],
        )
    )
    return [next(finished) if isinstance(one, Record) else one for one in outcomes]


@collector_paused()
def contributions(documents: list[Document], job: Job) -> list[Outcome]:
    """One document's failure costs only itself."""

    def work(batch: list[Document]) -> list[Outcome]:
        records = records_of(batch, job.settings)
        if job.settings.references and not job.store:
            return [*records]
        return [*linked(records, job)]

    return each_or_why_not(work, documents)
