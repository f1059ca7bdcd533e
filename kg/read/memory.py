"""What is kept between calls, so that the next page of a listing costs little."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import ref

from kg.store.snapshot import Snapshot

Value = TypeVar("Value")
_MOST_KEPT = 8


class Memory:
    """The last few results of one commit, and those that last across commits.

    No value may hold a snapshot, which would keep a writer from sweeping its files away.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._recent: dict[Hashable, Any] = {}
        self._lasting: dict[str, tuple[Hashable, Any]] = {}
        self._updating: dict[str, Lock] = {}

    def recent(self, snapshot: Snapshot, key: Hashable, make: Callable[[], Value]) -> Value:
        key = (_commit(snapshot), key)
        with self._lock:
            value = self._recent.pop(key, None)
        if value is None:
            value = make()
        with self._lock:
            self._recent[key] = value
            if len(self._recent) > _MOST_KEPT:
                del self._recent[next(iter(self._recent))]
        return cast(Value, value)

    def filtered(self, snapshot: Snapshot, wanted: Hashable, make: Callable[[], Value]) -> Value:
        """What a filter selects. An empty filter's is the costliest and the most visited, so it stays."""
        if wanted == type(wanted)():
            return self.lasting(snapshot, type(wanted).__name__, lambda _: make())
        return self.recent(snapshot, wanted, make)

    def has(self, snapshot: Snapshot, key: Hashable) -> bool:
        return (_commit(snapshot), key) in self._recent

    def lasting(
        self, snapshot: Snapshot, name: str, update: Callable[[Value | None], Value]
    ) -> Value:
        """After a commit, `update` is given the value from before it. Other callers wait for it."""
        with self._updating.setdefault(name, Lock()):
            commit, value = self._lasting.get(name, (None, None))
            if commit != _commit(snapshot):
                value = update(value)
                self._lasting[name] = _commit(snapshot), value
        return cast(Value, value)

    def latest(self, name: str) -> Any:
        """A lasting value of whichever commit, or else None."""
        return self._lasting.get(name, (None, None))[1]

    def at_hand(self, snapshot: Snapshot, name: str) -> Any:
        """A lasting value if it is of this commit, or else None. It never waits."""
        commit, value = self._lasting.get(name, (None, None))
        return value if commit == _commit(snapshot) else None


def _commit(snapshot: Snapshot) -> Hashable:
    """A store that is made anew may use a folder's name again."""
    return snapshot.folder, ref(snapshot)
