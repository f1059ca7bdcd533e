"""The named entities that share sentences with an entity, counted over all its sentences."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from tantivy import Query

from kg.index.entities import Entry
from kg.index.table import all_of
from kg.read.candidate import profile_in
from kg.read.facts import is_name_type
from kg.store.snapshot import Snapshot

# Of the commonest names, this many are looked up for each neighbour that is wanted.
_NAMES_A_NEIGHBOUR = 4
_SPARE = 4
_UNNAMED = ("-term", "-date")


class Neighbour(Struct):
    """`sentences` counts all that name it with the entity asked about."""

    iri: str
    label: str
    type: str
    sentences: int


class Company:
    """It keeps the entries that it has loaded."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        # By any slug, that of its canonical entity; None for what is no named thing.
        self._leaders: dict[str, str | None] = {}
        self._entries: dict[str, Entry] = {}
        self._members: dict[str, frozenset[str]] = {}
        self._beside: dict[str, dict[str, int]] = {}

    def members(self, canonical: str) -> frozenset[str]:
        """The slugs of all an entity's names."""
        if canonical not in self._members:
            entries = self._snapshot.entities.members(canonical)
            self._members[canonical] = frozenset(entry.slug for entry in entries)
            self._entries |= {entry.slug: entry for entry in entries[:1]}
        return self._members[canonical]

    def mentions(self, canonical: str) -> Query:
        return self._snapshot.sentences.any_of("entity", self.members(canonical))

    def entry(self, canonical: str) -> Entry:
        if canonical not in self._entries:
            self.members(canonical)
        return self._entries[canonical]

    def label(self, canonical: str) -> str:
        return profile_in(self.entry(canonical)).label

    def names_beside(self, canonical: str) -> dict[str, int]:
        """By slug, merged or not, how many of an entity's sentences have it. The commonest first."""
        if canonical not in self._beside:
            counts = self._snapshot.sentences.by_entity(self.mentions(canonical))
            others = counts.keys() - self.members(canonical)
            names = sorted(name for name in others if not name.endswith(_UNNAMED))
            names.sort(key=counts.__getitem__, reverse=True)
            self._beside[canonical] = {name: counts[name] for name in names}
        return self._beside[canonical]

    def entities_of(self, counts: dict[str, int], names: list[str]) -> Counter[str]:
        """The counts of some names, added up by canonical entity."""
        self._load(names)
        totals: Counter[str] = Counter()
        for name in names:
            if leader := self._leaders[name]:
                totals[leader] += counts[name]
        return totals

    def things(self, canonicals: Collection[str]) -> list[str]:
        """Those of some entities that are named things."""
        self._load(canonicals)
        return [slug for slug in canonicals if self._leaders[slug]]

    def load_shared(self, one: str, other: str, limit: int) -> None:
        """Load names that are beside both, however rare they are beside either."""
        ours, theirs = self.names_beside(one), self.names_beside(other)
        shared = [name for name in ours if name in theirs]
        self._load(sorted(shared, key=lambda name: -min(ours[name], theirs[name]))[:limit])

    def is_loaded(self, name: str) -> bool:
        return name in self._leaders

    def _load(self, names: Collection[str]) -> None:
        table = self._snapshot.entities
        if not (missing := [name for name in names if name not in self._leaders]):
            return
        named = [e for e in table.entries("slug", missing) if e.profile and e.is_named]
        self._entries |= {entry.slug: entry for entry in named}
        canonical = {entry.slug: profile_in(entry).canonical for entry in named}
        unread = set(canonical.values()) - self._entries.keys()
        self._entries |= {entry.slug: entry for entry in table.entries("slug", unread)}
        for name in missing:
            leader = canonical.get(name)
            self._leaders[name] = leader if leader and self._is_thing(leader) else None

    def _is_thing(self, canonical: str) -> bool:
        """A nationality is no stepping stone."""
        kind = profile_in(self._entries[canonical]).type
        return kind != "Group" and is_name_type(kind)


def neighbours_of(snapshot: Snapshot, own: str, limit: int) -> list[Neighbour]:
    """Those most often named with a canonical entity."""
    company = Company(snapshot)
    counts = company.names_beside(own)
    totals = company.entities_of(counts, list(counts)[: _NAMES_A_NEIGHBOUR * (limit + _SPARE)])
    found = []
    # A sentence may have two names of one entity, and rare names were left out: count again.
    for slug, _ in totals.most_common(limit + _SPARE):
        both = all_of([company.mentions(own), company.mentions(slug)])
        iri, profile = snapshot.iri("entity", slug), profile_in(company.entry(slug))
        found.append(Neighbour(iri, profile.label, profile.type, snapshot.sentences.count(both)))
    return sorted(found, key=lambda one: (-one.sentences, one.iri))[:limit]
