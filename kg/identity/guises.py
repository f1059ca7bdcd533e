"""Tell apart the things that share a name, by the guise in which each document knows one."""

from collections.abc import Mapping

from kg.identity.careers import is_personal, personal_guise, personal_namesakes
from kg.identity.clubs import club_guises, club_namesakes
from kg.identity.nations import is_national, national_guises, national_namesakes
from kg.rdf.terms import slug
from kg.records import Record


def guises_in(record: Record) -> dict[int, tuple[str, str]]:
    """For some entities, the slug of the name and its guise, whichever namesake is meant."""
    guises = club_guises(record) | national_guises(record)
    for number, entity in enumerate(record.annotations.entities):
        if entity.scope == "name" and entity.type == "Person":
            guises[number] = slug(entity.key), personal_guise(entity, record.document.date)
    return guises


def namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    """A slug of its own for each guise that is not the one that the plain name stands for."""
    if len(counts) < 2:
        return {}
    national = {guise: count for guise, count in counts.items() if is_national(guise)}
    personal = {guise: count for guise, count in counts.items() if is_personal(guise)}
    parted = personal_namesakes(name, personal) | national_namesakes(name, national)
    return parted | club_namesakes(name, counts)
