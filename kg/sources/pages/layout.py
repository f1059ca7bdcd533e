"""Which lines of a page are its body, and in what order they are read."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median_high

from kg.sources.pages.lines import Line, Page

_PAGE_NUMBER = re.compile(r"(?i)[-–—|[( ]*(page )?(\d{1,5})( ?(?:of|/) ?\d+)?[-–—|\]) ]*")
# Short words are left aside, since "Mr." and "Inc." end no sentence.
_SENTENCE_END = re.compile(
    r"""(?:\w{4}|\b[a-z]{2,3}|[\d)])[.?!]["”’)]?(?:\[[^]]+])?(?= \W?[A-Z]|$)"""
)
_APART = 2
_MOST_LINES_OF_A_SENTENCE = 8


def without_running_lines(pages: list[Page]) -> list[Page]:
    """Drop page numbers, and lines that recur at the top or the foot of the pages."""
    # No two sheets lie alike on a scanner, so a line also counts for the heights next to its own.
    counts = Counter(
        place
        for page in pages
        for place in {
            (_wording(line), _height(line) + shift)
            for line in _margins(page)
            for shift in ((-1, 0, 1) if page.is_ocr else (0,))
        }
    )
    often = max(2, 0.4 * len(pages))

    # How far each figure in a margin is from its page's place in the file.
    offsets = Counter(
        offset
        for index, page in enumerate(pages)
        for offset in {int(n[2]) - index for n in map(_page_number, _margins(page)) if n}
    )

    def is_running(line: Line, page: Page, index: int) -> bool:
        if number := _page_number(line):  # It may as well be a figure in a table.
            is_in_step = offsets[int(number[2]) - index] > 1
            return bool(number[1]) or is_in_step or _stands_alone(line, page)
        recurs = counts[_wording(line), _height(line)] >= often
        is_figures = not any(map(str.isalpha, line.text))
        if is_figures and not _stands_apart(line, page):
            return False
        return recurs and not re.search(r"\d.*[a-z]\.$", line.text)

    def body(index: int, page: Page) -> Page:
        running = {line for line in _margins(page) if is_running(line, page, index)}
        # Form letters share their first and last lines too, but those belong to a paragraph.
        while attached := {line for line in running if _adjoins_body(line, page, running)}:
            running -= attached
        return replace(page, lines=[line for line in page.lines if line not in running])

    bodies = [body(index, page) for index, page in enumerate(pages)]
    # Copies of one short page are all body.
    return bodies if any(page.lines for page in bodies) else pages


def _wording(line: Line) -> str:
    return re.sub(r"\d+", "#", line.text.lower())


def _height(line: Line) -> int:
    return round(line.bottom / 10)


def _page_number(line: Line) -> re.Match[str] | None:
    return _PAGE_NUMBER.fullmatch(line.text)


def _distances(line: Line, page: Page) -> list[float]:
    """To the other lines, up or down, in units of its size."""
    others = (one for one in page.lines if one is not line and one.turn == line.turn)
    return [abs(one.bottom - line.bottom) / max(line.size, 1) for one in others]


def _stands_alone(line: Line, page: Page) -> bool:
    return all(distance > _APART for distance in _distances(line, page))


def _stands_apart(line: Line, page: Page) -> bool:
    """It may share its row, as a date does with a title."""
    return not any(0.5 < distance <= _APART for distance in _distances(line, page))


def _adjoins_body(line: Line, page: Page, running: set[Line]) -> bool:
    body = Page([one for one in page.lines if one not in running and one.is_sized_as(line)])
    return not _page_number(line) and any(0.5 < gap < 1.5 for gap in _distances(line, body))


def _margins(page: Page) -> list[Line]:
    """The outermost lines of each direction, since a turned table keeps its upright header."""
    margins = []
    for turn in {line.turn for line in page.lines}:
        lines = sorted((one for one in page.lines if one.turn == turn), key=lambda one: one.bottom)
        margins += lines[:3] + lines[-3:]
    return margins


def with_sentences_whole(pages: list[Page]) -> list[Page]:
    """A sentence that runs on to the next page is ended before the footnotes and stamps."""
    pages = [replace(page, lines=list(page.lines)) for page in pages]
    for page, following in pairwise(pages):
        body, next_body = _body(page), _body(following)
        if not (body and next_body and _runs_on(body, next_body[0])):
            continue
        end, start = page.lines.index(body[-1]) + 1, following.lines.index(next_body[0])
        is_interrupted = end < len(page.lines) or start > 0
        is_under_heading = any(not (one.is_stamp or one.turn) for one in following.lines[:start])
        if is_interrupted and not is_under_heading:
            page.lines[end:end] = _take_sentence_end(following, start)
    return pages


def _runs_on(body: list[Line], following: Line) -> bool:
    last = body[-1]
    is_cut = len(last.text.split()) > 2 and bool(re.search(r"[\w,-]$", last.text))
    # A header may be drawn last.
    is_at_foot = len(body) > 1 and last.bottom < body[-2].bottom
    return is_cut and is_at_foot and last.is_sized_as(following)


def _body(page: Page) -> list[Line]:
    """The lines of its usual size."""
    lines = [line for line in page.lines if not (line.turn or line.is_stamp)]
    if not lines:
        return []
    usual = median_high(line.size for line in lines)
    return [line for line in lines if 0.95 * usual < line.size < 1.05 * usual]


def _take_sentence_end(page: Page, start: int) -> list[Line]:
    for n, line in enumerate(page.lines[start : start + _MOST_LINES_OF_A_SENTENCE], start):
        if not line.is_sized_as(page.lines[start]):
            break
        if end := _SENTENCE_END.search(line.text):
            taken = [*page.lines[start:n], replace(line, text=line.text[: end.end()])]
            rest = line.text[end.end() :].strip()
            page.lines[start : n + 1] = [replace(line, text=rest)] if rest else []
            return taken
    return []


def in_columns(lines: list[Line]) -> list[Line]:
    """Read the left column before the right one, also where the file holds them row by row."""
    upright, turned = [one for one in lines if not one.turn], [one for one in lines if one.turn]
    gutter = _gutter(upright) if upright else None
    if gutter is None:
        return lines
    ordered: list[Line] = []
    right: list[Line] = []
    for line in sorted(upright, key=lambda line: (-round(line.bottom), line.left)):
        if line.left >= gutter:
            right.append(line)
            continue
        if line.right > gutter:
            ordered, right = ordered + right, []
        ordered.append(line)
    return ordered + right + turned


def _gutter(lines: list[Line]) -> float | None:
    edge, far_edge = min(line.left for line in lines), max(line.right for line in lines)
    middle = (edge + far_edge) / 2
    starts = Counter(
        round(line.left)
        for line in lines
        if abs(line.left - middle) < (far_edge - edge) / 7 and len(line.text.split()) > 2
    )
    if not starts or starts.most_common(1)[0][1] < 2:
        return None
    return starts.most_common(1)[0][0] - 2
