"""All that one document adds to a store, ready to write: a pure function of record and settings."""

from typing import NamedTuple

import msgspec

from extract.annotations import Entity
from kg.rdf.document import context_slugs, document_turtle, shared_turtle
from kg.rdf.terms import slug
from kg.records import Link, Record, Settings
from kg.store.documents import DocumentTable
from kg.store.sentences import SentenceTable
from kg.store.votes import Vote, votes_of


class Contribution(NamedTuple):
    key: str
    words: int
    packed_record: bytes
    fields: dict[str, object]
    turtle: bytes
    shared_turtle: set[str]
    sentence_rows: list[str]
    votes: list[Vote]
    unlinked: str | None


def contribution_of(record: Record, settings: Settings) -> Contribution:
    key = record.document.key
    record.contexts = context_slugs(record)
    record.slugs = [
        entity_slug(entity, link, key, settings)
        for entity, link in zip(record.annotations.entities, record.links, strict=True)
    ]
    for n, entity in enumerate(record.annotations.entities):
        if entity.key in settings.splits.get(key, ()):
            record.links[n] = None  # The link was chosen for the better-known namesake.
    fields = DocumentTable.fields(record)
    return Contribution(
        key,
        int(str(fields["words"])),
        msgspec.msgpack.encode(record),
        fields,
        document_turtle(record).encode(),
        shared_turtle(record),
        SentenceTable.rows(record),
        list(votes_of(record)),
        record.unlinked,
    )


def entity_slug(entity: Entity, link: Link | None, document_key: str, settings: Settings) -> str:
    """The key, and after a hyphen whatever keeps it apart from a name with the same words."""
    if entity.scope != "term" and (split := settings.splits.get(document_key, {}).get(entity.key)):
        return split
    name = slug(entity.key)
    if entity.scope == "local":
        return f"{name}-{document_key}"
    if entity.scope != "name":
        return f"{name}-{entity.scope}"
    return f"{name}-as_{slug(link.sense)}" if link and link.sure and link.sense else name
