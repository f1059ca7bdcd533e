"""Links that need no download: countries, states, cities and international bodies."""

from extract.annotations import Entity
from extract.lexicon.known import known_name, sense_among
from kg.records import Link

DBPEDIA = "http://dbpedia.org/resource/"


def builtin_link(entity: Entity, others: list[Entity]) -> Link | None:
    """Only a whole name of the right type links: "Michael Jordan" is no country."""
    if entity.scope != "name":
        return None
    senses = [known for known in known_name(entity.label) if known.type == entity.type]
    if not senses:
        return None
    if len(senses) == 1:
        return _link(senses[0].title)
    known = sense_among(senses, [other.label for other in others if other.scope == "name"])
    if not known:
        return None
    # A state stays apart from the country or the city whose name it shares.
    return _link(known.title, sense="state" if known.sort == "states" else None)


def _link(title: str, sense: str | None = None) -> Link:
    return Link((DBPEDIA + title.replace(" ", "_"),), 1.0, "built-in", sense=sense)
