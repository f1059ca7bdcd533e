"""Whether a text is clearly not English. Tables, lists and short texts get the benefit of doubt."""

import re
from functools import cache
from typing import Any

_SAMPLE_CHARACTERS = 1500
_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d[\d,.]*")
_ENGLISH_WORDS = frozenset(
    "the of and to that with for from are were has have had said this it he she they by at be "
    "not which will would his her their but you we".split()
)
_ENGLISH_SHARE = 0.05
# With more numbers a word than this, the text is a table.
_TABLE_SHARE = 0.25
_SHORTEST_MEAN_WORD = 3
_FEWEST_LETTERS = 60
_FEWEST_DIFFERENT_WORDS = 6
_LEAST_PROBABILITY = 0.9
_NO_LANGUAGE = "zxx"


def is_foreign(text: str) -> bool:
    sample = _sample(text)
    words = _WORD.findall(sample)
    # English prose is told without the model, which takes over 100 MB.
    if sum(word in _ENGLISH_WORDS for word in words) > _ENGLISH_SHARE * len(words):
        return False
    if len(_NUMBER.findall(sample)) > _TABLE_SHARE * len(words):
        return False
    # Words in pieces, as after a bad conversion, are no clear language.
    if sample.isascii() and sum(map(len, words)) < _SHORTEST_MEAN_WORD * len(words):
        return False
    # A list of foreign names is no foreign text.
    common = [word for word in words if not word[0].isupper()]
    if sum(map(len, common)) < _FEWEST_LETTERS or len(set(common)) < _FEWEST_DIFFERENT_WORDS:
        return False
    without_names = " ".join(word for word in sample.split() if not word[0].isupper())
    language, probability = _identifier().classify(without_names)
    return language not in ("en", _NO_LANGUAGE) and bool(probability > _LEAST_PROBABILITY)


def _sample(text: str) -> str:
    """The start, the middle and the end."""
    if len(text) <= 3 * _SAMPLE_CHARACTERS:
        return text
    starts = (0, len(text) // 2, len(text) - _SAMPLE_CHARACTERS)
    return " ".join(text[start : start + _SAMPLE_CHARACTERS] for start in starts)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
