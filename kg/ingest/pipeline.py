"""One ingest: skip what is unchanged, extract the rest, and prune what has gone."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from kg.ingest import pool
from kg.ingest.work import Job, extraction_identity, linked
from kg.records import Document, Record
from kg.sources import Failure, Item, Skipped, Sources
from kg.store.documents import scope_filters
from kg.store.table import all_of
from kg.store.writer import Writer


@dataclass
class IngestReport:
    """What an ingest did so far. `share_done` is None when the input's size is unknown."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    words: int = 0
    seconds: float = 0.0
    failures: list[Failure] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Documents that were stored without a reference's links, counted by the reason.
    unlinked: Counter[str] = field(default_factory=Counter)
    share_done: float | None = None

    @property
    def failed(self) -> int:
        return len(self.failures)

    @property
    def documents(self) -> int:
        return self.added + self.changed + self.unchanged


Progress = Callable[[IngestReport], None]


class Ingest:
    def __init__(
        self, writer: Writer, workers: int | str | None, progress: Progress | None
    ) -> None:
        """`workers` is a number of processes, or a cluster's address."""
        self._writer = writer
        self._workers = workers
        if workers == 1:  # Larger commits are cheaper, and no workers need the memory.
            writer.commit_words *= 2
        self._progress = progress
        self._identity = extraction_identity(writer.settings.model)
        self._started = time.perf_counter()
        self._seen: dict[str, int] = {}
        # For each document at work: whether it replaces one, and how far the input was read.
        self._waiting: dict[str, tuple[bool, float | None]] = {}
        self.report = IngestReport()

    def add(self, sources: Sources, *, prune: bool) -> None:
        self._store(self._to_extract(sources, may_replace=prune))
        if prune:
            self._prune(sources)

    def redo(self) -> None:
        """Extract stored documents again, from the text that the store holds."""
        snapshot = self._writer.snapshot
        keys = snapshot.documents.keys(all_of([]))

        def stored() -> Iterator[Document]:
            for n, key in enumerate(keys, 1):
                self._waiting[key] = (True, n / len(keys))
                yield from snapshot.documents.documents(snapshot.documents.with_keys([key]))

        self._store(stored())

    def _store(self, documents: Iterable[Document]) -> None:
        report, job = self.report, Job(self._writer.settings, self._writer.snapshot.root)
        for document, outcome in pool.run(documents, job, self._workers):
            replaces, share = self._waiting.pop(document.key)
            if isinstance(outcome, str):
                report.failures.append(Failure(document.id, outcome, document.origin))
            else:
                outcome = linked([outcome], job)[0] if isinstance(outcome, Record) else outcome
                self._writer.put(outcome)
                report.changed += replaces
                report.added += not replaces
                report.words += outcome.words
                if outcome.unlinked:
                    report.unlinked[outcome.unlinked] += 1
            self._tick(share)

    def _tick(self, share: float | None) -> None:
        self.report.share_done = share
        self.report.seconds = time.perf_counter() - self._started
        if self._progress:
            self._progress(self.report)

    def _to_extract(self, sources: Sources, *, may_replace: bool) -> Iterator[Document]:
        for item in sources:
            if isinstance(item, Item):
                if self._needs_work(item, may_replace):
                    yield item.document
                elif not self._waiting:
                    self._tick(item.share_read)
            elif isinstance(item, Failure):
                self.report.failures.append(item)
            else:
                self.report.skipped.append(item)

    def _needs_work(self, item: Item, may_replace: bool) -> bool:
        document, table = item.document, self._writer.snapshot.documents
        key, fingerprint = document.key, document.fingerprint(self._identity)
        if key in self._seen:
            if self._seen[key] != fingerprint:
                return self._refuse(item, "an earlier document of this run has the same id")
            self.report.unchanged += 1
            return False
        self._seen[key] = fingerprint
        stored = table.fingerprint(key)
        if stored == fingerprint:
            self.report.unchanged += 1
            return False
        if stored is not None and not item.has_own_id and not may_replace:
            (former,) = table.documents(table.with_keys([key]))
            if former.origin != document.origin and former.text != document.text:
                return self._refuse(item, f"the collection has this id from {former.origin}")
        self._waiting[key] = (stored is not None, item.share_read)
        return True

    def _refuse(self, item: Item, reason: str) -> bool:
        advice = f"{reason} ({item.document.id!r}); give it another id or --collection"
        self.report.failures.append(Failure(item.place, advice, item.document.origin))
        return False

    def _prune(self, sources: Sources) -> None:
        """Remove what came from these sources and is in them no more, unless they had a fault."""
        self._writer.commit()
        table = self._writer.snapshot.documents
        faulty = [failure.origin for failure in self.report.failures]
        spared = {key for origin in set(faulty) for key in table.keys(table.read_from(origin))}
        scope = scope_filters(table, sources.options.collection)
        stored = {
            key
            for origin in sources.origins()
            for key in table.keys(all_of([table.read_from(origin), *scope]))
        }
        gone = sorted(stored - spared - self._seen.keys())
        for document in table.documents(table.with_keys(gone)):
            if sources.covers(document):
                self._writer.remove(document.key)
                self.report.removed += 1
