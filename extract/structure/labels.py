"""Read the names and dates in a speaker's label, a mail header or a signature."""

import re
from datetime import date

from extract.coref.word_classes import class_of_noun
from extract.entities.dates import period_of
from extract.lexicon import words
from extract.lexicon.classes import FIRST_NAMES
from extract.lexicon.known import known_name
from extract.structure.page import Label, Page

_HONORIFICS = words("honorifics")
_TITLES = _HONORIFICS | words("roles", "speaker-titles")
_SPEAKER_ROLES = words("roles", "speaker-roles")
_COMMON_NAMES = words("male-names", "female-names")
_ORGANISATION_WORDS = words("organisation-words", "organisation-nouns", "legal-forms")
_MANNERS = words("notes-on-speakers")
_NOTE_PART = re.compile(r"[^,\s][^,]*")
_PARTICLES = words("name-particles")
_LETTERS = words("letters-after-names")
_WORD = re.compile(r"[^\s,\"<>()\[\]]+")
_SURNAME_FIRST = re.compile(r"([^\W\d][\w'-]+), ([^\W\d][\w'-]+(?: [A-Z]\.?)?)")
_DAY = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4}"
    r"|\d{1,2}(?:st|nd|rd|th)? [A-Z][a-z]{2,8}\.?,? \d{4}|[A-Z][a-z]{2,8}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}"
)
_MOST_WORDS = 7


def label_in(reading: str, start: int, end: int) -> Label | None:
    """The name without its titles, or an office such as "The Chair". None if it is neither."""
    found = list(_WORD.finditer(reading, start, end))
    lowers = [word.group().lower().rstrip(".") for word in found]
    if not 0 < len(found) <= _MOST_WORDS:
        return None
    if len(found) == 1 and "@" in lowers[0]:
        return Label(*found[0].span(), is_name=False)
    is_office = lowers[0] == "the" or lowers[-1].isdigit() or lowers[-1] in _SPEAKER_ROLES
    if found[0].group()[0].islower() or not all(
        word.group()[0].isupper() or lower in _PARTICLES or (is_office and lower in lowers[-1:])
        for word, lower in zip(found, lowers, strict=True)
    ):
        return None
    if is_office and lowers[0] not in _HONORIFICS | _COMMON_NAMES:
        return Label(found[0].start(), found[-1].end(), is_name=False)
    while len(found) > 2 and lowers[-1] in _LETTERS and found[-1].group().isupper():
        del found[-1], lowers[-1]
    titles = [n for n, lower in enumerate(lowers[:-1]) if lower in _TITLES - _COMMON_NAMES]
    first = titles[-1] + 1 if titles else 0
    honorific = next((lower for lower in lowers[:first] if lower in _HONORIFICS), None)
    return Label(found[first].start(), found[-1].end(), honorific=honorific)


def is_personal(reading: str, label: Label) -> bool:
    """Whether the words alone show that a person is meant."""
    lowers = reading[label.start : label.end].lower().split()
    if not label.is_name:
        return not _SPEAKER_ROLES.isdisjoint(lowers)
    # "April" and "Faith" alone are as often headings.
    first_names = FIRST_NAMES if len(lowers) > 1 else _COMMON_NAMES
    return label.honorific is not None or lowers[0] in first_names


def names_a_body(reading: str, label: Label) -> bool:
    lowers = reading[label.start : label.end].lower().split()
    return len(lowers) > 1 and lowers[-1].rstrip(".") in _ORGANISATION_WORDS


def body_in(reading: str, start: int, end: int) -> Label | None:
    """The firm in a speaker's "(Norvik)" or "(CFO, Norvik Corp)", but not a member's seat."""
    parts = list(_NOTE_PART.finditer(reading, start, end))
    offices = [part for part in parts if part.group().lower().split()[-1] in _TITLES]
    others = [part for part in parts if part not in offices]
    label = label_in(reading, *others[0].span()) if len(others) == 1 else None
    if not label:
        return None
    name, whole = others[0].group().strip(), Label(others[0].start(), label.end)
    if names_a_body(reading, whole):
        return whole
    is_place = any(known.type == "Location" for known in known_name(name))
    is_firm = label.is_name and not is_place and not _is_common_word(name.lower())
    return whole if is_firm and (offices or " " not in name) else None


def _is_common_word(word: str) -> bool:
    return word in _MANNERS or class_of_noun(word) is not None


def day_in(reading: str, start: int, end: int) -> date | None:
    written = _DAY.search(reading, start, end)
    period = period_of(written.group(), None, None) if written else None
    is_day = period and period.earliest == period.latest
    return date.fromisoformat(period.earliest) if period and is_day else None


def respell_labels(page: Page) -> None:
    """ "ILSE MARR" and "Marr, Ilse" are to be read as "Ilse Marr"."""
    labels = {label for v in page.voices for label in (v.speaker, v.addressee) if label}
    page.overwrite(
        (label.start, _respelt(page.reading[label.start : label.end]))
        for label in labels
        if label.is_name
    )


def _respelt(name: str) -> str:
    if turned := _SURNAME_FIRST.fullmatch(name):
        name = f"{turned[2]}  {turned[1]}"
    is_shouted = name.replace("Mc", "").isupper() and len(name) > 3
    return name.title() if is_shouted and len(name.title()) == len(name) else name
