"""Part a town from the club that goes by its name."""

from collections.abc import Mapping

from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.linking.usage import is_about_sport
from kg.rdf.terms import slug
from kg.records import Record

CLUB, TOWN = "as_club", "as_town"
_PLACE_WORDS = words("place-words") - {"city", "county", "palace"}
_INSIDE = ("in", "near")
# The model's types are noisy, so each reading needs this many documents.
_LEAST = 2


def club_guises(record: Record) -> dict[int, tuple[str, str]]:
    """Things happen in a town. In a match report, a name that nothing happens in is a club's."""
    annotations = record.annotations
    settings = {m.entity for m in annotations.mentions if m.preposition in _INSIDE}
    is_sport = is_about_sport(annotations.entities)
    guises = {}
    for number, entity in enumerate(annotations.entities):
        if entity.scope != "name" or entity.key.rpartition(" ")[2] in _PLACE_WORDS:
            continue
        if entity.type == "Location" and (number in settings or not is_sport):
            guise = TOWN
        elif is_sport and (entity.type == "Organization" or _plays(record, number)):
            guise = CLUB
        else:
            continue
        if all(known.sort == "cities" for known in known_name(entity.label)):
            guises[number] = slug(entity.key), guise
    return guises


def _plays(record: Record, number: int) -> bool:
    """A ground is only ever a setting, but a team is the subject of something."""
    annotations = record.annotations
    return annotations.entities[number].type == "Location" and any(
        annotations.mentions[n].entity == number
        for fact in record.extracted_facts or annotations.facts
        for n in fact.subjects
    )


def club_namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    if min(counts.get(CLUB, 0), counts.get(TOWN, 0)) < _LEAST:
        return {}
    rarer = min(CLUB, TOWN, key=counts.__getitem__)
    return {rarer: f"{name}-{rarer}"}
