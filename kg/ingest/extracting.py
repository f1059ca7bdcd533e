"""Turn documents into contributions, and keep the report of how that goes."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.ingest.report import IngestReport, Progress
from kg.ingest.work import Job
from kg.ingest.workers import outcomes_of
from kg.records import Document
from kg.settings import Settings
from kg.sources import Failure
from kg.store.contribution import Contribution


class Extracting:
    def __init__(
        self, settings: Settings, store: Path, workers: int | str | None, progress: Progress | None
    ) -> None:
        """`workers` is a number of processes, or a cluster's address."""
        self.job = Job(settings.copy(), store)
        self.report = IngestReport()
        self._workers, self._progress = workers, progress
        self._started = time.perf_counter()
        # For each document at work, how much of the run is done when it is.
        self._shares: dict[str, float | None] = {}

    def use(self, settings: Settings) -> None:
        self.job = self.job._replace(settings=settings.copy())

    def contributions(
        self, documents: Iterable[tuple[Document, float | None]]
    ) -> Iterator[tuple[Document, Contribution | None]]:
        """None stands for a failure, which is in the report."""

        def noted() -> Iterator[Document]:
            for document, share in documents:
                self._shares[document.key] = share
                yield document

        for document, outcome in outcomes_of(noted(), self.job, self._workers):
            if isinstance(outcome, str):
                self.report.failures.append(Failure(document.id, outcome, document.origin))
                yield document, None
            else:
                assert isinstance(outcome, Contribution)
                self.report.words += outcome.words
                if outcome.unlinked:
                    self.report.unlinked[outcome.unlinked] += 1
                yield document, outcome
            self._tick(self._shares.pop(document.key))

    def tick_if_idle(self, share: float | None) -> None:
        if not self._shares:
            self._tick(share)

    def finished(self) -> IngestReport:
        self.report.seconds = time.perf_counter() - self._started
        return self.report

    def _tick(self, share: float | None) -> None:
        self.report.share_done = share
        self.report.seconds = time.perf_counter() - self._started
        if self._progress:
            self._progress(self.report)
