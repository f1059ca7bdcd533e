"""The documents and sentences that a search's filters leave."""

from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from kg.folding import fold
from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.options import SearchFilter
from kg.read.names import members_of
from kg.records import Document
from kg.store.snapshot import Snapshot


class Searchable:
    """A document, and its title and text folded."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def folded(self) -> str:
        return f"{fold(self.document.title)}\n{fold(self.document.text)}"


# Reading and folding every text is most of a search, so a server does it once for each commit.
_ALL: WeakKeyDictionary[Snapshot, list[Searchable]] = WeakKeyDictionary()


class Scope(NamedTuple):
    """`sentences` is None where all count. The date filter left out `undated` documents."""

    texts: list[Searchable]
    sentences: set[Hit] | None
    undated: int

    @property
    def documents(self) -> list[Document]:
        return [text.document for text in self.texts]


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
    if filters or dates:
        chosen = snapshot.texts.documents(table.keys(all_of(filters + dates)))
        return Scope(list(map(Searchable, chosen)), sentences, undated)
    if snapshot not in _ALL:
        _ALL[snapshot] = list(map(Searchable, snapshot.texts.documents()))
    return Scope(_ALL[snapshot], sentences, undated)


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
