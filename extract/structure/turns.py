"""Tell whether a text is a transcript, and who speaks to whom in each turn."""

import re

from extract.lexicon.known import known_name
from extract.structure.chats import chat_turns
from extract.structure.labels import day_in, is_personal, label_in, names_a_body
from extract.structure.openings import (
    USUAL_TURN,
    Turn,
    comments,
    headed_turns,
    inline_turns,
    line_turns,
    stopped_turns,
)
from extract.structure.page import Doubt, Label, Page, Voice
from extract.structure.subtitles import is_subtitles, subtitle_turns

_WITNESS = re.compile(
    r"(?m)(?i:testimony|deposition|examination|evidence|interview) (?i:of|with) "
    r"(?P<after>(?:[A-Z][\w'.-]{1,20} ?){1,4})"
    r"|^[ \t]{0,20}(?P<before>(?:[A-Z][\w'.-]{1,20} ?){2,4}),[^\n]{0,60}\b(?i:sworn|affirmed)"
)
_TALK = re.compile(r"\b(?:I|[Mm]y|[Ww]e|[Yy]ou|[Yy]our|Yes)\b|\?|\bNo[,.]")
_SELF = re.compile(r"\b(?:I|[Mm]y|me)\b|\?")
_VOCATIVE = re.compile(r"\s{1,4}(?:[A-Z][\w.]{1,20} ){0,2}(?P<name>[A-Z][\w'-]{1,25}), ")
_SENTENCE_END = re.compile(r"[a-z\d)\"][.?!]")
_TESTIMONY = re.compile(
    r"\b(?:[Dd]id|[Ww]ere|[Hh]a(?:ve|d)) you\b|\byou\b[^\n]{0,80}, (?:correct|right)\?"
)
# In sentences. After the last comment, the page itself goes on.
_SURE_OF_COMMENT, _SURE_OF_LAST_COMMENT = 6, 3
# In characters.
_SHORT_TURN = 300
_TALK_SAMPLE = 1000


def find_turns(page: Page) -> None:
    turns = subtitle_turns(page) if is_subtitles(page.source) else _transcript_turns(page)
    are_comments, reading = not turns, page.reading
    turns = turns or comments(reading)
    if not turns:
        return
    voices = []
    for turn, end, speaker in zip(
        turns, _ends(reading, turns), _speakers(page, turns), strict=True
    ):
        page.set_apart(turn.start, turn.words)
        doubt: Doubt | None = "question" if turn.side == "Q" else None
        day = day_in(reading, turn.start, turn.label.start) or page.published
        voices.append(Voice(turn.words, end, day, speaker, doubt=doubt, body=turn.body))
        if are_comments:
            voices[-1].sure_for = _SURE_OF_LAST_COMMENT if turn is turns[-1] else _SURE_OF_COMMENT
    _find_addressees(reading, turns, voices)
    page.voices += voices


def _transcript_turns(page: Page) -> list[Turn]:
    chat, reading = chat_turns(page), page.reading
    options = (find(reading) for find in (line_turns, headed_turns, stopped_turns, inline_turns))
    return chat or next((t for t in options if _is_transcript(reading, t)), [])


def _is_transcript(reading: str, turns: list[Turn]) -> bool:
    """A glossary has labels too, but they are no people, and nobody in it says "I" or asks."""
    if not turns:
        return False
    ends = _ends(reading, turns)
    talk = [reading[turn.words : end][:_TALK_SAMPLE] for turn, end in zip(turns, ends, strict=True)]
    keys = [_key(reading, turn.label) for turn in turns]
    are_sentences = [bool(_SENTENCE_END.search(words)) for words in talk]
    if len(turns) > 1 and all(_has_firm(reading, turn) for turn in turns):
        return True
    personal = sum(
        is_sentence
        and (bool(turn.side) or is_personal(reading, turn.label) or _has_firm(reading, turn))
        for turn, is_sentence in zip(turns, are_sentences, strict=True)
    )
    talking = sum(bool(_TALK.search(words)) for words in talk)
    if len(turns) == 1:  # Else it is a headline, or the name of a show.
        is_all = not turns[0].start and len(reading) < USUAL_TURN and not turns[0].side
        return is_all and bool(personal) and bool(_SELF.search(talk[0]))
    if 2 * personal >= len(turns):
        return True
    recurs = 1 < len(set(keys)) < len(keys)
    if recurs and 4 * (talking + personal) >= len(turns):
        return True
    if any(known_name(key) or f" {key.lower()}" in reading for key in set(keys[:20])):
        return False  # Places, and words that the text also has in lower case, are headings.
    is_close = turns[-1].start - turns[0].start < USUAL_TURN * len(turns)
    is_scripted = (recurs or all(key.isupper() for key in keys)) and all(are_sentences)
    return is_close and (is_scripted or 3 * sum(bool(_SELF.search(w)) for w in talk) >= len(turns))


def _has_firm(reading: str, turn: Turn) -> bool:
    """Who has a firm beside the name is a person, however rare the name. Initials are no firm."""
    if not turn.body or names_a_body(reading, turn.label):
        return False
    name = _key(reading, turn.label)
    return not _key(reading, turn.body).isupper() and not known_name(name)


def _key(reading: str, label: Label) -> str:
    return reading[label.start : label.end]


def _ends(reading: str, turns: list[Turn]) -> list[int]:
    """A turn runs to the next. The last is one paragraph, unless the others are longer too."""
    ends = [turn.start for turn in turns[1:]]
    pairs = zip(turns, ends, strict=False)
    are_long = any("\n\n" in reading[turn.words : end].strip() for turn, end in pairs)
    last = turns[-1].words
    gap = reading.find("\n\n", last + 2)
    ends.append(len(reading) if gap < 0 or are_long else gap)
    return [turn.end or end for turn, end in zip(turns, ends, strict=True)]


def _speakers(page: Page, turns: list[Turn]) -> list[Label | None]:
    """An office stands for who last held it, "Q" for the examiner and "A" for the witness."""
    reading = page.reading
    holders: dict[str, Label | None] = {"Q": None, "A": None}
    if any(turn.side == "A" for turn in turns):
        holders["A"] = _witness(reading, turns[0].start)
        if not holders["A"] and _TESTIMONY.search(reading):  # Else it is a list of usual questions.
            holders["A"] = next(turn.label for turn in turns if turn.side == "A")
    speakers = []
    for turn in turns:
        key = _key(reading, turn.label).lower()
        if turn.side == "by":
            holders["Q"] = turn.label
        elif turn.holder:
            holders[key] = turn.holder
        if turn.side in ("Q", "A"):
            speakers.append(holders[turn.side])
        else:
            speakers.append(holders.get("A" if key == "the witness" else key) or turn.label)
    return speakers


def _witness(reading: str, end: int) -> Label | None:
    if match := _WITNESS.search(reading, max(end - 2000, 0), end):
        start, end = match.span(match.lastgroup or 0)
        return label_in(reading, start, start + len(reading[start:end].rstrip(". ")))
    return None


def _find_addressees(reading: str, turns: list[Turn], voices: list[Voice]) -> None:
    """ "You" is known between two people, from "Q" to "A", and in a short turn that names one."""
    parties = {_key(reading, v.speaker).lower().split()[-1]: v.speaker for v in voices if v.speaker}
    for n, (turn, voice) in enumerate(zip(turns, voices, strict=True)):
        if turn.hailed:
            voice.addressee = turn.hailed
        elif turn.side == "Q":
            voice.addressee = voices[n + 1].speaker if n + 1 < len(voices) else None
        elif turn.side == "A":
            voice.addressee = voices[n - 1].speaker if n else None
        elif len(parties) == 2 and voice.speaker:
            own = _key(reading, voice.speaker).lower().split()[-1]
            voice.addressee = next(label for key, label in parties.items() if key != own)
        elif voice.end - voice.start < _SHORT_TURN:
            vocative = _VOCATIVE.match(reading, voice.start, voice.end)
            voice.addressee = parties.get(vocative["name"].lower()) if vocative else None
