"""A store's folder: numbered generations, the pointer to the current one, and the locks.

format                      the format version
current                     the name of the current generation
writer.lock                 held by the one writer, who writes its process id and command there
generations/000008.draft/   being written, and garbage if its writer has gone
generations/000007/         committed by that rename, and never changed again
    readers.lock            shared by each reader, so that no sweep takes the folder away
"""

import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from kg.errors import NotFoundError, StoreBusyError, StoreError
from kg.files import replace_file, sync
from kg.index.texts import TextTable
from kg.records import digest
from kg.store.manifest import MANIFEST, read_manifest

FORMAT = 2
_READERS = "readers.lock"
_DRAFT = ".draft"


def is_of_format_1(generation: Path) -> bool:
    return (
        not (generation / MANIFEST).exists() and not (generation / TextTable.folder_name).exists()
    )


def _is_whole(generation: Path) -> bool:
    manifest = read_manifest(generation)
    return manifest is not None and not manifest.resized(generation)


def pin(generation: Path) -> IO[bytes]:
    """Keep a generation on disk until the file is closed."""
    file = (generation / _READERS).open("rb")
    fcntl.flock(file, fcntl.LOCK_SH)
    return file


class Generations:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._folder = root / "generations"

    def committed(self) -> list[Path]:
        """The newest first."""
        try:
            names = [name for name in os.listdir(self._folder) if name.isdecimal()]
        except (FileNotFoundError, NotADirectoryError):
            return []
        return [self._folder / name for name in sorted(names, key=int, reverse=True)]

    def pointer(self) -> str | None:
        """What the file `current` says, which may be stale or nonsense."""
        try:
            return (self.root / "current").read_text("ascii", "replace").strip()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def current(self) -> Path | None:
        """The newest generation that is whole or that the pointer names. None before a commit."""
        self._check_format()
        pointer, committed = self.pointer(), self.committed()
        for generation in committed:
            if generation.name == pointer or _is_whole(generation):
                return generation
        if self.committed() != committed:  # A writer has moved on meanwhile.
            return self.current()
        if not committed and pointer is not None and (self.root / "format").exists():
            raise StoreError(f"{self._folder} has lost its contents. Restore a backup.")
        # All are damaged or of format 1, and the newest is the one to report, mend or migrate.
        return min(committed, key=is_of_format_1, default=None)

    def _check_format(self) -> None:
        try:
            version = (self.root / "format").read_text("ascii", "replace").strip()
        except (FileNotFoundError, NotADirectoryError):
            return
        if not version.isdecimal():
            if not self.committed():
                raise StoreError(f"{self.root} is no kg store. Give another --store.")
        elif int(version) > FORMAT:
            raise StoreError(
                f"{self.root} has format {version}, and this kg reads up to {FORMAT}. Upgrade kg."
            )

    def pin_current(self) -> tuple[Path, IO[bytes] | None]:
        while generation := self.current():
            try:
                held = pin(generation)
            except FileNotFoundError:  # Swept meanwhile, or copied without its empty files.
                held = None
            if generation == self.current():
                return generation, held
            if held:
                held.close()
        raise NotFoundError(f"There is no store at {self.root}. Run `kg ingest`, or give --store.")

    @property
    def is_writable(self) -> bool:
        return all(os.access(folder, os.W_OK) for folder in (self.root, self._folder))

    def stand_in(self, parent: Path) -> "Generations":
        """The place in `parent` for a copy of this store as it is now."""
        states = (f"{folder.name} {folder.stat().st_mtime_ns}" for folder in self.committed())
        return Generations(parent / digest(str(self.root.resolve()), *states))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the store's one writer. The lock goes with the process, however that ends."""
        self._create()
        with (self.root / "writer.lock").open("a+", encoding="utf-8", errors="replace") as lock:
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
            if (current := self.current()) and _is_whole(current):
                self.point_at(current)
            self.sweep()
            try:
                yield
            finally:
                self.sweep()
                lock.truncate(0)

    def _create(self) -> None:
        self._check_format()
        if not (self.root / "format").exists() and not self.committed():
            taken = self.root.exists() and (
                not self.root.is_dir()
                or any(not path.name.startswith((".", "format")) for path in self.root.iterdir())
            )
            # A second look, as another process may be creating this store too.
            if taken and not (self.root / "format").exists():
                raise StoreError(f"{self.root} holds something else. Give a new or empty --store.")
            self.root.mkdir(parents=True, exist_ok=True)
            replace_file(self.root / "format", f"{FORMAT}\n".encode())
        self._folder.mkdir(exist_ok=True)

    def begin(self) -> Path:
        """An empty draft of the next generation."""
        numbers = [int(path.stem) for path in self._folder.iterdir() if path.stem.isdecimal()]
        draft = self._folder / f"{max(numbers, default=0) + 1:06d}{_DRAFT}"
        draft.mkdir()
        (draft / _READERS).touch()
        return draft

    def lineage(self) -> list[str]:
        """The generations on disk that the next commit makes garbage."""
        if not (current := self.current()):
            return []
        manifest = read_manifest(current)
        older = manifest.replaces if manifest else []
        return [name for name in (*older, current.name) if (self._folder / name).exists()]

    def publish(self, draft: Path) -> None:
        """Commit a sealed draft."""
        self._write_if_other("format", str(FORMAT))  # An older kg must not sweep it away.
        generation = draft.rename(draft.with_suffix(""))
        sync(self._folder)
        self.point_at(generation)

    def point_at(self, generation: Path) -> None:
        self._write_if_other("format", str(FORMAT))
        self._write_if_other("current", generation.name)

    def _write_if_other(self, name: str, line: str) -> None:
        path, content = self.root / name, f"{line}\n".encode()
        if not path.exists() or path.read_bytes() != content:
            replace_file(path, content)

    def sweep(self) -> int:
        """Delete what is shown to be garbage. Returns how much of it readers still hold on to."""
        garbage = list(self._folder.glob(f"*{_DRAFT}"))
        replaced = self.lineage()[:-1]
        if replaced and (current := self.current()) and _is_whole(current):
            garbage += [self._folder / name for name in replaced]
        held = 0
        for generation in garbage:
            with (generation / _READERS).open("ab") as readers:
                try:
                    fcntl.flock(readers, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    held += 1
                    continue
                shutil.rmtree(generation)
        return held

    def strays(self) -> list[Path]:
        """Generations that the current one does not come from. They may hold other data."""
        committed, lineage, current = self.committed(), self.lineage(), self.current()
        return [g for g in committed if g.name not in lineage and g != current and g.exists()]

    def size(self) -> int:
        """Bytes on disk, counting a hard-linked file once."""
        sizes = {}
        for folder, _, names in os.walk(self.root):
            for name in names:
                with suppress(FileNotFoundError):  # A writer is at work.
                    status = os.stat(Path(folder, name))
                    sizes[status.st_ino] = status.st_size
        return sum(sizes.values())
