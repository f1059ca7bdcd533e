"""The one HTTP client, so that every request takes the user's proxy and certificates."""

import os
import ssl
from typing import Any

import certifi
import httpx
import socksio
import truststore


def trusted_certificates() -> ssl.SSLContext:
    """Those that the environment names; else the system's, and certifi's in case it has none."""
    if named := os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        try:
            return httpx.create_ssl_context()
        except OSError as error:
            raise httpx.ConnectError(f"the certificates in {named} cannot be read") from error
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where())
    return context


class Client(httpx.Client):
    """Whatever is wrong with the proxy is an `httpx.HTTPError`, like any other failure."""

    def __init__(self, verify: ssl.SSLContext | None = None, **options: Any) -> None:
        try:
            super().__init__(verify=verify or trusted_certificates(), **options)
        except ValueError:  # Its message may hold the proxy's password.
            raise httpx.ProxyError(
                "a proxy's address must start with http://, https://, socks5:// or socks5h://"
            ) from None
        except httpx.InvalidURL:
            raise httpx.ProxyError("an address in a *_PROXY variable is not valid") from None

    def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        try:
            return super().send(request, **options)
        except socksio.ProtocolError as error:
            raise httpx.ProxyError("the proxy gave no valid SOCKS5 answer") from error
