"""The neighbours that a sentence must be quoted with."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from extract.factuality.refutation import refutes_previous
from extract.structure.answers import is_short_answer
from extract.text.pointers import Tokens
from kg.retrieve.leaning import leans_back
from kg.stemming import stems

if TYPE_CHECKING:
    from kg.retrieve.sentence import PoolSentence

_OPENING_PRONOUN = re.compile(r"\W?(?:He|She|They|His|Her|Their)\b")
# A sentence that needs more neighbours than this is not quoted.
_MOST_NEIGHBOURS = 3
_LONGEST_LIST = 12


def passage_of(sentence: PoolSentence) -> list[PoolSentence]:
    run = [sentence]
    while len(run) <= _MOST_NEIGHBOURS + 1:
        if _leans_back(run[0]) and (before := _neighbour(run[0], -1)):
            run.insert(0, before)
        elif (
            (after := _neighbour(run[-1], 1)) and refutes_previous(after.text, _tokens(after))
        ) or (after and run[-1].text.endswith("?") and is_short_answer(after.text)):
            run.append(after)
        elif lead_in := _lead_in(run[0]):
            run.insert(0, lead_in)
        else:
            return run
    return []


def _neighbour(sentence: PoolSentence, step: int) -> PoolSentence | None:
    position, prose = sentence.position + step, sentence.document.prose
    return sentence.document.sentence(prose[position]) if 0 <= position < len(prose) else None


def _tokens(sentence: PoolSentence) -> Tokens:
    return lambda: sentence.parse


def _leans_back(sentence: PoolSentence) -> bool:
    if _OPENING_PRONOUN.match(sentence.text):
        opening = sentence.mentions[0] if sentence.mentions else None
        if not opening or opening.antecedent is None or not sentence.can_gloss(opening):
            return True
    text, tokens = sentence.text, _tokens(sentence)
    before = _neighbour(sentence, -1)
    if before and before.text.endswith("?") and is_short_answer(text):
        return True
    return leans_back(text, tokens) or refutes_previous(text, tokens)


def _lead_in(sentence: PoolSentence) -> PoolSentence | None:
    """The "The inquiry rejected these claims:" from which a listed sentence has its mood."""
    moods = [fact.modality for fact in sentence.facts if fact.modality and fact.governor is None]
    if all(sentence.has(" ".join(stems(mood))) for mood in moods):
        return None
    earlier = (_neighbour(sentence, -step) for step in range(1, _LONGEST_LIST + 1))
    return next((other for other in earlier if other and other.text.endswith(":")), None)
