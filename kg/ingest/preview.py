"""What extraction finds in a document, for `kg extract`. Nothing is stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from extract.annotations import Triple, Wording
from extract.readings import triples_of, wordings_of
from kg.ingest.pool import batches
from kg.ingest.work import analysed
from kg.linking.linker import link_records
from kg.records import Document, Record, Settings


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
) -> Iterator[Extraction]:
    for batch in batches(documents):
        pairs = list(analysed(batch, settings.model))
        link_records([record for record, _ in pairs], settings.references, store)
        for record, analysis in pairs:
            document = record.document
            mentions = list(_mentions(record))
            yield Extraction(
                document.id, document.text, mentions, wordings_of(analysis), triples_of(analysis)
            )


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
