"""Find list items and numbered clauses, and hide their markers from the parser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extract.structure.page import LINE, Item, Page

_COUNTER = r"(?:\d{1,3}|[a-z]|[ivx]{2,5})"
MARKER = re.compile(
    r"[ \t]{0,40}(?P<marker>"
    r"(?P<bullet>[-*+•▪◦‣·●○■–—])(?: \[[ x]\])?"
    rf"|(?P<bracketed>\((?:{_COUNTER}|[A-Z])\))|(?P<counted>{_COUNTER}[.)])|(?P<capital>(?:[A-Z]|[IVX]{{2,5}})[.)])"
    r"|(?P<section>(?:§ ?)?\d{1,2}(?:\.\d{1,2}){1,4}\.?(?=[ \t]+[A-Z\"]))"
    r")(?:[ \t]+|(?<=[•▪●]))(?=\S)"
)
_ANY_MARKER = re.compile(rf"(?m)^{MARKER.pattern}")
_INLINE_MARKER = re.compile(r"\((?:[a-h]|[ivx]{1,4}|\d)\)(?= +[\w\"])")
_THAT = re.compile(r"[Tt]hat(?= (?:[A-Z]|(?:the|an?|he|she|it|they|we)\b))")
_SENTENCE_END = re.compile(r"\.(?= [A-Z]|\s*$|\n)|\n\n")
_REFERRING = re.compile(r"(?i)(?:[\d)]|section|clause|paragraph|article|item|part|rule)s? ?$")
_ENDED = re.compile(r"(?:[.!?:;—][\"')\]]?|[,;] (?:and|or|and/or)|--)$")
# No surname stands so after an initial: "B. List the authors".
_COMMAND = re.compile(r"[A-Z][a-z]{1,20} (?:the|an?|all|any|each|no|your)\b(?! [A-Z])")
_SECOND = {"A": "B", "I": "II"}
_LONGEST_FIRST_ITEM = 5000
_ROMAN = {"V": 5, "X": 10}
_LONGEST_BARE_ITEM = 60
_LONGEST_INLINE_ITEM = 1000
_SHORTEST_WRAPPED_LINE = 50


class _Level(NamedTuple):
    """An open list. Its items share an indent and a sort of marker."""

    indent: int
    style: str
    items: list[Item]


def find_items(page: Page) -> None:
    hidden = list(_inline_markers(page.reading))
    _inline_lists(page, hidden)
    if ":\n" in page.reading or _ANY_MARKER.search(page.reading):
        lines = list(LINE.finditer(page.reading))
        hidden += _marked_lists(page, lines)
        _bare_lists(page, lines)
    page.lists.sort(key=lambda items: items[0].start)
    # "Alleges:" with "That she left" is read as "alleges that:" with "she left".
    starts = (item.start for items in page.lists for item in items)
    hidden += [that.span() for start in starts if (that := _THAT.match(page.reading, start))]
    page.hide(hidden)


def _inline_markers(reading: str) -> Iterator[tuple[int, int]]:
    """Those in "shall (a) pay, and (b) leave", but not the one in "under section 2 (a)"."""
    found = [
        marker
        for marker in _INLINE_MARKER.finditer(reading)
        if reading[marker.start() - 1 : marker.start()].isspace()
        and not _REFERRING.search(reading[max(marker.start() - 12, 0) : marker.start()])
    ]
    if len(found) > 1:
        yield from (marker.span() for marker in found)


def _inline_lists(page: Page, markers: list[tuple[int, int]]) -> None:
    """ "Alleges that: (a) ...; (b) ..." is a list, though it has no line for each item."""
    reading = page.reading
    items: list[Item] = []
    for start, end in markers:
        if reading.endswith(": ", 0, start):
            items = []
        elif (
            not items
            or start > items[-1].end
            or reading[max(start - 9, 0) : start].endswith(("\n", "  "))
        ):
            items = []
            continue
        stop = _SENTENCE_END.search(reading, end, end + _LONGEST_INLINE_ITEM)
        if items:
            items[-1].end = start
        items.append(
            Item(end + 1, stop.end() if stop else min(end + _LONGEST_INLINE_ITEM, len(reading)))
        )
        if len(items) == 2:
            page.lists.append(items)
            page.cuts.append(items[0].start - 1)
        if len(items) > 1:
            page.cuts.append(start)


def _marked_lists(page: Page, lines: list[re.Match[str]]) -> list[tuple[int, int]]:
    """Adds the lists to the page, and gives their markers."""
    markers: list[tuple[int, int]] = []
    levels: list[_Level] = []
    above = last_words = ""
    for line in lines:
        text = line.group().rstrip()
        marker = MARKER.match(page.reading, *line.span())
        if marker and _is_item(marker, above, last_words, levels):
            markers.append(marker.span("marker"))
            page.cuts.append(line.start())
            _add_item(page, levels, marker)
        elif text and levels and not _continues(text, above, levels[-1]):
            page.cuts.append(line.start())
            levels.clear()
        if text:
            for level in levels:
                level.items[-1].end = line.end()
        above, last_words = text, text or last_words
    return markers


def _is_item(marker: re.Match[str], above: str, last_words: str, levels: list[_Level]) -> bool:
    """A line may well begin with an initial, a dash, or the "7." of a wrapped "section 7."."""
    if capital := marker["capital"]:
        counter, style = capital[:-1], _style(capital, levels)
        counts = [len(level.items) for level in levels if level.style == style]
        if style[0] == "I" and counter != "I":
            return len(counter) > 1 or counts[-1:] == [_ROMAN[counter] - 1]
        is_next = counts[-1:] == [ord(counter[0]) - ord("A")]
        is_first = counter in _SECOND and last_words.endswith(":") and _has_second(marker)
        return is_next or is_first or bool(_COMMAND.match(marker.string, marker.end()))
    if levels and _style(marker["bullet"] or marker["marker"], levels) in {v.style for v in levels}:
        return True
    is_plain = bool(marker["bullet"]) and marker["bullet"] not in "-–—"
    return is_plain or len(above) < _SHORTEST_WRAPPED_LINE or bool(_ENDED.search(above[-12:]))


def _has_second(first: re.Match[str]) -> bool:
    """Else "A. Berg" heads a list of names."""
    second = _SECOND[first["capital"][0]] + first["capital"][-1]
    later = _ANY_MARKER.finditer(first.string, first.end(), first.end() + _LONGEST_FIRST_ITEM)
    return any(marker["capital"] == second for marker in later)


def _add_item(page: Page, levels: list[_Level], marker: re.Match[str]) -> None:
    indent = marker.start("marker") - marker.start()
    style = _style(marker["bullet"] or marker["marker"], levels)
    # Numbers may be set flush right, so an indent may differ by one.
    same = [
        n
        for n, level in enumerate(levels)
        if level.style == style and abs(level.indent - indent) < 2
    ]
    if same:
        del levels[same[-1] + 1 :]
    else:
        levels[:] = [level for level in levels if level.indent <= indent][:8]
        levels.append(_Level(indent, style, []))
        page.lists.append(levels[-1].items)
    levels[-1].items.append(Item(marker.end(), marker.end()))


def _style(marker: str, levels: list[_Level]) -> str:
    """The first marker of such a list. "(i)" is a letter after "(h)", and else a number."""
    letters = marker.strip("().")
    if letters and not letters.lower().strip("ivx"):
        first, one = ("a", "i") if letters.islower() else ("A", "I")
        counts = [len(level.items) for level in levels if first in level.style]
        if len(letters) > 1 or ord(letters) - ord(first) not in counts:
            return marker.replace(letters, one)
    return re.sub(r"\d+", "1", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", marker)))


def _continues(text: str, above: str, level: _Level) -> bool:
    words = text.lstrip()
    if len(text) - len(words) > level.indent:
        return True
    is_wrapped = len(above) >= _SHORTEST_WRAPPED_LINE and not _ENDED.search(above[-12:])
    return bool(above) and (words[0].islower() or is_wrapped)


def _bare_lists(page: Page, lines: list[re.Match[str]]) -> None:
    """Two or more short lines under a colon are a list, though they have no markers."""
    runs: list[list[Item]] = []
    is_open = False
    for line in lines:
        text = line.group().strip()
        if text.endswith(":"):
            runs.append([])
            is_open = True
        elif is_open and text:
            is_open = len(text) <= _LONGEST_BARE_ITEM and text[-1] not in '.!?"'
            is_open = is_open and text[0].isalnum() and not MARKER.match(text) and ":" not in text
            if is_open:
                runs[-1].append(Item(line.start() + line.group().index(text), line.end()))
        elif is_open and len(runs[-1]) > 1 and runs[-1][-1].start - runs[-1][-2].end == 1:
            is_open = False
    for run in runs:
        lengths = [item.end - item.start for item in run]
        if len(run) > 1 and sum(lengths) < len(run) * _LONGEST_BARE_ITEM * 0.6:
            page.lists.append(run)
            page.cuts += [offset for item in run for offset in (item.start, item.end)]
