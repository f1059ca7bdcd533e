"""Tell one state of a folder from another by what its files hold."""

import hashlib
from functools import lru_cache
from pathlib import Path


def folder_checksum(folder: Path) -> str:
    """Files are read again only after one of them has been touched."""
    paths = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    states = tuple(sorted((p, p.stat().st_size, p.stat().st_ctime_ns) for p in paths))
    return _checksum(folder, states)


@lru_cache(maxsize=8)
def _checksum(folder: Path, states: tuple[tuple[Path, int, int], ...]) -> str:
    total = hashlib.sha256()
    for path, _, _ in states:
        if not path.name.startswith("."):
            with path.open("rb") as file:
                total.update(path.relative_to(folder).as_posix().encode())
                total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:10]
