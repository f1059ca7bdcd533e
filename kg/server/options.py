"""How a server is set up."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_UPLOAD_BYTES = 50_000_000
MAX_QUERY_BYTES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class ServerOptions:
    """Without a `token` nothing can be written. `origins` may read from a browser; `hosts` are our names.

    With `edit`, the token also opens the editing pages in a browser, and a missing store is made.
    """

    token: str | None = None
    edit: bool = False
    origins: Sequence[str] = ()
    hosts: Sequence[str] = ()
    timeout: float = 30
    memory_mb: int = 2048
    query_workers: int = 4
