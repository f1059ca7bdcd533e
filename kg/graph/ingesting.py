"""Put documents in, and take them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from kg.graph.base import BaseGraph
from kg.ingest.parser_choice import ParserChoice
from kg.options import (
    DateOrder,
    ReadOptions,
)

if TYPE_CHECKING:
    from kg.ingest.plan import Confirm
    from kg.ingest.preview import Extraction
    from kg.ingest.report import IngestReport, Progress
    from kg.sources import Failure, Skipped, Source


class IngestingGraph(BaseGraph):
    def ingest(
        self,
        sources: Source | Iterable[Source],
        *,
        workers: int | None = None,
        cluster: str | None = None,
        prune: bool = False,
        replace: bool = False,
        confirm: bool | Confirm = False,
        dry_run: bool = False,
        model: str | None = None,
        accurate: bool | None = None,
        base: str | None = None,
        progress: Progress | None = None,
        collection: str | None = None,
        metadata: Mapping[str, str] | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        title_field: str | None = None,
        date_field: str | None = None,
        url_field: str | None = None,
        date_order: DateOrder | None = None,
    ) -> IngestReport:
        """Add new documents and replace changed ones. `ReadOptions` describes how they are read.

        A document that fails is listed in the report, and the others are stored. `replace` lets a
        text overwrite an unrelated one from another file. A `prune` that looks like a slip needs
        `confirm`: True, or a function that is asked a question. A `dry_run` only reports.
        `accurate` sends doubtful sentences to a large model. The store remembers it and `model`.
        """
        from kg.ingest.operations import ingest

        options = ReadOptions(
            collection=collection,
            metadata=metadata,
            text_field=text_field,
            id_field=id_field,
            title_field=title_field,
            date_field=date_field,
            url_field=url_field,
            date_order=date_order,
        )
        return ingest(
            self._store,
            sources,
            options,
            workers=workers,
            cluster=cluster,
            prune=prune,
            replace=replace,
            confirm=confirm,
            dry_run=dry_run,
            parser=ParserChoice(model, accurate),
            base=base,
            progress=progress,
        )

    def extract(
        self,
        sources: Source | Iterable[Source],
        *,
        model: str | None = None,
        accurate: bool | None = None,
        collection: str | None = None,
        metadata: Mapping[str, str] | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        title_field: str | None = None,
        date_field: str | None = None,
        url_field: str | None = None,
        date_order: DateOrder | None = None,
        on_skip: Callable[[Skipped], None] | None = None,
    ) -> Iterator[Extraction | Failure]:
        """What an ingest would find in each document. Nothing is stored.

        `on_skip` is called with each file, or part of one, that is passed over.
        """
        from kg.ingest.operations import preview

        options = ReadOptions(
            collection=collection,
            metadata=metadata,
            text_field=text_field,
            id_field=id_field,
            title_field=title_field,
            date_field=date_field,
            url_field=url_field,
            date_order=date_order,
        )
        return preview(self._store, sources, options, ParserChoice(model, accurate), on_skip)

    def remove(self, *ids: str, collection: str | None = None) -> int:
        """Remove documents by id or IRI, with all that came from them. One bad id removes none.

        The name of an uploaded table stands for all its rows.
        """
        from kg.curate.removal import remove_documents

        with self._store.writing() as writer:
            return remove_documents(writer, ids, collection)

    def rebuild(
        self,
        *,
        model: str | None = None,
        accurate: bool | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Extract every document again from its stored text, with another parser if given.

        This also mends a damaged store. Readers see the old one until the new one is whole.
        """
        from kg.ingest.operations import rebuild

        with self._store.explaining_failures():
            return rebuild(self._store, ParserChoice(model, accurate), workers, progress)

    def add_types(
        self,
        *files: str | Path,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Add types of relation and lists of names from TOML files, and extract everything again."""
        from kg.ingest.own_types import add_types

        with self._store.explaining_failures():
            return add_types(self._store, [Path(file) for file in files], workers, progress)

    def remove_types(
        self, name: str, *, workers: int | None = None, progress: Progress | None = None
    ) -> IngestReport:
        """Remove what the file of this name defined, and extract everything again."""
        from kg.ingest.own_types import remove_types

        with self._store.explaining_failures():
            return remove_types(self._store, name, workers, progress)
