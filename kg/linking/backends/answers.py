"""What a store remembers of a service, for all its processes: answers, and when to stay away."""

import json
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from kg.records import digest

# "Nothing found" may be a passing fault of the service, or be mended there.
_EMPTY_SECONDS = 7 * 24 * 3600
_TABLES = """CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer TEXT);
    CREATE TABLE IF NOT EXISTS rests (host TEXT PRIMARY KEY, until REAL)"""


def _open(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)
    database.executescript(_TABLES)
    return database


class Answers:
    def __init__(self, url: str, file: Path) -> None:
        # A rate limit holds for all of a host's addresses.
        self._url, self._host = url, digest(urlsplit(url).netloc)
        self._lock = threading.Lock()
        self._own_rest = 0.0
        try:
            file.parent.mkdir(exist_ok=True)
            self._database = _open(str(file))
        except (OSError, sqlite3.DatabaseError):  # The store is read-only, or the file is damaged.
            self._database = _open(":memory:")

    def recall(self, question: str) -> list[Any] | None:
        stored = self._read(
            "SELECT answer FROM answers WHERE question = ?", digest(self._url, question)
        )
        with suppress(ValueError, TypeError, KeyError):  # A damaged answer is asked for again.
            answer = json.loads(stored)
            if isinstance(answer, list):
                return answer or None  # Earlier versions kept empty answers with no date.
            if time.time() - answer["empty since"] < _EMPTY_SECONDS:
                return []
        return None

    def remember(self, answers: dict[str, list[Any]]) -> None:
        rows = [
            (digest(self._url, question), json.dumps(answer or {"empty since": time.time()}))
            for question, answer in answers.items()
        ]
        self._write("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)

    def resting_until(self) -> float:
        """When the latest rest that the service asked of any process ends, or ended."""
        shared = self._read("SELECT until FROM rests WHERE host = ?", self._host)
        return max(self._own_rest, shared or 0.0)

    def rest(self, seconds: float) -> None:
        self._own_rest = time.time() + seconds
        self._write(
            """INSERT INTO rests VALUES (?, ?)
            ON CONFLICT (host) DO UPDATE SET until = MAX(until, excluded.until)""",
            [(self._host, self._own_rest)],
        )

    def _read(self, query: str, key: str) -> Any:
        with self._lock, suppress(sqlite3.DatabaseError):
            for (value,) in self._database.execute(query, [key]).fetchall():
                return value
        return None

    def _write(self, statement: str, rows: list[tuple[str, Any]]) -> None:
        with self._lock, suppress(sqlite3.DatabaseError), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.executemany(statement, rows)
