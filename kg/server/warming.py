"""Work out what the first visits would wait for, at the start and after each commit."""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from starlette.applications import Starlette
from starlette.types import Receive, Scope, Send

from kg import Graph, KgError
from kg.server.reviewing import held_queue

_POLL_SECONDS = 1.0
# A page leaves tens of thousands of objects in cycles. They are collected once it has been sent,
# and before that only if requests never let up.
_OBJECTS_WHEN_IDLE, _OBJECTS_WHEN_BUSY = 5_000, 200_000
# The most named entities' events take the longest to find.
_DOSSIERS = 40


class _ClosingError(Exception):
    pass


class Warming:
    """An application, with a thread that works only while no request is being answered.

    Python runs one thread at a time, so work beside a request would hold that up many times over.
    """

    def __init__(self, app: Starlette) -> None:
        self._app, self._requests = app, 0
        self._graph: Graph = app.state.graph
        self._idle, self._closing = threading.Event(), threading.Event()
        self._idle.set()
        self._thread = threading.Thread(target=self._keep_warm, daemon=True)
        # The last commit that was warmed to the end.
        self.generation = ""

    def __enter__(self) -> "Warming":
        self._thresholds = gc.get_threshold()
        gc.set_threshold(_OBJECTS_WHEN_BUSY, 1, 1)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._idle.set()
        self._thread.join()
        gc.unfreeze()
        gc.set_threshold(*self._thresholds)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        self._requests += 1
        self._idle.clear()
        try:
            await self._app(scope, receive, send)
        finally:
            self._requests -= 1
            if not self._requests:
                if gc.get_count()[0] > _OBJECTS_WHEN_IDLE:
                    gc.collect(1)
                self._idle.set()

    def _keep_warm(self) -> None:
        """A commit that another follows at once, as in a run of edits, is passed over."""
        seen = ""
        while True:
            with suppress(KgError, OSError, _ClosingError):  # A page will report what is wrong.
                before, seen = seen, self._graph.generation()
                if seen != self.generation and before in ("", seen):
                    self._warm(seen)
            if self._closing.wait(_POLL_SECONDS):
                return

    def _warm(self, generation: str) -> None:
        for step in self._steps():
            self._pause()
            if self._graph.generation() != generation:
                return
            with suppress(KgError):
                step()
        self.generation = generation

    def _pause(self) -> None:
        if not self._closing.is_set():
            self._idle.wait()
        if self._closing.is_set():
            raise _ClosingError

    def _steps(self) -> Iterator[Callable[[], object]]:
        graph, state = self._graph, self._app.state
        yield graph.status
        yield graph.overview
        yield graph.size
        if state.options.edit:
            yield lambda: held_queue(self._app, state.queue.kind)
        prominent = graph.prominent_entities(_DOSSIERS)
        for _, label in prominent[:1]:
            yield partial(graph.summarize, label)
            yield partial(graph.search, label, limit=1)
        yield partial(graph.prepare_tables, self._pause)
        yield _settle
        for iri, _ in prominent:
            yield partial(state.dossiers.view, iri, 1, None, events=True)


def _settle() -> None:
    """Spare the collector from walking what will be kept, on every later page."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
