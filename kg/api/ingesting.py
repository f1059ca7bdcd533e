"""Putting documents in, and taking them out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from extract.scratch import scratch_folder
from kg.api.base import Base, model_errors
from kg.errors import UsageError
from kg.rdf.terms import checked_base
from kg.read.documents import extractor_notes
from kg.records import Document, Settings
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.ingest.plan import Confirm
    from kg.ingest.preview import Extraction
    from kg.ingest.report import IngestReport, Progress
    from kg.sources import Failure, Source, Sources
    from kg.store.writer import Writer


class Ingesting(Base):
    def _sources(self, sources: Source | Iterable[Source], options: dict[str, Any]) -> Sources:
        from kg.sources import ReadOptions, Sources, Upload

        is_one = isinstance(sources, str | os.PathLike | Mapping | Upload)
        several: Any = [sources] if is_one else sources
        return Sources(several, self.folder, ReadOptions(**options))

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
        base: str | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> IngestReport:
        """Add new documents and replace changed ones. `options` are those of `ReadOptions`.

        A document that fails is listed in the report, and the others are stored. `replace` lets a
        text overwrite an unrelated one from another file. A `prune` that looks like a slip needs
        `confirm`: True, or a function that is asked a question. A `dry_run` only reports.
        """
        from kg.ingest.extracting import Extracting
        from kg.ingest.pipeline import Ingest
        from kg.ingest.plan import Permissions

        if workers is not None and workers < 1:
            raise UsageError("The number of workers must be at least 1.")
        reading = self._sources(sources, options)
        first = Settings(base=checked_base(base)) if base else Settings()
        ask = confirm if callable(confirm) else lambda _: bool(confirm)
        permissions = Permissions(prune=prune, replace=replace, confirm=ask)
        with self._rehearsal(first) if dry_run else self._performance(first) as (before, writer):
            settings = writer.settings if writer else before.settings.copy()
            if base and first.base != settings.base:
                raise UsageError(
                    f"This store's base is {settings.base}. `kg publish --base` sets another."
                )
            settings.model = _model_name(model) or settings.model
            if writer and workers == 1:  # Larger commits are cheaper, and no workers need memory.
                writer.commit_words *= 2
            extracting = Extracting(settings, self.folder, cluster or workers, progress)
            Ingest(before, writer, extracting, permissions).run(reading)
            if writer:
                writer.commit()
                extracting.report.notes += extractor_notes(writer.snapshot)
        return extracting.finished()

    @contextmanager
    def _performance(self, first: Settings) -> Iterator[tuple[Snapshot, Writer | None]]:
        with self._writer(create=first) as writer, closing(Snapshot(self._generations)) as before:
            yield before, writer

    @contextmanager
    def _rehearsal(self, first: Settings) -> Iterator[tuple[Snapshot, Writer | None]]:
        from kg.store.writer import open_writer

        if self._generations.current():
            self.migrate()
            with model_errors():
                yield Snapshot(self._readable), None
        else:
            with scratch_folder() as folder, open_writer(Generations(folder), first) as empty:
                yield empty.snapshot, None

    def remove(self, *ids: str, collection: str | None = None) -> int:
        """Remove documents by id, with all that came from them. One bad id removes none."""
        from kg.sources.identity import row_number

        with self._writer() as writer, writer.transaction():
            keys = {writer.snapshot.documents.named(name, collection) for name in ids}
            corrected = writer.snapshot.texts.documents(
                keys & writer.settings.corrected_documents()
            )
            # Another text may get a row's number, so its corrections wait for its content.
            writer.settings.move_documents({d.key: d.content for d in corrected if row_number(d)})
            for key in keys:
                writer.remove(key)
        return len(keys)

    def rebuild(
        self,
        *,
        model: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Extract every document again from its stored text, with another model if given.

        This also mends a damaged store. Readers see the old one until the new one is whole.
        """
        from kg.ingest.extracting import Extracting
        from kg.ingest.migration import migrate
        from kg.ingest.rebuilding import extract_again, holdings_of
        from kg.store.writer import replacement, writing_to

        if self.needs_migration() and self._generations.is_writable:
            with model_errors():
                store, model = self._generations, _model_name(model)
                return migrate(
                    store, store, progress, is_rebuild=True, model=model, workers=workers
                )
        self._prepare_to_write()
        with writing_to(self._generations), closing(Snapshot(self._generations)) as old:
            settings = old.settings.copy()
            settings.model = _model_name(model) or settings.model
            extracting = Extracting(settings, self.folder, workers, progress)
            holdings = holdings_of(old)
            with model_errors(), replacement(self._generations, settings) as writer:
                extract_again(holdings, writer, extracting)
        return extracting.finished()

    def extract(
        self, sources: Source | Iterable[Source], *, model: str | None = None, **options: Any
    ) -> Iterator[Extraction | Failure]:
        """What an ingest would find in each document. Nothing is stored."""
        from kg.ingest.preview import extractions
        from kg.sources import Failure, Item

        settings = self._settings()
        settings.model = model or settings.model
        failures: list[Failure] = []

        def documents() -> Iterator[Document]:
            for item in self._sources(sources, options):
                if isinstance(item, Item):
                    yield item.document
                elif isinstance(item, Failure):
                    failures.append(item)

        with model_errors():
            yield from extractions(documents(), settings, self.folder)
        yield from failures


def _model_name(model: str | None) -> str | None:
    """A path must still find its model from another working directory."""
    return str(Path(model).resolve()) if model and Path(model).is_dir() else model
