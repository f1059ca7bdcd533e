"""A read-only view of one generation. It never changes, whatever a writer does."""

from collections.abc import Iterable
from functools import cached_property

import msgspec
from pyoxigraph import NamedNode, Store

from kg.records import Settings
from kg.sparql.catalog import Row, Value, select
from kg.store.documents import DocumentTable
from kg.store.entities import EntityTable
from kg.store.generations import Generations
from kg.store.sentences import Hit, SentenceTable

GRAPH = "graph"
SETTINGS = "settings.json"


class Snapshot:
    def __init__(self, generations: Generations) -> None:
        self.root = generations.root
        self.folder, self._pin = generations.pin()
        self.settings = msgspec.json.decode((self.folder / SETTINGS).read_bytes(), type=Settings)

    def __del__(self) -> None:
        if pin := getattr(self, "_pin", None):
            pin.close()

    @cached_property
    def graph(self) -> Store:
        return Store.read_only(str(self.folder / GRAPH))

    @cached_property
    def documents(self) -> DocumentTable:
        return DocumentTable(self.folder)

    @cached_property
    def sentences(self) -> SentenceTable:
        return SentenceTable(self.folder)

    @cached_property
    def entities(self) -> EntityTable:
        return EntityTable(self.folder)

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.graph), self.select("count-entities")[0]["count"]

    def iri(self, kind: str, slug: str) -> str:
        return f"{self.settings.base}{kind}/{slug}"

    def nodes(self, kind: str, slugs: Iterable[str]) -> list[NamedNode]:
        return [NamedNode(self.iri(kind, slug)) for slug in slugs]

    def context_iris(self, hits: list[Hit]) -> list[str]:
        slugs = self.documents.contexts({hit.document for hit in hits})
        return [self.iri("context", slugs[hit.document][hit.number]) for hit in hits]

    def context_nodes(self, hits: list[Hit]) -> list[NamedNode]:
        return [NamedNode(iri) for iri in self.context_iris(hits)]

    def select(self, name: str, /, **parameters: Value | Iterable[Value]) -> list[Row]:
        return select(self.graph, name, **parameters)
