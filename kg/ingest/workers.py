"""Run batches here or on worker processes, in order and with a bounded amount in flight."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from multiprocessing import current_process
from pathlib import Path

from extract.parsing.large.files import large_model_folder
from extract.scratch import scratch_folder
from kg.ingest.cluster import Cluster
from kg.ingest.failures import reason_for
from kg.ingest.local_pool import LocalPool
from kg.ingest.work import Job, Outcome, contributions
from kg.records import Document

BATCH_CHARACTERS = 60_000
BATCH_DOCUMENTS = 200
# A longer document is a batch of its own, and is extracted outside the writer's process.
LONG_CHARACTERS = 1_000_000
# Enough to keep the workers busy while the writer commits.
_IN_FLIGHT = 48
# With this much in long documents, no more is read ahead than one batch for each worker.
_IN_FLIGHT_CHARACTERS = 10_000_000
# Starting workers takes as long as this many batches do.
_WORTH_A_POOL = 4
_WORTH_AN_ACCURATE_POOL = 1

Batch = list[Document]
# How a worker's lack of memory shows here: it is dead, or could not pack its answer.
_LOST = (BrokenExecutor, MemoryError)


def batches(documents: Iterable[Document], characters: int = BATCH_CHARACTERS) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for document in documents:
        if batch and _is_long([document]):
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += _characters([document])
        if size >= characters or len(batch) >= BATCH_DOCUMENTS or _is_long(batch):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _characters(batch: Batch) -> int:
    return sum(len(document.text) + len(document.title) for document in batch)


def _is_long(batch: Batch) -> bool:
    return _characters(batch[:1]) > LONG_CHARACTERS


def outcomes_of(
    documents: Iterable[Document], job: Job, workers: int | str | None
) -> Iterator[tuple[Document, Outcome]]:
    # Larger batches are parsed faster, and smaller ones are shared out more evenly.
    queue = batches(documents, 2 * BATCH_CHARACTERS if workers == 1 else BATCH_CHARACTERS)
    worth_a_pool = _WORTH_AN_ACCURATE_POOL if job.settings.accurate else _WORTH_A_POOL
    first = list(islice(queue, worth_a_pool + 1))
    if first and job.settings.accurate and not isinstance(workers, str):
        large_model_folder()  # Here its progress shows, and Ctrl-C stops it.
    if isinstance(workers, int) and len(first) == 1 and _is_long(first[0]):
        workers = 1
    if workers == 1 or (workers is None and len(first) <= worth_a_pool) or not first:
        for batch in chain(first, queue):
            # A daemonic process may start no other.
            work = _apart if _is_long(batch) and not current_process().daemon else contributions
            yield from zip(batch, work(batch, job), strict=True)
        return
    if isinstance(workers, str):
        yield from _spread(chain(first, queue), partial(Cluster, workers, job))
        return
    from loky import cpu_count

    count = workers or cpu_count()
    if count == 1:
        yield from outcomes_of(chain.from_iterable(chain(first, queue)), job, 1)
    else:
        yield from _spread(chain(first, queue), partial(LocalPool, job, count))


def _apart(batch: Batch, job: Job) -> list[Outcome]:
    """In a process that the system may kill. A file lets it end before its answer is read."""
    with ExitStack() as afterwards:
        pool = LocalPool(job, 1)
        try:
            with scratch_folder() as folder:
                path = folder / "outcomes"
                pool.run(_save_contributions, batch, path).result()
                answer = afterwards.enter_context(path.open("rb"))
        except (*_LOST, OSError) as error:
            return [reason_for(error)]
        finally:
            pool.stop()
        outcomes: list[Outcome] = pickle.load(answer)
        return outcomes


def _save_contributions(batch: Batch, path: Path, job: Job) -> None:
    outcomes = contributions(batch, job)
    with path.open("wb") as file:
        pickle.dump(outcomes, file)


def _has_room(flying: list[Batch], workers: int) -> bool:
    if len(flying) >= max(_IN_FLIGHT, 4 * workers):
        return False
    long_ones = sum(map(_characters, filter(_is_long, flying)))
    return len(flying) < workers or long_ones < _IN_FLIGHT_CHARACTERS


def _spread(
    queue: Iterator[Batch], start: Callable[[], LocalPool | Cluster]
) -> Iterator[tuple[Document, Outcome]]:
    """When a worker dies, its batches run again one at a time, until the culprit stands alone."""
    pool = start()
    flying: deque[tuple[Batch, Future[list[Outcome]] | None]] = deque()

    def submit(batch: Batch) -> Future[list[Outcome]] | None:
        try:
            return pool.extract(batch)
        except BrokenExecutor:
            return None

    def alone(batch: Batch) -> list[Outcome]:
        nonlocal pool
        try:
            return pool.extract(batch).result()
        except _LOST as error:
            pool.stop()
            pool = start()
            if len(batch) == 1:
                return [reason_for(error)]
            return alone(batch[: len(batch) // 2]) + alone(batch[len(batch) // 2 :])

    try:
        while True:
            while _has_room([batch for batch, _ in flying], pool.workers) and (
                new := next(queue, None)
            ):
                flying.append((new, submit(new)))
            if not flying:
                return
            batch, future = flying[0]
            if future and not isinstance(future.exception(), _LOST):
                flying.popleft()
                yield from zip(batch, future.result(), strict=True)
                continue
            pool.stop()
            pool = start()
            while flying:
                batch, future = flying.popleft()
                finished = (
                    future and future.done() and not future.cancelled() and not future.exception()
                )
                yield from zip(
                    batch, future.result() if future and finished else alone(batch), strict=True
                )
    finally:
        pool.stop()
