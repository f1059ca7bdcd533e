"""Normalise a name into the key that identifies its entity."""

import re
import unicodedata
from functools import lru_cache

from extract.lexicon import words

_TRAILING = words("legal-forms") | {"and"}
_PLAIN_WORDS = words("organisation-words", "name-particles")
_DROPPED = re.compile(r"['’.\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\s\-‐–—_,\"“”()]+")


@lru_cache(maxsize=50_000)
def name_words(name: str) -> tuple[str, ...]:
    """Lower-case words with no accents, stops or apostrophes: "U.S." and "US" are alike."""
    folded = _DROPPED.sub("", unicodedata.normalize("NFKD", name).casefold())
    return tuple(_SEPARATORS.sub(" ", folded.replace("&", " and ")).split())


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """The name without an article, a legal form or middle initials."""
    parts = list(name_words(name))
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    while len(parts) > 1 and parts[-1] in _TRAILING:
        if len(parts) == 2 and parts[0] in _PLAIN_WORDS:
            break
        parts.pop()
    if len(parts) > 2 and len(parts[0]) > 1:
        middle = [part for part in parts[1:-1] if len(part) > 1 or not part.isalpha()]
        parts = [parts[0], *middle, parts[-1]]
    return " ".join(parts) or name
