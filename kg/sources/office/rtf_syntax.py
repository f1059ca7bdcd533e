"""The groups, control words and characters of an RTF file."""

import re
from collections.abc import Iterator

from kg.errors import SourceError

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|\\'(?P<byte>[0-9a-fA-F]{2})"
    rb"|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])"
    rb"|(?P<text>[^\\{}]+)",
    re.S,
)
# By the number that a font gives after \fcharset.
CODE_PAGES = {
    0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254,
    163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}  # fmt: skip
_CODECS = {0: "cp1252", 10000: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2"}


def tokens(data: bytes) -> Iterator[bytes | tuple[str, int | None]]:
    """Text as bytes. A brace, a control symbol or a control word comes with its number."""
    position = 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        if token["word"] == b"bin":
            position += max(int(token["number"] or 0), 0)
        elif token["word"]:
            yield token["word"].decode(), int(token["number"]) if token["number"] else None
        elif token["byte"]:
            yield bytes.fromhex(token["byte"].decode())
        elif token["brace"]:
            yield token["brace"].decode(), None
        elif token["text"]:
            if text := token["text"].translate(None, b"\r\n"):
                yield text
        elif token["symbol"] in b"\\{}":
            yield token["symbol"]
        else:
            yield "par" if token["symbol"] in b"\r\n" else token["symbol"].decode("latin-1"), None


def decoded(data: bytes, code_page: int) -> str:
    try:
        return data.decode(_CODECS.get(code_page, f"cp{code_page}"), "replace")
    except LookupError:
        raise SourceError(f"its code page, {code_page}, is unknown; save it as .docx") from None
