"""Normalise a name into the key that identifies its entity."""

import re
import unicodedata
from functools import lru_cache

from extract.lexicon import words

_LEGAL_FORMS = words("legal-forms")
_TRAILING = _LEGAL_FORMS | {"and"}
_PLAIN_WORDS = words("organisation-words", "name-particles")
_DROPPED = re.compile(r"['’.\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\s\-‐–—_,\"“”()]+")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")
# Unicode has no decomposition for these.
_PLAIN_LETTERS = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
        "ħ": "h",
        "\u0131": "i",
    }
)
_DIGRAPHS = str.maketrans({"ü": "ue", "ö": "oe", "ä": "ae", "ø": "oe", "å": "aa", "đ": "dj"})
_SAME_FORMS = {"incorporated": "inc", "corporation": "corp", "company": "co", "limited": "ltd"}
_GENERATIONS = {"junior": "jr", "jnr": "jr", "senior": "sr", "snr": "sr"}


@lru_cache(maxsize=50_000)
def name_words(name: str) -> tuple[str, ...]:
    """Lower-case words with no accents, stops or apostrophes: "U.S." and "US" are alike."""
    folded = _DROPPED.sub("", unicodedata.normalize("NFKD", name).casefold())
    return tuple(_SEPARATORS.sub(" ", folded.replace("&", " and ")).split())


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """The name in plain letters, without an article, a legal form or middle initials."""
    parts = _core(name)
    if _has_middle(parts):
        parts[1:-1] = [part for part in parts[1:-1] if not _is_initial(part)]
    return " ".join(parts) or name


def whole_key(name: str) -> str:
    """The key with the initials and the legal form that tell two bearers of a name apart."""
    return " ".join([*_core(name), *legal_form(name).split()])


def spelled_out_key(name: str) -> str:
    """The key that "Jürgen" has when it is typed "Juergen". The reverse would spoil "Michael"."""
    return name_key(unicodedata.normalize("NFC", name).lower().translate(_DIGRAPHS))


@lru_cache(maxsize=50_000)
def legal_form(name: str) -> str:
    """Such as "inc" or "co ltd", however it is spelt. It is empty if the name has none."""
    dropped = _plain_words(name)[len(_core(name)) :]
    return " ".join(_SAME_FORMS.get(word, word) for word in dropped if word != "and")


@lru_cache(maxsize=50_000)
def middle_initials(name: str) -> str:
    """ "hw" for "Gil H. W. Marsh"."""
    parts = _core(name)
    return "".join(filter(_is_initial, parts[1:-1])) if _has_middle(parts) else ""


def _plain_words(name: str) -> list[str]:
    parts = list(name_words(_DECIMAL_POINT.sub(" ", name)))  # "4.2" is not "42".
    if not name.isascii():
        parts = [word.translate(_PLAIN_LETTERS) for word in parts]
    return parts[1:] if len(parts) > 1 and parts[0] == "the" else parts


def _core(name: str) -> list[str]:
    parts = _plain_words(name)
    while len(parts) > 1 and parts[-1] in _TRAILING:
        if len(parts) == 2 and parts[0] in _PLAIN_WORDS:
            break
        parts.pop()
    if len(parts) > 1:
        parts[-1] = _GENERATIONS.get(parts[-1], parts[-1])
    return parts


def _has_middle(parts: list[str]) -> bool:
    return len(parts) > 2 and len(parts[0]) > 1


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha()
