"""All that one document adds to a store, ready to write: a pure function of record and settings."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from extract.annotations import Entity
from kg.identity.guises import guises_in
from kg.identity.votes import Vote, votes_of
from kg.index.documents import DocumentTable, pack
from kg.index.sentences import SentenceTable
from kg.rdf.document import context_slugs, document_turtle, shared_turtle, usual_slug
from kg.rdf.terms import slug
from kg.records import Link, Record
from kg.relations.row import Telling
from kg.relations.tellings import tellings_of
from kg.settings import Settings
from kg.store.verdicts import apply_verdicts

# Turtle is thirty times the size of its text, so past this many characters it is compressed.
_LONG = 500_000


class Contribution(NamedTuple):
    key: str
    words: int
    packed_document: bytes
    packed_record: bytes
    contexts: list[str]
    fields: dict[str, object]
    # Pieces in zlib's format.
    turtle: list[bytes]
    shared_turtle: set[str]
    sentence_rows: list[str]
    votes: list[Vote]
    unlinked: str | None
    tellings: list[Telling]


# For each document's key, what it contributes from now on: nothing, if it is removed.
Changes = Mapping[str, Contribution | None]
# For a name's slug, the slug of the namesake who appears in each of some guises.
Namesakes = Mapping[str, Mapping[str, str]]


def contribution_of(
    record: Record, settings: Settings, namesakes: Namesakes | None = None
) -> Contribution:
    """Only a commit knows the `namesakes`, since they follow from all documents."""
    key = record.document.key
    apply_verdicts(record, settings)
    record.contexts = context_slugs(record)
    record.slugs = entity_slugs(record, settings, namesakes)
    for n, entity in enumerate(record.annotations.entities):
        if entity.key in settings.splits.get(key, ()):
            record.links[n] = None  # The link was chosen for the better-known namesake.
    fields = DocumentTable.fields(record)
    level = zlib.Z_BEST_SPEED if len(record.document.text) > _LONG else zlib.Z_NO_COMPRESSION
    return Contribution(
        key,
        int(str(fields["words"])),
        msgspec.msgpack.encode(record.document),
        pack(record),
        record.contexts,
        fields,
        [zlib.compress(piece.encode(), level) for piece in document_turtle(record)],
        shared_turtle(record),
        SentenceTable.rows(record),
        list(votes_of(record)),
        record.unlinked,
        tellings_of(record, settings.relation_types()),
    )


def entity_slugs(record: Record, settings: Settings, namesakes: Namesakes | None) -> list[str]:
    pairs = zip(record.annotations.entities, record.links, strict=True)
    slugs = [entity_slug(entity, link, record.document.key, settings) for entity, link in pairs]
    if namesakes:
        for n, (name, guise) in guises_in(record).items():
            if slugs[n] == name:
                slugs[n] = namesakes[name].get(guise, name)
    return slugs


def entity_slug(entity: Entity, link: Link | None, document_key: str, settings: Settings) -> str:
    """A namesake that the user or its link sets apart has a slug of its own."""
    if entity.scope != "term" and (split := settings.splits.get(document_key, {}).get(entity.key)):
        return split
    name = usual_slug(entity, document_key)
    if entity.scope == "name" and link and link.sure and link.sense:
        return f"{name}-as_{slug(link.sense)}"
    return name
