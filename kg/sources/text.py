"""From bytes to text, for every format."""

import codecs
import re
import unicodedata
from typing import IO

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES

# Windows-1252 as browsers read it, with a character for every byte.
_WINDOWS = "sloppy-windows-1252"
_STRAY_BYTES = re.compile("([\udc80-\udcff])")
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_whole(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise SourceError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB; split it")
    return data


def decode(data: bytes, *, is_html: bool = False, charset: str | None = None) -> str:
    """`charset` is what a server or a mail declares. HTML and XML may declare their own."""
    import ftfy.bad_codecs  # noqa: F401  It registers the codec.
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if data in _EMPTY:  # The library would warn that it cannot be decoded.
        return ""
    # An editor that saves a page as UTF-8 leaves its declaration as it was.
    own = _codec(
        EncodingDetector.find_declared_encoding(data, is_html, search_entire_document=is_html)
    )
    encodings = [*_codec(charset), "utf-8", *(c for c in own if "utf-16" not in c), _WINDOWS]
    read = UnicodeDammit(data, user_encodings=encodings)
    text = read.unicode_markup
    if text is None or "\0" in text:
        raise SourceError("it is not text, or has NUL characters; save it as UTF-8")
    return _restored(text) if read.original_encoding in (_WINDOWS, "cp1252") else text


def _restored(text: str) -> str:
    """One stray byte makes a UTF-8 file pass for Windows-1252.

    ftfy gets the stretches between such bytes, since it can restore only those as a whole.
    """
    import ftfy

    marked = text.encode(_WINDOWS).decode("utf-8", "surrogateescape")
    parts = (part.encode("utf-8", "surrogateescape") for part in _STRAY_BYTES.split(marked))
    return "".join(
        part.decode() if part.isascii() else ftfy.fix_encoding(part.decode(_WINDOWS))
        for part in parts
    )


def _codec(label: str | None) -> list[str]:
    """By the table that browsers use, in which ISO-8859-1 means Windows-1252."""
    import webencodings

    encoding = webencodings.lookup(label or "")
    return [encoding.codec_info.name] if encoding else []


def tidy(text: str) -> str:
    """One spelling for line ends and accents, so that offsets do not depend on the editor."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


def unfenced(text: str) -> str:
    """Data that was copied from a chat or a manual still has its Markdown fence."""
    return re.sub(r"(?s)\A```\w*\r?\n(.*)```\s*\Z", r"\1", text)
