"""A store's folder: numbered generations, the pointer to the current one, and the locks.

format                 the format version
current                the name of the current generation
writer.lock            held by the one writer, who writes its process id and command there
generations/000007/    never changed once `current` has named it
    readers.lock       shared by each reader, so that no sweep takes the folder away
"""

import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kg.errors import NotFoundError, StoreBusyError, StoreError

FORMAT = 1
_READERS = "readers.lock"


class Generations:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._folder = root / "generations"

    def current(self) -> Path | None:
        """The current generation, or None before the first commit."""
        self._check_format()
        try:
            return self._folder / (self.root / "current").read_text("ascii").strip()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _check_format(self) -> None:
        try:
            version = int((self.root / "format").read_text("ascii"))
        except (FileNotFoundError, NotADirectoryError):
            return
        except ValueError:
            raise StoreError(f"{self.root} is no kg store. Give another --store.") from None
        if version > FORMAT:
            raise StoreError(
                f"{self.root} has format {version}, and this kg reads up to {FORMAT}. Upgrade kg."
            )

    def pin(self) -> tuple[Path, IO[bytes]]:
        """The current generation, which stays on disk until the file is closed."""
        while generation := self.current():
            try:
                pin = (generation / _READERS).open("rb")
            except FileNotFoundError:
                if generation == self.current():
                    raise StoreError(f"{generation} is missing. Restore a backup.") from None
                continue
            fcntl.flock(pin, fcntl.LOCK_SH)
            if generation == self.current():
                return generation, pin
            pin.close()
        raise NotFoundError(f"There is no store at {self.root}. Run `kg ingest`, or give --store.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the store's one writer. The lock goes with the process, however that ends."""
        self._create()
        with (self.root / "writer.lock").open("a+", encoding="utf-8") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.seek(0)
                holder = lock.read() or "another process"
                raise StoreBusyError(
                    f"{self.root} is being written by {holder}. Try again when it has finished."
                ) from None
            lock.truncate(0)
            command = " ".join([Path(sys.argv[0]).name, *sys.argv[1:2]])
            print(f"process {os.getpid()} ({command})", end="", file=lock, flush=True)
            self.sweep()
            try:
                yield
            finally:
                self.sweep()

    def _create(self) -> None:
        self._check_format()
        if not (self.root / "format").exists():
            taken = self.root.exists() and (
                not self.root.is_dir()
                or any(not path.name.startswith((".", "format")) for path in self.root.iterdir())
            )
            if taken and not (self.root / "format").exists():
                raise StoreError(f"{self.root} holds something else. Give a new or empty --store.")
            self.root.mkdir(parents=True, exist_ok=True)
            replace_file(self.root / "format", f"{FORMAT}\n".encode())
        self._folder.mkdir(exist_ok=True)

    def begin(self) -> Path:
        """An empty folder for the next generation."""
        numbers = [int(path.name) for path in self._folder.iterdir() if path.name.isdigit()]
        generation = self._folder / f"{max(numbers, default=0) + 1:06d}"
        generation.mkdir()
        (generation / _READERS).touch()
        return generation

    def publish(self, generation: Path) -> None:
        for folder, _, names in os.walk(generation):
            for path in (Path(folder, name) for name in names):
                if path.stat().st_nlink == 1:  # A shared file was synced when it was new.
                    sync(path)
            sync(Path(folder))
        sync(self._folder)
        replace_file(self.root / "current", f"{generation.name}\n".encode())

    def sweep(self) -> int:
        """Delete old and unfinished generations. Returns how many readers still hold on to."""
        current, held = self.current(), 0
        for generation in self._folder.iterdir():
            if generation != current and generation.is_dir():
                with (generation / _READERS).open("ab") as pin:
                    try:
                        fcntl.flock(pin, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        held += 1
                        continue
                    shutil.rmtree(generation)
        return held

    def size(self) -> int:
        """Bytes on disk, counting a hard-linked file once."""
        sizes = {}
        for folder, _, names in os.walk(self.root):
            for name in names:
                try:
                    status = os.stat(Path(folder, name))
                except FileNotFoundError:  # A writer is at work.
                    continue
                sizes[status.st_ino] = status.st_size
        return sum(sizes.values())


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that a crash leaves either the old content or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    sync(draft)
    draft.replace(path)
    sync(path.parent)
