"""Open a store to read it or to write it. One of an older format is migrated first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from extract.downloads import cache_folder
from extract.errors import ModelError
from kg.errors import KgError, StoreError
from kg.settings import Settings
from kg.store.generations import Generations, is_of_format_1
from kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.ingest.report import IngestReport, Progress
    from kg.store.writer import Writer


class StoreAccess:
    """The way into one store's folder. It holds on to the commit that it last read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.generations = Generations(folder)
        # The same, but for an old store that is read-only: then its migrated copy.
        self.readable = self.generations
        self._snapshot: Snapshot | None = None
        self.around_write: Callable[[Writer], AbstractContextManager[object]] = nullcontext

    def close(self) -> None:
        self._snapshot = None

    def exists(self) -> bool:
        return self.generations.current() is not None

    def snapshot(self) -> Snapshot:
        """The latest commit."""
        snapshot = self._snapshot
        if snapshot is None or snapshot.folder != self.readable.current():
            self.migrate()
            snapshot = self._snapshot = Snapshot(self.readable)
        return snapshot

    def settings(self) -> Settings:
        """A copy of the store's settings, or the defaults if there is no store."""
        return self.snapshot().settings.copy() if self.exists() else Settings()

    def needs_migration(self) -> bool:
        current = self.generations.current()
        if not current or not is_of_format_1(current):
            self.readable = self.generations
            return False
        if not self.generations.is_writable:
            self.readable = self.generations.stand_in(cache_folder() / "stores")
        return self.readable is self.generations or not self.readable.current()

    def migrate(self, progress: Progress | None = None) -> IngestReport | None:
        if not self.needs_migration():
            return None
        from kg.ingest.migration import migrate

        return migrate(self.generations, self.readable, progress)

    def prepare_to_write(self, *, must_exist: bool = True) -> None:
        if self.exists() and not self.generations.is_writable:
            raise StoreError(f"Cannot write to {self.folder}: it is read-only.")
        if must_exist:
            self.snapshot()
        self.migrate()
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        with self.explaining_failures():
            yield self.snapshot()

    @contextmanager
    def writing(self, *, create: Settings | None = None) -> Iterator[Writer]:
        """With `create`, a store that is not there is made with those settings."""
        from kg.store.writer import open_writer

        with self.explaining_failures():
            self.prepare_to_write(must_exist=create is None)
            with open_writer(self.generations, create) as writer, self.around_write(writer):
                yield writer

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """A damaged file can fail in any way. After a failure, look for one, and name it."""
        try:
            with model_errors():
                yield
        except (KeyboardInterrupt, SystemExit, GeneratorExit, BrokenPipeError):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            from kg.store.upkeep import damage_behind

            if damaged := damage_behind(error, self.readable):
                raise damaged from error
            raise


@contextmanager
def model_errors() -> Iterator[None]:
    """`extract` has an error of its own, since it knows nothing of `kg`."""
    try:
        yield
    except ModelError as error:
        raise KgError(str(error)) from error
