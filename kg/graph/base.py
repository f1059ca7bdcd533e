"""What all parts of `Graph` share: the store, and its opening and closing."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kg.ingest.opening import StoreAccess
from kg.read.memory import Memory

if TYPE_CHECKING:
    from kg.store.snapshot import Snapshot

DEFAULT_STORE = "kg-store"
FilePath = str | os.PathLike[str]


def quiet(message: str) -> None:
    pass


class BaseGraph:
    def __init__(self, path: FilePath | None = None) -> None:
        self.folder = Path(path or os.environ.get("KG_STORE") or DEFAULT_STORE).absolute()
        self._store = StoreAccess(self.folder)
        self._memory = Memory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that this object last read, so that a writer can delete them."""
        self._store.close()

    def snapshot(self) -> Snapshot:
        """The latest commit's tables, for tests and training. They are no public interface."""
        with self._store.reading() as snapshot:
            return snapshot
