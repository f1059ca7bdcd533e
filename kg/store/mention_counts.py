"""Keep each canonical entity's number of mentions, under all its names, in the graph."""

from collections import Counter
from collections.abc import Collection, Mapping

from pyoxigraph import Literal, NamedNode, Store

from kg.index.entities import Entry, Heading
from kg.rdf.counts import COUNTED_FROM, mentions_turtle
from kg.rdf.terms import KG
from kg.records import Profile
from kg.store.snapshot import Snapshot

MENTIONS = NamedNode(f"{KG}mentions")


def recount_mentions(
    old: Snapshot,
    graph: Store,
    entries: list[Entry],
    before: Mapping[str, Profile | None],
    withdrawn: Collection[str],
) -> list[str]:
    """Counts that change leave the graph. Returns the Turtle of those that it then lacks.

    `entries` are all that a commit changes. Those that are `withdrawn` have lost a document.
    """
    shrunk = {
        was.canonical
        for entry in entries
        if (was := before[entry.slug])
        if entry.slug in withdrawn or not entry.profile or entry.profile.canonical != was.canonical
    }
    totals = _totals(old, entries, shrunk)
    written = []
    for name in shrunk.union(name for name, total in totals.items() if total >= COUNTED_FROM):
        node = NamedNode(old.iri("entity", name))
        stored = next(graph.quads_for_pattern(node, MENTIONS, None), None)
        if stored and stored.object == Literal(totals[name]):
            continue
        if stored:
            graph.remove(stored)
        written.append(mentions_turtle(name, totals[name]))
    return written


def _totals(old: Snapshot, entries: list[Entry], shrunk: set[str]) -> Counter[str]:
    table, changed = old.entities, {entry.slug for entry in entries}
    leaders = shrunk.union(entry.profile.canonical for entry in entries if entry.profile)
    members: dict[str, Entry | Heading] = {}
    for field, names in (("slug", leaders - changed), ("canonical", leaders)):
        members |= {one.slug: one for one in table.headings(table.any_of(field, names))}
    members |= {entry.slug: entry for entry in entries}
    totals: Counter[str] = Counter()
    for member in members.values():
        if member.profile and member.profile.canonical in leaders:
            totals[member.profile.canonical] += member.tally.mentions
    return totals
