"""What extraction finds in a document, for `kg extract`. Nothing is stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from extract.annotations import Triple, Wording
from kg.ingest.failures import each_or_why_not
from kg.ingest.work import analysed
from kg.ingest.workers import batches
from kg.linking.linker import link_records
from kg.processes import collector_paused
from kg.records import Document, Record, Settings
from kg.sources import Failure


class FoundMention(Struct):
    start: int
    end: int
    entity: str
    type: str
    same_as: list[str]
    antecedent: tuple[int, int] | None


class Extraction(Struct):
    """Mentions are the text's only, since a title has offsets of its own. Facts are of both."""

    id: str
    text: str
    mentions: list[FoundMention]
    facts: list[Wording]
    triples: list[Triple]


def extractions(
    documents: Iterable[Document], settings: Settings, store: Path
) -> Iterator[Extraction | Failure]:
    @collector_paused()
    def work(batch: list[Document]) -> list[Extraction]:
        pairs = list(analysed(batch, settings.model, worded=True))
        link_records([record for record, _ in pairs], settings.references, store)
        return [
            Extraction(r.document.id, r.document.text, list(_mentions(r)), f.wordings, f.triples)
            for r, f in pairs
        ]

    for batch in batches(documents):
        for document, found in zip(batch, each_or_why_not(work, batch), strict=True):
            yield Failure(document.id, found, document.origin) if isinstance(found, str) else found


def _mentions(record: Record) -> Iterator[FoundMention]:
    annotations = record.annotations
    for mention in annotations.mentions:
        if mention.entity is None or annotations.sentences[mention.sentence].kind == "Title":
            continue
        entity, link = annotations.entities[mention.entity], record.links[mention.entity]
        before = None if mention.antecedent is None else annotations.mentions[mention.antecedent]
        in_text = before and annotations.sentences[before.sentence].kind != "Title"
        yield FoundMention(
            mention.start,
            mention.end,
            entity.label,
            entity.type,
            list(link.iris)
            if link and link.sure and (mention.form != "noun" or entity.scope == "term")
            else [],
            (before.start, before.end)
            if before and in_text and mention.form == "pronoun"
            else None,
        )
