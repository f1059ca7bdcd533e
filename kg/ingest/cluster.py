"""Workers in a Dask cluster."""

import threading
import time
from concurrent.futures import BrokenExecutor, CancelledError, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakSet

import msgspec

from extract.versions import extractor_version
from kg.errors import KgError, UsageError
from kg.ingest.local_pool import LocalPool
from kg.ingest.work import Job, Outcome, contributions, with_references
from kg.records import Document
from kg.settings import Settings

# How long a cluster may be without workers, at the start or later.
PATIENCE_SECONDS = 60
_LOOKS = 30
_DESERTED = (
    "The cluster has lost all its workers. The store is as it was at its last commit; "
    "run the same ingest again to go on from there."
)


class Cluster:
    """References and their cached answers are in the store, so processes on this machine link."""

    def __init__(self, address: str, job: Job) -> None:
        try:
            import distributed
        except ImportError:
            raise UsageError("--cluster needs Dask: pip install distributed") from None
        from loky import cpu_count

        dask: Any = distributed
        try:
            self._client = dask.Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KgError(f"No Dask scheduler answers at {address} ({error}).") from None
        try:
            self.workers = self._count_workers(job.settings)
        except Exception as error:
            self._client.close()
            raise KgError(f"The cluster needs workers with this kg and model: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._killed = dask.KilledWorker
        # The scheduler keeps this task, so the settings also reach a worker that joins later.
        self._job = self._client.submit(_job_from, msgspec.json.encode(job.settings), pure=False)
        self._linkers = None
        if job.settings.references:
            self._linkers = LocalPool(job, min(cpu_count(), self.workers))
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._awaited: WeakSet[Future[list[Outcome]]] = WeakSet()
        threading.Thread(target=self._watch, daemon=True).start()

    def _count_workers(self, settings: Settings) -> int:
        self._client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        found = self._client.run(extractor_version, settings.model, settings.accurate)
        if set(found.values()) != {extractor_version(settings.model, settings.accurate)}:
            raise ValueError(f"they have {', '.join(sorted(set(found.values())))}")
        return len(found)

    def extract(self, batch: list[Document]) -> Future[list[Outcome]]:
        """Dask itself runs a dead worker's task elsewhere, and gives up on one that kills several."""
        result: Future[list[Outcome]] = Future()

        def settle(done: Future[list[Outcome]], linkers: LocalPool | None = None) -> None:
            try:
                if linkers:
                    linkers.run(with_references, done.result()).add_done_callback(settle)
                else:
                    result.set_result(done.result())
            except (CancelledError, self._killed):
                _fail(result, BrokenExecutor())
            except Exception as error:
                _fail(result, error)

        with self._lock:
            self._awaited.add(result)
        extracted = self._executor.submit(contributions, batch, self._job)
        extracted.add_done_callback(partial(settle, linkers=self._linkers))
        return result

    def _watch(self) -> None:
        """With no workers, Dask would keep the tasks waiting for ever."""
        last_seen = time.monotonic()
        while not self._stopped.wait(PATIENCE_SECONDS / _LOOKS):
            with suppress(Exception):  # A scheduler that does not answer has no workers for us.
                if self._client.nthreads():
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > PATIENCE_SECONDS:
                with self._lock:
                    for result in self._awaited:
                        _fail(result, KgError(_DESERTED))

    def stop(self) -> None:
        self._stopped.set()
        self._executor.shutdown(wait=False)
        self._client.close()
        if self._linkers:
            self._linkers.stop()


def _job_from(settings: bytes) -> Job:
    return Job(msgspec.json.decode(settings, type=Settings), None)


def _fail(result: Future[list[Outcome]], error: Exception) -> None:
    with suppress(InvalidStateError):
        result.set_exception(error)
