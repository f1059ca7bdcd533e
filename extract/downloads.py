"""Fetch a resource once into the user's cache, checked against a pinned checksum."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from extract.errors import ModelError
from extract.scratch import scratch_folder

_HUB = "https://huggingface.co"


def cache_folder() -> Path:
    """Where downloads are kept: `$KG_CACHE`, else the platform's cache folder."""
    return Path(os.environ.get("KG_CACHE") or user_cache_path("focused-kg"))


def cached(name: str, fill: Callable[[Path], Path], command: str = "kg models fetch") -> Path:
    """The cache's entry `name`, which `fill` builds in a scratch folder if it is missing.

    The entry appears by one rename, so an interrupted download is never taken for a whole one.
    """
    entry = cache_folder() / name
    if entry.exists():
        return entry
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with _one_at_a_time(entry), scratch_folder(entry.parent) as scratch:
            if not entry.exists():
                fill(scratch).rename(entry)
    except ModelError:
        raise
    except Exception as error:
        if not entry.exists():  # Another process may have won the race.
            raise ModelError(
                f"Could not download {name}: {error}. "
                f"Run `{command}` when you are online and have disk space."
            ) from error
    return entry


@contextmanager
def _one_at_a_time(entry: Path) -> Iterator[None]:
    """Workers that start together would each download it. Without a lock they still may."""
    with ExitStack() as stack:
        with suppress(OSError):
            path = entry.with_name(f".{entry.name}.lock")
            fcntl.flock(stack.enter_context(path.open("w")), fcntl.LOCK_EX)
            stack.callback(path.unlink, missing_ok=True)
        yield


def hub_url(repository: str, revision: str, file: str) -> str:
    """A file on the Hugging Face hub, or on the mirror that its own client would take."""
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise ModelError(f"{repository} is not fetched, as HF_HUB_OFFLINE is set.")
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    return f"{hub}/{repository}/resolve/{revision}/{file}"


def download(url: str, target: Path, sha256: str | None) -> Path:
    """Stream `url` to `target` with a progress bar on standard error."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from extract.network import Client

    digest = hashlib.sha256()
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with (
        Client(follow_redirects=True, timeout=60) as client,
        client.stream("GET", url) as response,
        Progress(*columns, console=Console(stderr=True)) as progress,
        target.open("wb") as file,
    ):
        if not response.is_success:  # A mirror's whole URL may hold a password or a token.
            raise OSError(f"{response.url.host} answered {response.status_code} for {target.name}")
        size = int(response.headers.get("content-length", 0)) or None
        task = progress.add_task(f"Fetching {target.name}", total=size)
        for block in response.iter_bytes():
            file.write(block)
            digest.update(block)
            progress.advance(task, len(block))
    if sha256 and digest.hexdigest() != sha256:
        raise ModelError(f"{target.name} has the wrong checksum. Run the command again.")
    return target
