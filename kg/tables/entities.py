"""The table of entities."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter

from msgspec import Struct

from extract.annotations import ENTITY_TYPES
from kg.errors import UsageError
from kg.folding import fold
from kg.options import EntityFilter
from kg.pages.wording import type_name
from kg.read.memory import Memory
from kg.read.names import documents_naming
from kg.read.suggestions import suggestions_for
from kg.store.snapshot import Snapshot
from kg.tables.table import Orders, Table, facet, in_order


class ListedEntity(Struct, kw_only=True, gc=False):
    """`type` is in plain words, and `documents` counts those with any of its names."""

    label: str
    type: str
    documents: int
    aliases: list[str]
    iri: str


class _Known(Struct, gc=False):
    slug: str
    # Its label first.
    names: tuple[str, ...]
    type: str
    documents: int
    is_named: bool
    # Its names, folded, with a space before each word.
    words: str


_ORDERS: Orders[_Known] = {"documents": None, "name": lambda known: known.words}
_BREAKS = str.maketrans(dict.fromkeys("-/()\"'.,", " "))


def entity_table(
    snapshot: Snapshot, memory: Memory, wanted: EntityFilter, sort: str | None
) -> Table[ListedEntity]:
    found: list[_Known] = memory.lasting(snapshot, "entities", lambda _: _all_entities(snapshot))
    if types := _checked(wanted.type, {known.type for known in found}):
        found = [known for known in found if known.type in types]
    elif not wanted.terms:
        found = [known for known in found if known.is_named]
    for word in _words(wanted.query).split():
        found = [known for known in found if f" {word}" in known.words]
    found = in_order(found, _ORDERS, sort)
    return Table(
        total=len(found),
        sorts=list(_ORDERS),
        facets={"type": facet(known.type for known in found)},
        near=[] if found else suggestions_for(snapshot.entities, wanted.query),
        _read=lambda part: [_listed(snapshot, known) for known in found[part]],
    )


def _listed(snapshot: Snapshot, known: _Known) -> ListedEntity:
    label, *aliases = known.names
    iri = snapshot.iri("entity", known.slug)
    return ListedEntity(
        label=label, type=known.type, documents=known.documents, aliases=aliases, iri=iri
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
    for entry in snapshot.entities.headings():
        if (profile := entry.profile) and profile.canonical == entry.slug:
            leaders.append((entry, profile))
        elif profile:
            merged[profile.canonical].append((entry.slug, profile))
    found, plain = [], cache(type_name)
    for entry, profile in leaders:
        documents, aliases = entry.tally.documents, profile.aliases
        if others := merged.get(entry.slug):
            documents = documents_naming(snapshot, [entry.slug, *(slug for slug, _ in others)])
            aliases = [*aliases, *(n for _, other in others for n in (other.label, *other.aliases))]
        names = tuple(dict.fromkeys((profile.label, *aliases)))
        found.append(
            _Known(
                slug=entry.slug,
                names=names,
                type="term" if entry.scope == "term" else plain(profile.type),
                documents=documents,
                is_named=entry.scope not in ("term", "date"),
                words=_words(" ".join(names)),
            )
        )
    found.sort(key=attrgetter("slug"))
    return sorted(found, key=attrgetter("documents"), reverse=True)
