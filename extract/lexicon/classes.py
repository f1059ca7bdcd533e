"""Classes of words that several stages go by."""

from extract.lexicon import words

REPORTING = words("reporting-verbs")
NOUN_GENDERS = dict.fromkeys(words("male-nouns", "males-referred-to"), "male")
NOUN_GENDERS |= dict.fromkeys(words("female-nouns", "females-referred-to"), "female")
FIRST_NAMES = dict.fromkeys(words("male-names", "male-names-referred-to"), "male")
FIRST_NAMES |= dict.fromkeys(words("female-names", "female-names-referred-to"), "female")
PERSON_NOUNS = words("roles", "person-nouns", "people-referred-to").union(NOUN_GENDERS)
