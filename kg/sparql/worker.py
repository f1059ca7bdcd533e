"""A process that runs queries. Oxigraph has no timeout, so the way to stop one is to kill this."""

import os
import resource
import socket
import subprocess
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path

from pyoxigraph import Store

from kg.errors import KgError, QueryLimitError
from kg.processes import exit_with_parent
from kg.sparql.execute import QueryJob, QueryResult, execute

_MEMORY_CHECK_SECONDS = 0.05
_OUT_OF_MEMORY = 3


class QueryWorker:
    """Starts on first use, and again after it was killed. One query at a time."""

    def __init__(self, memory_mb: int | None = None) -> None:
        self._memory_mb = memory_mb
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None

    def run(self, graph_folder: Path, job: QueryJob, timeout: float | None) -> QueryResult:
        process, connection = self._running = self._running or self._start()
        try:
            connection.send((graph_folder, job))
            if not connection.poll(timeout):
                raise QueryLimitError(
                    f"The query was stopped after {timeout:g} s. Narrow it, or raise --timeout."
                )
            answer: QueryResult | KgError = connection.recv()
        except (EOFError, OSError):
            self.close()
            if process.returncode == _OUT_OF_MEMORY:
                reason = f"needed more than {self._memory_mb} MB"
            else:
                reason = "was too large or too deeply nested to run"
            raise QueryLimitError(f"The query {reason}. Narrow it.") from None
        except BaseException:
            self.close()
            raise
        if isinstance(answer, KgError):
            raise answer
        return answer

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = [str(theirs.fileno()), str(self._memory_mb or 0), str(os.getpid())]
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


def _watch_memory(limit_mb: int) -> None:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit < limit_mb << 20:
        time.sleep(_MEMORY_CHECK_SECONDS)
    os._exit(_OUT_OF_MEMORY)


def serve() -> None:
    descriptor, memory_mb, parent = map(int, sys.argv[1:])
    exit_with_parent(parent)
    if memory_mb:
        threading.Thread(target=_watch_memory, args=[memory_mb], daemon=True).start()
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
