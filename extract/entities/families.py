"""Which of those who share a surname is meant by the surname alone."""

import re
from collections.abc import Mapping

from extract.entities.opposition import is_someones_relative, relation_noun
from extract.entities.people import sex_among
from extract.entities.short import SAMPLE, Short, comes_first, is_opposed, sample_of
from extract.keys import name_key
from extract.lexicon import words
from extract.tree import Phrase, Referent

_RULERS = words("ruling-offices")
_GOVERNMENTS = words("nouns-after-rulers")
_SEX_OF_PRONOUN = {"he": "male", "his": "male", "she": "female", "her": "female"}
_SUBJECTS = ("nsubj", "nsubjpass")
_AGE = re.compile(r", (?:aged )?(\d\d?),")
_ADULT = 16


def is_of_a_relative(short: Short, full: Referent) -> bool:
    """ "Marr runs the yard. His wife, Anna Marr, keeps the books"."""
    if _is_consort(full) and any(map(_rules, short.phrases)):
        return True
    if comes_first(full, short):
        return False
    if is_someones_relative(full.phrases[0]) or is_opposed(short, full):
        return True
    sex, used = sex_among(sample_of(full)), set(map(_sex_by_pronoun, short.phrases)) - {None}
    return bool(sex and used) and sex not in used


def _is_consort(full: Referent) -> bool:
    """One who is only the first lady, or a wife or a son, in this document."""
    names = sample_of(full)
    if any(map(_rules, names)):
        return False
    return any(_is_first_lady(name) or is_someones_relative(name) for name in names)


def _is_first_lady(name: Phrase) -> bool:
    around = name.tree.tokens[max(name.first.i - 3, 0) : name.last.i + 6]
    return any(token.lower == "lady" and name.tree.before(token) == "first" for token in around)


def _rules(name: Phrase) -> bool:
    """ "President Marr", "the Marr administration" """
    return name.role in _RULERS or name.tree.after(name.last) in _GOVERNMENTS


def _sex_by_pronoun(name: Phrase) -> str | None:
    """That of "Marr said he", where no other noun or name comes between."""
    if name.head.dep in _SUBJECTS:
        for token in name.tree.tokens[name.last.i + 1 :]:
            if token.text in ('"', ":"):
                break
            if token.phrase:
                is_own = token.dep == "poss" or token.dep in _SUBJECTS
                return _SEX_OF_PRONOUN.get(token.lower) if is_own else None
    return None


def claim_to_name(
    phrase: Phrase, full: Referent, groups: Mapping[str, list[Phrase]], *, is_first: bool
) -> tuple[bool, ...]:
    """Higher for the likelier bearer. `groups` are the document's names, by their keys.

    The surname is seldom for a child, for another's kin, or for one who goes by a first name,
    unless the story began with that one.
    """
    names, sex = sample_of(full), _sex_by_pronoun(phrase)
    given = name_key(names[0].name).partition(" ")[0]
    is_surname = full.type == "Person" and name_key(phrase.name) != given
    is_familiar = (not is_first and given in groups) or _is_child(names[0])
    return (
        bool(phrase.role)
        and any(other.role == phrase.role for other in full.phrases[-SAMPLE:] + names),
        not sex or sex_among(names) in (None, sex),
        not (is_surname and is_familiar and not phrase.honorific),
        not relation_noun(names[0]) and not _is_first_lady(names[0]),
    )


def _is_child(name: Phrase) -> bool:
    """ "Anna Marr, 5," """
    age = _AGE.match(name.tree.source, name.last.end)
    return age is not None and int(age[1]) < _ADULT
