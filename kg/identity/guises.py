"""Tell apart the things that share a name, by the guise in which each document knows one."""

from collections.abc import Iterator, Mapping

from kg.identity.careers import is_personal, is_surely_a_person, personal_guise, personal_namesakes
from kg.identity.clubs import SETTING, THING, TOWN, club_guises, club_namesakes
from kg.identity.firms import SHORTENED, firm_guise, firm_namesakes, shortenings
from kg.identity.nations import is_national, national_guises, national_namesakes
from kg.rdf.terms import slug
from kg.records import Record

Guises = dict[int, tuple[str, str]]


def guises_in(record: Record) -> Guises:
    """For some entities, the slug of the name and its guise, whichever namesake is meant."""
    guises = club_guises(record) | national_guises(record)
    for number, entity in enumerate(record.annotations.entities):
        if entity.scope != "name":
            continue
        if entity.type == "Person":
            guises[number] = slug(entity.key), personal_guise(entity, record.document.date)
        elif entity.type == "Organization" and (firm := firm_guise(entity)):
            guises[number] = slug(entity.key), firm
        elif number not in guises and " " not in entity.key:
            guises[number] = slug(entity.key), THING
    return guises


def counted_guises(record: Record, guises: Guises) -> Iterator[tuple[str, str]]:
    """With those that the document gives to the short forms of its names."""
    yield from guises.values()
    for entity in record.annotations.entities:
        if entity.scope == "name" and entity.type == "Organization" and " " in entity.key:
            yield from ((name, SHORTENED) for name in shortenings(entity))


def namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    """A slug of its own for each guise that is not the one that the plain name stands for."""
    if len(counts) < 2:
        return {}
    national = {guise: count for guise, count in counts.items() if is_national(guise)}
    personal = {guise: count for guise, count in counts.items() if is_personal(guise)}
    people = list(filter(is_surely_a_person, personal))
    others = sum(counts.get(guise, 0) for guise in (SETTING, *people)) - counts.get(THING, 0)
    parted = personal_namesakes(name, personal) | national_namesakes(name, national)
    parted |= firm_namesakes(name, counts, others)
    if people and "_" not in name:
        if 2 * sum(personal.values()) < sum(counts.values()) - counts.get(SHORTENED, 0):
            parted |= dict.fromkeys(people, f"{name}-as_person")
        elif SETTING in counts:
            parted[SETTING] = f"{name}-{TOWN}"
    return parted | club_namesakes(name, counts)
