"""Which of those who share a surname is meant by the surname alone."""

from extract.entities.opposition import is_someones_relative, relation_noun
from extract.entities.people import age_after, sex_among
from extract.entities.short import SAMPLE, Short, comes_first, is_opposed, sample_of
from extract.keys import name_key
from extract.lexicon import words
from extract.tree import Phrase, Referent

_RULERS = words("ruling-offices")
_GOVERNMENTS = words("nouns-after-rulers")
_SEX_OF_PRONOUN = {"he": "male", "his": "male", "she": "female", "her": "female"}
_SUBJECTS = ("nsubj", "nsubjpass")
_SAYING = words("verbs-after-quotes")
_ADULT = 16
_MOST_COUNTED = 20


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


def claim_to_name(phrase: Phrase, full: Referent) -> tuple[bool, ...]:
    """Higher for the likelier bearer. A surname is seldom for a child, or for another's kin."""
    names, sex = sample_of(full), _sex_by_pronoun(phrase)
    is_first_name = name_key(names[0].name).startswith(name_key(phrase.name))
    return (
        bool(phrase.role) and any(p.role == phrase.role for p in names + full.phrases[-SAMPLE:]),
        not sex or sex_among(names) in (None, sex),
        is_first_name or not _is_child(names[0]),
        not relation_noun(names[0]) and not _is_first_lady(names[0]),
    )


def prominence(phrase: Phrase, full: Referent) -> tuple[int, int]:
    """A story keeps the surname for its subject, who is named in full most often, or first.

    One who is quoted is rather the last named, so all are alike for a speaker.
    """
    head = phrase.head
    if head.dep == "nsubj" and head.head.lemma in _SAYING:
        return 0, 0
    in_full = [name for name in full.phrases[:_MOST_COUNTED] if name.first is not name.last]
    return len(in_full), -full.phrases[0].tree.number


def _is_child(name: Phrase) -> bool:
    return (age_after(name.tree, name.first, name.last) or _ADULT) < _ADULT
