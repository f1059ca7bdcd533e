"""Sentences that puzzle without the one before: "This angered ...", "Instead, ..."."""

import re

from extract.text.patterns import any_of
from extract.text.pointers import START, Tokens, points_back

_OPENING = re.compile(rf"{START}(?:{any_of('openings-that-lean')})\b(?! of| as| time)", re.I)
_POINTER = re.compile(r"\b(?:this|that|these|those|such|latter|former|both|neither)\b", re.I)
_OPENING_CHARACTERS = 80


def leans_back(text: str, tokens: Tokens) -> bool:
    """Whether it says "this", "the latter" or "instead" of something in the sentence before."""
    if _OPENING.match(text):
        return True
    return bool(_POINTER.search(text, 0, _OPENING_CHARACTERS)) and points_back(tokens())
