"""What rules a candidate out, however well known it is."""

import re

from extract.keys import name_key, name_words
from extract.lexicon import words
from extract.lexicon.homes import state_named
from extract.lexicon.known import countries_in, known_name
from kg.linking.backends.builtin import iri_of, known_senses
from kg.linking.classes import type_for
from kg.linking.reference import Thing, data_set, label_from
from kg.linking.usage import Usage
from kg.linking.wordings import NameToLink, without_legal_form

_TOWNS = words("town-words")
_FIRM_WORDS = words("organisation-nouns", "organisation-words", "legal-forms")
_BRITISH = words("british-countries")
# A film is in the news for some years before it comes out.
_YEARS_AHEAD = 3
_BIRTH = re.compile(r"\((?:born [^()]{0,20}?(\d{4})\)|(\d{4})–)")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_DATED_TITLE = re.compile(r"\((\d{4}) ")


def is_ruled_out(usage: Usage, name: NameToLink, thing: Thing) -> bool:
    """The user's own vocabulary is taken at its word."""
    return not thing.curated and (
        _is_refused_by_the_table(usage, name, thing)
        or _is_of_another_type(name, thing)
        or _is_only_its_kind(name, thing)
        or _is_only_their_creed(name, thing)
        or _only_lends_its_name(usage, name, thing)
        or _lies_elsewhere(name, thing)
        or _has_other_initials(name, thing)
        or _is_only_its_series(usage, name, thing)
        or _came_later(usage, thing)
    )


def _is_refused_by_the_table(usage: Usage, name: NameToLink, thing: Thing) -> bool:
    """The built-in table has chosen another thing, or has seen that this one is not meant."""
    iris = [thing.iri, *thing.same_as]
    if name.builtin:
        (chosen,) = name.builtin.iris
        return chosen not in iris and data_set(chosen) in map(data_set, iris)
    senses = known_senses(usage, name.number)
    return len(senses) == 1 and iri_of(senses[0]) in iris


def _is_only_its_kind(name: NameToLink, thing: Thing) -> bool:
    """The Law Society is a law society, and is not the same as that kind. "GDP" names the kind."""
    entity = name.entity
    is_individual = entity.type not in ("iMisc", "Language") and not entity.label.isupper()
    is_written_so = thing.is_a_kind and entity.type != type_for(thing.classes, "")
    return is_individual and (is_written_so or thing.is_defined_as_a_kind)


def _is_of_another_type(name: NameToLink, thing: Thing) -> bool:
    """Only where a title, a first name or a legal form leaves no doubt. The parser's types do."""
    entity = name.entity
    if entity.type in thing.types:
        return False
    if entity.type == "Person":
        return bool(thing.types and (entity.sex or entity.titles))
    if entity.type != "Organization" or without_legal_form(entity.label) == entity.label:
        return False
    is_described_otherwise = thing.text and _FIRM_WORDS.isdisjoint(name_words(thing.text[:200]))
    return bool(thing.types or is_described_otherwise)


def _is_only_their_creed(name: NameToLink, thing: Thing) -> bool:
    """The Marxists are not Marxism."""
    entity = name.entity
    return entity.type == "Group" and thing.title.endswith("ism") and not entity.key.endswith("ism")


def _only_lends_its_name(usage: Usage, name: NameToLink, thing: Thing) -> bool:
    """A Scot is not Scotland, and neither a person nor a club is the town of that name."""
    if thing.type != "Location":
        return False
    is_a_people = name.entity.type == "Group" and "Group" not in thing.types
    if is_a_people or usage.is_a_person(name.number):
        return True
    sorts = " ".join([thing.description or "", *map(label_from, thing.classes)])
    known_sorts = {known.sort for known in known_name(name.entity.label)}
    # A well-known city's club is not its airport either.
    is_town = known_sorts == {"cities"} or not (known_sorts or _TOWNS.isdisjoint(name_words(sorts)))
    return is_town and usage.is_a_club(name.number)


def _lies_elsewhere(name: NameToLink, thing: Thing) -> bool:
    """ "Toledo, Ohio" is not the city in Spain. A state has so many namesakes that it must show."""
    region = name.entity.region
    if not region or name.builtin or thing.type not in ("Location", None):
        return False
    if state_named(region):
        titles = map(label_from, thing.links)
        return region not in f"{thing.label} {thing.text}" and region not in titles
    mine, theirs = (_sovereign(countries_in(t)) for t in (region, f"{thing.label} {thing.text}"))
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _sovereign(countries: frozenset[str]) -> set[str]:
    return {"United Kingdom" if country.lower() in _BRITISH else country for country in countries}


def _has_other_initials(name: NameToLink, thing: Thing) -> bool:
    label = name.entity.label
    if name.entity.type != "Person" or name_key(label) != name_key(thing.title):
        return False
    mine, theirs = (
        [word[0] for word in name_words(full.replace(".", " "))[1:-1]]
        for full in (label, thing.title)
    )
    return bool(mine and theirs) and mine != theirs


def _is_only_its_series(usage: Usage, name: NameToLink, thing: Thing) -> bool:
    """ "The 2018 Commonwealth Games" are one edition: not the series, and not another year's."""
    uses = usage.uses(name.number) if name.entity.type == "Event" else []
    years = {use.before[0] for use in uses}
    is_an_edition = bool(years) and all(map(_YEAR.fullmatch, years))
    return is_an_edition and not any(year in thing.label for year in years)


def _came_later(usage: Usage, thing: Thing) -> bool:
    """A document does not speak of someone who is not yet born, or of a film of a later age."""
    if not (year := usage.year):
        return False
    if thing.type == "Person":
        born = _BIRTH.search(thing.text[:200])
        return bool(born and int(born[1] or born[2]) > year)
    made = _DATED_TITLE.search(thing.label)
    return bool(made and int(made[1]) > year + _YEARS_AHEAD)
