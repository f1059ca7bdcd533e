"""What a word processor or a slide shows, as plain text. The same for each of their formats."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from kg.errors import SourceError
from kg.sources.line_breaks import runs_on, unwrapped
from kg.sources.options import Content, Unread
from kg.sources.superscripts import with_superscripts
from kg.sources.table_rows import written_row
from kg.sources.text import tidy

# What a style or a run of text sets. It inherits the rest.
Look = Mapping[Literal["struck", "hidden", "raised", "symbols"], bool]

_SPACE = re.compile(r" *\t[ \t]*| +")
_SPACING: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "\0\xad\u200b\u2060\ufeff")),
    **dict.fromkeys(map(ord, "\xa0\r\n\f"), " "),
    0x2011: "-",
}
# The Symbol font shows "m" as "μ". Word may store its codes in a private range.
_SYMBOL_FONT = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWXY-~\xa2\xa3\xae\xb3\xb4\xb7\xb8\xb9\xbb\xd2\xd3\xd4",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ-∼′≤→≥×•÷≠≈®©™",
        strict=True,
    )
)
_SYMBOLS = {
    start + code: _SYMBOL_FONT.get(chr(code), chr(code))
    for start in (0, 0xF000)
    for code in range(0x20, 0x100)
}
_CONTENTS_STYLE = re.compile(r"(?i)(?:toc|contents) ?\d")
_HEADING_STYLE = re.compile(r"(?i)heading|(?:sub)?title|caption")
# In per cent of the text's height. Less only aligns a line.
LEAST_RAISE = 15
_DEEPEST_LEVEL = 8
_LEAST_WORDS_A_PICTURE = 10
PICTURES_UNREAD = "pictures are not read; to have them read by OCR, save the file as a PDF"


def is_shown(look: Look) -> bool:
    return not (look.get("struck") or look.get("hidden"))


@dataclass
class _Row:
    start: int
    # How many paragraphs there were at the end of each cell.
    cell_ends: set[int] = field(default_factory=set)


class Prose:
    """A reader writes the text into it in the file's order, and says where things end."""

    def __init__(self, whole: "Prose | None" = None) -> None:
        self._whole: Prose = whole or self
        self.title = ""
        self.pictures = 0
        self.leaves_text_out = False
        self._paragraphs: list[str] = []
        # The open paragraph's lines. Each piece of one says whether it is raised.
        self._lines: list[list[tuple[bool, str]]] = [[]]
        # Whether the last paragraph is plain body text, so that the next may go on with it.
        self._is_in_body = False
        self._rows: list[_Row] = []
        self._boxes: list[Prose] = []
        self._due_boxes: list[Prose] = []
        self._notes: list[Prose] = []

    @property
    def open_rows(self) -> int:
        return len(self._rows)

    def write(self, text: str, look: Look) -> None:
        if not is_shown(look):
            self._whole.leaves_text_out |= bool(text.strip())
        elif text:
            text = text.translate(_SYMBOLS) if look.get("symbols") else text
            self._lines[-1].append((look.get("raised", False), text.translate(_SPACING)))

    def break_line(self, look: Look) -> None:
        if is_shown(look):
            self._lines.append([])

    def name_document(self, title: str) -> None:
        self._whole.title = " ".join(title.split())

    def add_picture(self) -> None:
        self._whole.pictures += 1

    def text_box(self) -> "Prose":
        """Its text comes after the open paragraph, and after the list or row that this is in."""
        self._boxes.append(Prose(self._whole))
        return self._boxes[-1]

    def note(self) -> "Prose":
        """A footnote or endnote. Its text comes after all the rest."""
        self._whole._notes.append(Prose(self._whole))
        return self._whole._notes[-1]

    def end_paragraph(self, style: str = "", level: int | None = None) -> None:
        """An item of a list has a `level`, from 0. Its number is not worked out."""
        lines, self._lines = [_words(line) for line in self._lines], [[]]
        texts = [unwrapped(list(group)) for has_words, group in groupby(lines, bool) if has_words]
        if style.lower() == "title" and not self._whole.title:
            self.name_document(" ".join(texts))
        elif texts and not _CONTENTS_STYLE.fullmatch(style):
            if level is None or style.lower().startswith("heading"):
                self._place_boxes()
            else:
                margin = "  " * min(level, _DEEPEST_LEVEL)
                texts[0] = f"{margin}- " + texts[0].replace("\n", f"\n{margin}  ")
            is_body = level is None and not self._rows and not _HEADING_STYLE.match(style)
            for text in texts:
                if is_body and self._is_in_body and runs_on(self._paragraphs[-1], text):
                    text = f"{self._paragraphs.pop()} {text}"
                self._paragraphs.append(text)
                self._is_in_body = is_body
        self._due_boxes += self._boxes
        self._boxes = []

    def end_shape(self) -> None:
        """No sentence runs on from one shape of a slide into the next."""
        self._is_in_body = False

    def begin_row(self) -> None:
        self._place_boxes()
        self._rows.append(_Row(len(self._paragraphs)))

    def end_cell(self) -> None:
        self.end_paragraph()
        if self._rows:
            self._rows[-1].cell_ends.add(len(self._paragraphs))

    def end_row(self) -> None:
        row = self._rows.pop()
        if len(row.cell_ends - {row.start}) > 1:
            self._paragraphs[row.start :] = written_row(self._paragraphs[row.start :])

    def paragraphs(self) -> list[str]:
        """All of them, once the reader has done."""
        self.end_paragraph()
        self._rows.clear()
        self._place_boxes()
        return self._paragraphs + [text for note in self._notes for text in note.paragraphs()]

    def contents(self, author: str) -> Iterator[Content | Unread]:
        """The document, unless it would pass for empty when it is not."""
        text = "\n\n".join(self.paragraphs())
        if not text:
            self.refuse_if_unread()
        yield Content(text=text, title=self.title, fields=authored(author))
        if len(text.split()) < _LEAST_WORDS_A_PICTURE * self.pictures:
            yield Unread(PICTURES_UNREAD, "its pictures", is_loss=False)

    def refuse_if_unread(self) -> None:
        if self.pictures:
            raise SourceError(f"it has pictures or charts and no text; {PICTURES_UNREAD}")
        if self.leaves_text_out and not self.title:
            raise SourceError(
                "it has no text but what is struck out, hidden, or in a header or footer"
            )

    def _place_boxes(self) -> None:
        if not self._rows and self._due_boxes:
            self._paragraphs += [text for box in self._due_boxes for text in box.paragraphs()]
            self._due_boxes, self._is_in_body = [], False


def authored(author: str) -> dict[str, list[str]]:
    return {"author": [tidy(author.strip())]} if author.strip() else {}


def _words(line: list[tuple[bool, str]]) -> str:
    text = with_superscripts(line)
    return tidy(_SPACE.sub(lambda gap: gap[0].strip(" ") or " ", text)).strip()
