"""Correcting entities, and linking them to references."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kg.api.base import Base, model_errors
from kg.credentials import service_name
from kg.records import ReferenceKind, ReferenceSetting, Settings

if TYPE_CHECKING:
    from kg.curate.references import LinkReport


def _quiet(message: str) -> None:
    pass


class Curating(Base):
    def merge(self, *aliases: str, into: str) -> int:
        """Make entities one with another. Their IRIs still resolve, and point at it."""
        from kg.curate import corrections

        with self._writer() as writer:
            return corrections.merge(writer, [(alias, into) for alias in aliases])

    def merge_from(self, path: str | os.PathLike[str]) -> int:
        """Merge by a CSV file of aliases and their names, which need not be in the graph yet."""
        from kg.curate import corrections

        with self._writer() as writer:
            return corrections.merge(writer, corrections.read_aliases(Path(path)), may_be_new=True)

    def split(
        self,
        name: str,
        *,
        documents: Sequence[str] = (),
        label: str | None = None,
        collection: str | None = None,
    ) -> str:
        """Split off the namesake in some documents, or with none undo a merge. Returns its IRI."""
        from kg.curate import corrections

        with self._writer() as writer:
            keys = [writer.snapshot.documents.named(one, collection) for one in documents]
            return corrections.split(writer, name, keys, label)

    def rename(self, name: str, label: str) -> None:
        from kg.curate import corrections

        with self._writer() as writer:
            corrections.rename(writer, name, label)

    def retype(self, name: str, type: str) -> None:
        from kg.curate import corrections

        with self._writer() as writer:
            corrections.retype(writer, name, type)

    def add_reference(
        self, *files: str | os.PathLike[str], progress: Callable[[str], None] = _quiet
    ) -> int:
        """Load RDF dumps, a SKOS vocabulary or anchor counts. One broken file loads nothing."""
        from kg.curate import references

        with self._writer(create=Settings()) as writer:
            return references.add_files(writer, [Path(file) for file in files], progress)

    def add_wikidata(
        self,
        database: str | os.PathLike[str] | None = None,
        *,
        progress: Callable[[str], None] = _quiet,
    ) -> None:
        """Link with spacy-entity-linker's knowledge base. Without `database`, download it."""
        from kg.linking.backends.wikidata import DOWNLOAD_SIZE, fetch_knowledge_base, library

        library()
        if database is None:
            progress(f"The Wikidata knowledge base is {DOWNLOAD_SIZE}. It is downloaded once.")
            with model_errors():
                database = fetch_knowledge_base()
        self._add_source("wikidata", str(Path(database).resolve()))

    def add_endpoint(self, url: str) -> None:
        """Link with a SPARQL endpoint. From now on, names in documents and queries are sent to it."""
        self._add_source("endpoint", url)

    def add_spotlight(self, url: str) -> None:
        """Link with a DBpedia Spotlight server. From now on, documents' text is sent to it."""
        self._add_source("spotlight", url)

    def _add_source(self, kind: ReferenceKind, location: str) -> None:
        from kg.curate import references

        with self._writer(create=Settings()) as writer:
            references.add_source(writer, kind, location)

    def references(self) -> list[ReferenceSetting]:
        """In the order in which they are asked. A service's address comes without credentials."""
        held = self.snapshot().settings.references
        return [replace(reference, location=service_name(reference.location)) for reference in held]

    def remove_reference(self, name: str) -> None:
        """Stop using the references of a kind, or the one with a URL."""
        from kg.curate import references

        with self._writer() as writer:
            references.remove(writer, name)

    def link(self) -> LinkReport:
        """Link all stored documents again with the current references, without parsing."""
        from kg.curate import references

        with self._writer() as writer:
            return references.relink(writer)

    def set_link(self, name: str, *iris: str) -> None:
        """Set an entity's links for good. With no IRIs, keep it unlinked."""
        from kg.curate import references

        with self._writer() as writer:
            references.set_link(writer, name, iris)
