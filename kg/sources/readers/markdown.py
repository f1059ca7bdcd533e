"""Markdown, with its front matter."""

import re
from collections.abc import Iterator
from html import escape
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.html.markup import text_of_markup
from kg.sources.html.strays import closed_tags
from kg.sources.line_breaks import opens_turn
from kg.sources.options import ReadOptions
from kg.sources.readers.front_matter import split_front_matter
from kg.sources.tabular.rows import RowPart, content_of, noting_dates
from kg.sources.text import decode, read_whole, tidy

# Past this depth the parser leaves text out.
_MAX_NESTING = 100
_START_TAG = re.compile(r"<([A-Za-z][\w-]*)")
_NEEDING_NO_END = frozenset("a br hr img input li p source wbr".split())
_PASTED_MARKER = re.compile(r"(?m)^( *(?:#{1,6}|[-*+]|\d{1,3}\.))\xa0")
# As Pandoc writes it: "$400^2^".
_RAISED = re.compile(r"(?<=[^\s\[])\^([\w,-]{1,8})\^(?!\w)")
_FOOTNOTE = re.compile(r"(?m)^( {0,3})\[(\^[^\]\s]+\]:)")


def read_markdown(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    """The words without their markup. A first heading is the title; code is left out."""
    header, source = split_front_matter(tidy(decode(read_whole(file))))
    html = _html(source)
    text = text_of_markup(html)
    if re.match(r"\s*<h1\b", html) and (heading := text_of_markup(html.partition("</h1>")[0])):
        if header.setdefault("title", heading) == heading:
            text = text.removeprefix(heading).lstrip("\n")
    described = ReadOptions(date_order=options.date_order)
    yield from noting_dates([content_of(header | {"text": text}, described)])


def _html(source: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    markdown.enable(["table", "strikethrough"])
    # A footnote of one word, such as a URL, would define a link, and its mark lose its brackets.
    source = _FOOTNOTE.sub(r"\1\\[\2", source)
    tokens = markdown.parse(_PASTED_MARKER.sub(r"\1 ", source))
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise SourceError(f"its lists or quotations are nested over {_MAX_NESTING // 2 - 2} deep")
    closed = closed_tags(source)
    for token in tokens:
        if token.children:
            _mend_inline(token.children, closed)
    prose = [token for token in tokens if token.type not in ("fence", "code_block")]
    return str(markdown.renderer.render(prose, markdown.options, {}))


def _mend_inline(tokens: list[Any], closed: set[str]) -> None:
    for number, token in enumerate(tokens):
        if token.type == "softbreak":
            if opens_turn("".join(later.content for later in tokens[number + 1 : number + 6])):
                token.type = "hardbreak"
        elif token.type == "text" and _RAISED.search(token.content):
            token.type = "html_inline"
            token.content = _RAISED.sub(r"<sup>\1</sup>", escape(token.content))
        elif token.type == "html_inline" and (tag := _START_TAG.match(token.content)):
            # In "the <title> of a page" it is a word, and must not swallow what follows.
            if tag[1].lower() not in closed and tag[1].lower() not in _NEEDING_NO_END:
                token.type = "text"
