"""Everything about one entity, in a time that does not grow with how often it is mentioned."""

import re
from collections import Counter

from msgspec import Struct

from extract.keys import name_key
from kg.errors import NotFoundError, UsageError
from kg.index.entities import Entry, Profile, Tally
from kg.rdf.terms import local_name
from kg.read.facts import Fact, Participant, Reader, entity_type
from kg.store.snapshot import Snapshot

_MOST_ATTRIBUTES = 12
_MOST_MONTHS = 36


class EntityView(Struct, kw_only=True):
    """The fact lists hold a page each; `sentences` counts all that mention the entity."""

    iri: str
    label: str
    types: list[str]
    aliases: list[str]
    same_as: list[str]
    description: str | None
    roles: list[str]
    attributes: list[str]
    sentences: int
    did: list[Fact]
    done_to: list[Fact]
    said: list[Fact]
    has_more: bool
    # How many of its sentences came out in each month, or in each year if that would be many.
    months: dict[str, int]
    namesakes: list[str]


def find_entity(snapshot: Snapshot, name: str) -> Entry:
    """The entry for a name, an alias or an IRI."""
    if not name.strip():
        raise UsageError("The name is empty. Give an entity's label, alias or IRI.")
    entries = _entries(snapshot, name)
    if not entries:
        near = snapshot.entities.near(name) if name_key(name).strip() else []
        advice = f"Did you mean: {'; '.join(near)}?" if near else "Try `kg query top-entities`."
        raise NotFoundError(f"No entity is named {name!r}. {advice}")
    return entries[0]


def _entries(snapshot: Snapshot, name: str) -> list[Entry]:
    if name.startswith((snapshot.iri("entity", ""), "entity:")):
        slug = local_name(name).removeprefix("entity:")
        return [entry for entry in snapshot.entities.entries("slug", [slug]) if entry.profile]
    return snapshot.entities.named(name)


def members_of(snapshot: Snapshot, name: str) -> list[Entry]:
    """The canonical entity behind a name, then all that are merged into it."""
    profile = find_entity(snapshot, name).profile
    assert profile
    return snapshot.entities.members(profile.canonical)


def view_entity(snapshot: Snapshot, name: str, limit: int, page: int = 1) -> EntityView:
    members = _private_value(snapshot, name) or members_of(snapshot, name)
    slugs = [entry.slug for entry in members]
    profiles = [entry.profile for entry in members if entry.profile]
    main, iri = profiles[0], snapshot.iri("entity", slugs[0])
    link = next((profile.link for profile in profiles if profile.link), None)
    reader, index = Reader(snapshot), snapshot.sentences

    def is_it(participants: list[Participant]) -> bool:
        return any(participant.entity == iri for participant in participants)

    found: dict[str, list[Fact]] = {}
    has_more = False
    for role in ("subject", "object", "speaker"):
        hits = index.leading(index.any_of(role, slugs), limit * page + 1)
        has_more |= len(hits) > limit * page
        contexts = snapshot.context_iris(hits[limit * (page - 1) : limit * page])
        order = {context: n for n, context in enumerate(contexts)}
        facts = sorted(
            reader.facts_in(contexts), key=lambda f: (order[f.source.iri], -f.confidence)
        )
        found[role] = [fact for fact in facts if fact.objects or fact.circumstances]
    described = snapshot.select("entity-traits", entity=snapshot.nodes("entity", slugs))
    names = {form for profile in profiles for form in (profile.label, *profile.aliases)}
    others = {e.profile.canonical for e in snapshot.entities.named(name) if e.profile} - {slugs[0]}
    return EntityView(
        iri=iri,
        label=main.label,
        types=[main.type],
        aliases=sorted(names - {main.label}),
        same_as=list(link.iris) if link else [],
        description=link.description if link else None,
        roles=_commonest([row["role"] for row in described]),
        attributes=_commonest([row["attribute"] for row in described]),
        sentences=index.count(index.any_of("entity", slugs)),
        did=[fact for fact in found["subject"] if is_it(fact.subjects)],
        done_to=[fact for fact in found["object"] if is_it(fact.objects)],
        said=[fact for fact in found["speaker"] if fact.speaker and is_it([fact.speaker])],
        has_more=has_more,
        months=_by_month(index.by_date(index.any_of("entity", slugs))),
        namesakes=[snapshot.iri("entity", slug) for slug in sorted(others)[:10]],
    )


def _commonest(values: list[str | None]) -> list[str]:
    counts = Counter(value for value in values if value)
    return sorted(counts, key=lambda value: (-counts[value], value))[:_MOST_ATTRIBUTES]


def _private_value(snapshot: Snapshot, name: str) -> list[Entry]:
    """An amount or an unanchored date is in the graph, though not in the table of shared entities."""
    if not name.startswith(snapshot.iri("entity", "")) or _entries(snapshot, name):
        return []
    (node,) = Reader(snapshot).load([name]) if re.fullmatch(r"[\w-]+", local_name(name)) else [{}]
    slug = local_name(name)
    return (
        [Entry(slug, Tally(), Profile(node["label"][0], entity_type(node), slug))] if node else []
    )


def _by_month(days: dict[int, int]) -> dict[str, int]:
    by_year = len({day // 100 for day in days}) > _MOST_MONTHS
    counts: Counter[str] = Counter()
    for day in sorted(days):
        counts[f"{day // 10000:04d}" + ("" if by_year else f"-{day // 100 % 100:02d}")] += days[day]
    return dict(counts)
