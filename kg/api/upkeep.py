"""Checking, compacting and copying a store."""

import os
import shutil
from pathlib import Path

from kg.api.base import Base
from kg.errors import StoreBusyError


class Upkeep(Base):
    def check(self) -> list[str]:
        """What is wrong with the store: nothing, if the list is empty."""
        from kg.store.upkeep import faults

        try:
            return list(faults(self.snapshot()))
        except (OSError, ValueError, RuntimeError) as error:
            return [f"a file of the store is damaged ({error})"]

    def compact(self) -> None:
        """Rewrite the store, so that no file of it holds anything of a removed document."""
        from kg.linking.linker import FOLDER
        from kg.linking.remote import CACHE_FILE
        from kg.store.upkeep import copy_live_data
        from kg.summarize.topics import CACHE_FOLDER

        with self._writer() as writer:
            writer.start_afresh(copy_live_data)
            shutil.rmtree(self.folder / CACHE_FOLDER, ignore_errors=True)
            for cache in (self.folder / FOLDER).glob(f"{CACHE_FILE}*"):
                cache.unlink()
            if self._generations.sweep():
                raise StoreBusyError(
                    "A reader, such as `kg serve`, still holds the old files. "
                    "Stop it, and run `kg compact` again."
                )

    def backup(self, folder: str | os.PathLike[str]) -> None:
        """Copy the latest commit to a new folder. A writer may be at work meanwhile."""
        from kg.store.upkeep import back_up

        back_up(self.snapshot(), Path(folder))
