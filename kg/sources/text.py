"""From bytes to text, for every format."""

import re
import unicodedata
from typing import IO

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES


def read_whole(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise SourceError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB; split it")
    return data


def decode(data: bytes, *, is_html: bool = False) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"], is_html=is_html).unicode_markup
    if text is None or "\0" in text:
        raise SourceError("it is not text, or has NUL characters; save it as UTF-8")
    return text


def tidy(text: str) -> str:
    """One spelling for line ends and accents, so that offsets do not depend on the editor."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))
