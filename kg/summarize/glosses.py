"""Name in brackets whom a pronoun or a quotation stands for."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from extract.annotations import Mention
from kg.read.certainty import is_sure_speaker

if TYPE_CHECKING:
    from kg.retrieve.sentence import PoolSentence

# The speaker is named anyway, and "you" is often anyone at all.
_NEVER_GLOSSED = frozenset(
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves".split()
)
# A guessed speaker is shown only within so many sentences of the name.
_GUESSED_DISTANCE = 3
_INNER_QUOTE = re.compile(r"\w\W{0,4}(?:[\"“”«»]|``|'')\W{0,4}\w")
_QUOTES = frozenset("\"'`“”‘’«»")
# What stays with its pronoun: "she's [Marr]".
_CLITIC = re.compile(r"['’](?:s|d|ll|re|ve)?")


def glossed(sentence: PoolSentence, previous: PoolSentence | None) -> str:
    """Only a sure name is added, and not if the reader has just been told it."""
    annotations = sentence.document.record.annotations
    follows_on = (
        previous
        and previous.document is sentence.document
        and previous.number + 1 == sentence.number
    )
    told = {m.entity for m in previous.mentions} if previous and follows_on else set()
    text, pieces, done = sentence.text, [], 0
    for mention in sentence.mentions:
        start, end = mention.start - sentence.stored.start, mention.end - sentence.stored.start
        if mention.antecedent is not None and mention.entity is not None:
            is_here = annotations.mentions[mention.antecedent].sentence == sentence.number
            is_told = is_here or mention.entity in told
            is_wanted = not is_told and text[start:end].lower() not in _NEVER_GLOSSED
            if is_wanted and sentence.can_gloss(mention):
                if clitic := _CLITIC.match(text, end):
                    end = clitic.end()
                pieces += [text[done:end], f" [{_name_of(sentence, mention)}]"]
                done = end
        told.add(mention.entity)
    return " ".join("".join([*pieces, text[done:], _speaker_note(sentence)]).split())


def _name_of(sentence: PoolSentence, mention: Mention) -> str:
    """A plain noun is given as written, since its entity's label may differ in number."""
    record = sentence.document.record
    annotations = record.annotations
    assert mention.entity is not None
    assert mention.antecedent is not None
    entity, antecedent = (
        annotations.entities[mention.entity],
        annotations.mentions[mention.antecedent],
    )
    if entity.scope != "term":
        return entity.label
    return record.document.text[antecedent.start : antecedent.end]


def _speaker_note(sentence: PoolSentence) -> str:
    annotations, stored = sentence.document.record.annotations, sentence.stored
    speaker = None if stored.speaker is None else annotations.mentions[stored.speaker]
    if not speaker or speaker.entity is None or speaker.is_guess:
        return ""
    entity = annotations.entities[speaker.entity]
    has_the_floor = annotations.sentences[speaker.sentence].kind == "Furniture"
    if entity.scope == "term" or (not has_the_floor and _tells_its_speaker(sentence, speaker)):
        return ""
    distance = abs(sentence.number - speaker.sentence)
    if stored.speaker_is_guess:
        # With no mark of its own, it may only follow a quotation whose closing mark is missing.
        is_marked = not _QUOTES.isdisjoint((sentence.text[0], sentence.text[-1]))
        if has_the_floor or not is_marked or distance > _GUESSED_DISTANCE:
            return ""
    is_sure = is_sure_speaker(speaker, sentence.number, is_guess=stored.speaker_is_guess)
    return f" [said by {entity.label}]" if is_sure else f" [probably said by {entity.label}]"


def _tells_its_speaker(sentence: PoolSentence, speaker: Mention) -> bool:
    """It names the speaker, or has words of the writer's beside the quoted ones."""
    is_named = any(m.entity == speaker.entity and m.form == "name" for m in sentence.mentions)
    return (
        speaker.sentence == sentence.number or is_named or bool(_INNER_QUOTE.search(sentence.text))
    )
