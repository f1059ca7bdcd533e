"""Run Tesseract on one picture."""

from __future__ import annotations

import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.errors import SourceError
from kg.sources.pages.lines import Line

if TYPE_CHECKING:
    from PIL.Image import Image

HOW_TO_INSTALL = "install Tesseract (`apt install tesseract-ocr` or `brew install tesseract`)"
_START_SECONDS = 20


class Word(NamedTuple):
    text: str
    confidence: float


class Reading(NamedTuple):
    """A line, and how sure Tesseract is of each of its words, from 0 to 100."""

    line: Line
    words: list[Word]


@dataclass(frozen=True)
class Tesseract:
    program: str
    name: str

    def paragraphs(self, picture: Image, dpi: float, seconds: float) -> list[list[Reading]]:
        """In reading order. Raises `subprocess.TimeoutExpired` after so many seconds."""
        from lxml import etree

        # It is never given a user's file, which it might take for a list of files to open.
        pixels = io.BytesIO()
        picture.save(pixels, "PPM")
        options = ["-l", "eng", "--dpi", str(round(dpi)), "-c", "tessedit_create_hocr=1"]
        done = _run([self.program, "stdin", "stdout", *options], seconds, pixels.getvalue())
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise SourceError(f"Tesseract failed ({cause or f'status {done.returncode}'})")
        return [
            list(_readings(paragraph, picture.height, 72 / dpi))
            for paragraph in etree.fromstring(done.stdout).iterfind(".//*[@class='ocr_par']")
        ]


def find_tesseract() -> Tesseract | None:
    """The one on the PATH, if it can read English."""
    program = shutil.which("tesseract")
    return _examined(program) if program else None


@cache
def _examined(program: str) -> Tesseract | None:
    if b"eng" not in _run([program, "--list-langs"], _START_SECONDS).stdout.split():
        return None
    version = _run([program, "--version"], _START_SECONDS).stdout.decode().split()[1]
    return Tesseract(program, f"Tesseract {version}")


def _run(
    command: list[str], seconds: float, given: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    # Its threads spin while they wait, which stalls a busy machine.
    settings = os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(command, input=given, capture_output=True, timeout=seconds, env=settings)


def _readings(paragraph: Any, page_height: int, points_a_pixel: float) -> Iterator[Reading]:
    for element in paragraph:
        words = [
            Word(text, float(_properties(word)["x_wconf"][0]))
            for word in element
            if (text := "".join(word.itertext()).strip())
        ]
        if not words:
            continue
        text, about = " ".join(word.text for word in words), _properties(element)
        if text.count("|") == 1:  # In a font without serifs, it takes the pronoun for a bar.
            text = re.sub(r"(?<!\S)\|(?= [a-z])", "I", text)
        left, top, right, bottom = map(float, about["bbox"])
        # It also reads lines that run down the page, and does not always say so.
        if len(text) > 3 and bottom - top > right - left:
            turn, start, end, baseline = 270, top, bottom, left
        else:
            offset = float(about.get("baseline", ["0", "0"])[1])
            turn, start, end, baseline = 0, left, right, page_height - bottom - offset
        measures = (start, end, baseline, float(about["x_size"][0]))
        start, end, baseline, size = (pixels * points_a_pixel for pixels in measures)
        yield Reading(Line(text, start, end, baseline, size, turn), words)


def _properties(element: Any) -> dict[str, list[str]]:
    """hOCR keeps them in the title, as in "bbox 0 0 9 9; x_wconf 96"."""
    return {name: values for name, *values in map(str.split, element.get("title").split(";"))}
