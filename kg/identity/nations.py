"""Part the bodies that many countries have under one name, such as a Finance Ministry."""

from collections.abc import Mapping
from functools import lru_cache

from extract.keys import name_key
from extract.lexicon import words
from kg.identity.wording import (
    countries_by_slug,
    country_named,
    in_usual_order,
    letters_of,
    placing,
)
from kg.rdf.terms import slug
from kg.records import Record

_BODIES = words("national-bodies")
# A guise is a country's slug after one of these: the text says whose the body is, names this
# country alone, or names it first.
_SAID, _IMPLIED, _FIRST = "=", "?", "^"
_MARK = "-of_"
_POSSESSIVES = ("'s", "’s", "'", "’")
_THE_COUNTRYS = ("country's ", "country’s ", "nation's ", "nation’s ")
# With this share of the documents that say whose it is, one country keeps the plain name.
_USUAL = 0.6
# Another takes the documents that name only it, if this many say that it has such a body.
_OFTEN = 3


def is_national(guise: str) -> bool:
    return guise.startswith((_SAID, _IMPLIED, _FIRST))


@lru_cache(maxsize=50_000)
def _is_body(name: str) -> bool:
    parts = in_usual_order(name)
    return " ".join(parts) in _BODIES or (parts[-1] == "ministry" and len(parts) <= 4)


def national_guises(record: Record) -> dict[int, tuple[str, str]]:
    """The "French Finance Ministry" shows that a plain "Finance Ministry" may be France's too."""
    guises, plain = {}, {}
    for number, entity in enumerate(record.annotations.entities):
        if entity.scope == "name" and entity.type == "Organization":
            name = slug(entity.key)
            placed = placing(name)
            if placed and _is_body(placed[1]):
                guises[number] = placed[1], _guise(_SAID, placed[0])
            elif _is_body(name):
                plain[number] = name
    said = set(guises.values())
    for number, name in plain.items():
        beside = [guise for body, guise in said if body == name]
        if guise := beside[0] if len(beside) == 1 else _whose(record, number):
            guises[number] = name, guise
    return guises


def _guise(sign: str, country: str) -> str:
    return sign + slug(name_key(country))


def _whose(record: Record, entity: int) -> str | None:
    """The country that it is said to be of, else the first that the document names."""
    annotations = record.annotations
    countries = {
        number: country
        for number, mention in enumerate(annotations.mentions)
        if mention.entity is not None and mention.form == "name"
        if (country := country_named(annotations.entities[mention.entity].key))
    }
    owners = {country for n, country in countries.items() if _owns(record, n, entity)}
    if not owners and countries and _is_the_countrys(record, entity):
        owners = {countries[min(countries)]}
    if len(owners) == 1:
        return _guise(_SAID, owners.pop())
    sign = _IMPLIED if len(set(countries.values())) == 1 else _FIRST
    return _guise(sign, countries[min(countries)]) if countries and not owners else None


def _is_the_countrys(record: Record, entity: int) -> bool:
    text = record.document.text
    starts = (m.start for m in record.annotations.mentions if m.entity == entity)
    return any(text.endswith(_THE_COUNTRYS, 0, start) for start in starts)


def _owns(record: Record, number: int, entity: int) -> bool:
    """Whether a mention is the "Japan" of "Japan's Finance Ministry"."""
    owner, *following = record.annotations.mentions[number : number + 2]
    if not following or (following[0].entity, following[0].sentence) != (entity, owner.sentence):
        return False
    start = record.annotations.sentences[owner.sentence].start
    between = record.sentence_text(owner.sentence)[owner.end - start : following[0].start - start]
    return between.strip().lower() in _POSSESSIVES


def national_namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    said = {guise[1:]: count for guise, count in counts.items() if guise.startswith(_SAID)}
    if len(said) < 2:
        return {}
    usual = min(said, key=lambda country: (-said[country], country))
    if said[usual] >= _USUAL * sum(said.values()):
        others = said.keys() - {usual}
        parted = [_SAID + country for country in sorted(others)]
        parted += [_IMPLIED + country for country in sorted(others) if said[country] >= _OFTEN]
    else:
        parted = [guise for guise in counts if guise[1:] in said or guise[0] == _IMPLIED]
    return {guise: name + _MARK + guise[1:] for guise in parted if guise in counts}


def country_in(name: str) -> str | None:
    """Of a namesake that was parted here."""
    country = name.partition(_MARK)[2]
    return countries_by_slug().get(country, country.replace("_", " ").title()) or None


def national_body(name: str) -> str | None:
    """One key for the "French Finance Ministry" and France's "Ministry of Finance"."""
    body, _, country = name.partition(_MARK)
    if not country and (placed := placing(name)) and _is_body(placed[1]):
        body, country = placed[1], slug(name_key(placed[0]))
    return f"{country}:{letters_of(body)}" if country else None
