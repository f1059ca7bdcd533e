"""A Dask cluster, as an executor that behaves like the local pool."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any

from extract.versions import extractor_version
from kg.errors import KgError, UsageError


class Cluster(Executor):
    def __init__(self, address: str, model: str, accurate: bool) -> None:
        try:
            import distributed
        except ImportError:
            raise UsageError("--cluster needs Dask: pip install distributed") from None
        dask: Any = distributed
        try:
            self._client = dask.Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KgError(f"No Dask scheduler answers at {address} ({error}).") from None
        self._executor = self._client.get_executor(pure=False)
        self._killed = dask.KilledWorker
        try:
            self._client.wait_for_workers(1, timeout=60)
            found = self._client.run(extractor_version, model, accurate)
            if set(found.values()) != {extractor_version(model, accurate)}:
                raise ValueError(f"they have {', '.join(sorted(set(found.values())))}")
        except Exception as error:
            self.shutdown()
            raise KgError(f"The cluster needs workers with this kg and model: {error}") from None
        self.workers = len(found)

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Dask itself runs a dead worker's task elsewhere, and gives up on one that kills several."""
        result: Future[Any] = Future()

        def settle(done: Future[Any]) -> None:
            error = BrokenExecutor() if done.cancelled() else done.exception()
            if error:
                result.set_exception(BrokenExecutor() if isinstance(error, self._killed) else error)
            else:
                result.set_result(done.result())

        self._executor.submit(work, *args, **kwargs).add_done_callback(settle)
        return result

    def shutdown(self, wait: bool = True, **_: bool) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()
