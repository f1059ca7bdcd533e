"""Figures that a sentence gives only to set another against: "5%, up from 3%"."""

import re

from kg.ask.clues import Asked
from kg.ask.spans import Span
from kg.stemming import content_stems

# No year, and no part of a name such as "A320".
_FIGURE = re.compile(r"(?<![\w.,-])(?!(?:1\d|20)\d\d\b)\d")
# "From" compares only after "to", as in "rose to 5 from 3". Before it, it opens a range.
_COMPARED = re.compile(
    r"\b(?:below|above|against|versus|vs\.?|compared\s+(?:with|to)|short\s+of|(?:up|down)\s+from"
    r"|(?P<change>from))\s+(?:(?:the|an?|about|around|some|revised)\s+)*[$£€¥]?$"
)
_TO_FIGURE = re.compile(r"\bto\s+[$£€¥]?\d")
_ASKS_FOR_ONE = re.compile(
    r"\b(?:from|before|earlier|previous\w*|prior|last|ago|old|former\w*|original\w*|initial\w*"
    r"|compar\w+|below|above|against|target|threshold|limit|expect\w*|forecast|average)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;]\s")
_WORDS_AFTER = 5


def is_yardstick(span: Span, asked: Asked) -> bool:
    """Unless the question asks for that one, as "in 2022" does of "against 3% in 2022"."""
    text = span.sentence.text
    figure = _FIGURE.search(text, span.start, span.end) if asked.sought.kind != "time" else None
    cue = _COMPARED.search(text, 0, figure.start()) if figure else None
    if not cue or _ASKS_FOR_ONE.search(asked.text):
        return False
    before = text[: cue.start()]
    after = _CLAUSE_END.split(text[cue.end() :])[0].split()[: 1 + _WORDS_AFTER]
    own = set(content_stems(" ".join(after))).difference(content_stems(before))
    has_other = (_TO_FIGURE if cue["change"] else _FIGURE).search(before)
    return bool(has_other) and own.isdisjoint(asked.stems)
