"""Results that take seconds to work out, kept beside the store's generations."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from kg.files import replace_file
from kg.store.snapshot import Snapshot

CACHE_FOLDER = "cache"
Value = TypeVar("Value")


def cached(
    snapshot: Snapshot, subject: str, version: str, kind: type[Value], make: Callable[[], Value]
) -> Value:
    """`version` is a digest of all that the result follows from. A subject keeps only its latest."""
    path = snapshot.root / CACHE_FOLDER / f"{subject}-{version}.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    value = make()
    with suppress(OSError):  # A store that may only be read still gets its result.
        path.parent.mkdir(exist_ok=True)
        for outdated in path.parent.glob(f"{subject}-*"):
            outdated.unlink()
        replace_file(path, msgspec.json.encode(value))
    return value
