"""The lines of a mail, and how deeply each is quoted."""

import re
from typing import NamedTuple

from extract.structure.page import LINE

_QUOTE_MARKS = re.compile(r" {0,3}>(?: ?>){0,20}")
# ">5 tonnes" and ">= 5" compare.
_COMPARISON = re.compile(r" {0,3}>[=\d]")
_SHORTEST_FULL_LINE = 55
_MOST_SPILT_WORDS = 3


class Line(NamedTuple):
    """A line without its quote marks, of which it had `depth` from `margin` on."""

    margin: int
    start: int
    end: int
    depth: int
    text: str


def lines_of(reading: str) -> list[Line]:
    found = list(LINE.finditer(reading))
    lines: list[Line] = []
    above = Line(0, 0, 0, 0, "")
    for number, match in enumerate(found, 1):
        below = found[number].group() if number < len(found) else ""
        is_quote_below = bool(_QUOTE_MARKS.match(below)) and not _COMPARISON.match(below)
        is_in_quote = above.depth or is_quote_below or above.text.endswith("wrote:")
        line = _line(match, may_compare=not is_in_quote)
        if not line.depth and is_quote_below and _has_spilt(above, line):
            line = line._replace(depth=above.depth)
        lines.append(above := line)
    return lines


def _line(match: re.Match[str], *, may_compare: bool) -> Line:
    whole = match.group()
    marks = None if may_compare and _COMPARISON.match(whole) else _QUOTE_MARKS.match(whole)
    skipped = marks.group() if marks else ""
    start = match.start() + len(skipped)
    return Line(match.start(), start, match.end(), skipped.count(">"), whole[len(skipped) :])


def _has_spilt(above: Line, line: Line) -> bool:
    """A program that wraps a quoted line again leaves its last words without a mark."""
    full = above.text.rstrip()
    is_open = len(full) >= _SHORTEST_FULL_LINE and full[-1] not in ".!?:"
    return is_open and 0 < len(line.text.split()) <= _MOST_SPILT_WORDS
