"""The documents and sentences that a search's filters leave."""

from typing import NamedTuple

from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.options import SearchFilter
from kg.read.names import members_of
from kg.records import Document
from kg.store.snapshot import Snapshot


class Scope(NamedTuple):
    """`sentences` is None where all count. The date filter left out `undated` documents."""

    documents: list[Document]
    sentences: set[Hit] | None
    undated: int


def scope_of(snapshot: Snapshot, wanted: SearchFilter) -> Scope:
    table = snapshot.documents
    filters = scope_filters(table, wanted.collection)
    if wanted.documents:
        filters.append(table.with_keys(table.named(n, wanted.collection) for n in wanted.documents))
    sentences = _naming(snapshot, wanted)
    if sentences is not None:
        filters.append(table.with_keys({hit.document for hit in sentences}))
    dates = scope_filters(table, None, wanted.since, wanted.until)
    undated = table.count(all_of([table.term("date", 0), *filters])) if dates else 0
    keys = table.keys(all_of(filters + dates)) if filters or dates else None
    return Scope(list(snapshot.texts.documents(keys)), sentences, undated)


def _naming(snapshot: Snapshot, wanted: SearchFilter) -> set[Hit] | None:
    """The sentences that name every entity, and are by one of the speakers."""
    index = snapshot.sentences
    groups = [("entity", [name]) for name in wanted.entities]
    if wanted.speakers:
        groups.append(("speaker", list(wanted.speakers)))
    filters = [
        index.any_of(field, (entry.slug for name in names for entry in members_of(snapshot, name)))
        for field, names in groups
    ]
    return set(index.hits(all_of(filters))) if filters else None
