"""The picture of a page to its lines: which way up it is, and what is text and what is noise."""

from __future__ import annotations

import math
import re
import subprocess
import time
from statistics import median
from typing import TYPE_CHECKING

from kg.errors import SourceError
from kg.sources.options import Unread
from kg.sources.pages.lines import Line, Page
from kg.sources.pages.tesseract import HOW_TO_INSTALL, Reading, Tesseract, Word, find_tesseract

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300
MAX_PICTURE_PIXELS = 150_000_000
MAX_PAGE_SECONDS = 120
TOO_LARGE = Unread(
    f"the picture has over {MAX_PICTURE_PIXELS // 10**6} million pixels; scale it down"
)
ILLEGIBLE = Unread("OCR could not make out some writing; scan it better, or type it")
NO_TEXT = Unread("OCR found no text, or only stray words", is_loss=False)
_MOST_PIXELS_READ, _LONGEST_SIDE = 25_000_000, 30_000
_SURE, _LEGIBLE = 80, 55
_FEWEST_WORDS = 4
# So many words that cannot be made out are writing, and not specks or a drawing.
_MANY_WORDS = 12


def bounded_scale(width: float, height: float, wanted: float) -> float:
    """The factor nearest to `wanted` at which a picture is small enough to be read."""
    by_area = math.sqrt(_MOST_PIXELS_READ / (width * height))
    return min(wanted, by_area, _LONGEST_SIDE / max(width, height))


def recognised(picture: Image, dpi: float, *, is_scan: bool) -> Page:
    """`picture` is grey. It is no loss without Tesseract, unless it is known to be a scan."""
    if _is_blank(picture):
        return Page()
    tesseract = find_tesseract()
    if not tesseract:
        what = "scanned text" if is_scan else "any text in a picture"
        reason = f"{what} is read only by OCR; {HOW_TO_INSTALL} and try again"
        return Page(unread=Unread(reason, is_loss=is_scan))
    try:
        paragraphs = _read_upright(tesseract, picture, dpi)
    except subprocess.TimeoutExpired:
        return Page(unread=Unread(f"OCR took more than {MAX_PAGE_SECONDS} s for a page"))
    except SourceError as error:
        return Page(unread=Unread(str(error)))
    legible = [one for paragraph in paragraphs if _is_legible(paragraph) for one in paragraph]
    illegible = [one for paragraph in paragraphs if not _is_legible(paragraph) for one in paragraph]
    page = Page(_evened([one.line for one in legible]), True) if _is_text(legible) else Page()
    if len(_real_words(illegible)) >= _MANY_WORDS and is_paper(picture):
        page.unread = ILLEGIBLE
    elif not page.lines:
        page.unread = NO_TEXT
    return page


def is_paper(picture: Image) -> bool:
    """Whether most of it is one light shade, as a photograph is not."""
    counts = picture.histogram()
    return max(sum(counts[shade : shade + 48]) for shade in range(128, 256)) > 0.7 * sum(counts)


def _is_blank(picture: Image) -> bool:
    counts = picture.histogram()
    ground = counts.index(max(counts))
    marks = sum(count for shade, count in enumerate(counts) if abs(shade - ground) > 32)
    return marks < 2e-5 * sum(counts)


def _read_upright(tesseract: Tesseract, picture: Image, dpi: float) -> list[list[Reading]]:
    """Each way up is tried until one reads well. Tesseract's own test of that needs a full page."""
    deadline, attempts = time.monotonic() + MAX_PAGE_SECONDS, []
    for angle in (0, 90, 180, 270):
        turned = picture.rotate(angle, expand=True)
        paragraphs = tesseract.paragraphs(turned, dpi, deadline - time.monotonic())
        readings = [one for paragraph in paragraphs for one in paragraph]
        sure = len(_sure_words([one for one in readings if not one.line.turn]))
        if sure >= max(_FEWEST_WORDS, 0.6 * len(_real_words(readings))):
            return paragraphs
        attempts.append((sure, len(_real_words(readings)), paragraphs))
        if len(attempts) == 2 and not any(words for _, words, _ in attempts):
            break  # Text that is upside down would have given words, if wrong ones.
    return max(attempts, key=lambda attempt: attempt[:2])[2]


def _real_words(readings: list[Reading]) -> list[Word]:
    return [word for one in readings for word in one.words if re.search(r"\w{3}", word.text)]


def _sure_words(readings: list[Reading]) -> list[Word]:
    return [word for word in _real_words(readings) if word.confidence >= _SURE]


def _is_legible(paragraph: list[Reading]) -> bool:
    """A paragraph is kept or left whole, since a missing word could reverse its sense."""
    words = [word for one in paragraph for word in one.words]
    letters = sum(len(word.text) for word in words)
    is_sure = sum(len(word.text) * word.confidence for word in words) >= _LEGIBLE * letters
    return is_sure and any(re.search(r"\w\w", word.text) for word in words)


def _is_text(readings: list[Reading]) -> bool:
    """A logo or a street sign is not, and a short sentence is."""
    has_sentence = any(re.search(r"\w \w*[a-z]{2}[.?!]$", one.line.text) for one in readings)
    return len(_sure_words(readings)) >= (2 if has_sentence else _FEWEST_WORDS)


def _evened(lines: list[Line]) -> list[Line]:
    """Sizes are estimates, and a change of size would end a paragraph."""
    usual = median(line.size for line in lines)
    for line in lines:
        if 0.7 * usual < line.size < 1.3 * usual:
            line.size = usual
    return lines
