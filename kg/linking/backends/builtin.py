"""Links that need no download: countries, states, cities and international bodies."""

from extract.keys import name_words
from extract.lexicon.known import (
    Known,
    known_aliases,
    known_name,
    may_be_a_namesake,
    place_called,
    sense_among,
)
from kg.linking.usage import Usage
from kg.records import Link

DBPEDIA = "http://dbpedia.org/resource/"


def builtin_links(usage: Usage) -> list[Link | None]:
    return [_link(usage, number) for number in range(len(usage.entities))]


def known_senses(usage: Usage, number: int) -> list[Known]:
    """Only a whole name of the right type counts: "Michael Jordan" is no country."""
    entity = usage.entities[number]
    if entity.scope != "name":
        return []
    return [known for known in known_name(entity.label) if known.type == entity.type]


def iri_of(known: Known) -> str:
    return DBPEDIA + known.title.replace(" ", "_")


def _link(usage: Usage, number: int) -> Link | None:
    entity = usage.entities[number]
    if entity.type == "Location" and (place := place_called(entity.key, usage.labels, usage.year)):
        return Link((iri_of(place),), 1.0, "built-in", sense=place.title.lower())
    senses = known_senses(usage, number)
    if not senses:
        return None
    known = senses[0] if len(senses) == 1 else _sense(usage, number, senses)
    if not known or _is_another_thing(usage, number, known):
        return None
    # A state stays apart from the country or the city whose name it shares.
    sense = "state" if len(senses) > 1 and known.sort == "states" else None
    return Link((iri_of(known),), 1.0, "built-in", sense=sense)


def _sense(usage: Usage, number: int, senses: list[Known]) -> Known | None:
    by_sort = {known.sort: known for known in senses}
    by_names = sense_among(senses, usage.labels)
    is_country = by_names and by_names.sort == "countries"
    if "states" in by_sort and not is_country and usage.is_a_state(number, "countries" in by_sort):
        return by_sort["states"]
    return by_names


def _is_another_thing(usage: Usage, number: int, known: Known) -> bool:
    if _is_spelled_otherwise(usage, number):
        return True
    if known.sort == "organisations":
        return False
    if known.sort == "cities" and (
        usage.is_a_club(number) or may_be_a_namesake(known, usage.known_titles)
    ):
        return True
    return usage.is_a_person(number) or usage.is_a_title(number)


def _is_spelled_otherwise(usage: Usage, number: int) -> bool:
    """Writers get long names slightly wrong, so half of the words will do."""
    spellings = [set(name_words(name)) for name in usage.spellings(number)]
    return bool(spellings) and not any(
        2 * len(spelling & set(alias.split())) > len(spelling)
        for alias in known_aliases(usage.entities[number].label)
        for spelling in spellings
    )
