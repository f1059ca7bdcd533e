"""Links that need no download: countries, states, cities and international bodies."""

from extract.annotations import Entity
from extract.lexicon.known import Known, known_name
from kg.records import Link

DBPEDIA = "http://dbpedia.org/resource/"
_STATE_CUES = frozenset({"atlanta", "savannah", "georgia governor"})
_COUNTRY_CUES = frozenset({"tbilisi", "russia", "moscow", "armenia", "azerbaijan", "ukraine"})


def builtin_link(entity: Entity, others: list[Entity]) -> Link | None:
    """Only a whole name of the right type links: "Michael Jordan" is no country."""
    if entity.scope != "name":
        return None
    options = [known for known in known_name(entity.label) if known.type == entity.type]
    known = options[0] if len(options) == 1 else _choose(options, others) if options else None
    if not known:
        return None
    sense = "state" if len(options) > 1 and known.sort == "states" else None
    return Link((DBPEDIA + known.title.replace(" ", "_"),), 1.0, "built-in", sense=sense)


def _choose(options: list[Known], others: list[Entity]) -> Known | None:
    """New York and Washington are the cities. Georgia goes by its company, or stays unlinked."""
    by_sort = {known.sort: known for known in options}
    if "countries" not in by_sort:
        return by_sort.get("cities")
    keys = {entity.key for entity in others}
    states = sum(
        any(k.sort == "states" for k in known_name(e.label)) for e in others if e.scope == "name"
    )
    american, foreign = bool(keys & _STATE_CUES) or states > 1, bool(keys & _COUNTRY_CUES)
    return by_sort["states" if american else "countries"] if american != foreign else None
