"""Take a folder for one publication at a time, without harm to what else is in it."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg.errors import KgError, UsageError

_STAGING = ".staging-"
# What `tempfile` makes of it. A folder of the user's may have a name that only starts alike.
_ABANDONED = _STAGING + "[a-z0-9_]" * 8


@contextmanager
def claimed(folder: Path, store: Path) -> Iterator[None]:
    """Be the folder's one publisher. If it was made here and stays empty, it goes again."""
    if folder.resolve().is_relative_to(store.resolve()):
        raise UsageError(f"{folder} is within the store. Publish to a folder outside it.")
    if store.resolve().is_relative_to(folder.resolve()):
        raise UsageError(
            f"{folder} holds the store, which would be uploaded with it. Give another folder."
        )
    is_new = not folder.exists()
    if not is_new and not folder.is_dir():
        raise _taken(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # The lock is on the folder itself, so that no lock file is published.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise KgError(
                f"Another `kg publish` is writing to {folder}. Try again when it has finished."
            ) from None
        try:
            yield
        finally:
            if is_new:
                with suppress(OSError):
                    folder.rmdir()
    finally:
        os.close(descriptor)


def check_unused(folder: Path) -> None:
    """Hidden files, such as `.git`, may be there before the first edition."""
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise _taken(folder)


def _taken(folder: Path) -> KgError:
    return KgError(f"{folder} holds something else than a publication. Give a new or empty folder.")


@contextmanager
def staging_in(folder: Path) -> Iterator[Path]:
    """A scratch folder. What killed runs left is cleared first."""
    for abandoned in folder.glob(_ABANDONED):
        shutil.rmtree(abandoned)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
        yield Path(staging)


def keep_foreign_files(pages: Path, new_pages: Path) -> None:
    """Carry over what the user put among the pages, such as an `.htaccess`."""
    generated = {*pages.glob("*.ttl"), *pages.glob("*/index.html")}
    generated |= {path for path in pages.glob("*/page-*.html") if path.stem[5:].isdecimal()}
    for path in pages.rglob("*"):
        if path not in generated and (path.is_symlink() or path.is_file()):
            target = new_pages / path.relative_to(pages)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, target, follow_symlinks=False)
