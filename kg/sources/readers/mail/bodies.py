"""The words of one part of a mail, with quoted lines marked by ">"."""

import re
from collections.abc import Iterator
from email.message import Message
from typing import cast

from kg.sources.html.markup import text_of_markup
from kg.sources.options import Content
from kg.sources.readers.rtf import rtf_contents
from kg.sources.text import decode, tidy

BODY_TYPES = ("text/plain", "text/html", "text/rtf")
_QUOTED_LINE = re.compile(r"(?m)^>")
# Some programs mark quoted mail by this tag alone. Without its border it only indents.
_BLOCKQUOTE = re.compile(r"(?i)<blockquote\b(?![^<>]*border:\s*none(?![^<>]*border-left))")
# Thunderbird sets the headers of a forwarded mail in a table.
_HEADER_ROW = re.compile(r"(?mi)\| ((?:from|to|cc|date|subject|reply-to):) \| ([^|\n]*) \|$")
_SIGNED = re.compile(
    r"(?ms)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: [^\n]*\n)*(.*?)"
    r"(?:^-----BEGIN PGP SIGNATURE-----\n.*?(?:^-----END PGP SIGNATURE-----$|\Z)|\Z)"
)
_SIGNATURE_MARK = "-- "


def content_of(part: Message) -> bytes:
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def words_of(part: Message) -> str:
    data, charset = content_of(part), part.get_content_charset()
    if part.get_content_type() == "text/rtf":
        return "\n\n".join(one.text for one in rtf_contents(data) if isinstance(one, Content))
    if part.get_content_type() == "text/html":
        html = decode(data, is_html=True, charset=charset)
        text = text_of_markup(_BLOCKQUOTE.sub('<blockquote type="cite"', html))
        return _HEADER_ROW.sub(r"\1 \2", text)
    text = _SIGNED.sub(_unsigned, tidy(decode(data, charset=charset)))
    if _parameter(part, "format") == "flowed":
        return "\n".join(_unflowed(text, drops_space=_parameter(part, "delsp") == "yes"))
    return text


def marks_quotes(text: str) -> bool:
    return bool(_QUOTED_LINE.search(text))


def _parameter(part: Message, name: str) -> str:
    return str(part.get_param(name, "")).lower()


def _unsigned(signed: re.Match[str]) -> str:
    """Signing puts "- " before each line that begins with a dash."""
    return re.sub(r"(?m)^- ", "", signed[1])


def _unflowed(text: str, *, drops_space: bool) -> Iterator[str]:
    """By RFC 3676, a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    open_marks = ""
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if pieces and (marks != open_marks or not words or words == _SIGNATURE_MARK):
            yield "".join(pieces)
            pieces = []
        if marks and not pieces:
            pieces.append(f"{marks} ")
        goes_on = words.endswith(" ") and words != _SIGNATURE_MARK
        pieces.append(words[:-1] if goes_on and drops_space else words)
        open_marks = marks
        if not goes_on:
            yield "".join(pieces)
            pieces = []
    yield "".join(pieces)
