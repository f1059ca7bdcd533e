"""One request to a service: who asks, and which redirects it follows, with what."""

import os
from ipaddress import ip_address
from urllib.parse import quote

import httpx

from extract.network import Client, trusted_certificates
from kg.version import VERSION

TIMEOUT_SECONDS = 30
_MOST_REDIRECTS = 5
_PROJECT = "https://w3id.org/focused-kg"
# A key may go by any name, so of a URL's parameters only these are known to be no secret.
_PUBLIC_PARAMETERS = ("default-graph-uri", "named-graph-uri")


class RedirectError(Exception):
    """A redirect that is not followed."""


def user_agent() -> str:
    """In the form that Wikimedia's policy asks for, with `$KG_CONTACT` as the contact."""
    contact = " ".join(os.environ.get("KG_CONTACT", "").split()) or _PROJECT
    return f"focused-kg/{VERSION} ({quote(contact, safe=' @:/;,+?=&#%')}) httpx/{httpx.__version__}"


class Transport:
    def __init__(self, url: str, login: tuple[str, str] | None) -> None:
        self._home, self._login = httpx.URL(url), login
        self._tls = trusted_certificates()

    def post(self, form: dict[str, str], accept: str) -> httpx.Response:
        """HTTP clients drop the form at a 301 or 302, so redirects are followed here."""
        headers = {"Accept": accept, "User-Agent": user_agent()}
        address, wants_form = self._home, True
        with Client(headers=headers, timeout=TIMEOUT_SECONDS, verify=self._tls) as client:
            for _ in range(_MOST_REDIRECTS + 1):
                response = client.request(
                    "POST" if wants_form else "GET",
                    address,
                    data=form if wants_form else None,
                    auth=self._login if is_same_site(self._home, address) else None,
                )
                if not response.has_redirect_location:
                    return response
                address = redirected(self._home, address.join(response.headers["Location"]))
                wants_form &= response.status_code != httpx.codes.SEE_OTHER
                client.cookies.clear()  # They would go to every port of the host.
        raise RedirectError("it redirects in a circle")


def is_same_site(home: httpx.URL, other: httpx.URL) -> bool:
    """The same host and port, or its step from HTTP up to HTTPS. A default port is None."""
    is_as_safe = other.scheme in (home.scheme, "https")
    return is_as_safe and (home.host, home.port) == (other.host, other.port)


def redirected(home: httpx.URL, target: httpx.URL) -> httpx.URL:
    """Where to ask next. The parameters of `home` stay with its site, and go to no other."""
    target = target.copy_with(username="", password="")
    where = target.copy_with(query=None, fragment=None)
    if target.scheme not in (home.scheme, "https"):
        raise RedirectError(f"it redirects to {where} which is not secure")
    if _is_on_this_machine(home) != _is_on_this_machine(target):
        raise RedirectError(f"it redirects to {where} which you would have to add yourself")
    own, theirs = home.params.multi_items(), target.params.multi_items()
    if is_same_site(home, target):
        kept = theirs + [(name, value) for name, value in own if name not in target.params]
    else:
        secrets = {value or name for name, value in own if name not in _PUBLIC_PARAMETERS}
        kept = [(name, value) for name, value in theirs if (value or name) not in secrets]
    return target if kept == theirs else target.copy_with(params=tuple(kept))


def _is_on_this_machine(url: httpx.URL) -> bool:
    try:
        address = ip_address(url.host)
    except ValueError:
        return url.host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
