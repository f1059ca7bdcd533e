"""Which nouns stand for someone who can act with a purpose."""

from extract.lexicon import words
from extract.lexicon.classes import PERSON_NOUNS
from extract.tree import Token

ACTOR_NOUNS = PERSON_NOUNS | words("organisation-nouns")
_ACTOR_TYPES = frozenset({"Person", "Organization", "Location", "Group"})
_ACTOR_PRONOUNS = words("personal-pronouns") | {"who", "people", "those", "someone", "everyone"}
_PERSONAL = frozenset("he she they i we you him her them those people".split())
_ENDINGS_OF_PEOPLE = ("ers", "ors", "ists", "ians", "men", "ants", "sources", "officials")


def is_person(noun: Token) -> bool:
    is_named = noun.phrase is not None and noun.phrase.type == "Person"
    return is_named or noun.lemma in PERSON_NOUNS or noun.lower in _PERSONAL


def names_people(noun: Token) -> bool:
    """A plural that its ending shows to be of people: "dockers", "physicists"."""
    return noun.tag == "NNS" and noun.lower.endswith(_ENDINGS_OF_PEOPLE)


def can_act(noun: Token) -> bool:
    """A country can. So can "it", which is as often a firm as not."""
    if noun.phrase and noun.phrase.form == "name":
        return noun.phrase.type in _ACTOR_TYPES
    return noun.lemma in ACTOR_NOUNS or noun.lower in _ACTOR_PRONOUNS or names_people(noun)
