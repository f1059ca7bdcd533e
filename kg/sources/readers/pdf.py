"""PDF: the lines of each page in reading order, joined into paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import MAX_DOCUMENT_CHARACTERS, Content, ReadOptions
from kg.sources.text import read_whole, tidy

# PDFium writes a hyphen that ends a line as one of these.
_SPELLINGS = {2: "-", 0xFFFE: "-", 0xAD: "-"} | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}
_PAGE_NUMBER = re.compile(r"\W*(?:page )?#(?: ?(?:of|/) ?#)?\W*")
_COMPOUND = re.compile(
    r"(?:well|self|state|long|short|high|low|full|part|half|non|ex|vice|cross|one|two|three|\d+)-.*"
    r"|.*-(?:based|owned|run|led|year|old|term|scale|backed|free|listed|making|related)"
)


@dataclass
class Line:
    text: str
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom


def read_pdf(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    import pypdfium2

    pages, characters = [], 0
    try:
        with pypdfium2.PdfDocument(read_whole(file)) as pdf:
            author = pdf.get_metadata_value("Author")
            for page in pdf:
                text_page = page.get_textpage()
                characters += text_page.count_chars()
                if characters > MAX_DOCUMENT_CHARACTERS:
                    raise SourceError(
                        f"it has over {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
                    )
                pages.append(_lines(text_page))
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise SourceError("the PDF is locked; save a copy without its password") from None
        raise SourceError("the PDF is damaged") from None
    if not any(pages):
        raise SourceError("the PDF has no text, as it is scanned; run OCR on it first")
    text, starts = _joined([_in_columns(page) for page in _without_running_lines(pages)])
    yield Content(text=text, page_starts=starts, fields={"author": [author]} if author else {})


def _lines(text_page: Any) -> list[Line]:
    """Runs of characters on one baseline. A wide gap, as between columns, ends a run."""
    from pypdfium2.raw import FPDFText_GetUnicode

    lines: list[Line] = []
    space = ""
    for n in range(text_page.count_chars()):
        code = FPDFText_GetUnicode(text_page, n)
        character = _SPELLINGS.get(code) or chr(code)
        if character.isspace() or not character.isprintable():
            space = " "
            continue
        box = Line(character, *text_page.get_charbox(n, loose=True))
        last = lines[-1] if lines else None
        if (
            last
            and abs(box.bottom - last.bottom) < 0.6 * last.height
            and -2 * last.height < box.left - last.right < 1.2 * last.height
        ):
            last.text += space + character
            last.right = box.right
        else:
            lines.append(box)
        space = ""
    return lines


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines that recur at the top or the foot of the pages."""

    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text.lower()), round(line.bottom / 10)

    def margins(page: list[Line]) -> list[Line]:
        ordered = sorted(page, key=lambda line: line.bottom)
        return ordered[:3] + ordered[-3:]

    counts = Counter(m for page in pages for m in set(map(mark, margins(page))))
    often = max(2, 0.4 * len(pages))

    def kept(page: list[Line]) -> list[Line]:
        running = [
            line
            for line in margins(page)
            if (counts[mark(line)] >= often and not re.search(r"\d.*[a-z]\.$", line.text))
            or _PAGE_NUMBER.fullmatch(mark(line)[0])
        ]
        return [line for line in page if line not in running]

    return [kept(page) for page in pages]


def _in_columns(page: list[Line]) -> list[Line]:
    """Read the left column before the right one, also where the file holds them row by row."""
    if not page:
        return page
    edge, far_edge = min(line.left for line in page), max(line.right for line in page)
    middle = (edge + far_edge) / 2
    starts = Counter(
        round(line.left)
        for line in page
        if abs(line.left - middle) < (far_edge - edge) / 7 and len(line.text.split()) > 2
    )
    if not starts or starts.most_common(1)[0][1] < 2:
        return page
    gutter = starts.most_common(1)[0][0] - 2
    ordered: list[Line] = []
    right: list[Line] = []
    for line in sorted(page, key=lambda line: (-round(line.bottom), line.left)):
        if line.left >= gutter:
            right.append(line)
            continue
        if line.right > gutter:
            ordered, right = ordered + right, []
        ordered.append(line)
    return ordered + right


def _joined(pages: list[list[Line]]) -> tuple[str, list[int]]:
    lines = [line for page in pages for line in page]
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    steps = [a.bottom - b.bottom for a, b in zip(lines, lines[1:], strict=False)]
    leading = median([step for step in steps if step > 1] or [0])
    parts: list[str] = []
    starts, length, last = [], 0, None
    for page in pages:
        starts.append(length)
        for line in page:
            joint = _joint(last, line, leading, words) if last else ""
            if joint is None:
                parts[-1], length = parts[-1][:-1], length - 1
            parts.append((joint or "") + tidy(line.text))
            length, last = length + len(parts[-1]), line
    return "".join(parts), starts


def _joint(last: Line, line: Line, leading: float, words: set[str]) -> str | None:
    """What stands between two lines. None also takes away the hyphen that broke a word."""
    head, tail = re.search(r"(\w+)-$", last.text), re.match(r"\w+", line.text)
    if head and tail:
        whole, compound = f"{head[1]}{tail[0]}".lower(), f"{head[1]}-{tail[0]}".lower()
        is_compound = compound in words or (whole not in words and _COMPOUND.fullmatch(compound))
        return None if tail[0].islower() and not is_compound else ""
    step = last.bottom - line.bottom
    apart = step > min(1.35 * leading, 2.4 * last.height) or abs(last.height - line.height) > 1.5
    indented = step > 0 and line.left - last.left > last.height and last.text[-1] in '.?!"”'
    return "\n\n" if (apart or indented) and not line.text[0].islower() else " "
