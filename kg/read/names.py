"""Find the entity that a user means by a name."""

from extract.keys import name_key
from kg.errors import NotFoundError, UsageError
from kg.index.entities import Entry
from kg.rdf.terms import local_name
from kg.store.snapshot import Snapshot


def find_entity(snapshot: Snapshot, name: str) -> Entry:
    """The entry for a name, an alias or an IRI."""
    if not name.strip():
        raise UsageError("The name is empty. Give an entity's label, alias or IRI.")
    entries = entries_for(snapshot, name)
    if not entries:
        near = snapshot.entities.near(name) if name_key(name).strip() else []
        advice = f"Did you mean: {'; '.join(near)}?" if near else "Try `kg query top-entities`."
        raise NotFoundError(f"No entity is named {name!r}. {advice}")
    return entries[0]


def entries_for(snapshot: Snapshot, name: str) -> list[Entry]:
    if name.startswith((snapshot.iri("entity", ""), "entity:")):
        slug = local_name(name).removeprefix("entity:")
        return [entry for entry in snapshot.entities.entries("slug", [slug]) if entry.profile]
    return snapshot.entities.named(name)


def members_of(snapshot: Snapshot, name: str) -> list[Entry]:
    """The canonical entity behind a name, then all that are merged into it."""
    profile = find_entity(snapshot, name).profile
    assert profile
    return snapshot.entities.members(profile.canonical)
