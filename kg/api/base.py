"""Opening a store, to read it or to write it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from extract.errors import ModelError
from kg.errors import KgError
from kg.records import Settings
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.store.writer import Writer

DEFAULT_STORE = "kg-store"


class Base:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(path or os.environ.get("KG_STORE") or DEFAULT_STORE).absolute()
        self._generations = Generations(self.folder)
        self._snapshot: Snapshot | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that this object last read, so that a writer can delete them."""
        self._snapshot = None

    def snapshot(self) -> Snapshot:
        """The latest commit, which stays as it is for as long as the caller holds it."""
        snapshot = self._snapshot
        if snapshot is None or snapshot.folder != self._generations.current():
            snapshot = self._snapshot = Snapshot(self._generations)
        return snapshot

    @contextmanager
    def _writer(self, *, create: Settings | None = None) -> Iterator[Writer]:
        from kg.store.writer import open_writer

        if create is None:
            self.snapshot()
        self.close()
        with model_errors(), open_writer(self._generations, create) as writer:
            yield writer

    def _settings(self) -> Settings:
        return self.snapshot().settings.copy() if self._generations.current() else Settings()


@contextmanager
def model_errors() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise KgError(str(error)) from error
