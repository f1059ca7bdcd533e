"""What extraction finds in a document, for `kg extract`. Nothing is stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from extract.annotations import Factuality, StoredFact
from extract.derived.wording import Wording, wording_of
from kg.ingest.failures import each_or_why_not
from kg.ingest.work import records_of
from kg.ingest.workers import batches
from kg.linking.linker import link_records
from kg.processes import collector_paused
from kg.read.triples import triples_in
from kg.records import Document, Record
from kg.settings import Settings
from kg.sources import Failure


class FoundMention(Struct):
    start: int
    end: int
    entity: str
    type: str
    same_as: list[str]
    antecedent: tuple[int, int] | None


class FoundFact(Wording):
    confidence: float
    factuality: Factuality
    speaker: str | None
    speaker_is_guess: bool


class FoundTriple(Struct):
    """A minimal binary reading of a fact, in the words as written."""

    subject: str
    predicate: str
    object: str
    confidence: float
    factuality: Factuality
    speaker: str | None
    speaker_is_guess: bool


class Extraction(Struct):
    """Mentions are the text's only, since a title has offsets of its own. Facts are of both."""

    id: str
    text: str
    mentions: list[FoundMention]
    facts: list[FoundFact]
    triples: list[FoundTriple]


def extractions(
    documents: Iterable[Document], settings: Settings, store: Path
) -> Iterator[Extraction | Failure]:
    @collector_paused()
    def work(batch: list[Document]) -> list[Extraction]:
        records = records_of(batch, settings)
        link_records(records, settings.references, store)
        return list(map(extraction_of, records))

    for batch in batches(documents):
        for document, found in zip(batch, each_or_why_not(work, batch), strict=True):
            yield Failure(document.id, found, document.origin) if isinstance(found, str) else found


def extraction_of(record: Record) -> Extraction:
    facts = [_found_fact(record, fact) for fact in record.annotations.facts]
    triples = [
        FoundTriple(
            triple.subject,
            triple.predicate,
            triple.object,
            round(triple.confidence, 2),
            record.annotations.facts[number].factuality,
            _speaker(record, record.annotations.facts[number]),
            record.annotations.facts[number].speaker_is_guess,
        )
        for number, triple, _ in triples_in(record)
    ]
    document = record.document
    return Extraction(document.id, document.text, list(_mentions(record)), facts, triples)


def _found_fact(record: Record, fact: StoredFact) -> FoundFact:
    wording = wording_of(record.sentence_text(fact.sentence), fact.spans())
    speaker = _speaker(record, fact)
    return FoundFact(
        **asdict(wording),
        confidence=fact.confidence,
        factuality=fact.factuality,
        speaker=speaker,
        speaker_is_guess=fact.speaker_is_guess,
    )


def _speaker(record: Record, fact: StoredFact) -> str | None:
    if fact.speaker is None:
        return None
    entity = record.annotations.mentions[fact.speaker].entity
    return (
        record.mention_text(fact.speaker)
        if entity is None
        else record.annotations.entities[entity].label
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
