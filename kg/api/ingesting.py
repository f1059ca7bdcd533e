"""Putting documents in, and taking them out."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.base import Base, model_errors
from kg.errors import UsageError
from kg.rdf.terms import checked_base
from kg.records import Document, Settings

if TYPE_CHECKING:
    from kg.ingest.pipeline import IngestReport, Progress
    from kg.ingest.preview import Extraction
    from kg.sources import Failure, Source, Sources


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
        model: str | None = None,
        base: str | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> IngestReport:
        """Add new documents and replace changed ones. `options` are those of `ReadOptions`.

        A document that fails is listed in the report, and the others are stored.
        """
        from kg.ingest.pipeline import Ingest

        started = time.perf_counter()
        if workers is not None and workers < 1:
            raise UsageError("The number of workers must be at least 1.")
        reading = self._sources(sources, options)
        with self._writer(
            create=Settings(base=checked_base(base)) if base else Settings()
        ) as writer:
            if base and checked_base(base) != writer.settings.base:
                raise UsageError(
                    f"This store's base is {writer.settings.base}. `kg publish --base` sets another."
                )
            writer.settings.model = _model_name(model) or writer.settings.model
            run = Ingest(writer, cluster or workers, progress)
            run.add(reading, prune=prune)
        run.report.seconds = time.perf_counter() - started
        return run.report

    def remove(self, *ids: str, collection: str | None = None) -> int:
        """Remove documents by id, with all that came from them. One bad id removes none."""
        with self._writer() as writer:
            keys = {writer.snapshot.documents.named(name, collection) for name in ids}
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
        """Extract every document again from its stored text, with another model if given."""
        from kg.ingest.pipeline import Ingest

        with self._writer() as writer:
            writer.settings.model = _model_name(model) or writer.settings.model
            run = Ingest(writer, workers, progress)
            run.redo()
        return run.report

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
