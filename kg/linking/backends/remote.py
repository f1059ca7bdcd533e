"""What all web services share: a cache on disk, a time limit, and patience when asked for it."""

import fcntl
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kg.credentials import service_name, split_login, without_credentials
from kg.linking.backends.answers import Answers
from kg.linking.reference import ReferenceUnavailableError

if TYPE_CHECKING:
    from httpx import Response

    from kg.linking.backends.transport import Transport

CACHE_FILE = "answers.sqlite"
_ATTEMPTS = 3
_LONGEST_WAIT = 120
# Wikidata's longest ban.
_LONGEST_REST = 24 * 3600
# For this long after a rest, a store's processes ask one at a time.
_WARY_SECONDS = 3600
# After a failure a service is left alone for this long, so that one outage costs one timeout.
_REST_SECONDS = 60
# A time-out comes as 500 from Wikidata and Virtuoso, 503 from Fuseki, and 504 from a proxy.
_OVERLOADED = (408, 413, 500, 503, 504)

T = TypeVar("T")


class OverloadError(Exception):
    """The question took the service too long. A smaller one may get an answer."""


class Service:
    def __init__(self, url: str, folder: Path) -> None:
        self._url, self._login = split_login(url)
        self._turn = folder / f"{CACHE_FILE}.turn"
        self.answers = Answers(self._url, folder / CACHE_FILE)
        self._down_until = 0.0
        self._trouble = ""
        self._was_silent = False

    def ask(self, form: dict[str, str], accept: str, read: Callable[["Response"], T]) -> T:
        """Raises `OverloadError`, as `read` may too, or else `ReferenceUnavailableError`."""
        if time.monotonic() < self._down_until:
            raise self._unavailable()
        try:
            for _ in range(_ATTEMPTS):
                if (response := self._post_in_turn(form, accept)) is not None:
                    return read(_successful(response))
        except (OverloadError, ReferenceUnavailableError):
            raise
        except Exception as error:  # Whatever a service does wrong, the document is kept.
            raise self.give_up(error) from error
        raise self.give_up(Exception("it is busy"))

    def give_up(self, error: Exception) -> ReferenceUnavailableError:
        trouble = " ".join(without_credentials(str(error)).split())[:200]
        self._trouble = trouble or type(error).__name__
        self._down_until = time.monotonic() + _REST_SECONDS
        return self._unavailable()

    def _unavailable(self) -> ReferenceUnavailableError:
        return ReferenceUnavailableError(
            f"{service_name(self._url)} gave no answer: {self._trouble}"
        )

    @cached_property
    def _transport(self) -> "Transport":
        from kg.linking.backends.transport import Transport

        return Transport(self._url, self._login)

    def _post_in_turn(self, form: dict[str, str], accept: str) -> "Response | None":
        """None if the service is busy. Then every process of the store rests."""
        transport = self._transport  # It is slow to make, and a rest may begin meanwhile.
        with ExitStack() as turn:
            if time.time() < self.answers.resting_until() + _WARY_SECONDS:
                with suppress(OSError):  # The store may be read-only.
                    fcntl.flock(turn.enter_context(self._turn.open("a")), fcntl.LOCK_EX)
            self._wait_for_rest()
            response = self._post(transport, form, accept)
            retry_after = response.headers.get("Retry-After")
            if response.status_code == 429 or (response.is_error and retry_after):
                self.answers.rest(_seconds_from(retry_after))
                return None
            return response

    def _wait_for_rest(self) -> None:
        while (seconds := (until := self.answers.resting_until()) - time.time()) > 0:
            if seconds > _LONGEST_WAIT:
                end = time.strftime("%Y-%m-%d %H:%M", time.localtime(until + 60))
                self._trouble = f"it is busy until {end}"
                raise self._unavailable()
            time.sleep(seconds)

    def _post(self, transport: "Transport", form: dict[str, str], accept: str) -> "Response":
        import httpx

        was_silent, self._was_silent = self._was_silent, False
        try:
            return transport.post(form, accept)
        except (httpx.ReadTimeout, httpx.RemoteProtocolError) as error:
            if was_silent:  # Twice running is an outage.
                raise
            self._was_silent = True
            raise OverloadError(str(error)) from error


def _successful(response: "Response") -> "Response":
    if response.is_success:
        return response
    trouble = OverloadError if response.status_code in _OVERLOADED else OSError
    raise trouble(f"{response.status_code} {response.reason_phrase}")


def _seconds_from(retry_after: str | None) -> float:
    """The header holds seconds or a date. Without it, Wikidata asks for a minute."""
    if retry_after and retry_after.isdecimal():
        return min(float(retry_after), _LONGEST_REST)
    try:
        return min(
            parsedate_to_datetime(retry_after or "").timestamp() - time.time(), _LONGEST_REST
        )
    except ValueError:
        return _REST_SECONDS
