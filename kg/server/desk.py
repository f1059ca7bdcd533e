"""Run the server's writes one after another, and remember the editor's, so that they can be undone."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from kg import Change, Graph, NotFoundError, StoreBusyError

Result = TypeVar("Result")
# How long a write waits for another process's.
_PATIENCE_SECONDS = 600
_MOST_STEPS = 500


@dataclass
class Step:
    """Something that the editor did. `page` is where, from the site's top."""

    words: str
    change: Change
    page: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    time: str = field(default_factory=lambda: time.strftime("%H:%M"))
    is_undone: bool = False
    # The names of those that it "added" and "changed".
    files: dict[str, list[str]] = field(default_factory=dict)


class Notice(NamedTuple):
    words: str
    step: Step | None = None
    is_problem: bool = False


class Desk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._queue = ThreadPoolExecutor(1)
        self._closing = threading.Event()
        self.steps: dict[str, Step] = {}
        # For the next page to show.
        self.notice: Notice | None = None

    def close(self) -> None:
        self._closing.set()
        self._queue.shutdown(wait=False, cancel_futures=True)

    async def write(self, work: Callable[[Graph], Result]) -> Result:
        """`work` makes one write. It is tried again while another process has the store."""
        return await asyncio.wrap_future(self._queue.submit(self._when_free, work))

    def _when_free(self, work: Callable[[Graph], Result]) -> Result:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                with Graph(self._folder) as graph:
                    return work(graph)
            except StoreBusyError:
                if time.monotonic() > deadline or self._closing.wait(0.25):
                    raise

    async def edit(self, work: Callable[[Graph], str], page: str) -> None:
        """`work` says what it did."""

        def noted(graph: Graph) -> None:
            with graph.undoable() as change:
                words = work(graph)
            self.keep(Step(words, change, page))

        await self.write(noted)

    def keep(self, step: Step) -> None:
        if not step.change:
            self.notice = Notice("Nothing has changed: it was so already.")
            return
        # A new dictionary, as a page may be reading the old one.
        self.steps = dict([*(self.steps | {step.id: step}).items()][-_MOST_STEPS:])
        self.notice = Notice(step.words, step)

    async def undo(self, step_id: str) -> Step:
        def revert(graph: Graph) -> Step:
            step = self.steps.get(step_id)
            if not step or step.is_undone:
                raise NotFoundError("That change has been undone already, or is too old.")
            graph.revert(step.change)
            step.change, step.is_undone = Change(), True
            self.notice = Notice(f"Undone: {step.words}")
            return step

        return await self.write(revert)

    def take_notice(self) -> Notice | None:
        notice, self.notice = self.notice, None
        return notice
