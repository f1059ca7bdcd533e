"""Tell which wordings of an office are one office."""

import re
from functools import lru_cache

from extract.lexicon import table

_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=10_000)
def office_words(wording: str) -> frozenset[str]:
    """ "Director" has a part of the words of "finance director", and "boss" has none."""
    lexicon = table("offices.toml")
    words = [lexicon["same"].get(word, word) for word in _WORD.findall(wording.lower())]
    words = [word for word in " ".join(words).split() if word not in lexicon["empty"]]
    if " ".join(words) in lexicon["vague"]:
        return frozenset()
    # A vice president is no president.
    rank = "".join(f"{word} " for word in words if word in lexicon["lesser"])
    words = [word for word in words if word not in lexicon["lesser"] and word != "officer"]
    spaced = f" {' '.join(words)} "
    whole = next((office for office in lexicon["whole"] if spaced.endswith(f" {office} ")), None)
    return frozenset(rank + word for word in (whole.split() if whole else words))
