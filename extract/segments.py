"""Cut a text into the pieces that the parser sees, one sentence each as a rule.

The cuts ignore how lines are wrapped, so a hard-wrapped text gives the facts of a clean one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extract.lexicon import words

MAX_WORDS = 120
_ABBREVIATIONS = words("abbreviations")
_LEGAL_FORMS = words("legal-forms")
_GOES_ON = _LEGAL_FORMS | words("roles", "organisation-words", "abbreviations") | {"vice", "senior"}
_OPENERS = frozenset(
    "the it he she they we but this these that however its his her their there".split()
)
_PARAGRAPH = re.compile(r"\S(?:[^\n\f]+|\n(?![^\S\n]*\n))*")
_WORD = re.compile(r"\S+")
_STOP = re.compile(r"[.!?…][\"'”’)\]]*(?: '')?(\s+)(?=(?:[\"'“‘(\[<]|`` )*[^\W_a-z])")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_BULLET = re.compile(r"\s*(?:[-*•▪–]|\d{1,2}[.)])\s")
_LINE_END = re.compile(r"(?:[.!?][\"'”’)\]]*|:)\s*$")
_OPEN_END = re.compile(r"(?:[,;&-]|\b(?:the|a|an|of|and|or|to|in|by|for|with|from|at|on))\s*$")


class Segment(NamedTuple):
    start: int
    end: int
    paragraph: int


def segments(text: str) -> Iterator[Segment]:
    for number, paragraph in enumerate(_PARAGRAPH.finditer(text)):
        for block_start, block_end in _blocks(paragraph.group(), paragraph.start()):
            for start, end in _sentences(text, block_start, block_end):
                for piece in _bounded(text, start, end):
                    yield Segment(*piece, number)


def _blocks(paragraph: str, offset: int) -> Iterator[tuple[int, int]]:
    """Split at the line breaks that were meant: after a heading, a list item or a sentence."""
    lines = paragraph.split("\n")
    width = max(map(len, lines))
    start = end = offset
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        end += len(line) + 1
        if not following or _is_break(line.rstrip(), following, width):
            yield start, end - 1
            start = end


def _is_break(line: str, following: str, width: int) -> bool:
    if _BULLET.match(following):
        return True
    tail = line[-40:]
    next_word = following.split(None, 1)[0]
    # A wrapped line ends because the next word would not have fitted.
    wrapped = 30 <= width <= 132 and len(line) + len(next_word) + 1 > width - 3
    if _LINE_END.search(tail):
        if _is_abbreviation(tail.split()[-1][:-1]) and tail.endswith("."):
            return False
        return not wrapped or (tail[-1] == "." and not tail.endswith(".."))
    return not wrapped and not next_word[0].islower() and not _OPEN_END.search(tail)


def _is_abbreviation(word: str) -> bool:
    word = word.lstrip("\"'“‘([<").rpartition("-")[2]
    if word.lower() in _ABBREVIATIONS:
        return not word.islower() or word in ("v", "vs", "etc", "al", "cf", "approx", "pp", "ca")
    return bool(_INITIALS.fullmatch(word))


def _opens_sentence(text: str, abbreviation: str, start: int) -> bool:
    """After "U.S." only a word such as "The" does; after "Inc." any word but an office."""
    following = text[start : start + 20].split(None, 1)[0].lower().rstrip(",.")
    if abbreviation.lower() in _LEGAL_FORMS:
        return following.isalpha() and following not in _GOES_ON
    return following in _OPENERS and len(abbreviation) > 1


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut at clear sentence ends. A stop after an abbreviation is left to the parser."""
    for stop in _STOP.finditer(text, start, end):
        before = text[max(start, stop.start() - 24) : stop.start()].split()
        if stop.group()[0] == "." and stop.start(1) == stop.start() + 1 and before:
            numbered = before[-1].isdigit() and stop.start() - start <= 3
            if numbered or (
                _is_abbreviation(before[-1]) and not _opens_sentence(text, before[-1], stop.end())
            ):
                continue
        yield start, stop.start(1)
        start = stop.end()
    yield start, end


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Trim a sentence, and cut an endless one, at a comma if there is one: work stays linear."""
    piece = text[start:end]
    if len(piece) < 2 * MAX_WORDS or len(piece.split()) <= MAX_WORDS:
        if stripped := piece.strip():
            first = start + piece.index(stripped[0])
            yield first, first + len(stripped)
        return
    spans = [word.span() for word in _WORD.finditer(text, start, end)]
    first = 0
    while first < len(spans):
        last = min(first + MAX_WORDS, len(spans)) - 1
        if last < len(spans) - 1:
            pauses = range(last, first + MAX_WORDS // 2, -1)
            last = next((n for n in pauses if text[spans[n][1] - 1] in ",;:."), last)
        yield spans[first][0], spans[last][1]
        first = last + 1
