"""Cut a text into the pieces that the parser sees, one sentence each as a rule.

The cuts ignore how lines are wrapped, so a hard-wrapped text gives the facts of a clean one.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from extract.lexicon import words

MAX_WORDS = 120
# An atom is one mark or a few letters and digits: at most one token as a rule. The tokenizer's
# work grows with the square of a word's atoms, and that of some rules with the square of a sentence's.
MAX_ATOMS = 600
MAX_WORD_ATOMS = 100
_ABBREVIATIONS = words("abbreviations")
_LEGAL_FORMS = words("legal-forms")
_GOES_ON = _LEGAL_FORMS | words("roles", "organisation-words", "abbreviations") | {"vice", "senior"}
_OPENERS = frozenset(
    "the it he she they we but this these that however its his her their there".split()
)
_VISIBLE = re.compile(r"\S")
_PARAGRAPH_END = re.compile(r"\f|\n[^\S\n]*\n")
_LINE = re.compile(r".+")
_ATOM = re.compile(r"[^\W_]{1,20}|\S")
_WORD = re.compile(rf"(?:{_ATOM.pattern}){{1,{MAX_WORD_ATOMS}}}")
_STOP = re.compile(
    r"[.!?…][\"'”’)\]]*(?: '')?(\s+)(?=(?:(?<=\. )(?:--|—) )?(?:[\"'“‘(\[<]|`` ){0,20}[^\W_a-z])"
)
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_LINE_END = re.compile(r"(?:[.!?][\"'”’)\]]*|:)\s*$")
_OPEN_END = re.compile(
    r"(?:[,;&-]|\b(?:the|a|an|of|and|or|to|in|by|for|with|from|at|on|this|its|their|any|such|under))\s*$"
)


class Segment(NamedTuple):
    start: int
    end: int
    paragraph: int


class _Word(NamedTuple):
    start: int
    end: int
    atoms: int


def segments(text: str, cuts: Sequence[int] = ()) -> Iterator[Segment]:
    """`cuts` are offsets, in order, that no segment runs over."""
    for number, paragraph in enumerate(_paragraphs(text)):
        for first, last in _blocks(text, *paragraph):
            inner = cuts[bisect_right(cuts, first) : bisect_left(cuts, last)]
            for stretch in pairwise((first, *inner, last)):
                for start, end in _sentences(text, *stretch):
                    for piece in _bounded(text, start, end):
                        yield Segment(*piece, number)


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while first := _VISIBLE.search(text, end):
        gap = _PARAGRAPH_END.search(text, first.start())
        end = gap.start() if gap else len(text)
        yield first.start(), end


def _blocks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Split at the line breaks that were meant: after a heading, a list item or a sentence."""
    width = max(len(line.group().rstrip()) for line in _LINE.finditer(text, start, end))
    for line, following in pairwise(chain(_LINE.finditer(text, start, end), [None])):
        assert line
        if not following or _is_break(line.group().rstrip(), following.group(), width):
            yield start, line.end()
            start = line.end() + 1


def _is_break(line: str, following: str, width: int) -> bool:
    if following.isspace() or not line:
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
    if abbreviation == "No":  # An answer, unless a number follows.
        return following.isalpha() and (len(following) > 3 or following in _OPENERS | {"i"})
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
    if end - start <= MAX_ATOMS:
        piece = text[start:end]
        parts = piece.split()
        if 0 < len(parts) <= MAX_WORDS and max(map(len, parts)) <= MAX_WORD_ATOMS:
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
            return
    rest = (
        _Word(*w.span(), len(_ATOM.findall(w.group()))) for w in _WORD.finditer(text, start, end)
    )
    window: list[_Word] = []
    while window := [*window, *islice(rest, MAX_WORDS + 1 - len(window))]:
        count = _fitting(window)
        if count < len(window):
            pauses = range(count, count // 2 + 1, -1)
            count = next((n for n in pauses if text[window[n - 1].end - 1] in ",;:."), count)
        yield window[0].start, window[count - 1].end
        del window[:count]


def _fitting(window: list[_Word]) -> int:
    """How many of the words one segment can hold. The parts of an endless word never share one."""
    atoms = window[0].atoms
    for count, (before, word) in enumerate(pairwise(window), 1):
        atoms += word.atoms
        if count == MAX_WORDS or atoms > MAX_ATOMS or before.end == word.start:
            return count
    return len(window)
