"""Hang a name that stands in apposition on the noun of its own kind."""

from extract.clauses.actors import is_person
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Token

_PLACES = words("place-nouns", "parts-of-places")


def repair_apposition(name: Token) -> None:
    host = name.head
    if not name.phrase or name.phrase.form != "name" or not host.phrase:
        return
    if host.phrase.form != "noun":
        return
    if name.phrase.type == "Location" and _are_other_places(name, host):
        name.attach(host, "conj")  # "From some provinces, Norway and Spain"
    elif name.phrase.type == "Location" and host.lemma not in _PLACES:
        if place := _place_before(name, host):  # "A police chief in the capital, Oslo"
            name.attach(place, "appos")
    elif name.phrase.type == "Person" and not is_person(host):
        if person := _person_above(host):  # "A member of the relay team, Ilse Marr"
            name.attach(person, "appos")


def _are_other_places(name: Token, host: Token) -> bool:
    """A country is no province, town or region."""
    is_lesser = host.tag == "NNS" and host.lemma in ("province", "city", "town", "county")
    names = [other.phrase for other in name.conjuncts()]
    return is_lesser and all(
        phrase and any(known.sort == "countries" for known in known_name(phrase.text))
        for phrase in names
    )


def _place_before(name: Token, host: Token) -> Token | None:
    nouns = (word for word in host.subtree() if host.i < word.i < name.i and word.dep == "pobj")
    last = max(nouns, key=lambda word: word.i, default=None)
    return last if last and last.lemma in _PLACES and last.tag == "NN" else None


def _person_above(noun: Token) -> Token | None:
    while noun.dep == "pobj" and noun.head.lower == "of":
        noun = noun.head.head
        if noun.tag == "NN" and is_person(noun):
            return noun
    return None
