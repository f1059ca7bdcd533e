"""Set up and run an ingest, a rebuild or a preview on a store."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import cast

from extract.scratch import scratch_folder
from kg.errors import UsageError
from kg.ingest.extracting import Extracting
from kg.ingest.migration import migrate
from kg.ingest.opening import StoreAccess
from kg.ingest.parser_choice import ParserChoice
from kg.ingest.pipeline import Ingest
from kg.ingest.plan import Confirm, Permissions
from kg.ingest.preview import Extraction, extractions
from kg.ingest.rebuilding import extract_again, holdings_of
from kg.ingest.report import IngestReport, Progress
from kg.options import ReadOptions
from kg.rdf.terms import checked_base
from kg.read.documents import extractor_notes
from kg.records import Document
from kg.settings import Settings
from kg.sources import Failure, Item, Skipped, Source, Sources, Upload
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer, open_writer, replacement, writing_to


def ingest(
    store: StoreAccess,
    sources: Source | Iterable[Source],
    options: ReadOptions,
    *,
    workers: int | None,
    cluster: str | None,
    prune: bool,
    replace: bool,
    confirm: bool | Confirm,
    dry_run: bool,
    parser: ParserChoice,
    base: str | None,
    progress: Progress | None,
) -> IngestReport:
    if workers is not None and workers < 1:
        raise UsageError("The number of workers must be at least 1.")
    reading = Sources(_several(sources), store.folder, options)
    first = Settings(base=checked_base(base)) if base else Settings()
    parser.apply_to(first.copy())  # Options that clash must not leave a new store behind.
    ask = confirm if callable(confirm) else lambda _: bool(confirm)
    permissions = Permissions(prune=prune, replace=replace, confirm=ask)
    opening = _for_dry_run if dry_run else _for_writing
    with opening(store, first) as (before, writer):
        settings = writer.settings if writer else before.settings.copy()
        if base and first.base != settings.base:
            raise UsageError(
                f"This store's base is {settings.base}. `kg publish --base` sets another."
            )
        parser.apply_to(settings)
        if writer and workers == 1:
            writer.is_alone = True
        extracting = Extracting(settings, store.folder, cluster or workers, progress)
        Ingest(before, writer, extracting, permissions).run(reading)
        if writer:
            extracting.report.notes += extractor_notes(writer.snapshot)
            extracting.report.uploaded = _uploaded(reading, extracting.report, writer.snapshot)
    return extracting.finished()


def _uploaded(read: Sources, report: IngestReport, store: Snapshot) -> dict[str, dict[str, str]]:
    failed = {failure.place for failure in report.failures}
    return {
        name: {
            identifier: store.iri("document", key)
            for place, identifier, key in found
            if place not in failed and store.documents.marks(key)
        }
        for name, found in read.uploaded.items()
    }


@contextmanager
def _for_writing(store: StoreAccess, first: Settings) -> Iterator[tuple[Snapshot, Writer | None]]:
    with store.writing(create=first) as writer, closing(Snapshot(store.generations)) as before:
        yield before, writer


@contextmanager
def _for_dry_run(store: StoreAccess, first: Settings) -> Iterator[tuple[Snapshot, Writer | None]]:
    with store.explaining_failures():
        if store.exists():
            store.migrate()
            yield Snapshot(store.readable), None
        else:
            with scratch_folder() as folder, open_writer(Generations(folder), first) as empty:
                yield empty.snapshot, None


def rebuild(
    store: StoreAccess, parser: ParserChoice, workers: int | None, progress: Progress | None
) -> IngestReport:
    generations = store.generations
    if store.needs_migration() and generations.is_writable:
        return migrate(
            generations, generations, progress, is_rebuild=True, parser=parser, workers=workers
        )
    return extract_under(store, parser.apply_to, workers, progress)


def extract_under(
    store: StoreAccess,
    change: Callable[[Settings], None],
    workers: int | None,
    progress: Progress | None,
) -> IngestReport:
    """Change the settings and extract every document again, all in one commit."""
    generations = store.generations
    store.prepare_to_write()
    with writing_to(generations), closing(Snapshot(generations)) as old:
        settings = old.settings.copy()
        change(settings)
        extracting = Extracting(settings, store.folder, workers, progress)
        holdings = holdings_of(old)
        with replacement(generations, settings) as writer:
            extract_again(holdings, writer, extracting)
    return extracting.finished()


def preview(
    store: StoreAccess,
    sources: Source | Iterable[Source],
    options: ReadOptions,
    parser: ParserChoice,
    on_skip: Callable[[Skipped], None] | None,
) -> Iterator[Extraction | Failure]:
    """What is found in each document, and then the sources that could not be read."""
    failures: list[Failure] = []

    def documents() -> Iterator[Document]:
        for item in Sources(_several(sources), store.folder, options):
            if isinstance(item, Item):
                yield item.document
            elif isinstance(item, Failure):
                failures.append(item)
            elif on_skip:
                on_skip(item)

    with store.explaining_failures():
        settings = store.settings()
        parser.apply_to(settings)
        yield from extractions(documents(), settings, store.folder)
    yield from failures


def _several(sources: Source | Iterable[Source]) -> Iterable[Source]:
    if isinstance(sources, str | os.PathLike | Mapping | Upload):
        return [cast(Source, sources)]
    return sources
