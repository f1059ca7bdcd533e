"""What a generation held when it was committed, so that damage can be told from data."""

import os
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.files import Checksum, checksum_of, is_intact, replace_file, size_of, sync

MANIFEST = "manifest.json"


class Manifest(Struct):
    """`replaces` names the generations whose data this one carries on. Only those are garbage."""

    files: dict[str, Checksum]
    replaces: list[str]

    def resized(self, folder: Path, names: Iterable[str] | None = None) -> list[str]:
        """The files that are missing or cut short. This reads none of them."""
        names = self.files if names is None else names
        return [name for name in names if size_of(folder / name) != self.files[name].size]

    def damaged(self, folder: Path, names: Iterable[str] | None = None) -> list[str]:
        names = self.files if names is None else names
        return [name for name in names if not is_intact(folder / name, self.files[name])]


def read_manifest(generation: Path) -> Manifest | None:
    """None if it is missing or damaged itself."""
    try:
        return msgspec.json.decode((generation / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None


def seal(generation: Path, previous: Path | None, replaces: list[str]) -> Manifest:
    """Sync a finished generation and list its files.

    A file that it shares with `previous` keeps its checksum, so old damage stays in sight.
    """
    inherited = read_manifest(previous) if previous else None
    files = {}
    for folder, _, names in os.walk(generation):
        for path in (Path(folder, name) for name in names):
            name = path.relative_to(generation).as_posix()
            if path.suffix == ".lock" or path.name in ("LOCK", MANIFEST):
                continue
            if path.name.startswith("LOG"):  # RocksDB's diary of 140 KB a commit.
                path.unlink()
            elif previous and inherited and name in inherited.files and path.stat().st_nlink > 1:
                files[name] = inherited.files[name]
            else:
                # tantivy makes some files private, which would shut other readers out.
                path.chmod(generation.stat().st_mode & 0o666)
                sync(path)
                files[name] = checksum_of(path)
        sync(Path(folder))
    manifest = Manifest(files, replaces)
    replace_file(generation / MANIFEST, msgspec.json.encode(manifest, order="sorted"))
    return manifest
