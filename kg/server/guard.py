"""Keep foreign web pages away from the graph, and requests within their size."""

import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg.server.options import ServerOptions

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
GUARDING_HEADERS = {
    # The SPARQL editor sets styles inline. No script is inline, and nothing comes from elsewhere.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    # Under no-referrer, our own forms would not say where they come from.
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, options: ServerOptions, base: str) -> None:
        self._app = app
        self._hosts = {
            *_LOOPBACK,
            urlsplit(base).hostname,
            *(host.lower() for host in options.hosts),
        }
        self._origins = options.origins

    def _refusal(self, headers: Headers) -> str | None:
        try:
            host = urlsplit(f"//{headers.get('host', '')}").hostname
        except ValueError:
            host = None
        # A page can point its own name at this address, but it cannot fake the Host header.
        if host not in self._hosts:
            return "This host name is not the server's. Start it with --allow-host NAME."
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_welcome = "*" in self._origins or headers.get("origin") in self._origins
        if is_foreign and headers.get("sec-fetch-mode") != "navigate" and not is_welcome:
            return "Other sites may not read this graph. Start the server with --cors ORIGIN."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(GUARDING_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(
            scope, receive, send_guarded
        )


def is_secret(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and secrets.compare_digest(ascii(given), ascii(secret)))


async def body_of(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"The request is larger than {limit // 10**6} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
