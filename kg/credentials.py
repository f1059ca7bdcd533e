"""Keep the secrets in a URL out of the graph, messages and publications."""

import re
from urllib.parse import unquote

from kg.records import digest

_URL = re.compile(r"\b[a-z][a-z0-9+.-]{1,15}://[^\s<>]+", re.I)
_USER = re.compile(r"(?<=://)[^/?#]*@")
_SECRET_PARAMETER = re.compile(
    r"([?&](?:[\w.-]{0,30}[_.-])?(?:(?:api|access|secret|private|auth)[_-]?(?:key|token)|token"
    r"|auth|secret|sig|signature|passwd|password|pwd|credentials?|jwt)=)(?!hidden-)([^&#]+)",
    re.I,
)


def public_url(url: str) -> str:
    """A document's address without its user, its password and its keys.

    A key leaves a short digest, since it may be all that tells two addresses apart.
    """
    return _SECRET_PARAMETER.sub(
        lambda secret: f"{secret[1]}hidden-{digest(secret[2])[:6]}", _USER.sub("", url, count=1)
    )


def public_fields(fields: dict[str, list[str]]) -> dict[str, list[str]]:
    """A document's metadata, with no credentials in the values that are URLs."""
    return {
        name: [public_url(value) if _URL.fullmatch(value) else value for value in values]
        for name, values in fields.items()
    }


def split_login(url: str) -> tuple[str, tuple[str, str] | None]:
    """A service's URL without its user and password, and those two."""
    scheme, separator, rest = url.partition("://")
    # A password is often typed with its "/", "?" or "#" unescaped.
    if not re.match(r"[^/?#]*(?:@|:(?!\d*(?:[/?#]|$)).*@)", rest):
        return url, None
    login, _, rest = rest.rpartition("@")
    user, _, password = login.partition(":")
    return scheme + separator + rest, (unquote(user), unquote(password))


def service_name(url: str) -> str:
    """A service's address with no user and no query, since a key may go by any name."""
    return re.split("[?#]", split_login(url)[0])[0] if "://" in url else url


def without_credentials(message: str) -> str:
    return _URL.sub(lambda url: service_name(url.group()), message)
