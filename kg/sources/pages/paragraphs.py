"""The lines of all pages, joined into paragraphs."""

import re
from statistics import median

from kg.sources.pages.lines import Line, Page
from kg.sources.text import tidy

_COMPOUND = re.compile(
    r"(?:well|self|state|long|short|high|low|full|part|half|non|ex|vice|cross|one|two|three|\d+)-.*"
    r"|.*-(?:based|owned|run|led|year|old|term|scale|backed|free|listed|making|related)"
)
_BULLETS = "•●○◦▪■‣"
_OPEN_END = re.compile(r"(?:,|\b(?:that|whether|if|the|an|of|to|by|with|and|or|not))$")


def joined(pages: list[Page]) -> tuple[str, list[int]]:
    """The text, and where each page starts in it."""
    lines = [line for page in pages for line in page.lines]
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    usual_leading = _leading([line for page in pages if not page.is_ocr for line in page.lines])
    parts: list[str] = []
    starts, length, last = [], 0, None
    for page in pages:
        starts.append(length)
        # A bundle of scans has papers of every kind.
        leading = _leading(page.lines) if page.is_ocr else usual_leading
        for line in page.lines:
            joint = _joint(last, line, leading, words) if last else ""
            if joint is None:
                parts[-1], length = parts[-1][:-1], length - 1
            parts.append((joint or "") + tidy(line.text))
            length, last = length + len(parts[-1]), line
    return "".join(parts), starts


def _leading(lines: list[Line]) -> float:
    steps = [a.bottom - b.bottom for a, b in zip(lines, lines[1:], strict=False)]
    return median([step for step in steps if step > 1] or [0])


def _joint(last: Line, line: Line, leading: float, words: set[str]) -> str | None:
    """What stands between two lines. None also takes away the hyphen that broke a word."""
    if (last.turn, last.is_stamp) != (line.turn, line.is_stamp):
        return "\n\n"
    head, tail = re.search(r"(\w+)-$", last.text), re.match(r"\w+", line.text)
    if head and tail:
        whole, compound = f"{head[1]}{tail[0]}".lower(), f"{head[1]}-{tail[0]}".lower()
        is_compound = compound in words or (whole not in words and _COMPOUND.fullmatch(compound))
        return None if tail[0].islower() and not is_compound else ""
    return "\n\n" if _opens_paragraph(last, line, leading) else " "


def _opens_paragraph(last: Line, line: Line, leading: float) -> bool:
    if line.text[0].islower():
        return False
    if not last.is_sized_as(line) or line.text[0] in _BULLETS:
        return True
    step = last.bottom - line.bottom
    if step > 2.8 * last.size:
        return True
    if step > 1.35 * leading:  # Unless a passage is more widely spaced than the rest.
        return not _OPEN_END.search(last.text)
    is_indented = step > 0 and line.left - last.left > 1.1 * last.size
    return (is_indented or step > 1.2 * leading) and last.text[-1] in '.?!"”'
