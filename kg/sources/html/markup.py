"""HTML as plain text, in the paragraphs that a browser shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from kg.sources.html.styles import RAISED, apply_styles
from kg.sources.line_breaks import runs_on, unwrapped
from kg.sources.superscripts import superscript
from kg.sources.table_rows import written_row
from kg.sources.text import tidy

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
BLOCKS = HEADINGS | frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form header hgroup hr legend li listing main menu nav ol p plaintext "
    "pre search section summary table td textarea th tr ul xmp".split()
)
_PREFORMATTED = frozenset({"pre", "listing", "plaintext", "textarea", "xmp"})
_PLAIN_BLOCKS = frozenset({"p", "div"})
_LISTS = frozenset({"ol", "ul", "menu", "dir"})
_SPACE = re.compile(r"[ \t\n\r\f\xa0]+")
_NO_WIDTH = dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"))
_XHTML, _OPENING = "http://www.w3.org/1999/xhtml", 2000
_EMPTY_ELEMENT = re.compile(r"<(?!(?i:br)\b)([A-Za-z][\w:-]*)(\s[^<>]*)?/>")
_CDATA = re.compile(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)")
_DEEPEST_MARGIN = 8


def text_of_markup(html: str) -> str:
    """All that a reader sees of a page or a fragment, with a blank line between paragraphs.

    List items begin with "- " or their number, the lines of a quoted message with "> ", and a
    row of data is "| a | b |". Hidden and struck text is left out.
    """
    page = parsed(html)
    apply_styles(page)
    return "\n\n".join(paragraphs_of(page.body))


def parsed(html: str, *, is_xml: bool = False) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    if is_xml or _XHTML in html[:_OPENING]:
        # To an HTML parser, all that follows <title/> or <script/> is inside it.
        html = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", html)
        html = _CDATA.sub(lambda section: escape(section[1], quote=False), html)
    return LexborHTMLParser(html)


def paragraphs_of(element: "LexborNode | None") -> list[str]:
    writer = _Writer()
    for node, is_start in walk(element) if element else ():
        if node.is_text_node:
            writer.write(node.text_content or "")
        elif is_start:
            writer.open(node)
        else:
            writer.close(node)
    writer.end_paragraph()
    return [tidy(paragraph) for paragraph in writer.paragraphs]


def walk(root: "LexborNode") -> Iterator[tuple["LexborNode", bool]]:
    """Each text, and each element at its start and at its end. Any depth will do."""
    pending = [(root, True)]
    while pending:
        node, is_start = pending.pop()
        if node.is_element_node and is_start:
            pending.append((node, False))
            pending += [(child, True) for child in node.iter(include_text=True)][::-1]
        if node.is_element_node or node.is_text_node:
            yield node, is_start


@dataclass
class _Row:
    first_paragraph: int
    # How many paragraphs there were at the end of each cell.
    cell_ends: list[int] = field(default_factory=list)


class _Writer:
    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self._lines: list[str] = []
        self._line: list[str] = []
        # For each open list, the next item's number, or None for bullets.
        self._numbers: list[int | None] = []
        self._margins: list[str] = []
        self._marker = ""
        self._are_messages: list[bool] = []
        self._messages = 0
        self._rows: list[_Row] = []
        self._preformatted = 0
        # Whether nothing but the edges of plain blocks has come since the last paragraph.
        self._may_run_on = False
        self._bold_lines: set[int] = set()
        self._raised: tuple[int, int] | None = None

    def write(self, text: str) -> None:
        if text := text.translate(_NO_WIDTH):
            self._line.append(text)

    def open(self, node: "LexborNode") -> None:
        tag = node.tag
        if tag == "br":
            self._break_line()
        elif tag in BLOCKS:
            self.end_paragraph()
            self._open_block(node)
            self._may_run_on &= tag in _PLAIN_BLOCKS
        elif tag == "q":
            self.write("“")
        elif not self._raised and RAISED in node.attrs:
            self._raised = (node.mem_id, len(self._line))

    def close(self, node: "LexborNode") -> None:
        tag = node.tag
        if tag in BLOCKS:
            self.end_paragraph()
            self._close_block(tag)
            self._may_run_on &= tag in _PLAIN_BLOCKS
        elif tag == "q":
            self.write("”")
        elif self._raised and self._raised[0] == node.mem_id:
            self._lower(self._raised[1], node.next)
        elif tag in ("b", "strong") and node.next and node.next.tag == "br":
            if node.text().split() == self._words().split():
                self._bold_lines.add(len(self._lines))

    def end_paragraph(self) -> None:
        if self._preformatted:
            lines = "".join(self._line).replace("\xa0", " ").rstrip().split("\n")
            text = "\n".join(line.rstrip() for line in lines).lstrip("\n")
        else:
            lines = [*self._lines, last] if (last := self._words()) else self._lines
            text = unwrapped(lines, self._bold_lines)
        self._lines, self._line, self._bold_lines, self._raised = [], [], set(), None
        if text:
            margin = self._margins[-1] if self._margins else ""
            quoting = "> " * min(self._messages, _DEEPEST_MARGIN)
            text = text.replace("\n", f"\n{quoting}{margin}")
            if self._may_run_on and runs_on(self.paragraphs[-1], text):
                self.paragraphs[-1] += f" {text}"
            else:
                self.paragraphs.append(quoting + (self._marker or margin) + text)
            self._marker, self._may_run_on = "", True

    def _words(self) -> str:
        return _SPACE.sub(" ", "".join(self._line)).strip()

    def _break_line(self) -> None:
        if self._preformatted:
            self.write("\n")
        elif words := self._words():
            self._lines.append(words)
            self._line, self._raised = [], None
        else:
            self.end_paragraph()

    def _lower(self, start: int, following: "LexborNode | None") -> None:
        before = _SPACE.sub(" ", "".join(self._line[max(start - 8, 0) : start]))
        raised = "".join(self._line[start:])
        after = (following.text_content or "") if following else ""
        self._line[start:] = [superscript(before, raised, after)]
        self._raised = None

    def _open_block(self, node: "LexborNode") -> None:
        tag = node.tag
        if tag in _PREFORMATTED:
            self._preformatted += 1
        elif tag in _LISTS:
            self._numbers.append(_number(node, "start", 1) if tag == "ol" else None)
        elif tag == "li":
            self._open_item(node)
        elif tag == "tr":
            self._rows.append(_Row(len(self.paragraphs)))
        elif tag == "blockquote":
            is_message = node.attrs.get("type") == "cite" or "gmail_quote" in node.attrs.sget(
                "class"
            )
            is_announced = bool(self.paragraphs) and self.paragraphs[-1].endswith("wrote:")
            self._are_messages.append(is_message or is_announced)
            self._messages += self._are_messages[-1]

    def _open_item(self, node: "LexborNode") -> None:
        marker = "- "
        if self._numbers and self._numbers[-1] is not None:
            number = _number(node, "value", self._numbers[-1])
            marker, self._numbers[-1] = f"{number}. ", number + 1
        self._marker = "  " * min(max(len(self._numbers) - 1, 0), _DEEPEST_MARGIN) + marker
        self._margins.append(" " * len(self._marker))

    def _close_block(self, tag: str) -> None:
        if tag in _PREFORMATTED:
            self._preformatted -= 1
        elif tag in _LISTS:
            self._numbers.pop()
        elif tag == "li":
            self._margins.pop()
            self._marker = ""
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].cell_ends.append(len(self.paragraphs))
        elif tag == "tr":
            self._close_row(self._rows.pop())
        elif tag == "blockquote":
            self._messages -= self._are_messages.pop()

    def _close_row(self, row: _Row) -> None:
        """Cells of several paragraphs are a page's columns."""
        cells = self.paragraphs[row.first_paragraph :]
        if len(cells) == len(set(row.cell_ends) - {row.first_paragraph}) > 1:
            self.paragraphs[row.first_paragraph :] = written_row(cells)


def _number(node: "LexborNode", attribute: str, default: int) -> int:
    value = node.attrs.sget(attribute)
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else default
