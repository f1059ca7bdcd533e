"""Clocks and gauges that the benchmarks share."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from statistics import median

import psutil

KG = [sys.executable, "-m", "kg"]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def command_seconds(*command: object, repeats: int = 1) -> float:
    words = list(map(str, command))
    return seconds(lambda: subprocess.run(words, check=True, capture_output=True), repeats)


def command_cpu_seconds(*command: object, repeats: int = 1) -> float:
    """User and system time, which other work on the machine changes less than it does the clock's."""
    times = []
    for _ in range(repeats):
        before = sum(os.times()[2:4])
        command_seconds(*command)
        times.append(sum(os.times()[2:4]) - before)
    return median(times)


class PeakMemory(threading.Thread):
    """The most that this process and its children held at once."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.megabytes = 0
        self.start()

    def run(self) -> None:
        me = psutil.Process()
        while True:
            try:
                held = sum(p.memory_info().rss for p in [me, *me.children(recursive=True)])
                self.megabytes = max(self.megabytes, held // 10**6)
            except psutil.Error:
                pass
            time.sleep(0.5)
