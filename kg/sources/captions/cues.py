"""The lines that are spoken in subtitles, without markup, sounds and repeats."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]{0,200})>|</v>")
_MARKUP = re.compile(r"</?[A-Za-z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}")
# "[Music]" or "(door slams)", as all of a line. "[inaudible]" stands for words, and stays.
_SOUND = re.compile(r"(?i)[-–\s]*(?:\[(?!inaud|unintel)[^\]]*\]|\((?:\w+ ?){1,3}\)|[♪♫\s]*)")
# In milliseconds.
_ROLLING_GAP = 500
_FEWEST_ROLLED_WORDS, _MOST_ROLLED_LINES = 3, 15


class Cue(NamedTuple):
    """Its times are in milliseconds, and its lines have WebVTT's markup."""

    start: int
    end: int
    lines: list[str]


class Line(NamedTuple):
    """`voice` is the name in `<v Name>`, or empty."""

    start: int
    end: int
    voice: str
    words: str


def spoken_lines(cues: list[Cue]) -> list[Line]:
    """Live captions roll up, so that each cue begins with the end of the one before."""
    shown = [lines for cue in cues if (lines := list(_lines_of(cue)))]
    repeats = [0, *(_repeated_words(*pair) for pair in pairwise(shown))]
    # In other subtitles, "No." after "No." was said twice.
    is_rolling = 2 * sum(map(bool, repeats)) >= len(shown) - 1
    if not is_rolling or sum(repeats) < _FEWEST_ROLLED_WORDS:
        return [line for lines in shown for line in lines]
    return [line for pair in zip(shown, repeats, strict=True) for line in _after(*pair)]


def _lines_of(cue: Cue) -> Iterator[Line]:
    pieces = ["", *_VOICE.split("\n".join(cue.lines))]
    for voice, spoken in zip(pieces[::2], pieces[1::2], strict=True):
        for line in spoken.split("\n"):
            if not _SOUND.fullmatch(words := _plain(line)):
                yield Line(cue.start, cue.end, _plain(voice or ""), words)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", markup)).split())


def _repeated_words(before: list[Line], after: list[Line]) -> int:
    """How many words at the start of a cue were the last whole lines of the one before."""
    if after[0].start > before[0].end + _ROLLING_GAP or len(before) > _MOST_ROLLED_LINES:
        return 0
    words = " ".join(line.words for line in after) + " "
    for first in range(len(before)):
        tail = " ".join(line.words for line in before[first:])
        if before[first].voice == after[0].voice and words.startswith(f"{tail} "):
            return len(tail.split())
    return 0


def _after(lines: list[Line], count: int) -> Iterator[Line]:
    for line in lines:
        words = line.words.split()
        if rest := words[max(count, 0) :]:
            yield line._replace(words=" ".join(rest))
        count -= len(words)
