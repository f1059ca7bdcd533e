"""The time that opens each line of subtitles, once they are laid out as text."""

import re

CUE_TIME = re.compile(r"(?m)^\[(?P<clock>\d{2,4}:\d\d:\d\d)\.\d{3}\] ")
# A line holds one sentence, or two.
_LONGEST_LINE = 4000


def without_times(passage: str) -> str:
    """Several sentences as they were spoken."""
    return CUE_TIME.sub("", passage)


def time_at(text: str, offset: int) -> str | None:
    """When the line with this offset is spoken, as "00:12:05"."""
    earliest = max(offset - _LONGEST_LINE, 0)
    stamp = CUE_TIME.match(text, text.rfind("\n", earliest, offset) + 1 or earliest)
    return stamp["clock"] if stamp else None
