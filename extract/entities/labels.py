"""Choose the spelling of a name that is shown."""

import re

from extract.keys import name_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase

_SMALL_WORDS = words("name-particles", "legal-forms", "small-words-of-names")
# The tokenizer leaves a sentence's stop on "B&Q." and "10-K."
_FINAL_STOP = re.compile(r"(?<=[-&/][A-Z])\.$")
_RANKS = words("ranks-in-names")
_LONGEST_INITIALS = 4


def label_among(names: list[Phrase]) -> str:
    """The body's spelling is better than a headline's, whose letter case is a guess."""
    spellings = [name.name for name in names if name.tree.kind != "Title"]
    if not spellings:
        return max(map(_headline_spelling, names), key=label_rank)
    label = max(spellings, key=label_rank)
    label = _FINAL_STOP.sub("", label)
    return _in_title_case(label) if label.isupper() and _is_shouted(label, names[0]) else label


def with_rank(label: str, names: list[Phrase]) -> str:
    """A peer or a monarch with no other name goes by the title: "Lord Marr", "Queen Ingrid"."""
    titles = (name.tree.tokens[name.first.i - 1] for name in names if name.first.i)
    rank = next((t.text for t in titles if t.lower in _RANKS and t.text.istitle()), None)
    return f"{rank} {label}" if rank else label


def label_rank(label: str) -> tuple[bool, bool, int]:
    """Not in capitals, with its accents, and the fullest."""
    return not label.isupper(), not label.isascii(), len(label)


def _is_shouted(label: str, name: Phrase) -> bool:
    """Capitals are no part of a person's full name or of a town's."""
    is_town = name.region or (len(label) > _LONGEST_INITIALS and known_name(label.title()))
    return name.type in ("Person", "Location") and bool(is_town or " " in label)


def _headline_spelling(name: Phrase) -> str:
    written = name.tree.source[name.first.start : name.last.end]
    if name.name != name.text or not written.isupper():
        return name.name
    if name.first.i == name.last.i == 0 and len(written) <= _LONGEST_INITIALS:
        return written if name.type != "Location" and name.type != "Person" else name.text
    return " ".join(
        word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in name.text.split()
    )


def _in_title_case(label: str) -> str:
    """A dateline's "PORT TARN". Short words may be initials."""
    return " ".join(map(_recased, label.split()))


def _recased(word: str) -> str:
    if word.lower() in _SMALL_WORDS:
        return word.lower()
    return word.title().replace("'S", "'s") if len(name_key(word)) > 2 else word
