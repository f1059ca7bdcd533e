"""Which phrases a pronoun could stand for: those that agree with it in number and gender."""

from functools import lru_cache
from typing import Literal

from extract.coref.word_classes import NAME_CLASSES, class_of_noun
from extract.lexicon import words
from extract.lexicon.classes import FIRST_NAMES, NOUN_GENDERS, PERSON_NOUNS, REPORTING
from extract.lexicon.known import known_name
from extract.tree import Phrase, Referent, Token

Class = Literal["person", "it", "they"]

GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "male")
GENDERS |= dict.fromkeys(("she", "her", "hers", "herself"), "female")
CLASSES: dict[str, Class] = dict.fromkeys(GENDERS, "person")
CLASSES |= dict.fromkeys(("it", "its", "itself"), "it")
CLASSES |= dict.fromkeys(("they", "them", "their", "theirs", "themselves"), "they")
ONE_OF_TWO = frozenset({"former", "latter"})
SUBJECTS = ("nsubj", "nsubjpass")

BODIES = words("organisation-nouns")
_SEVERAL = words("nouns-of-several")
ALSO_THINGS = words("people-or-things")
_ORGANISATION_WORDS = words("organisation-words", "legal-forms")
_ACTING = (*SUBJECTS, "poss")
_OF_PLACE = frozenset({"in", "at", "from", "near", "to"})
_ANY: tuple[Class, ...] = ("person", "it", "they")


def classes_for(phrase: Phrase) -> tuple[Class, ...]:
    """The pronouns that agree with a phrase. The model's types are noisy, so few are ruled out."""
    head = phrase.head
    if phrase.form == "pronoun":
        return (CLASSES[head.lower],) if phrase.referent and head.lower in CLASSES else ()
    if head.lower in ONE_OF_TWO and phrase.antecedent:
        return classes_for(phrase.antecedent)
    if phrase.form == "noun":
        return ("they",) if head.tag in ("NNS", "NNPS") else _classes_for_noun(head.lemma)
    referent = phrase.referent
    if phrase.form != "name" or not referent or head.dep == "amod":
        return ()
    if referent.type == "Person":
        return ("person",) if referent.gender or " " in referent.key else _ANY
    if referent.type == "Group" or head.tag == "NNPS":
        return ("they", "it")
    if referent.type == "Location" and not _may_be_no_place(referent):
        return ("it", "they")
    is_thing = phrase.last.lower.rstrip(".") in _ORGANISATION_WORDS or _is_known_thing(referent)
    if len(referent.phrases) > 2 and referent.type == "Organization":
        is_thing = is_thing or all(other.type == "Organization" for other in referent.phrases[:8])
    return ("it", "they") if is_thing else _ANY


@lru_cache(maxsize=20_000)
def _classes_for_noun(lemma: str) -> tuple[Class, ...]:
    if lemma in _SEVERAL:
        return ("they", "it")
    if lemma in BODIES:
        return _ANY if lemma in PERSON_NOUNS else ("it", "they")
    if lemma in PERSON_NOUNS:
        return ("person", "it") if lemma in ALSO_THINGS else ("person",)
    number = class_of_noun(lemma)
    if lemma.endswith(("ist", "man", "er", "or", "ian", "ant", "ee")):
        if number in (None, NAME_CLASSES["Person"], NAME_CLASSES["Organization"]):
            return ("person", "it")
    return ("it", "they") if number == NAME_CLASSES["Organization"] else ("it",)


@lru_cache(maxsize=20_000)
def sorts_of(label: str) -> frozenset[str]:
    """Such as "countries", if the lexicon knows the name."""
    return frozenset(known.sort for known in known_name(label))


def _may_be_no_place(referent: Referent) -> bool:
    """A lone surname is often taken for a town."""
    mentions = referent.phrases[:8]
    if any(phrase.head.dep in _ACTING for phrase in mentions):
        return True
    is_setting = any(phrase.preposition in _OF_PLACE for phrase in mentions)
    return not is_setting and referent.key in FIRST_NAMES


def _is_known_thing(referent: Referent) -> bool:
    """A city's name that "claims" or "says" may well be a person's."""
    sorts = sorts_of(referent.label)
    if not sorts or not sorts <= {"cities", "states"}:
        return bool(sorts)
    heads = (phrase.head for phrase in referent.phrases[:20])
    return not any(map(is_reporter, heads))


def gender_of(phrase: Phrase) -> str | None:
    if phrase.form == "pronoun":
        return GENDERS.get(phrase.head.lower)
    if phrase.form == "noun" and not phrase.antecedent:
        return NOUN_GENDERS.get(phrase.head.lemma)
    referent = phrase.referent
    if not referent or not referent.gender:
        return None
    # A lone "Kelly" may be anyone's surname.
    is_told = " " in referent.key or any(p.honorific or p.role for p in referent.phrases[:5])
    return referent.gender if is_told else None


def slot_head(token: Token) -> Token:
    """The word whose place in the sentence a conjunct or an apposition shares."""
    while token.dep in ("conj", "appos"):
        token = token.head
    return token


def is_reporter(word: Token) -> bool:
    return word.dep == "nsubj" and word.head.lemma in REPORTING


def is_one_of_several(phrase: Phrase) -> bool:
    """In "Rell and Holt" or "Norvik sued Halden", a later "they" is not one of the two."""
    head = phrase.head
    if phrase.form == "pronoun":
        return False
    if head.dep == "conj" or head.child("conj"):
        return True
    if phrase.form != "name" or head.tag == "NNPS":
        return False
    verb = head.head.head if head.dep == "pobj" else head.head
    together = next((child for child in verb.children if child.lower == "with"), None)
    parties = [verb.child(*SUBJECTS), together.child("pobj") if together else verb.child("dobj")]
    types = {t.phrase.type if t and t.phrase and t.phrase.form == "name" else None for t in parties}
    return head in parties and types == {phrase.type}
