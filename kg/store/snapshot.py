"""A read-only view of one generation. It never changes, whatever a writer does."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import msgspec
from pyoxigraph import NamedNode, Store
from tantivy import Query

from kg.errors import StoreDamagedError
from kg.index.documents import DocumentTable
from kg.index.entities import EntityTable
from kg.index.relations import RelationTable
from kg.index.sentences import Hit, SentenceTable
from kg.index.texts import TextTable
from kg.settings import Settings
from kg.sparql.catalog import Row, Value, select
from kg.store.generations import Generations, pin
from kg.store.manifest import read_manifest

GRAPH = "graph"
# The user's corrections and saved summaries cannot be derived again, so they are kept twice.
SETTINGS_FILES = ("settings.json", "settings-copy.json")
# Opening a part reads this much of it, the smallest files first, which takes about 10 ms.
_VERIFIED_BYTES = 16_000_000


class Snapshot:
    """Of the current generation, or of a writer's `draft`. Each part is opened at first use."""

    def __init__(self, generations: Generations, draft: Path | None = None) -> None:
        self.root = generations.root
        self.folder, self._pin = (draft, pin(draft)) if draft else generations.pin_current()
        self.manifest = read_manifest(self.folder)

    def close(self) -> None:
        """Let a writer sweep the generation away."""
        if held := getattr(self, "_pin", None):
            held.close()

    __del__ = close

    def files_of(self, part: str) -> list[str]:
        files = self.manifest.files if self.manifest else {}
        return [name for name in files if name.partition("/")[0] == part]

    def verified(self, part: str) -> Path:
        """A part's path, once all its files have the right size and the smaller ones are intact."""
        if manifest := self.manifest:
            names = sorted(self.files_of(part), key=lambda name: manifest.files[name].size)
            totals = accumulate(manifest.files[name].size for name in names)
            small = [n for n, total in zip(names, totals, strict=True) if total <= _VERIFIED_BYTES]
            if bad := manifest.resized(self.folder, names) or manifest.damaged(self.folder, small):
                raise StoreDamagedError(self.folder / bad[0])
        return self.folder / part

    @cached_property
    def settings(self) -> Settings:
        for name in SETTINGS_FILES:
            with suppress(StoreDamagedError, FileNotFoundError, msgspec.DecodeError):
                return msgspec.json.decode(self.verified(name).read_bytes(), type=Settings)
        raise StoreDamagedError(self.folder / SETTINGS_FILES[0], "Restore a backup.")

    @cached_property
    def graph_folder(self) -> Path:
        return self.verified(GRAPH)

    @cached_property
    def graph(self) -> Store:
        return Store.read_only(str(self.graph_folder))

    @cached_property
    def texts(self) -> TextTable:
        return TextTable(self.verified(TextTable.folder_name))

    @cached_property
    def documents(self) -> DocumentTable:
        return DocumentTable(self.verified(DocumentTable.folder_name))

    @cached_property
    def sentences(self) -> SentenceTable:
        return SentenceTable(self.verified(SentenceTable.folder_name))

    @cached_property
    def entities(self) -> EntityTable:
        return EntityTable(self.verified(EntityTable.folder_name))

    @cached_property
    def relations(self) -> RelationTable:
        """A generation that was written without this table has no relations."""
        name = RelationTable.folder_name
        return RelationTable(
            None if self.manifest and not self.files_of(name) else self.verified(name)
        )

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.graph), self.entity_count

    @cached_property
    def entity_count(self) -> int:
        """Without merged names, or the amounts and unanchored dates that belong to one document."""
        named, merged = (
            self.entities.count(Query.regex_query(self.entities.schema, field, ".+"))
            for field in ("type", "canonical")
        )
        return named - merged

    def iri(self, kind: str, slug: str) -> str:
        return f"{self.settings.base}{kind}/{slug}"

    def nodes(self, kind: str, slugs: Iterable[str]) -> list[NamedNode]:
        return [NamedNode(self.iri(kind, slug)) for slug in slugs]

    def context_iris(self, hits: list[Hit]) -> list[str]:
        slugs = self.documents.contexts({hit.document for hit in hits})
        return [self.iri("context", slugs[hit.document][hit.number]) for hit in hits]

    def select(self, name: str, /, **parameters: Value | Iterable[Value]) -> list[Row]:
        return select(self.graph, name, **parameters)
