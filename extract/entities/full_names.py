"""Spell out the names that their own sentence shortens or adorns."""

import re
from collections import Counter
from itertools import pairwise

from extract.entities.addresses import mark_addresses
from extract.entities.dates import is_calendar_word
from extract.lexicon import words
from extract.tree import Phrase

_OF_BIRTH = words("cues-of-birth-names")
_NICKNAMED = re.compile(r"([^\"'(]{2,60}) [\"'(]([^\"'()]{2,30})[\"')] ([^\"()]{2,60})")
_BIRTH_NAME = re.compile(r"\((?:born|née|né) ([^\d;,()]{2,60})[;,)]")
_STRAY_MARKS = re.compile('[)"]')
_KIN = words("relatives") | {"couple", "sibling"}
_ONLY_FIRST_NAMES = words("male-names", "female-names") - words("common-surnames")


def complete_names(names: list[Phrase], seen: Counter[str]) -> None:
    """`names` are those of one sentence. `seen` counts the document's raw names."""
    for name in names:
        if name.last.i - name.first.i > 3 and (match := _NICKNAMED.fullmatch(name.text)):
            _take_out_nickname(name, *match.groups())
        elif (
            name.type == "Person" and name.last.i - name.first.i > 1 and _has_stray_mark(name.text)
        ):
            name.full_name = _STRAY_MARKS.sub("", name.text).replace(" - ", "-")
        elif name.tree.source.startswith(" (", name.last.end):
            _read_hidden_birth_name(name)
    if len(names) > 1:
        mark_addresses(names)
        for first, second in pairwise(names):
            if second.first.i - first.last.i <= 6:
                _complete_birth_name(second, first)
                _share_surname(first, second, seen)


def _has_stray_mark(name: str) -> bool:
    """As a quotation's "(Anna) Marr" has, once its opening bracket is trimmed."""
    return name.count(")") > name.count("(") or name.count('"') == 1 or " - " in name


def _take_out_nickname(name: Phrase, given: str, nickname: str, surname: str) -> None:
    if name.type == "Person":
        name.full_name, name.other_name = f"{given} {surname}", f"{nickname} {surname.split()[-1]}"


def _read_hidden_birth_name(name: Phrase) -> None:
    """The parser does not see a bracket with life dates: "(born Karin Esk; 4 May 1950)"."""
    tree, start = name.tree, name.last.end + 1
    match = _BIRTH_NAME.match(tree.source, start) if tree.reading[start] == " " else None
    if match and match[1].istitle() and not is_calendar_word(match[1].split()[0].lower()):
        is_surname = " " not in match[1]
        name.other_name = f"{name.first.text} {match[1]}" if is_surname else match[1]


def _complete_birth_name(name: Phrase, bearer: Phrase) -> None:
    """In "Ingrid Voss, née Dahlin", Dahlin is Ingrid Dahlin, and not her father."""
    cue = name.tree.before(name.first)
    is_maiden = "maiden" in (t.lower for t in name.tree.tokens[bearer.last.i : name.first.i])
    # A family tree's "Anna Holt born Visby" gives a place.
    is_aside = name.tree.before(name.tree.tokens[name.first.i - 1]) in (",", "(", "was")
    is_given = cue in _OF_BIRTH and (cue != "born" or (name.type == "Person" and is_aside))
    if (is_given or is_maiden) and " " not in name.text and bearer.type == "Person":
        given, _, surname = bearer.name.partition(" ")
        name.type = "Person"
        name.full_name = f"{given} {name.text}" if surname else None


def _share_surname(first: Phrase, second: Phrase, seen: Counter[str]) -> None:
    """ "Tom and Ben Marr", but not "Howard and Ben Marr", since Howard is a surname too."""
    if first.first is not first.last or first.tree.after(first.last) != "and":
        return
    parts = second.text.split()
    is_pair = first.type == second.type == "Person" and second.first.i == first.last.i + 2
    if not is_pair or len(parts) != 2 or first.honorific or first.role:
        return
    if seen[f"{first.text} ..."] > seen[first.text]:
        return  # The document has another name with this word.
    is_given = first.first.lower in _ONLY_FIRST_NAMES
    if is_given or first.tree.before(first.first).removesuffix("s") in _KIN:
        first.full_name = f"{first.text} {parts[1]}"
