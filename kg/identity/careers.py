"""Part the people who share a name, by when and as what the documents know them."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from extract.annotations import Entity
from extract.keys import middle_initials
from extract.lexicon import words
from kg.rdf.terms import slug

_FIELDS = {
    office: field
    for field in ("sport", "arts", "state", "church", "business", "science")
    for office in words(f"{field}-offices")
}
_OFFICES = words("roles") | _FIELDS.keys()
_RANKS = words("office-ranks")
_COMMON_SURNAMES = words("common-surnames")
_ALLIED = {"state", "business"}
_PERIOD_YEARS = 5
# In years: a silence after which a name may be somebody else's, and one after which it is.
LONG_SILENCE, _LIFETIME = 15, 80


class Guise(NamedTuple):
    """How one document knows a person. Each part may be empty."""

    period: str
    initials: str
    offices: str
    # Only where the name is one word, which may be a place's or a firm's too.
    sex: str = ""

    @property
    def fields(self) -> set[str]:
        heads = (office.rpartition(" ")[2] for office in self.offices.split(","))
        return {_FIELDS[head] for head in heads if head in _FIELDS}


Guises = dict[Guise, int]


def period_of(date: str | None) -> str:
    return str(int(date[:4]) // _PERIOD_YEARS * _PERIOD_YEARS) if date else ""


def offices_of(entity: Entity) -> list[str]:
    """Each title's last word, with its rank: "vice president", but "secretary"."""
    offices = set()
    for *before, head in map(str.split, entity.titles):
        if head in _OFFICES:
            offices.add(f"{before[-1]} {head}" if before and before[-1] in _RANKS else head)
    return sorted(offices)


def personal_guise(entity: Entity, date: str | None) -> str:
    initials = slug(found) if (found := middle_initials(entity.label)) else ""
    parts = [period_of(date), initials, ",".join(offices_of(entity))]
    return "|".join([*parts, entity.sex] if entity.sex and " " not in entity.key else parts)


def is_personal(guise: str) -> bool:
    return "|" in guise


def is_surely_a_person(guise: str) -> bool:
    """The parser takes many firms and towns for people, but those have no sex and hold no office."""
    known = Guise(*guise.split("|"))
    return bool(known.sex or known.fields - {"business"})


def personal_namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    """The slug for each guise that is not the name's best-known bearer."""
    keys = {Guise(*key.split("|")): key for key in sorted(counts)}
    main = {guise: counts[key] for guise, key in keys.items()}
    slugs = {}
    for part in (_by_era, _by_initials, _by_field):
        for guise, mark in part(name, main).items():
            slugs[keys[guise]] = f"{name}-{mark}"
            del main[guise]
    return slugs


def _commonest(guises: Guises, part: str) -> str:
    counts: Counter[str] = Counter()
    for guise, count in guises.items():
        values = sorted(guise.fields) if part == "fields" else getattr(guise, part).split(",")
        counts.update(dict.fromkeys(filter(None, values), count))
    return min(counts, key=lambda value: (-counts[value], value), default="")


def _by_era(name: str, guises: Guises) -> dict[Guise, str]:
    periods = sorted({int(guise.period) for guise in guises if guise.period})
    starts = periods[:1] + [b for a, b in pairwise(periods) if b - a >= LONG_SILENCE]
    eras: dict[int, Guises] = {start: {} for start in starts}
    for guise, count in guises.items():
        if guise.period:
            eras[max(start for start in starts if start <= int(guise.period))][guise] = count
    if len(eras) < 2:
        return {}
    main = max(eras.values(), key=lambda era: sum(era.values()))
    return {
        guise: f"from_{start}"
        for start, era in eras.items()
        if era is not main and _is_somebody_else(name, era, main)
        for guise in era
    }


def _is_somebody_else(name: str, era: Guises, main: Guises) -> bool:
    """People change their office, so that alone parts only the bearers of a mere surname."""
    if min(abs(int(a.period) - int(b.period)) for a in era for b in main) >= _LIFETIME:
        return True
    ours, theirs = _commonest(era, "offices"), _commonest(main, "offices")
    if not ours or not theirs or _holds(main, ours) or _holds(era, theirs):
        return False
    fields = _commonest(era, "fields"), _commonest(main, "fields")
    is_other_field = all(fields) and fields[0] != fields[1]
    is_common = "_" not in name or name.rpartition("_")[2] in _COMMON_SURNAMES
    return is_other_field or is_common or _usual_initials(era) != _usual_initials(main)


def _holds(guises: Guises, office: str) -> bool:
    """A stray document in twenty does not count."""
    holding = sum(count for guise, count in guises.items() if office in guise.offices.split(","))
    return 20 * holding > sum(count for guise, count in guises.items() if guise.offices)


def _usual_initials(guises: Guises) -> str:
    initials = _commonest(guises, "initials")
    using = sum(count for guise, count in guises.items() if guise.initials == initials)
    return initials if 5 * using >= sum(guises.values()) else ""


def _by_initials(name: str, guises: Guises) -> dict[Guise, str]:
    usual = _commonest(guises, "initials")
    return {
        guise: f"with_{guise.initials}"
        for guise in guises
        if not (guise.initials.startswith(usual) or usual.startswith(guise.initials))
    }


def _by_field(name: str, guises: Guises) -> dict[Guise, str]:
    """A striker is no bishop. Actors do become senators, so only a common name parts those."""
    usual = _commonest(guises, "fields")
    own = {field for guise in guises if usual in guise.fields for field in guise.fields}
    is_common = name.rpartition("_")[2] in _COMMON_SURNAMES
    return {
        guise: f"in_{min(guise.fields)}"
        for guise in guises
        if guise.fields and guise.fields.isdisjoint(own)
        if "sport" in {usual, *guise.fields} or (is_common and {usual, *guise.fields} != _ALLIED)
    }
