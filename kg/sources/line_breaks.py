"""Tell the line breaks that an author meant from those that only wrap a sentence."""

import re
from collections.abc import Container

# A speaker's name or a mail header.
_LABEL = re.compile(r"(?:[A-Z][\w.'-]{0,20} ?){1,4}: |[QA]\. ")
_HEADER = re.compile(r"(?:From|To|Cc|Bcc|Sent|Date|Subject|Attachments): ")
_MARKER = re.compile(r"[-*•▪◦·>]+ |\(?(?:\d{1,3}|[a-z])[.)] |[-_=*]{2,}")
_STOP = re.compile(r"[.!?…:][\"'”’)\]]*(?:\[\w{1,3}\])*$")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*(?:\s|\[|$)")
_OPEN_END = re.compile(
    r"\b(?:that:?|whether|if|not|never|the|an?|of|and|or|to|in|by|for|with|from|at|on)$"
    r"|(?<=\w )(?:That|THAT|Whether|WHETHER)$"
)
# A heading or a label may end in "for" or "to", but hardly in these.
_UNFINISHED = re.compile(r"\S \S+ (?:that|whether|the|an|and|or)$")
_LAST_WORDS = re.compile(r"(?:\S+ ){4}[^\W\d]+,?$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+,? ")
_LONGEST_GREETING = 4


def opens_turn(line: str) -> bool:
    return bool(_LABEL.match(line))


def runs_on(above: str, below: str) -> bool:
    """Whether a sentence goes on in the next paragraph, as in text that was pasted line by line."""
    if _MARKER.match(below) or opens_turn(below):
        return False
    is_continued = _is_cut(above) and _LOWER_CASE_WORD.match(below)
    is_open = is_continued or _UNFINISHED.search(above[-60:])
    return bool(is_open and (_SENTENCE_END.search(below) or _is_cut(below)))


def _is_cut(paragraph: str) -> bool:
    return bool(_LAST_WORDS.search(paragraph[-100:]))


def unwrapped(lines: list[str], bold: Container[int] = ()) -> str:
    """One paragraph's lines as text. A break within a sentence becomes a space.

    `bold` has the positions of the lines that are set off as headings are.
    """
    pieces: list[str] = []
    # Whether a sentence ends further on. None does in an address or a signature.
    is_prose = False
    for number in range(len(lines) - 1, 0, -1):
        above, line = lines[number - 1], lines[number]
        is_prose = is_prose or bool(_SENTENCE_END.search(line))
        is_wrap = _is_wrap(above, line, is_prose, number - 1 in bold)
        is_prose = is_prose and is_wrap
        pieces += (line, " " if is_wrap else "\n")
    return "".join([*lines[:1], *reversed(pieces)])


def _is_wrap(above: str, line: str, is_prose: bool, is_bold: bool) -> bool:
    if _MARKER.match(line) or opens_turn(line) or _HEADER.match(above):
        return False
    if _OPEN_END.search(above[-12:]):
        return True
    if _STOP.search(above[-40:]) or not any(map(str.isalnum, above)):
        return False
    words = above.split(None, _LONGEST_GREETING)
    is_greeting = above.endswith(",") and len(words) <= _LONGEST_GREETING
    is_heading = (is_bold or not any(map(str.islower, words))) and not line[0].islower()
    return is_prose and not is_greeting and not is_heading
