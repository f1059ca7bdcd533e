"""Checking, compacting and copying a store."""

import os
import shutil
from pathlib import Path

from kg.api.base import Base
from kg.errors import StoreBusyError, StoreDamagedError, StoreError


class Upkeep(Base):
    def check(self) -> list[str]:
        """What is wrong with the store: nothing, if the list is empty."""
        from kg.store.upkeep import faults

        try:
            return faults(self.snapshot())
        except StoreDamagedError as error:
            return [str(error)]

    def compact(self) -> int:
        """Rewrite the store, so that no file of it holds anything of a removed document.

        Returns how many corrections it forgot, since what they corrected has gone.
        """
        from kg.linking.backends.remote import CACHE_FILE
        from kg.linking.linker import FOLDER
        from kg.store.compaction import compact
        from kg.store.writer import writing_to
        from kg.topics.lda import CACHE_FOLDER

        self._prepare_to_write()
        with writing_to(self._generations):
            forgotten = compact(self._generations)
            shutil.rmtree(self.folder / CACHE_FOLDER, ignore_errors=True)
            for cache in (self.folder / FOLDER).glob(f"{CACHE_FILE}*"):
                cache.unlink()
            if self._generations.sweep():
                raise StoreBusyError(
                    "A reader, such as `kg serve`, still holds the old files. "
                    "Stop it, and run `kg compact` again."
                )
            if strays := self._generations.strays():
                raise StoreError(f"{strays[0]} may still hold removed text. See `kg check`.")
        return forgotten

    def backup(self, folder: str | os.PathLike[str]) -> None:
        """Copy the latest commit to a new folder. A writer may be at work meanwhile."""
        from kg.store.upkeep import back_up

        back_up(self.snapshot(), Path(folder))
