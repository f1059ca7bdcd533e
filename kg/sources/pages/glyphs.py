"""The characters of a PDF's page, gathered into lines in whichever direction they run."""

import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import Any

from kg.sources.pages.lines import Line
from kg.sources.superscripts import superscript

UNKNOWN = "\ufffd"
# PDFium writes a hyphen that ends a line as one of these.
_SPELLINGS = {2: "-", 0xFFFE: "-", 0xAD: "-"} | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}
# TeX draws an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
_MOST_SKEW = 10
_LONGEST_SUPERSCRIPT = 20


@dataclass(slots=True)
class _Glyph:
    """Its place is measured along, and across, the direction in which it is written."""

    text: str
    follows_space: bool
    direction: int
    left: float
    right: float
    baseline: float
    size: float
    height: float


def lines_of(page: Any) -> list[Line]:
    """Those of the main direction first. A character of no known meaning is `UNKNOWN`."""
    shown = page.get_rotation()
    # PDFium orders and spaces words as they are shown, so each direction is read upright.
    by_rotation = {shown: _glyphs(page)}
    directions = Counter(glyph.direction for glyph in by_rotation[shown])
    lines = []
    for direction, _ in directions.most_common():
        rotation = round(direction / 90) % 4 * 90
        if rotation not in by_rotation:
            page.set_rotation(rotation)
            by_rotation[rotation] = _glyphs(page)
            page.set_rotation(shown)
        turn = (direction - directions.most_common(1)[0][0]) % 360
        glyphs = [glyph for glyph in by_rotation[rotation] if glyph.direction == direction]
        lines += [_line(run, turn) for run in _runs(glyphs)]
    return lines


def _glyphs(page: Any) -> list[_Glyph]:
    from pypdfium2 import raw

    glyphs: list[_Glyph] = []
    matrix, x, y, follows_space = raw.FS_MATRIX(), c_double(), c_double(), False
    with closing(page.get_textpage()) as text_page:
        for n, text in _characters(text_page):
            if text.isspace():
                follows_space = True
                continue
            raw.FPDFText_GetMatrix(text_page.raw, n, matrix)
            raw.FPDFText_GetCharOrigin(text_page.raw, n, x, y)
            size = raw.FPDFText_GetFontSize(text_page.raw, n)
            direction = _direction(matrix.a * size, matrix.b * size)
            cos, sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
            left, bottom, right, top = text_page.get_charbox(n)
            glyph = _Glyph(
                text,
                follows_space,
                direction,
                left=x.value * cos + y.value * sin,
                right=max(left * cos, right * cos) + max(bottom * sin, top * sin),
                baseline=y.value * cos - x.value * sin,
                size=abs(size * (matrix.d * cos - matrix.c * sin)),
                height=(top - bottom) * abs(cos) + (right - left) * abs(sin),
            )
            glyphs.append(glyph)
            follows_space = False
    _correct_sizes(glyphs)
    return glyphs


def _characters(text_page: Any) -> Iterator[tuple[int, str]]:
    from pypdfium2.raw import FPDFText_GetUnicode

    first_half = ""
    for n in range(text_page.count_chars()):
        code = FPDFText_GetUnicode(text_page.raw, n)
        text = _SPELLINGS.get(code) or (chr(code) if code <= 0x10FFFF else UNKNOWN)
        if 0xD800 <= code < 0xDC00:
            first_half = text
            continue
        if first_half:
            pair = (first_half + text).encode("utf-16", "surrogatepass")
            text, first_half = pair.decode("utf-16", "replace"), ""
        yield n, text if text.isprintable() or text.isspace() else UNKNOWN


def _direction(x: float, y: float) -> int:
    """In degrees, anticlockwise. Text that was laid over a scan is as crooked as the scan."""
    angle = math.degrees(math.atan2(y, x))
    square = round(angle / 90) * 90
    return (square if abs(angle - square) <= _MOST_SKEW else round(angle)) % 360


def _correct_sizes(glyphs: list[_Glyph]) -> None:
    """A bitmap font may state a size that has nothing to do with its letters."""
    heights = defaultdict(list)
    for glyph in glyphs:
        if glyph.text.isalnum():
            heights[glyph.size].append(glyph.height)
    usual = {size: median(found) for size, found in heights.items()}
    for glyph in glyphs:
        if (height := usual.get(glyph.size)) and not 0.1 * glyph.size < height < 2 * glyph.size:
            glyph.size = 1.8 * height


def _runs(glyphs: list[_Glyph]) -> list[list[_Glyph]]:
    """Characters on one baseline. A wide gap, as between columns, ends a run."""
    runs: list[list[_Glyph]] = []
    for glyph in glyphs:
        if runs and _continues(runs[-1][-1], glyph):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return runs


def _continues(last: _Glyph, glyph: _Glyph) -> bool:
    size = max(last.size, glyph.size)
    is_level = abs(glyph.baseline - last.baseline) < 0.7 * size
    return is_level and -2.3 * size < glyph.left - last.right < 1.5 * size


def _line(run: list[_Glyph], turn: int) -> Line:
    _attach_accents(run)
    pieces = [
        (is_raised, list(pairs)) for is_raised, pairs in groupby(_levels(run), lambda p: p[1])
    ]
    text = ""
    for n, (is_raised, pairs) in enumerate(pieces):
        piece = "".join(" " * glyph.follows_space + glyph.text for glyph, _ in pairs)
        after = pieces[n + 1][1][0][0] if n + 1 < len(pieces) else None
        is_in_word = (
            text and piece.isalpha() and after and after.text.isalpha() and not after.follows_space
        )
        if is_raised and not is_in_word and len(piece) <= _LONGEST_SUPERSCRIPT:
            piece = superscript(text, piece)
        text += piece
    size = median(glyph.size for glyph in run)
    baseline = median(glyph.baseline for glyph in run)
    return Line(" ".join(text.split()), run[0].left, run[-1].right, baseline, size, turn)


def _attach_accents(run: list[_Glyph]) -> None:
    for n in reversed(range(len(run) - 1)):
        accent, letter = run[n], run[n + 1]
        if accent.text in _ACCENTS and letter.text.isalpha():
            if letter.left < accent.right - 0.15 * letter.size:
                letter.text = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                letter.follows_space = accent.follows_space
                del run[n]


def _levels(run: list[_Glyph]) -> Iterator[tuple[_Glyph, bool]]:
    """Each character, and whether it stands above those around it."""
    # A footnote begins with its raised number.
    level = next((g for g in run[:4] if g.size > 1.1 * run[0].size), run[0])
    for glyph in run:
        rise = glyph.baseline - level.baseline
        is_smaller = glyph.size < 0.9 * level.size
        may_be_mark = glyph.size <= level.size and not glyph.follows_space
        is_raised = (
            rise > 0.15 * level.size if is_smaller else may_be_mark and rise > 0.3 * level.size
        )
        if not is_raised:
            level = glyph
        yield glyph, is_raised
