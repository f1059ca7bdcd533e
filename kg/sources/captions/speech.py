"""From the lines of subtitles to turns of whole sentences, as `extract.structure.subtitles` reads them.

Anna Berg:
[00:00:01.000] We bought the yard.
[00:00:04.500] It was cheap.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from extract.lexicon.known import known_name
from extract.structure.labels import is_personal
from extract.structure.openings import line_turns
from extract.text.segments import segments
from kg.sources.captions.cues import Line

_CHANGE = re.compile(r"(?:>>+|[-–—](?![-\d])) ?")
_INNER_CHANGE = re.compile(r" (?=>>)|(?<=[.?!]) (?=- |[A-Z][A-Z '-]{2,30}: )")
_BRACKETED_NAME = re.compile(r"\[([^\[\]]{1,40})\]:? (?=\S)")
_STOP = re.compile(r"[.?!…♪][\"'”’)\]]*$")
_ANY_LABEL = re.compile(r"([^:\[]{1,60}): ")
_DOTS_AFTER, _DOTS_BEFORE = re.compile(r" ?(?:\.\.\.|…)$"), re.compile(r"^(?:\.\.\.|…) ?")
_OPENER = re.compile(r"(?:He|She|It|We|They|You|There|This|That|But|And|So|Then|What|Why|How)\b")
# In milliseconds: the pause that ends a sentence that has no stop, and the one that ends a turn.
_SENTENCE_PAUSE, _TURN_PAUSE = 2000, 30_000
_LINES_A_STOP = 20
_FEWEST_NAMED_CUES, _NAMED_SHARE = 3, 0.8


class _Said(NamedTuple):
    """`mark` is the ">>" or dash that shows a change of speaker, and `name` a label before the words."""

    line: Line
    mark: str
    name: str


class _Turn(NamedTuple):
    speaker: str
    lines: list[Line]


def transcript_of(lines: list[Line]) -> str:
    has_stops = _LINES_A_STOP * sum(bool(_STOP.search(line.words)) for line in lines) > len(lines)
    paragraphs = []
    for speaker, own in _turns(_labelled(lines)):
        sentences = (one for run in _runs(own, has_stops) for one in _timed_sentences(run))
        paragraphs.append((f"{speaker}:\n" if speaker else "") + "\n".join(sentences))
    return "\n\n".join(paragraphs)


def _labelled(lines: list[Line]) -> list[_Said]:
    marked = []
    for line in lines:
        for words in _INNER_CHANGE.split(line.words):
            change = _CHANGE.match(words)
            rest = line._replace(words=words[change.end() :] if change else words)
            marked.append(_Said(rest, change[0].strip() if change else "", ""))
    if named := _named_in_every_cue(marked):
        return named
    labels = [_label_of(said.line.words) for said in marked]
    counts = Counter(label.name for label in labels if label)
    found: list[_Said] = []
    for said, label in zip(marked, labels, strict=True):
        is_inside = found and not said.mark and _goes_on(found[-1].line, said.line)
        if label and not said.line.voice and _is_speaker(label, counts, is_inside=bool(is_inside)):
            said = _Said(said.line._replace(words=label.rest), said.mark, label.name)
        found.append(said)
    return found


def _named_in_every_cue(marked: list[_Said]) -> list[_Said]:
    """Meeting programs open each cue with whatever its speaker typed as a name: "anna's iPad"."""
    named, cues, names = [], 0, 0
    for number, said in enumerate(marked):
        if not number or said.line.start != marked[number - 1].line.start:
            cues += 1
            if not said.line.voice and (label := _ANY_LABEL.match(said.line.words)):
                line = said.line._replace(words=said.line.words[label.end() :])
                said, names = _Said(line, said.mark, label[1]), names + 1
        named.append(said)
    return named if names >= max(_FEWEST_NAMED_CUES, _NAMED_SHARE * cues) else []


class _Label(NamedTuple):
    name: str
    rest: str
    is_person: bool
    is_place_or_firm: bool


def _label_of(words: str) -> _Label | None:
    bracketed = _BRACKETED_NAME.match(words)
    opening = f"{bracketed[1]}: {words[bracketed.end() :]}" if bracketed else f"{words} "
    turn = next(iter(line_turns(opening)), None) if ":" in opening else None
    if not turn or turn.side or opening[0].isdigit():
        return None
    name, is_person = opening[: turn.words - 1].strip(), is_personal(opening, turn.label)
    if bracketed and not is_person and not name.upper().startswith("SPEAKER"):
        return None  # It is a sound, such as "[LAUGHS]".
    is_thing = any(known.type != "Person" for known in known_name(name))
    return _Label(name, opening[turn.words :].strip(), is_person, is_thing)


def _is_speaker(label: _Label, counts: Counter[str], *, is_inside: bool) -> bool:
    """A line may also begin "Remember: ...", or go on a sentence with "Anna Berg: she ..."."""
    if label.name.isupper() or counts[label.name] > 1:
        return True
    is_name = label.is_person or (" " in label.name and not label.is_place_or_firm)
    return is_name and not (is_inside and label.rest[:1].islower())


def _goes_on(before: Line, after: Line) -> bool:
    """Whether a sentence runs from one line into the next."""
    if not _STOP.search(before.words):
        return True
    is_trailing = _DOTS_AFTER.search(before.words)
    return bool(is_trailing and (_DOTS_BEFORE.match(after.words) or after.words[:1].islower()))


def _turns(labelled: list[_Said]) -> Iterator[_Turn]:
    # Films mark dialogue with dashes, name only who is out of sight, and mark no other change.
    names_last = not any(said.mark and not said.mark.startswith(">") for said in labelled)
    turn, last = _Turn("", []), None
    for line, mark, name in labelled:
        speaker = line.voice or name
        if not speaker and last and not mark:
            is_same_cue = line.start == last.start and not last.voice
            is_held = names_last and not last.voice and line.start - last.end < _TURN_PAUSE
            if is_same_cue or is_held or not last.words or _goes_on(last, line):
                speaker, line = turn.speaker, line._replace(voice=last.voice)
        is_pause = last and line.start - last.end >= _TURN_PAUSE
        if speaker != turn.speaker or (mark and not speaker) or is_pause:
            yield from [turn] if turn.lines else []
            turn = _Turn(speaker, [])
        turn.lines.extend([line] if line.words else [])
        last = line
    yield from [turn] if turn.lines else []


def _runs(lines: list[Line], has_stops: bool) -> Iterator[list[Line]]:
    """Cut where a sentence ends that has no stop. Dots that only bridge two cues are dropped."""
    run = lines[:1]
    for before, line in pairwise(lines):
        is_pause = line.start - before.end >= _SENTENCE_PAUSE
        is_open = not _STOP.search(before.words) and before.words[-1] not in ",;:"
        is_new = line.start != before.start and _OPENER.match(line.words)
        if is_open and (is_new or (is_pause and not has_stops)):
            yield run
            run = []
        elif _goes_on(before, line):
            run[-1] = run[-1]._replace(words=_DOTS_AFTER.sub("", run[-1].words))
            line = line._replace(words=_DOTS_BEFORE.sub("", line.words))
        run.append(line)
    yield run


def _timed_sentences(run: list[Line]) -> Iterator[str]:
    """Each has the time of the cue in which it begins."""
    run = [line for line in run if line.words]
    text = " ".join(line.words for line in run)
    ends = list(accumulate(len(line.words) + 1 for line in run))
    for start, end, _ in segments(text):
        seconds, milliseconds = divmod(run[bisect_right(ends, start)].start, 1000)
        clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        yield f"[{clock}.{milliseconds:03}] {text[start:end]}"
