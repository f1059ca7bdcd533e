"""Plain text and Markdown."""

import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES, Content, ReadOptions

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n|[ \t-].*\n|\n)+?)(?:---|\.\.\.)\n")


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


def read_text(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    yield Content(text=tidy(decode(read_whole(file))))


def read_markdown(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    """The words without their markup. A first heading is the title; code is left out."""
    from markdown_it import MarkdownIt

    from kg.sources.rows import content_of

    source = tidy(decode(read_whole(file)))
    header: dict[str, str] = {}
    if front := _FRONT_MATTER.match(source):
        pairs = re.findall(r"(?m)^([\w-]+):[ \t]*[\"']?(.*?)[\"']?[ \t]*$", front[1])
        header, source = {name.lower(): value for name, value in pairs}, source[front.end() :]
    blocks: list[str] = []
    previous: Any = None
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        if token.type == "tr_open":
            blocks.append("|")
        elif token.type == "inline":
            words = "".join(map(_inline_text, token.children or [])).strip()
            if previous.tag in ("td", "th"):
                blocks[-1] += f" {words} |"
            elif previous.tag == "h1" and not blocks and header.setdefault("title", words) == words:
                pass
            elif words:
                blocks.append(words)
        previous = token
    described = ReadOptions(date_order=options.date_order)
    yield content_of(header | {"text": "\n\n".join(blocks)}, described)


def _inline_text(token: Any) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " " if token.type == "softbreak" else "\n"
    return str(token.content) if token.type in ("text", "code_inline") else ""
