"""Find what may open a turn of talk, in each of the ways that transcripts are laid out."""

import re
from collections import Counter
from typing import NamedTuple

from extract.lexicon import words
from extract.structure.labels import body_in, is_personal, label_in, names_a_body
from extract.structure.page import Label

CLOCK = r"[\[(]?(?:\d[\d/.-]{5,9}(?:,? |T))?\d{1,2}:\d\d(?::\d\d)?Z?(?: ?[APap][Mm])?[\])]?"
_WHO = r"(?P<who>[^\W\d_a-z][^\n:()\[\]!?;\"]{0,60}?)"
_NOTE = r"(?:(?:,| [-–—] )(?P<beside>[^\n:()!?]{1,60})| ?[(\[](?P<note>[^\n]{1,160}?)[)\]])?"
_OPENING = re.compile(
    rf"(?m)^[ \t]{{0,24}}(?:\d{{1,2}} {{1,8}}(?=[QA]\b))?(?:{CLOCK} {{1,24}}(?:- )?)?"
    rf"(?:(?P<side>[QA]|Question|Answer|QUESTION|ANSWER)\d{{0,3}}(?:[.:]|\t|(?=  ))"
    rf"|(?=[^\n]{{1,230}}:){_WHO}{_NOTE} {{0,8}}:)(?=\s)"
)
_DASH = "(?:--?|[–—]) "
_NAME_LINE = re.compile(
    rf"(?m)^(?P<who>[^\W\d_a-z][\w .'-]{{2,40}}?)"
    rf"(?:(?P<clock> {{1,4}}(?:{_DASH})?(?:(?:Today|Yesterday) at )?{CLOCK})"
    rf"| {_DASH}(?:(?P<firm>[^\n]{{2,50}}?) {_DASH})?(?P<office>[A-Z][\w ,&]{{1,60}}))?"
    r"[ \t]{0,4}\n(?=\s{0,8}\S)"
)
_STOPPED_OPENING = re.compile(
    r"(?m)^[ \t]{0,24}(?P<who>(?:[A-Z][a-z]{1,12}\.? )?[A-Z][A-Z'-]{2,20}(?: [A-Z'-]{2,20})?)\.(?= [A-Z])"
)
# Where a transcript has lost its line breaks.
_INLINE_OPENING = re.compile(
    r"(?<=[.!?\"] )(?P<who>(?:[A-Z][\w'.-]{0,20} ){0,3}[A-Z][\w'-]{0,20}):(?= [A-Z])"
)
_COMMENT = re.compile(
    r"(?:At|On) \d[\w: ,]{8,36}\d, (?P<who>\S{1,30}(?: \S{1,30}){0,3}?) wrote:(?= )"
)
_INLINE_SIGN = re.compile(r": [A-Z]")
_EXAMINER = re.compile(r"(?i)(?:[a-z-]{0,12} ?examination |questions )?by ")
_FIELDS = words("field-names")
_ROLES = words("roles", "speaker-roles")
_QUESTION_TO_YOU = re.compile(r"\byour?\b[^\n.?]{0,200}\?")
_LEAST_INLINE_TURNS = 3
# In characters. A few labels that lie further apart are no transcript.
USUAL_TURN = 750


class Turn(NamedTuple):
    """`start` is the label's, and `words` is where the talk begins. `side` is "Q" or "A"."""

    start: int
    words: int
    label: Label
    side: str = ""
    # The name in "The Chair (Ilse Marr)".
    holder: Label | None = None
    # The firm in "Ilse Marr (Norvik)", and who is hailed in "<ilse> tomas: why?".
    body: Label | None = None
    hailed: Label | None = None
    # Where the layout tells that it ends before the next turn.
    end: int | None = None


def line_turns(reading: str) -> list[Turn]:
    turns = [turn for match in _OPENING.finditer(reading) if (turn := _turn(reading, match))]
    if {"Q", "A"} <= {turn.side for turn in turns}:
        return turns
    # "A." alone is a list marker or an initial. "Q." may be answered by a name.
    return [turn for turn in turns if turn.side != "A"]


def _turn(reading: str, match: re.Match[str]) -> Turn | None:
    if match["side"]:
        side = Label(*match.span("side"), is_name=False)
        return Turn(*match.span(), side, match["side"][0])
    start, end = match.span("who")
    if examiner := _EXAMINER.match(reading, start, end):
        start = examiner.end()
    label = label_in(reading, start, end)
    if not label or is_field(match["who"]):
        return None
    holder = None
    if match["note"] and not label.is_name:
        start = match.start("note")
        holder = label_in(reading, start, start + len(re.split("[(,]", match["note"])[0]))
    is_held = holder and holder.is_name and is_personal(reading, holder)
    is_member = match["who"].endswith(" MP") or label.honorific == "hon"
    has_firm = match["note"] and label.is_name and not is_member
    body = body_in(reading, *match.span("note")) if has_firm else None
    if match["beside"] and (beside := body_in(reading, *match.span("beside"))):
        body = beside if names_a_body(reading, beside) else None  # Else it may be a home town.
    return Turn(*match.span(), label, "by" if examiner else "", holder if is_held else None, body)


def is_field(label: str) -> bool:
    return not _FIELDS.isdisjoint(label.lower().split()[-2:])


def headed_turns(reading: str) -> list[Turn]:
    """Each name has a line of its own. Unlike a heading, it comes again or has a time beside it."""
    turns, timed, titled = [], 0, 0
    for match in _NAME_LINE.finditer(reading):
        label = label_in(reading, *match.span("who"))
        if label and not is_field(match["who"]) and not match["who"].endswith("."):
            has_office = not _ROLES.isdisjoint((match["office"] or "").lower().split())
            is_plain = match["who"].isupper() or is_personal(reading, label)
            if match["clock"] or has_office or (is_plain and not match["office"]):
                body = body_in(reading, *match.span("firm")) if match["firm"] else None
                turns.append(Turn(match.start(), match.end() - 1, label, body=body))
                timed += bool(match["clock"])
                titled += has_office
    names = {reading[turn.label.start : turn.label.end] for turn in turns}
    if len(names) < 2:
        return []
    # The running heads of a book come again too, but a page apart.
    is_close = turns[-1].start - turns[0].start < USUAL_TURN * len(turns)
    has_person = any(is_personal(reading, turn.label) for turn in turns)
    recurs = len(names) < len(turns) and is_close and has_person
    # A page about a firm's officers has such lines too, but nobody there asks anything.
    is_call = titled > 1 and _QUESTION_TO_YOU.search(reading, turns[0].words)
    return turns if (recurs and not titled) or is_call or timed == len(turns) else []


def stopped_turns(reading: str) -> list[Turn]:
    """Plays and hearings have "Mr. RELL. I object". Unlike a contract's headings, these recur."""
    turns = [
        Turn(*match.span(), label)
        for match in _STOPPED_OPENING.finditer(reading)
        if not is_field(match["who"]) and (label := label_in(reading, *match.span("who")))
    ]
    names = {reading[turn.label.start : turn.label.end] for turn in turns}
    return turns if len(names) > 1 and 3 * len(names) <= 2 * len(turns) else []


def inline_turns(reading: str) -> list[Turn]:
    if len(_INLINE_SIGN.findall(reading)) < 2 * _LEAST_INLINE_TURNS:
        return []
    found = [match for match in _INLINE_OPENING.finditer(reading) if not is_field(match["who"])]
    counts = Counter(match["who"] for match in found)
    turns = []
    for match in found:
        if match["who"] in ("Q", "A"):
            label = Label(*match.span("who"), is_name=False)
            turns.append(Turn(*match.span(), label, match["who"]))
        elif name := label_in(reading, *match.span("who")):
            turns.append(Turn(*match.span(), name))
    return turns if sum(n >= _LEAST_INLINE_TURNS for n in counts.values()) >= 2 else []


def comments(reading: str) -> list[Turn]:
    """Readers' comments under a story. Their names are made up, so they name nobody elsewhere."""
    found = _COMMENT.finditer(reading) if " wrote: " in reading else ()
    return [Turn(*match.span(), Label(*match.span("who"), is_name=False)) for match in found]
