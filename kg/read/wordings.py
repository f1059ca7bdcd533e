"""Other ways to write a name that a user typed. Most are no words at all, and so find nothing."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from extract.keys import name_key, name_words
from extract.lexicon import words

_TITLES = words("honorifics", "male-honorifics", "female-honorifics", "roles")
_HOLDING_WORDS = words("holding-words")
_LETTERS_AFTER_NAMES = words("letters-after-names")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_POSSESSIVE = re.compile(r"['’][sS]$")
_PUNCTUATION = ' \t\r\n?!:;*`"“”‘'
_ENDINGS = (
    ("", "s"), ("y", "ies"), ("man", "men"),
    *((end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")),
)  # fmt: skip
# British and American spellings, and vowels with their umlauts written out.
_LETTERS = (
    ("isa", "iza"), ("ise", "ize"), ("isi", "izi"), ("yse", "yze"), ("our", "or"), ("tre", "ter"),
    ("bre", "ber"), ("ence", "ense"), ("ogue", "og"), ("lled", "led"), ("ller", "ler"),
    ("llin", "lin"), ("llor", "lor"), ("ae", "e"), ("oe", "e"), ("ae", "a"), ("oe", "o"), ("ue", "u"),
)  # fmt: skip
# Shorter words differ by such letters without being one word: "four", "for".
_SHORTEST_RESPELT = 5
_LONGEST_VARIED = 80


class Titled(NamedTuple):
    """ "Mrs Blair" as its titles and the key of the rest."""

    titles: frozenset[str]
    key: str


def tidied(name: str) -> str:
    return " ".join(name.strip(_PUNCTUATION).split()) or name


def without_possessive(name: str) -> str:
    return _POSSESSIVE.sub("", name) or name


def without_letters(name: str) -> str:
    """ "Ilse Marr MP" without its last word."""
    start, _, last = name.rpartition(" ")
    return start.rstrip(",") if start and name_key(last) in _LETTERS_AFTER_NAMES else name


def with_umlauts_spelt_out(name: str) -> str:
    """As news wires write them: "Pöhl" is "Poehl"."""
    return name.translate(_UMLAUTS)


def titled(name: str) -> Titled | None:
    """What follows the last title in "former Prime Minister Tony Blair". "King" may be a surname."""
    parts = name_words(name)
    last = max((n for n, part in enumerate(parts[:-1]) if part in _TITLES), default=None)
    if last is None:
        return None
    return Titled(frozenset(parts[: last + 1]), name_key(" ".join(parts[last + 1 :])))


def respellings(key: str) -> set[str]:
    """With other spaces or in another spelling: "walmart", "world health organization"."""
    if len(key) > _LONGEST_VARIED:
        return set()
    parts = key.split()
    found = {key[:n] + key[n + 1 :] for n, letter in enumerate(key) if letter == " "}
    found |= {f"{key[:n]} {key[n:]}" for n in range(1, len(key) - 2) if len(key) > 4}
    found.add("".join(parts))
    for n, part in enumerate(parts):
        found |= {" ".join([*parts[:n], other, *parts[n + 1 :]]) for other in spellings_of(part)}
    if len(parts) > 1 and parts[-1] in _HOLDING_WORDS:
        found.add(" ".join(parts[:-1]))
    return found - {key}


def other_numbers(key: str) -> set[str]:
    """The plural of a singular, and the singular of a plural."""
    start, space, last = key.rpartition(" ")
    forms = set(_pairs("irregular-plurals").get(last, ()))
    for pair in _ENDINGS:
        for old, new in (pair, pair[::-1]):
            if last.endswith(old):
                forms.add(last.removesuffix(old) + new)
    # "US" is not many of "U", nor "its" of "IT".
    return {start + space + form for form in forms if min(len(form), len(last)) > 1}


def spellings_of(word: str) -> Iterator[str]:
    pairs = _pairs("spelling-pairs")
    yield from pairs.get(word, ())
    if word.endswith("s"):
        yield from (f"{other}s" for other in pairs.get(word[:-1], ()))
    if _SHORTEST_RESPELT <= len(word) <= _LONGEST_VARIED:
        for pair in _LETTERS:
            for old, new in (pair, pair[::-1]):
                for found in re.finditer(old, word):
                    other = word[: found.start()] + new + word[found.end() :]
                    if len(other) >= _SHORTEST_RESPELT:
                        yield other


@cache
def _pairs(section: str) -> dict[str, list[str]]:
    partners: dict[str, list[str]] = {}
    for first, second in map(str.split, sorted(words(section))):
        partners.setdefault(first, []).append(second)
        partners.setdefault(second, []).append(first)
    return partners
