"""Keep each canonical entity's number of mentions, under all its names, in the graph."""

from collections import Counter
from collections.abc import Collection

from pyoxigraph import NamedNode, Store

from kg.identity.canonical import Recount
from kg.index.entities import EntityTable, Entry
from kg.index.table import some_of
from kg.rdf.counts import mentions_turtle
from kg.rdf.terms import KG
from kg.store.snapshot import Snapshot

MENTIONS = NamedNode(f"{KG}mentions")


def recount_mentions(
    old: Snapshot, graph: Store, recount: Recount, entries: list[Entry]
) -> list[str]:
    """Counts that change leave the graph. Returns the Turtle of those that it then lacks.

    `entries` are all that the `recount` has changed. A changed profile has left with its count.
    """
    shifts: Counter[str] = Counter()
    outdated = set()
    for entry in entries:
        if was := recount.before[entry.slug].profile:
            shifts[was.canonical] -= recount.mentions_before[entry.slug]
        if entry.profile:
            shifts[entry.profile.canonical] += entry.tally.mentions
        if entry.profile != was:
            outdated.add(entry.slug)
    outdated = {name for name, shift in shifts.items() if shift or name in outdated}
    totals: dict[str, int] = {}
    for name in outdated:
        for quad in old.graph.quads_for_pattern(NamedNode(old.iri("entity", name)), MENTIONS, None):
            totals[name] = int(quad.object.value)  # type: ignore[union-attr]
            graph.remove(quad)
    # An entity with no count in the graph has few mentions, and so few names to read.
    totals |= _counted(old.entities, outdated - totals.keys())
    return [mentions_turtle(name, totals.get(name, 0) + shifts[name]) for name in sorted(outdated)]


def _counted(table: EntityTable, leaders: Collection[str]) -> Counter[str]:
    members = some_of([table.any_of(field, leaders) for field in ("slug", "canonical")])
    totals: Counter[str] = Counter()
    for member in table.headings(members):
        if member.profile and member.profile.canonical in leaders:
            totals[member.profile.canonical] += member.tally.mentions
    return totals
