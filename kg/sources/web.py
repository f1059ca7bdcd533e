"""Fetch a URL that the user gave, within limits of time and size."""

import io
import mimetypes
import time

from kg.credentials import without_credentials
from kg.errors import SourceError
from kg.sources.formats import READERS, suffix_of
from kg.sources.options import MAX_FILE_BYTES
from kg.sources.readers.feeds import is_feed
from kg.sources.text import decode
from kg.version import VERSION

TIMEOUT_SECONDS = 20
TOTAL_SECONDS = 120
MOST_REDIRECTS = 5
_TEXT_SUFFIXES = frozenset(
    ".txt .text .md .markdown .html .htm .xhtml .csv .tsv .json .jsonl .ndjson .srt .vtt "
    ".rss .atom .xml".split()
)
_GZIP = b"\x1f\x8b"
# What `mimetypes` knows of these depends on the system.
_UNLISTED_TYPES = {
    "application/atom+xml": ".atom",
    "application/epub+zip": ".epub",
    "application/rss+xml": ".rss",
    "application/xhtml+xml": ".xhtml",
    "application/xml": ".xml",
    "text/markdown": ".md",
    "text/xml": ".xml",
}


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def fetch(url: str) -> tuple[io.BytesIO, str]:
    """The content, and the suffix of its format."""
    import httpx

    from extract.network import Client

    deadline, content = time.monotonic() + TOTAL_SECONDS, io.BytesIO()
    agent = {"User-Agent": f"focused-kg/{VERSION}"}
    try:
        with (
            Client(
                timeout=TIMEOUT_SECONDS,
                follow_redirects=True,
                max_redirects=MOST_REDIRECTS,
                headers=agent,
            ) as client,
            client.stream("GET", url) as response,
        ):
            if response.is_error:
                raise SourceError(
                    f"the server answered {response.status_code} {response.reason_phrase}"
                )
            for block in response.iter_bytes():
                content.write(block)
                if (
                    max(content.tell(), int(response.headers.get("content-length", 0)))
                    > MAX_FILE_BYTES
                ):
                    raise SourceError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
                if time.monotonic() > deadline:
                    raise SourceError(f"it took more than {TOTAL_SECONDS} s to arrive")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = without_credentials(str(error)) or type(error).__name__
        raise SourceError(f"it could not be fetched ({cause})") from None
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    data = content.getvalue()
    suffix = _suffix(media_type, response.url.path, data)
    is_text = suffix in _TEXT_SUFFIXES if suffix else media_type.startswith("text/")
    if response.charset_encoding and is_text and not data.startswith(_GZIP):
        # With a byte order mark it outranks whatever the page itself declares, as it should.
        data = decode(data, charset=response.charset_encoding).encode("utf-8-sig")
    return io.BytesIO(data), suffix


def _suffix(media_type: str, path: str, data: bytes) -> str:
    """The media type tells the format. Where it is vague, the name in the URL does."""
    if is_feed(data):  # Servers give feeds all manner of types.
        return ".rss"
    is_untyped = media_type in ("", "application/octet-stream")
    declared = "" if is_untyped else mimetypes.guess_extension(media_type) or ""
    declared = _UNLISTED_TYPES.get(media_type, declared)
    is_vague = media_type == "text/plain" or declared == ".xml" or declared not in READERS
    named = suffix_of(path)
    return named if is_vague and named in READERS else declared
