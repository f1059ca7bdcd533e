"""Choose the references, and link to them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kg.credentials import service_name
from kg.graph.base import BaseGraph, FilePath, quiet
from kg.ingest.opening import model_errors
from kg.settings import ReferenceKind, ReferenceSetting, Settings

if TYPE_CHECKING:
    from kg.curate.references import LinkReport


class LinkingGraph(BaseGraph):
    def add_reference(self, *files: FilePath, progress: Callable[[str], None] = quiet) -> int:
        """Load RDF dumps, a SKOS vocabulary or anchor counts. One broken file loads nothing."""
        from kg.curate import references

        with self._store.writing(create=Settings()) as writer:
            return references.add_files(writer, [Path(file) for file in files], progress)

    def add_wikidata(
        self,
        database: FilePath | None = None,
        *,
        progress: Callable[[str], None] = quiet,
    ) -> None:
        """Link with spacy-entity-linker's knowledge base. Without `database`, download it."""
        from kg.linking.backends.wikidata import DOWNLOAD_SIZE, fetch_knowledge_base, library

        library()
        if database is None:
            progress(f"The Wikidata knowledge base is {DOWNLOAD_SIZE}. It is downloaded once.")
            with model_errors():
                database = fetch_knowledge_base()
        self._use_reference("wikidata", str(Path(database).resolve()))

    def add_endpoint(self, url: str) -> None:
        """Link with a SPARQL endpoint. From now on, names in documents and queries are sent to it."""
        self._use_reference("endpoint", url)

    def add_spotlight(self, url: str) -> None:
        """Link with a DBpedia Spotlight server. From now on, documents' text is sent to it."""
        self._use_reference("spotlight", url)

    def _use_reference(self, kind: ReferenceKind, location: str) -> None:
        from kg.curate import references

        with self._store.writing(create=Settings()) as writer:
            references.add_source(writer, kind, location)

    def references(self) -> list[ReferenceSetting]:
        """In the order in which they are asked. A service's address comes without credentials."""
        held = self.snapshot().settings.references
        return [replace(reference, location=service_name(reference.location)) for reference in held]

    def remove_reference(self, name: str) -> None:
        """Stop using the references of a kind, or the one with a URL."""
        from kg.curate import references

        with self._store.writing() as writer:
            references.remove(writer, name)

    def link(self) -> LinkReport:
        """Link all stored documents again with the current references, without parsing."""
        from kg.curate import references

        with self._store.writing() as writer:
            return references.relink(writer)

    def set_link(self, name: str, *iris: str) -> None:
        """Set an entity's links for good. With no IRIs, keep it unlinked."""
        from kg.curate import references

        with self._store.writing() as writer:
            references.set_link(writer, name, iris)
