"""The store's documents, and its size."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from pyoxigraph import NamedNode
from tantivy import Query

from extract.models import is_at_hand
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.records import Document, Record
from kg.store.generations import FORMAT, Generations
from kg.store.snapshot import Snapshot

_RECORDS_A_BATCH = 20


class DocumentView(Struct, kw_only=True):
    id: str
    collection: str
    title: str | None
    date: str | None
    words: int
    iri: str


class Status(Struct, kw_only=True):
    store: str
    format: int
    base: str
    model: str
    accurate: bool
    documents: int
    words: int
    sentences: int
    entities: int
    bytes: int
    notes: list[str] = []


def list_documents(
    snapshot: Snapshot, collection: str | None, limit: int | None, offset: int = 0
) -> list[DocumentView]:
    """By collection and id; a page, which must not read them all, has the newest first."""
    table = snapshot.documents
    query = all_of(scope_filters(table, collection))
    keys = table.newest(query, offset + limit)[offset:] if limit else None
    words = table.word_counts(query if keys is None else table.with_keys(keys))
    views = {d.key: view_of(snapshot, d, words[d.key]) for d in snapshot.texts.documents(words)}
    if keys is None:
        return sorted(views.values(), key=lambda view: (view.collection, view.id))[offset:]
    return [views[key] for key in keys]


def view_of(snapshot: Snapshot, document: Document, words: int) -> DocumentView:
    return DocumentView(
        id=document.id,
        collection=document.collection,
        title=document.title or None,
        date=document.date,
        words=words,
        iri=snapshot.iri("document", document.key),
    )


def records_in_order(snapshot: Snapshot, query: Query) -> Iterator[Record]:
    """The one order of listings: by date, the undated first, then by id and collection."""
    table = snapshot.documents
    keys = (key for day in table.by_day(query) for key in _by_id(snapshot, day))
    while batch := list(islice(keys, _RECORDS_A_BATCH)):
        records = {record.document.key: record for record in table.records(table.with_keys(batch))}
        yield from (records[key] for key in batch)


def _by_id(snapshot: Snapshot, keys: list[str]) -> list[str]:
    if len(keys) == 1:
        return keys
    places = sorted((d.id, d.collection, d.key) for d in snapshot.texts.documents(keys))
    return [key for _, _, key in places]


def titles_at(snapshot: Snapshot, sentences: Iterable[str]) -> dict[str, str]:
    nodes = [NamedNode(iri) for iri in set(sentences)]
    rows = snapshot.select("sentence-titles", context=nodes) if nodes else []
    return {row["context"]: row["title"] for row in rows}


def status_of(snapshot: Snapshot) -> Status:
    return Status(
        store=str(snapshot.root),
        format=FORMAT,
        base=snapshot.settings.base,
        model=snapshot.settings.model,
        accurate=snapshot.settings.accurate,
        documents=len(snapshot.documents),
        words=snapshot.documents.words(),
        sentences=len(snapshot.sentences),
        entities=snapshot.entity_count,
        bytes=Generations(snapshot.root).size(),
        notes=extractor_notes(snapshot),
    )


def extractor_notes(snapshot: Snapshot) -> list[str]:
    """A note if any document was read by another model, or other rules, than a new one would be."""
    counts, model = snapshot.documents.extractors(), snapshot.settings.model
    # Looking for a model that is not at hand would download it.
    current = (
        snapshot.settings.extractor()
        if is_at_hand(model)
        else max(counts, key=counts.__getitem__, default="")
    )
    others = sum(count for extractor, count in counts.items() if extractor != current)
    if not others:
        return []
    return [
        f"{others:,} of {len(snapshot.documents):,} documents were extracted by another model or "
        "version of kg. Run `kg rebuild` to extract them all alike."
    ]
