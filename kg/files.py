"""Write files so that a crash loses nothing, and tell when one has been damaged."""

import os
import zlib
from pathlib import Path

from msgspec import Struct

_BLOCK = 1 << 20


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def replace_file(path: Path, content: bytes) -> None:
    """A crash leaves either the old content or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    sync(draft)
    draft.replace(path)
    sync(path.parent)


class Checksum(Struct, array_like=True, frozen=True):
    size: int
    crc: int


def size_of(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return None


def checksum_of(path: Path) -> Checksum:
    size = crc = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return Checksum(size, crc)


def is_intact(path: Path, expected: Checksum) -> bool:
    return size_of(path) == expected.size and checksum_of(path) == expected
