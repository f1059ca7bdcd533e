"""What a worker does with a batch of documents."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

import extract
from extract.document import Analysis
from extract.errors import ModelError
from extract.extractor import Extractor, Text
from extract.models import find_model
from kg.errors import KgError
from kg.linking.linker import link_records
from kg.processes import collector_paused
from kg.records import Document, Record, Settings
from kg.store.contribution import Contribution, contribution_of

# A contribution, or why a document has none.
Outcome = Contribution | str


class Job(NamedTuple):
    """`store` is only read, and only for its references."""

    settings: Settings
    store: Path


@lru_cache(maxsize=1)
def _extractor(model: str) -> Extractor:
    return Extractor(model)


def extraction_identity(model: str) -> str:
    return f"{find_model(model).identity}/{extract.VERSION}"


def analysed(documents: list[Document], model: str) -> Iterator[tuple[Record, Analysis]]:
    """Each document's record, still without links."""
    texts = [
        Text(d.text, d.title, date.fromisoformat(d.date) if d.date else None) for d in documents
    ]
    identity = extraction_identity(model)
    for document, analysis in zip(documents, _extractor(model).analyse(texts), strict=True):
        syntax = msgspec.Raw(msgspec.msgpack.encode(analysis.syntax()))
        annotations = analysis.annotations()
        yield (
            Record(
                document=document,
                extraction=identity,
                annotations=annotations,
                packed_syntax=syntax,
            ),
            analysis,
        )


@collector_paused()
def contributions(documents: list[Document], job: Job) -> list[Outcome]:
    """One document's failure costs only itself."""
    try:
        records = [record for record, _ in analysed(documents, job.settings.model)]
        link_records(records, job.settings.references, job.store)
        return [contribution_of(record, job.settings) for record in records]
    except (ModelError, KgError):
        raise
    except Exception as error:
        if len(documents) == 1:
            return [f"extraction failed ({type(error).__name__}: {error})"]
        return [outcome for one in documents for outcome in contributions([one], job)]
