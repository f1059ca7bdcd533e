"""How raised text is written in plain text, for every format that has it."""

import re
from collections.abc import Iterable
from itertools import groupby

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOOK_BACK = 40
_NOTE_MARK = re.compile(r"\(?(\d{1,3}(?: ?[,;–-] ?\d{1,3})*|[a-z]|[ivx]{2,5})\)?")
_SIGNED = re.compile(r"[-−–+]\d{1,3}|\d?[-−–+]")
_MONEY = re.compile(r"(?:[$€£¥₹]|\b[A-Z]{3}) ?\d[\d.,]* ?[a-z]{0,2}$")
_LENGTH = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµμn]?m|ft|yd|mi)|\d ?in|/s|\bmc|(?<!\S)[rxyzRχσ])$")
_BASE = re.compile(r"(?<![\w.,:/–-])(?:10|2)$|(?<=\d[x×])10$")
# A figure after a name is a day or a label, as in "May 10" or "Table 2".
_LABEL = re.compile(r"\b[A-Z][a-z]+\.? \d+$")
_ENDING = re.compile(r"(?i)\d(?:st|nd|rd|th|d|er|re|e|ème|o|a)$")
_SHORT_FORM = re.compile(r"\b(?:Mc|Mr|Mrs|Mme|Mlle|Dr|St|[Nn]o|nth)$")


def with_superscripts(pieces: Iterable[tuple[bool, str]]) -> str:
    """A line, from pieces that each say whether they are raised."""
    stretches = [
        (is_raised, "".join(text for _, text in group))
        for is_raised, group in groupby(pieces, key=lambda piece: piece[0])
    ]
    written: list[str] = []
    for number, (is_raised, text) in enumerate(stretches, 1):
        after = stretches[number][1] if number < len(stretches) else ""
        written.append(superscript("".join(written[-3:]), text, after) if is_raised else text)
    return "".join(written)


def superscript(before: str, raised: str, after: str = "") -> str:
    """What to write after `before` for the `raised` text.

    A note mark goes in square brackets, which extraction passes over: "$400[2]". Powers and
    endings keep their meaning: "m²", "10^6", "1st".
    """
    mark, before = raised.strip(), before[-_LOOK_BACK:]
    if not mark:
        return raised
    if after.startswith(("/", "⁄")):  # The top of a fraction.
        return f" {raised}"
    return _written(before, mark) + (" " if raised[-1].isspace() else "")


def _written(before: str, mark: str) -> str:
    if mark in ("TM", "SM"):
        return "™" if mark == "TM" else "℠"
    if not _MONEY.search(before):
        is_exponent = re.fullmatch(r"[-−–+]?\d{1,3}|[nkx]", mark)
        if is_exponent and _BASE.search(before) and not _LABEL.search(before):
            return f"^{mark}"
        if _SIGNED.fullmatch(mark) or (mark in ("2", "3") and _LENGTH.search(before)):
            return mark.translate(_RAISED)
    is_ending = _ENDING.search(before[-1:] + mark) and (len(mark) > 1 or mark == "d")
    if mark.isalpha() and (is_ending or _SHORT_FORM.search(before + mark)) and before[-1:].strip():
        return mark
    if note := _NOTE_MARK.fullmatch(mark):
        # At the start of a line it is the number of the note itself.
        return f"[{note[1]}]" if before.rpartition("\n")[2].strip() else f"[{note[1]}] "
    return f" {mark}" if mark[0].isalnum() and before[-1:].strip() else mark
