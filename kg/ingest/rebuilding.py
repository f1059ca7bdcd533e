"""Extract every stored text again into a new store, which replaces the old one in one commit."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from extract.annotations import Annotations, Kind, Sentence, Syntax
from extract.keys import name_key
from kg.errors import StoreDamagedError
from kg.index.documents import DocumentTable, unpack
from kg.index.table import all_of
from kg.index.texts import TextTable
from kg.ingest.extracting import Extracting
from kg.ingest.rekeyed import Rekeyed
from kg.records import Document, Link, Record
from kg.store.contribution import contribution_of
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer


class _Sentence(Struct, array_like=True):
    start: int
    end: int
    kind: Kind
    paragraph: int


class _Entity(Struct, array_like=True):
    key: str
    label: str
    type: str
    scope: str


class _Annotations(Struct, array_like=True):
    sentences: list[_Sentence]
    entities: list[_Entity]


class FormerRecord(Struct):
    """The part of a record that a new extraction inherits from. It is alike in all formats."""

    annotations: _Annotations
    contexts: list[str]
    links: list[Link | None]
    slugs: list[str]


class Holdings(NamedTuple):
    """What an old store can still give."""

    documents: Iterable[Document]
    size: int
    # By a document's key. A damaged table has none.
    former: Callable[[str], FormerRecord | None]
    whole_record: Callable[[str], Record | None] = lambda _: None


def holdings_of(snapshot: Snapshot) -> Holdings:
    """The texts come from whichever of their two tables is whole."""
    manifest = snapshot.manifest

    def is_whole(part: str) -> bool:
        return not manifest or not manifest.damaged(snapshot.folder, snapshot.files_of(part))

    if not is_whole(DocumentTable.folder_name):
        if not is_whole(TextTable.folder_name):
            raise StoreDamagedError(snapshot.folder / TextTable.folder_name, "Restore a backup.")
        return Holdings(snapshot.texts.documents(), len(snapshot.texts), lambda _: None)
    table = snapshot.documents
    return Holdings(
        table.documents(all_of([])),
        len(table),
        lambda key: former_record(table, key),
        lambda key: next(table.records(table.with_keys([key]))),
    )


def former_record(table: DocumentTable, key: str) -> FormerRecord:
    return msgspec.msgpack.decode(next(table.encoded(table.with_keys([key]))), type=FormerRecord)


def extract_again(
    holdings: Holdings, writer: Writer, extracting: Extracting, *, keep_links: bool = False
) -> None:
    """`keep_links` keeps those of the entities that are found again. An outage keeps them too."""
    settings, cited = writer.settings, writer.settings.citations()
    rekeyed = Rekeyed(settings)

    def with_shares() -> Iterator[tuple[Document, float]]:
        for number, document in enumerate(holdings.documents, 1):
            yield document, number / holdings.size

    for document, contribution in extracting.contributions(with_shares()):
        if not contribution:
            record = holdings.whole_record(document.key) or _bare_record(
                document, holdings.former(document.key)
            )
            writer.put(contribution_of(record, settings))
            continue
        inherits_links = keep_links or bool(contribution.unlinked)
        needs_former = inherits_links or document.key in cited or rekeyed.is_needed()
        if needs_former and (former := holdings.former(document.key)):
            record = unpack(contribution.packed_record)
            if document.key in cited:
                settings.move_citations(_citations(former, record, cited[document.key]))
            olds = zip(former.annotations.entities, former.slugs, strict=True)
            has_new_splits = rekeyed.follow(olds, record)
            if (inherits_links and _inherit_links(former, record)) or has_new_splits:
                contribution = contribution_of(record, settings)
        writer.put(contribution)
        extracting.report.changed += 1
    rekeyed.finish()


def _bare_record(document: Document, former: FormerRecord | None) -> Record:
    """A text that cannot be extracted is kept all the same, with the sentences that it had."""
    old = former.annotations.sentences if former else []
    sentences = [Sentence(s.start, s.end, s.kind, s.paragraph) for s in old]
    return Record(
        document=document,
        extraction="none",
        annotations=Annotations(sentences, [], [], []),
        packed_syntax=Raw(msgspec.msgpack.encode([Syntax([], [], "", [], "")] * len(old))),
    )


def _inherit_links(former: FormerRecord, record: Record) -> bool:
    """Returns whether any link has changed."""
    pairs = zip(former.annotations.entities, former.links, strict=True)
    known = {
        (key, entity.scope): link
        for entity, link in pairs
        for key in (entity.key, name_key(entity.key))  # An older key may have kept its "ø".
        if link
    }
    found, entities = record.links, record.annotations.entities
    record.links = [
        known.get((e.key, e.scope), link) for e, link in zip(entities, found, strict=True)
    ]
    return record.links != found


def _citations(former: FormerRecord, record: Record, cited: set[str]) -> dict[str, tuple[str, str]]:
    """For each cited sentence that is cut differently now, the one that has most of its words."""
    lost = cited.difference(record.contexts)
    found = list(zip(record.contexts, record.annotations.sentences, strict=True))
    return {
        context: (record.document.key, max(found, key=lambda new: _overlap(old, new[1]))[0])
        for context, old in zip(former.contexts, former.annotations.sentences, strict=True)
        if context in lost and found
    }


def _overlap(old: _Sentence, new: Sentence) -> tuple[bool, int]:
    is_same_text = (old.kind == "Title") == (new.kind == "Title")
    return is_same_text, min(old.end, new.end) - max(old.start, new.start)
