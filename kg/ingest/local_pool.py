"""Worker processes on this machine."""

import os
import signal
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from kg.ingest.work import Job, Outcome, contributions
from kg.processes import exit_with_parent
from kg.records import Document

Result = TypeVar("Result")


class LocalPool:
    """Unlike the standard pool, loky's needs no `__main__` guard in the caller's script."""

    def __init__(self, job: Job, workers: int) -> None:
        from loky import ProcessPoolExecutor

        self._job, self.workers = job, workers
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        self._executor = ProcessPoolExecutor(
            workers, initializer=_start_worker, initargs=[os.getpid()], env=one_thread
        )

    def extract(self, batch: list[Document]) -> Future[list[Outcome]]:
        return self.run(contributions, batch)

    def run(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """`work` is given the job as its last argument."""
        future: Future[Result] = self._executor.submit(work, *arguments, self._job)
        return future

    def stop(self) -> None:
        self._executor.shutdown(wait=True, kill_workers=True)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):  # When memory runs out, Linux is to kill a worker, not the writer.
        Path("/proc/self/oom_score_adj").write_text("1000")
    exit_with_parent(parent)
