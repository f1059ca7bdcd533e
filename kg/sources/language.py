"""Whether a text is clearly not English. Tables, lists and short texts get the benefit of doubt."""

import re
from collections import Counter

_SAMPLE = 1500
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    "the of and to that with for from are were has have had said this it he she they by at be "
    "not which will would his her their but you we".split()
)
# Function words of the larger languages in Latin script that are no common words in English.
_FOREIGN = frozenset(
    "der die das und nicht ein eine einen dem den von mit sich auf für ist im zu wird wurde dass "
    "le la les des du et est une un dans pour que qui sur pas au aux avec ce il elle ont été "
    "el los las del y en por con para una se su es de al lo como más fue ha "
    "di che è della per sono gli nel alla non da os não uma em com ao foi dos "
    "het een van dat niet zijn op voor te och att det som är på av og er til ikke af har "
    "w z się nie na że jest ja ei että oli ve bir bu için yang dan ini și în cu az és hogy".split()
)


def is_foreign(text: str) -> bool:
    if len(text) > 3 * _SAMPLE:
        middle = len(text) // 2
        text = " ".join((text[:_SAMPLE], text[middle : middle + _SAMPLE], text[-_SAMPLE:]))
    words = Counter(_WORD.findall(text))
    total = words.total()
    english = sum(words[word] for word in _ENGLISH)
    if english > 0.05 * total:
        return False
    letters = sum(len(word) * n for word, n in words.items())
    other_script = sum(len(word) * n for word, n in words.items() if min(word) > "\u036f")
    foreign = _FOREIGN.intersection(words)
    in_latin_script = len(foreign) >= 4 and sum(words[word] for word in foreign) > 0.12 * total
    return (total >= 20 and in_latin_script) or (letters >= 60 and other_script > 0.7 * letters)
