"""SubRip and WebVTT subtitles."""

import re
from collections.abc import Iterator
from typing import IO

from kg.errors import SourceError
from kg.sources.captions.cues import Cue, spoken_lines
from kg.sources.options import Content, ReadOptions, Unread
from kg.sources.text import decode, read_whole, tidy

_FIRST_CUE = re.compile(r"\s*(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->")
# YouTube begins a cue with a line of one space. Once an editor trims it, it would end the cue.
_TRIMMED_LINE = re.compile(r"(?m)^(\d[\d:.]+ --> .*\n)(?=\n.*<\d\d:)")


def looks_like_subtitles(start: str) -> bool:
    return start.lstrip().startswith("WEBVTT") or bool(_FIRST_CUE.match(start))


def read_subtitles(file: IO[bytes], options: ReadOptions) -> Iterator[Content | Unread]:
    import webvtt

    from kg.sources.captions.speech import transcript_of

    source = _TRIMMED_LINE.sub(r"\1 ", tidy(decode(read_whole(file))).strip())
    try:
        is_subrip = source and not source.startswith("WEBVTT")
        found = webvtt.from_string(source or "WEBVTT", format="srt" if is_subrip else "vtt")
    except ValueError as error:
        raise SourceError(f"it is neither SubRip nor WebVTT ({error})") from None
    cues = [
        Cue(one.start_time.in_milliseconds(), one.end_time.in_milliseconds(), one.lines)
        for one in found.captions
    ]
    yield Content(text=transcript_of(spoken_lines(cues)))
    for issue in found.parse_issues:
        yield Unread(f"it is no subtitle with a valid time ({issue.message})", f"line {issue.line}")
