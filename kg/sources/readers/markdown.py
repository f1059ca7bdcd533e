"""Markdown, with its front matter."""

import re
from collections.abc import Iterator
from typing import IO, Any

from kg.sources.options import ReadOptions
from kg.sources.readers.front_matter import split_front_matter
from kg.sources.rows import RowPart, content_of, noting_dates
from kg.sources.text import decode, read_whole, tidy

# A line that begins with a speaker's name or a mail header was not merely wrapped.
_WRAPPING = re.compile(r"\r(?!(?:[A-Z][\w.'-]{0,20} ?){1,4}: |[QA]\. )")


def read_markdown(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    """The words without their markup. A first heading is the title; code is left out."""
    from markdown_it import MarkdownIt

    header, source = split_front_matter(tidy(decode(read_whole(file))))
    blocks: list[str] = []
    previous: Any = None
    # What the next paragraph begins with: a list item's marker, or the mark of quoted words.
    margin = ""
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        if token.type == "tr_open":
            blocks.append("|")
        elif token.type == "list_item_open":
            margin = " " * (token.level - 1) + (f"{token.info}. " if token.info else "- ")
        elif token.type == "blockquote_open" and blocks and blocks[-1].endswith("wrote:"):
            margin = "> "
        elif token.type in ("list_item_close", "blockquote_close"):
            margin = ""
        elif token.type == "inline":
            words = "".join(map(_inline_text, token.children or [])).strip()
            words = _WRAPPING.sub(" ", words).replace("\r", "\n")
            if previous.tag in ("td", "th"):
                blocks[-1] += f" {words} |"
            elif previous.tag == "h1" and not blocks and header.get("title", words) == words:
                header["title"] = words
            elif words:
                blocks.append(margin + words.replace("\n", " ") if margin else words)
                margin = margin if margin == "> " else " " * len(margin)
        previous = token
    described = ReadOptions(date_order=options.date_order)
    yield from noting_dates([content_of(header | {"text": "\n\n".join(blocks)}, described)])


def _inline_text(token: Any) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\r" if token.type == "softbreak" else "\n"
    return str(token.content) if token.type in ("text", "code_inline") else ""
