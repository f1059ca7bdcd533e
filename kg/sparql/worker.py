"""A process that runs queries. Oxigraph has no timeout, so the way to stop one is to kill this."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from pyoxigraph import Store

from kg.errors import KgError, QueryLimitError
from kg.processes import exit_with_parent
from kg.sparql.execute import QueryJob, QueryResult, execute

_CHECK_SECONDS = 0.05


class QueryWorker:
    """Starts on first use, and again after it was killed. One query at a time."""

    def __init__(self, memory_mb: int | None = None) -> None:
        self._memory_mb = memory_mb
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None

    def run(
        self,
        graph_folder: Path,
        job: QueryJob,
        timeout: float,
        is_abandoned: Callable[[], bool] = bool,
    ) -> QueryResult:
        if self._running and self._running[0].poll() is not None:
            self.close()
        process, connection = self._running = self._running or self._start()
        try:
            connection.send((graph_folder, job))
            deadline = time.monotonic() + timeout
            while not connection.poll(_CHECK_SECONDS):
                if time.monotonic() > deadline or is_abandoned():
                    raise QueryLimitError(
                        f"The query was stopped after {timeout:g} s. Narrow it. Or raise --timeout."
                    )
                if self._memory_mb and _resident_mb(process.pid) > self._memory_mb:
                    raise QueryLimitError(
                        f"The query needed more than {self._memory_mb} MB. Narrow it."
                    )
            answer: QueryResult | KgError = connection.recv()
        except (EOFError, OSError):
            self.close()
            raise QueryLimitError("The query was too large or too deeply nested to run.") from None
        except BaseException:
            self.close()
            raise
        if isinstance(answer, KgError):
            raise answer
        return answer

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = [str(theirs.fileno()), str(os.getpid())]
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", *arguments],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        return process, Connection(ours.detach())

    def close(self) -> None:
        if self._running:
            process, connection = self._running
            self._running = None
            process.kill()
            process.wait()
            connection.close()


def _resident_mb(pid: int) -> int:
    import psutil

    return int(psutil.Process(pid).memory_info().rss) >> 20


def serve() -> None:
    descriptor, parent = map(int, sys.argv[1:])
    exit_with_parent(parent)
    connection = Connection(descriptor)
    opened: dict[Path, Store] = {}
    while True:
        try:
            folder, job = connection.recv()
        except EOFError:
            return
        if folder not in opened:
            opened = {folder: Store.read_only(str(folder))}
        try:
            connection.send(execute(opened[folder], job))
        except KgError as error:
            connection.send(error)
