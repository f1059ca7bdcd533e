"""Subtitles as text: a paragraph is a turn, with a name or none above its timed sentences."""

import re

from extract.structure.labels import label_in
from extract.structure.openings import Turn, line_turns
from extract.structure.page import Label, Page
from extract.text.cue_times import CUE_TIME

_OPENING = re.compile(r"(?m)(?:\A|(?<=\n\n))(?P<who>(?!\[\d\d:)[^\n]{1,200}):\n")
# "Marr, Ilse" is one name, and no name with a note beside it.
_TWO_WORDS = re.compile(r"\S+, \S+")


def is_subtitles(text: str) -> bool:
    opening = _OPENING.match(text)
    return bool(CUE_TIME.match(text, opening.end() if opening else 0))


def subtitle_turns(page: Page) -> list[Turn]:
    """The times become furniture. Nobody is credited with a paragraph that has no name."""
    for stamp in CUE_TIME.finditer(page.source):
        page.set_apart(stamp.start(), stamp.end() - 1)
    described = {turn.start: turn for turn in line_turns(page.reading)}
    turns = []
    for opening in _OPENING.finditer(page.source):
        if CUE_TIME.match(page.source, opening.end()):
            who, gap = opening.span("who"), page.source.find("\n\n", opening.end())
            label = label_in(page.reading, *who) or Label(*who, is_name=False)
            plain = Turn(who[0], who[1] + 1, label)
            turn = plain if _TWO_WORDS.fullmatch(opening["who"]) else described.get(who[0], plain)
            turns.append(turn._replace(end=len(page.source) if gap < 0 else gap))
    return turns
