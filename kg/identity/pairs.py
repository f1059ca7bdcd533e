"""Pairs of entities for the user to judge: those that were joined, and those that nearly were."""

from collections.abc import Iterator
from typing import NamedTuple

from kg.identity.votes import winner
from kg.index.entities import EntityTable, Entry
from kg.settings import Settings


class Pair(NamedTuple):
    """`other` is a canonical entity. `sureness` that the two are one runs from 0 to 1."""

    entry: Entry
    other: Entry
    reason: str
    sureness: float


def automatic_merges(table: EntityTable, settings: Settings) -> Iterator[Pair]:
    """Each entity that is one with another by no setting of the user's."""
    entries = {entry.slug: entry for entry in table.all()}
    for entry in entries.values():
        profile = entry.profile
        if profile and profile.canonical != entry.slug and entry.slug not in settings.merges:
            leader = entries[profile.canonical]
            if profile.link:
                yield Pair(entry, leader, f"Both are linked to {profile.link.iris[0]}.", 0.95)
            else:
                yield Pair(entry, leader, "Documents use one as short for the other.", 0.8)


def likely_duplicates(table: EntityTable, settings: Settings) -> Iterator[Pair]:
    """Canonical entities that may be one, though the evidence is too thin to join them."""
    entries = {e.slug: e for e in table.all() if e.profile and e.profile.canonical == e.slug}
    for entry in entries.values():
        expansions = entry.tally.expansions
        if expansions and entry.slug not in settings.merges and winner(expansions) in entries:
            reason = "A document uses one as short for the other."
            yield Pair(entry, entries[winner(expansions)], reason, 0.5)
