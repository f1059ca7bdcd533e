"""What each document says about the shared entities. Votes only add and subtract."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import permutations
from typing import NamedTuple
from zlib import crc32

import msgspec

from extract.annotations import Entity
from extract.keys import legal_form, name_key
from kg.identity import wording
from kg.identity.careers import offices_of, period_of
from kg.identity.clubs import CLUB, CLUBS, TEAM, TOWN
from kg.identity.guises import counted_guises, guises_in
from kg.index.entities import Counts, EntryScope, Tally
from kg.rdf.document import is_private_value, usual_slug
from kg.rdf.terms import name_in, slug
from kg.records import Link, Record

# A term that this many documents use is established; the others are one-offs.
ESTABLISHED = 3
_COMPANIONS = 6
_COMPANY_KEYS = 4096
# Of the names that share some letters in one document, this many are compared with each other.
_MOST_ALIKE = 12

# A field of `Tally`, and the key in it that gains a document.
Mark = tuple[str, str]


class Vote(NamedTuple):
    """One document's view of an entity. With no `scope`, it has the name only within others."""

    slug: str
    scope: EntryScope | None
    marks: list[Mark]
    mentions: int = 0


def votes_of(record: Record) -> Iterator[Vote]:
    names, guises, key = _Names(record), guises_in(record), record.document.key
    for number, entity in enumerate(record.annotations.entities):
        if is_private_value(entity):
            continue
        name, usual = record.slugs[number], usual_slug(entity, key)
        link = record.links[number]
        # A link with no sense was chosen for the better-known namesake.
        is_meant = name == usual or name.endswith(f"-{TOWN}") or (link and link.sense)
        is_club = name.endswith(f"-{CLUB}") or guises.get(number, ("", ""))[1] in (*CLUBS, TEAM)
        is_towns = is_club and entity.type == "Location"
        marks = _description(entity, link if is_meant and not is_towns else None, is_club)
        scope: EntryScope = entity.scope if name == usual else "namesake"
        if entity.scope == "name":
            marks += names.marks(number)
            yield from _votes_on_parts(entity, name)
        elif scope == "local" and entity.type == "Person" and entity.forms:
            traits = names.traits(entity)
            marks += traits
            crowd = crowd_of(name, dict(traits))
            yield Vote(crowd, "crowd", traits + names.company(number))
            yield Vote(name_in(crowd), None, [("crowds", crowd)])
        yield Vote(name, scope, marks, names.mentions[number])
    for name, guise in counted_guises(record, guises):
        yield Vote(name, None, [("guises", guise)])


def crowd_of(name: str, traits: Mapping[str, str]) -> str:
    """The entry for all that are like one document's "Mr Marr"."""
    surname = wording.words_of(name)[-1]
    return f"{surname}-crowd_{traits.get('sexes', '')}_{traits.get('periods', '')}"


def company_key(name: str) -> str:
    return f"{crc32(name_in(name).encode()) % _COMPANY_KEYS:x}"


def _description(entity: Entity, link: Link | None, is_club: bool) -> list[Mark]:
    # The parser takes "Marr and Co" for a person, if the document has one of that name too.
    is_firm = entity.type == "Person" and " " not in entity.key and legal_form(entity.label)
    kind = "Organization" if is_firm or is_club else entity.type
    marks = [("labels", entity.label), ("types", kind)]
    marks += [("forms", form) for form in entity.forms]
    if link and link.sure:
        marks.append(("links", msgspec.json.encode(link).decode()))
    return marks


def _votes_on_parts(entity: Entity, name: str) -> Iterator[Vote]:
    """On the shorter names that this one has, or could have."""
    marks: dict[str, list[Mark]] = defaultdict(list)
    if not entity.region:
        for short in {slug(name_key(form)) for form in entity.forms}:
            marks[short].append(("expansions", name))
    for short in {slug(name_key(form)) for form in entity.stated}:
        marks[short].append(("definitions", name))
    if entity.type == "Person":
        for short in wording.surnames(name):
            marks[short].append(("people", name))
    elif entity.type == "Organization":
        for short in wording.beginnings(name):
            marks[short].append(("longer", name))
        if placed := wording.placing(name):
            marks[placed[1]].append(("placed", name))
    marks.pop(name_in(name), None)
    return (Vote(short, None, found) for short, found in marks.items())


class _Names:
    """The names of one document, as the setting of each."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._entities = record.annotations.entities
        mentions = self.mentions = Counter(
            mention.entity for mention in record.annotations.mentions
        )
        numbers = [n for n, entity in enumerate(self._entities) if entity.scope == "name"]
        self._numbers = sorted(numbers, key=lambda n: -mentions[n])
        countries: Counter[str] = Counter()
        self._companions: list[tuple[int, str]] = []
        for n in self._numbers:
            key = self._entities[n].key
            if country := wording.country_named(key):
                countries[country] += mentions[n]
            elif len(self._companions) < _COMPANIONS:
                self._companions.append((n, company_key(slug(key))))
        self._country = winner(countries) if countries else None
        self._period = period_of(record.document.date)

    def traits(self, entity: Entity) -> list[Mark]:
        traits = [("sexes", entity.sex), ("periods", self._period)]
        return [(field, value) for field, value in traits if value]

    def company(self, number: int) -> list[Mark]:
        return [("company", key) for n, key in self._companions if n != number]

    def marks(self, number: int) -> list[Mark]:
        entity, marks = self._entities[number], self.company(number)
        if entity.type == "Person":
            marks += self.traits(entity)
            marks += [("offices", office) for office in offices_of(entity)]
        if self._country:
            marks.append(("countries", self._country))
        return marks + self._relations.get(number, [])

    @cached_property
    def _relations(self) -> dict[int, list[Mark]]:
        """For each name, the like names that the document has as other entities."""
        slugs = self._record.slugs
        relations: dict[int, list[Mark]] = defaultdict(list)
        for one, other in self._like_pairs():
            relations[one].append(("beside", slugs[other]))
            if not self._facts_by_entity[one].isdisjoint(self._facts_by_entity[other]):
                relations[one].append(("opposed", slugs[other]))
        return relations

    def _like_pairs(self) -> list[tuple[int, int]]:
        alike: dict[str, list[int]] = defaultdict(list)
        for n in self._numbers:
            name = name_in(self._record.slugs[n])
            likeness = wording.likeness(name, self._entities[n].type == "Person")
            keys = {name[:3], name.rpartition("_")[2], likeness}
            if self._entities[n].type == "Organization" and "_" not in name:
                keys.add(name[0])  # An acronym may be picked from one word.
            for key in keys:
                alike[key].append(n)
        pairs = (permutations(found[:_MOST_ALIKE], 2) for found in alike.values() if found[1:])
        return sorted({pair for group in pairs for pair in group})

    @cached_property
    def _facts_by_entity(self) -> dict[int | None, set[int]]:
        """The facts in which each is named as the subject, the object or an argument."""
        annotations = self._record.annotations
        facts: dict[int | None, set[int]] = defaultdict(set)
        for number, fact in enumerate(self._record.extracted_facts or annotations.facts):
            for n in fact.subjects + fact.objects + fact.arguments:
                if annotations.mentions[n].form == "name":
                    facts[annotations.mentions[n].entity].add(number)
        return facts


def count(tally: Tally, vote: Vote, sign: int) -> None:
    """Add a vote, or with the sign -1 take it back."""
    if vote.scope:
        tally.documents += sign
        tally.mentions += sign * vote.mentions
    for field, key in vote.marks:
        counts: Counts = getattr(tally, field)
        if total := counts.get(key, 0) + sign:
            counts[key] = total
        else:
            del counts[key]


def winner(counts: Mapping[str, int]) -> str:
    """The most frequent, with ties broken alphabetically."""
    if len(counts) == 1:
        return next(iter(counts))
    return min(counts, key=lambda key: (-counts[key], key))
