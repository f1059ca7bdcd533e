"""How two entities are connected, through people, organisations and places.

The search widens from both ends. Each entity is read in a bounded number of sentences, so a hub
costs no more than any other, and only the last hop, between two known entities, is exhaustive.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import log

from msgspec import Struct
from tantivy import Query

from kg.errors import UsageError
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.rdf.terms import local_name
from kg.read.facts import NAME_TYPES, Citation, Fact
from kg.read.listing import Listing
from kg.read.matches import NameMatch
from kg.read.names import match_name
from kg.read.reader import FactPlace, Reader
from kg.store.snapshot import Snapshot

MOST_HOPS = 5
_SENTENCES_AT_AN_END = 250
_SENTENCES_ON_THE_WAY = 40
_BEAM = 12
_ROUTES_CHECKED = 12
_SENTENCES_FOR_A_HOP = 12
# Being named in one sentence connects less than taking part in one fact.
_NO_FACT_COST = 1.5
_UNASSERTED_COST = 0.5
_PLACE_COST = 1.5

Route = tuple[str, ...]


class Hop(Struct, kw_only=True):
    """`fact` is None where the sentence names both, and no one fact joins them."""

    start: str
    end: str
    fact: Fact | None
    source: Citation


class Connection(Struct):
    entities: list[str]
    cost: float
    hops: list[Hop]


class FoundPaths(list[Connection]):
    """`names` says which entities were taken for the two ends."""

    names: Sequence[NameMatch] = ()


class PathFinder:
    def __init__(self, snapshot: Snapshot, min_confidence: float | None = None) -> None:
        self._listing = Listing(min_confidence)
        self._snapshot = snapshot
        self._reader = Reader(snapshot)
        self._members: dict[str, Query] = {}
        self._labels: dict[str, str] = {}
        self._fame: dict[str, float] = {}
        self._hops: dict[tuple[str, str], tuple[Hop, float] | None] = {}

    def paths(self, start_name: str, end_name: str, hops: int, limit: int) -> FoundPaths:
        if not 1 <= hops <= MOST_HOPS:
            raise UsageError(f"A path has 1 to {MOST_HOPS} hops.")
        names = [match_name(self._snapshot, name) for name in (start_name, end_name)]
        start, end = (local_name(match.taken.iri) for match in names)
        if start == end:
            label = names[0].taken.label
            raise UsageError(f"{start_name!r} and {end_name!r} are the same entity, {label}.")
        outward = self._routes(start, end, hops // 2 + hops % 2 if hops > 1 else 0)
        inward = self._routes(end, start, hops // 2)
        guesses: dict[tuple[str, ...], float] = {(start, end): 0.0}
        for middle in outward.keys() & inward.keys():
            for head, head_cost in outward[middle]:
                for tail, tail_cost in inward[middle]:
                    route = head + tail[-2::-1]
                    if len(set(route)) == len(route):
                        guesses[route] = head_cost + tail_cost - self._fame[middle]
        routes = sorted(guesses, key=lambda route: (guesses[route], route))[
            : _ROUTES_CHECKED + limit
        ]
        found = filter(None, map(self._connection, routes))
        best = FoundPaths(sorted(found, key=lambda path: (path.cost, path.entities))[:limit])
        best.names = names
        return best

    def _routes(self, origin: str, avoid: str, depth: int) -> dict[str, list[tuple[Route, float]]]:
        """For each entity within reach, the cheapest route of each length that ends there."""
        reached: dict[str, list[tuple[Route, float]]] = defaultdict(list)
        frontier: list[tuple[Route, float]] = [((origin,), 0.0)]
        for step in range(depth):
            best: dict[str, tuple[Route, float]] = {}
            for route, cost in frontier:
                budget = _SENTENCES_ON_THE_WAY if step else _SENTENCES_AT_AN_END
                for other, count in self.neighbours(route[-1], budget).items():
                    total = cost + 1 + 1 / count + self._fame[other]
                    if other not in (*route, avoid) and (
                        other not in best or total < best[other][1]
                    ):
                        best[other] = ((*route, other), total)
            for other, pair in best.items():
                reached[other].append(pair)
            frontier = sorted(best.values(), key=lambda pair: pair[::-1])[:_BEAM]
        return reached

    def neighbours(self, slug: str, budget: int) -> dict[str, int]:
        """The named entities that share one of an entity's first sentences, and how many."""
        snapshot = self._snapshot
        contexts = snapshot.context_nodes(snapshot.sentences.leading(self._mentions(slug), budget))
        sentences: dict[str, set[str]] = defaultdict(set)
        for row in snapshot.select("sentence-entities", context=contexts):
            sentences[row["entity"].rpartition("/")[2]].add(row["context"])
        canonical = {
            e.slug: e.profile.canonical
            for e in snapshot.entities.entries("slug", sentences)
            if e.profile and e.is_named
        }
        counts: dict[str, int] = {}
        for entry in snapshot.entities.entries("slug", set(canonical.values()) - {slug}):
            if entry.profile and entry.profile.type in NAME_TYPES - {"Group"}:
                counts[entry.slug] = 0
                self._labels[entry.slug] = entry.profile.label
                # Everyone has been to London: a much-named stepping stone explains little.
                place_cost = _PLACE_COST if entry.profile.type == "Location" else 0
                self._fame[entry.slug] = 0.15 * log(entry.tally.documents) + place_cost
        for name, leader in canonical.items():
            if leader in counts:
                counts[leader] += len(sentences[name])
        return dict(sorted(counts.items()))

    def label(self, slug: str) -> str:
        self._mentions(slug)
        return self._labels[slug]

    def _mentions(self, slug: str) -> Query:
        if slug not in self._members:
            members = self._snapshot.entities.members(slug)
            assert members[0].profile
            self._labels[slug] = members[0].profile.label
            self._members[slug] = self._snapshot.sentences.any_of(
                "entity", (e.slug for e in members)
            )
        return self._members[slug]

    def _connection(self, route: Route) -> Connection | None:
        hops = []
        cost = sum(self._fame[stone] for stone in route[1:-1])
        for pair in pairwise(route):
            if pair not in self._hops:
                self._hops[pair] = self._hop(*pair)
            if not (found := self._hops[pair]):
                return None
            hops.append(found[0])
            cost += found[1]
        return Connection([self.label(slug) for slug in route], round(cost, 2), hops)

    def _hop(self, start: str, end: str) -> tuple[Hop, float] | None:
        snapshot = self._snapshot
        both = all_of([self._mentions(start), self._mentions(end)])
        hits: list[Hit] = snapshot.sentences.leading(both, _SENTENCES_FOR_A_HOP)
        if not hits:
            return None
        places = [
            place for place in self._reader.places(hits) if self._listing.admits(place.stored)
        ]
        joining = self._reader.facts(
            [place for place in places if self._joins(place, {start, end})]
        )
        fact = max(joining, key=lambda f: (f.factuality == "Asserted", f.confidence), default=None)
        first = self._reader.records(hits)[hits[0].document]
        source = fact.source if fact else self._reader.citation(first, hits[0].number)
        cost = 1 + 1 / len(hits)
        if not fact:
            cost += _NO_FACT_COST
        elif fact.factuality != "Asserted":
            cost += _UNASSERTED_COST
        return Hop(start=self.label(start), end=self.label(end), fact=fact, source=source), cost

    def _joins(self, place: FactPlace, ends: set[str]) -> bool:
        """One end acts, and the other is on the other side of the verb."""
        record, fact = place.record, place.stored

        def behind(mentions: tuple[int, ...]) -> set[str]:
            entities = (e for n in mentions for e in record.annotations.entities_behind(n))
            return {self._reader.profile(record, entity).canonical for entity in entities}

        actors, others = behind(fact.subjects), behind(fact.objects + fact.arguments + fact.places)
        return (
            ends <= actors | others
            and bool(ends & others)
            and (bool(ends & actors) or not fact.subjects)
        )
