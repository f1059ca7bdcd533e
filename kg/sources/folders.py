"""Which files of a folder are looked at, and in what order."""

import os
from collections.abc import Iterator
from pathlib import Path

_MAILDIR_FOLDERS = ("cur", "new")


def is_hidden(name: str) -> bool:
    """Word's lock files and the folder that macOS adds to archives count too."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def hidden_step(steps: list[str]) -> int | None:
    """Which step of a path in an archive hides it. A Maildir's folders, such as ".Sent", do not."""
    is_in_maildir = len(steps) > 2 and steps[-2] in _MAILDIR_FOLDERS
    for index, step in enumerate(steps):
        is_mail = is_in_maildir and all(one.startswith(".") for one in steps[index:-2])
        if is_hidden(step) and not (is_mail and index < len(steps) - 2):
            return index
    return None


def files_in(path: Path) -> Iterator[Path]:
    """In a fixed order, without hidden ones and without any store. Unreadable folders come last."""
    if not path.is_dir():
        yield path
        return
    unreadable: list[OSError] = []
    visited = {path.resolve()}
    for folder, folders, names in os.walk(path, onerror=unreadable.append, followlinks=True):
        if "generations" in folders and {"format", "writer.lock"} & set(names):
            folders.clear()
            continue
        below = (Path(folder, name) for name in sorted(folders))
        shown = (one for one in below if not is_hidden(one.name) or is_mail_folder(one))
        folders[:] = [one.name for one in shown if _is_new(one, visited)]
        yield from (Path(folder, name) for name in sorted(names) if not is_hidden(name))
    yield from (Path(error.filename) for error in unreadable)


def is_mail_folder(folder: Path) -> bool:
    """A Maildir keeps its other folders under names such as ".Sent"."""
    return any(os.path.isdir(os.path.normpath(folder / name)) for name in _MAILDIR_FOLDERS)


def _is_new(folder: Path, visited: set[Path]) -> bool:
    """A link is followed unless it leads into, or above, what is read anyway."""
    if not folder.is_symlink():
        return True
    target = folder.resolve()
    if any(target.is_relative_to(one) or one.is_relative_to(target) for one in visited):
        return False
    visited.add(target)
    return True


def printable(name: str) -> str:
    """A file name that is not UTF-8 keeps its odd bytes as escapes."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
