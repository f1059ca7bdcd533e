"""Text without the differences that nobody types: case, accents, and styles of quote and dash."""

import re
import unicodedata
from functools import lru_cache

# A letter or a digit.
ALPHANUMERIC = r"[^\W_]"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN = {
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **{"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"},
}


@lru_cache(maxsize=10_000)
def _fold_character(character: str) -> str:
    # Spelt out, "™" and "²" would run into the word before them.
    form = "NFKD" if character.isalpha() or character == "…" else "NFD"
    parts = unicodedata.normalize(form, character).casefold()  # type: ignore[arg-type]
    return "".join(_PLAIN.get(c, c) for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))


def fold(text: str) -> str:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _fold_character(found[0]), text)
    return text.lower()


def places_in(text: str) -> list[int]:
    """For each character of `fold(text)`, its offset in the text; then the text's length."""
    return [*(n for n, character in enumerate(text) for _ in fold(character)), len(text)]
