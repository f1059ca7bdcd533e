"""What a worker does with a batch of documents. It needs no access to the store."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

import msgspec

import extract
from extract.document import Analysis
from extract.errors import ModelError
from extract.extractor import Extractor, Text
from extract.models import find_model
from kg.linking.linker import link_entities
from kg.records import Document, Record, Settings
from kg.store.contribution import Contribution, contribution_of

Outcome = Contribution | str


@lru_cache(maxsize=1)
def _extractor(model: str) -> Extractor:
    return Extractor(model)


def extraction_identity(model: str) -> str:
    return f"{find_model(model).identity}/{extract.VERSION}"


def analysed(documents: list[Document], settings: Settings) -> Iterator[tuple[Record, Analysis]]:
    texts = [
        Text(d.text, d.title, date.fromisoformat(d.date) if d.date else None) for d in documents
    ]
    identity = extraction_identity(settings.model)
    for document, analysis in zip(
        documents, _extractor(settings.model).analyse(texts), strict=True
    ):
        record = Record(
            document=document,
            extraction=identity,
            annotations=analysis.annotations(),
            packed_syntax=msgspec.Raw(msgspec.msgpack.encode(analysis.syntax())),
        )
        record.links = link_entities(record, settings)
        yield record, analysis


def contributions(documents: list[Document], settings: Settings) -> list[Outcome]:
    """For each document its contribution, or why it has none. One failure costs only itself."""
    try:
        return [contribution_of(record, settings) for record, _ in analysed(documents, settings)]
    except ModelError:
        raise
    except Exception as error:
        if len(documents) == 1:
            return [f"extraction failed ({type(error).__name__}: {error})"]
        return [outcome for one in documents for outcome in contributions([one], settings)]
