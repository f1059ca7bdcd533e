"""Opening a store, to read it or to write it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from extract.downloads import cache_folder
from extract.errors import ModelError
from kg.errors import KgError, StoreError
from kg.records import Settings
from kg.store.generations import Generations, is_of_format_1
from kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.ingest.report import IngestReport, Progress
    from kg.store.writer import Writer

DEFAULT_STORE = "kg-store"
G = TypeVar("G", bound="Base")


class Base:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(path or os.environ.get("KG_STORE") or DEFAULT_STORE).absolute()
        self._generations = Generations(self.folder)
        # The same, but for an old store that is read-only: then its migrated copy.
        self._readable = self._generations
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
        if snapshot is None or snapshot.folder != self._readable.current():
            self.migrate()
            snapshot = self._snapshot = Snapshot(self._readable)
        return snapshot

    def needs_migration(self) -> bool:
        """Whether the store has an older format, so that its first use will take a while."""
        current = self._generations.current()
        if not current or not is_of_format_1(current):
            self._readable = self._generations
            return False
        if not self._generations.is_writable:
            self._readable = self._generations.stand_in(cache_folder() / "stores")
        return self._readable is self._generations or not self._readable.current()

    def migrate(self, *, progress: Progress | None = None) -> IngestReport | None:
        """Bring a store of an older format up to date, which any other call would do first."""
        if not self.needs_migration():
            return None
        from kg.ingest.migration import migrate

        with model_errors():
            return migrate(self._generations, self._readable, progress)

    @contextmanager
    def _writer(self, *, create: Settings | None = None) -> Iterator[Writer]:
        from kg.store.writer import open_writer

        self._prepare_to_write(must_exist=create is None)
        with model_errors(), open_writer(self._generations, create) as writer:
            yield writer

    def _prepare_to_write(self, *, must_exist: bool = True) -> None:
        if self._generations.current() and not self._generations.is_writable:
            raise StoreError(f"Cannot write to {self.folder}: it is read-only.")
        if must_exist:
            self.snapshot()
        self.migrate()
        self.close()

    def _settings(self) -> Settings:
        return self.snapshot().settings.copy() if self._generations.current() else Settings()


@contextmanager
def model_errors() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise KgError(str(error)) from error


def explaining_failures(cls: type[G]) -> type[G]:
    """A damaged file can fail in any way. Make each public method look for one, and name it."""

    def explaining(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(graph: Base, *arguments: Any, **keywords: Any) -> Any:
            try:
                return method(graph, *arguments, **keywords)
            except (KeyboardInterrupt, SystemExit, BrokenPipeError):
                raise
            except BaseException as error:  # A panic in Rust is no Exception.
                from kg.store.upkeep import damage_behind

                if damaged := damage_behind(error, graph._readable):
                    raise damaged from error
                raise

        return call

    for name in dir(cls):
        if not name.startswith("_"):
            setattr(cls, name, explaining(getattr(cls, name)))
    return cls
