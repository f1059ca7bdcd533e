"""Find a release's file on PyPI, or on the mirror that pip or uv is set to."""

import os
from collections.abc import Iterator
from typing import Any, cast

import httpx
from unearth import PackageFinder

from extract.network import Client
from kg.linking.backends.transport import is_same_site

_MIRROR_VARIABLES = ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")


class _IndexClient(Client):
    def iter_secure_origins(self) -> Iterator[tuple[str, str, str]]:
        """What is downloaded is held to a checksum, so a mirror on plain HTTP will do."""
        yield "*", "*", "*"


def release_url(requirement: str) -> str:
    mirror = next(filter(None, map(os.environ.get, _MIRROR_VARIABLES)), "")
    with _IndexClient(follow_redirects=True, timeout=60) as client:
        finder = PackageFinder(cast(Any, client), index_urls=[mirror] if mirror else ())
        found = finder.find_best_match(requirement).best
    if not found:
        raise OSError(f"{httpx.URL(mirror).host or 'PyPI'} does not list {requirement}")
    url, home = httpx.URL(found.link.url_without_fragment), httpx.URL(mirror)
    # As in pip, the mirror's login also opens the files that it keeps.
    return str(url.copy_with(userinfo=home.userinfo) if is_same_site(home, url) else url)
