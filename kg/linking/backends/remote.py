"""What all web services share: a cache on disk, a time limit, and patience when asked for it."""

import json
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, TypeVar

from kg.credentials import service_name, split_login, without_credentials
from kg.linking.reference import ReferenceUnavailableError
from kg.records import digest
from kg.version import VERSION

CACHE_FILE = "answers.sqlite"
TIMEOUT_SECONDS = 30
USER_AGENT = f"focused-kg/{VERSION} (https://w3id.org/focused-kg)"
_RECALL = "SELECT answer FROM answers WHERE question = ?"
_ATTEMPTS = 3
_LONGEST_WAIT = 120
# After a failure a service is left alone for this long, so that one outage costs one timeout.
_REST_SECONDS = 60

T = TypeVar("T")


class BusyError(Exception):
    """The service asked us to come back later."""

    def __init__(self, retry_after: str | None) -> None:
        self.seconds = 60.0
        if retry_after and retry_after.isdigit():
            self.seconds = float(retry_after)
        elif retry_after:
            self.seconds = max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)


def _open_cache(path: str) -> sqlite3.Connection:
    cache = sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)
    cache.execute("CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer TEXT)")
    return cache


class Service:
    def __init__(self, url: str, folder: Path) -> None:
        self.url, self.login = split_login(url)
        self._resting_until = 0.0
        self._trouble = ""
        try:
            folder.mkdir(exist_ok=True)
            self._cache = _open_cache(str(folder / CACHE_FILE))
        except (OSError, sqlite3.DatabaseError):  # The store is read-only, or the file is damaged.
            self._cache = _open_cache(":memory:")

    def recall(self, question: str) -> Any:
        key = digest(self.url, question)
        with suppress(sqlite3.DatabaseError, ValueError):  # A damaged answer is asked for again.
            for (answer,) in self._cache.execute(_RECALL, [key]).fetchall():
                return json.loads(answer)
        return None

    def remember(self, answers: dict[str, Any]) -> None:
        rows = [
            (digest(self.url, question), json.dumps(answer)) for question, answer in answers.items()
        ]
        with suppress(sqlite3.DatabaseError), self._cache:
            self._cache.execute("BEGIN IMMEDIATE")
            self._cache.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)

    def ask(self, request: Callable[[], T]) -> T:
        for attempt in range(_ATTEMPTS):
            if time.monotonic() < self._resting_until:
                break
            try:
                return request()
            except BusyError as busy:
                if busy.seconds > _LONGEST_WAIT or attempt == _ATTEMPTS - 1:
                    self._rest(busy.seconds, "it is busy")
                    break
                time.sleep(busy.seconds)
            except Exception as error:  # Whatever a service does wrong, the document is kept.
                trouble = " ".join(without_credentials(str(error)).split())[:200]
                self._rest(_REST_SECONDS, trouble or type(error).__name__)
        raise ReferenceUnavailableError(f"{service_name(self.url)} gave no answer: {self._trouble}")

    def _rest(self, seconds: float, trouble: str) -> None:
        self._resting_until, self._trouble = time.monotonic() + seconds, trouble
