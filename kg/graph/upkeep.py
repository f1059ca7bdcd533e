"""Check, compact, back up and migrate the store."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import StoreDamagedError
from kg.graph.base import BaseGraph, FilePath

if TYPE_CHECKING:
    from kg.ingest.report import IngestReport, Progress


class UpkeepGraph(BaseGraph):
    def check(self) -> list[str]:
        """What is wrong with the store: nothing, if the list is empty."""
        from kg.store.upkeep import faults

        with self._store.explaining_failures():
            try:
                return faults(self.snapshot())
            except StoreDamagedError as error:
                return [str(error)]

    def compact(self) -> int:
        """Rewrite the store, so that no file of it holds anything of a removed document.

        Returns how many corrections it forgot, since what they corrected has gone.
        """
        from kg.curate.removal import remove_traces

        with self._store.explaining_failures():
            self._store.prepare_to_write()
            return remove_traces(self._store.generations)

    def backup(self, folder: FilePath) -> None:
        """Copy the latest commit to a new folder. A writer may be at work meanwhile."""
        from kg.store.upkeep import back_up

        with self._store.reading() as snapshot:
            back_up(snapshot, Path(folder))

    def needs_migration(self) -> bool:
        """Whether the store has an older format, so that its first use will take a while."""
        with self._store.explaining_failures():
            return self._store.needs_migration()

    def migrate(self, *, progress: Progress | None = None) -> IngestReport | None:
        """Bring a store of an older format up to date, which any other call would do first."""
        with self._store.explaining_failures():
            return self._store.migrate(progress)
