"""The table of entities."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from extract.annotations import ENTITY_TYPES
from kg.errors import UsageError
from kg.folding import fold
from kg.options import EntityFilter
from kg.pages.wording import type_name
from kg.read.suggestions import suggestions_for
from kg.store.snapshot import Snapshot
from kg.tables.memory import Memory
from kg.tables.table import Orders, Table, facet, in_order


class ListedEntity(Struct, kw_only=True, gc=False):
    """`type` is in plain words, and `documents` adds up those of all its names."""

    label: str
    type: str
    documents: int
    aliases: list[str]
    iri: str


class _Known(NamedTuple):
    entity: ListedEntity
    is_named: bool
    # Its label and aliases, folded, with a space before each word.
    words: str


_ORDERS: Orders[_Known] = {"documents": None, "name": lambda known: known.words}
_BREAKS = str.maketrans(dict.fromkeys("-/()\"'.,", " "))


def entity_table(
    snapshot: Snapshot, memory: Memory, wanted: EntityFilter, sort: str | None
) -> Table[ListedEntity]:
    found: list[_Known] = memory.lasting(snapshot, "entities", lambda _: _all_entities(snapshot))
    if types := _checked(wanted.type, {known.entity.type for known in found}):
        found = [known for known in found if known.entity.type in types]
    elif not wanted.terms:
        found = [known for known in found if known.is_named]
    for word in _words(wanted.query).split():
        found = [known for known in found if f" {word}" in known.words]
    found = in_order(found, _ORDERS, sort)
    return Table(
        total=len(found),
        sorts=list(_ORDERS),
        facets={"type": facet(known.entity.type for known in found)},
        near=[] if found else suggestions_for(snapshot.entities, wanted.query),
        _read=lambda part: [known.entity for known in found[part]],
    )


def _words(text: str) -> str:
    return " " + fold(text).translate(_BREAKS).lstrip()


def _checked(given: Sequence[str], present: set[str]) -> set[str]:
    """A type may be given as the graph has it, too."""
    known = {name.lower(): type_name(name) for name in ENTITY_TYPES} | {t: t for t in present}
    types = {name: known.get(name.lower()) or type_name(name) for name in given}
    if unknown := [name for name, plain in types.items() if plain not in known.values()]:
        raise UsageError(f"{unknown[0]!r} is no type. Choose from: {', '.join(sorted(present))}.")
    return set(types.values())


def _all_entities(snapshot: Snapshot) -> list[_Known]:
    """Those of the most documents first. Names that were merged into another are its aliases."""
    leaders, merged = [], defaultdict(list)
    for entry in snapshot.entities.all():
        if (profile := entry.profile) and profile.canonical == entry.slug:
            leaders.append((entry, profile))
        elif profile:
            merged[profile.canonical] += (profile.label, *profile.aliases)
    found = []
    for entry, profile in leaders:
        names = list(dict.fromkeys((profile.label, *profile.aliases, *merged.get(entry.slug, ()))))
        entity = ListedEntity(
            label=profile.label,
            type="term" if entry.scope == "term" else type_name(profile.type),
            documents=entry.prominence,
            aliases=names[1:],
            iri=snapshot.iri("entity", entry.slug),
        )
        found.append(_Known(entity, entry.is_named, _words(" ".join(names))))
    return sorted(found, key=lambda known: (-known.entity.documents, known.words, known.entity.iri))
