"""How the processes that do heavy work behave."""

import gc
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


def exit_with_parent(parent: int) -> None:
    """Keep a helper process from outliving the command that started it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect a batch's garbage once, at its end, not thousands of times while it is in use."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
