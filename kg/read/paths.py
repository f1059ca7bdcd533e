"""How two entities are connected, through people, organisations and places.

The search widens from both ends. It follows an entity's relations and the names that are most
often beside it, so a hub costs little more than any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
from math import log, sqrt

from msgspec import Struct

from kg.errors import UsageError
from kg.rdf.terms import local_name
from kg.read.candidate import profile_in
from kg.read.hops import FACT_COST, Hop, Hops, cost_of
from kg.read.listing import Listing
from kg.read.matches import NameMatch
from kg.read.names import match_name
from kg.read.neighbours import Company
from kg.store.snapshot import Snapshot

MOST_HOPS = 5
_NAMES_AT_AN_END, _NAMES_ON_THE_WAY = 120, 15
_ROWS_AT_AN_END, _ROWS_ON_THE_WAY = 150, 25
_BEAM = 12
_ROUTES_CHECKED = 12
_PLACE_COST, _HUB_COST = 1.0, 1.5
_FEWEST_HUB_DOCUMENTS = 5

Route = tuple[str, ...]


class Connection(Struct):
    """`hubs` are the labels of those on the way that are tied to so much that they explain little."""

    entities: list[str]
    cost: float
    hops: list[Hop]
    hubs: list[str] = []


class FoundPaths(list[Connection]):
    """`names` says which entities were taken for the two ends."""

    names: Sequence[NameMatch] = ()
    notes: Sequence[str] = ()


class PathFinder:
    def __init__(self, snapshot: Snapshot, min_confidence: float | None = None) -> None:
        self._snapshot = snapshot
        self._company = Company(snapshot)
        self._hops = Hops(snapshot, self._company, Listing(min_confidence))

    def paths(self, start_name: str, end_name: str, hops: int, limit: int) -> FoundPaths:
        if not 1 <= hops <= MOST_HOPS:
            raise UsageError(f"A path has 1 to {MOST_HOPS} hops.")
        names = [match_name(self._snapshot, name) for name in (start_name, end_name)]
        start, end = (local_name(match.taken.iri) for match in names)
        if start == end:
            label = names[0].taken.label
            raise UsageError(f"{start_name!r} and {end_name!r} are the same entity, {label}.")
        likely = self._likely_routes(start, end, hops, _ROUTES_CHECKED + limit)
        costs = {route: cost for route in likely if (cost := self._cost(route)) is not None}
        routes = sorted(costs, key=lambda route: (costs[route], route))
        routes = [route for route in routes if not _is_detour(route, costs)]
        best = FoundPaths(self._connection(route, costs[route]) for route in routes[:limit])
        best.names, best.notes = names, self._notes(routes)
        return best

    def _likely_routes(self, start: str, end: str, hops: int, limit: int) -> list[Route]:
        """The direct one, the best of two hops, and the best of any length."""
        guesses: dict[Route, float] = {}
        if hops > 1:
            self._company.load_shared(start, end, _NAMES_AT_AN_END)
            inward = self._routes(end, start, hops // 2)
            outward = self._routes(start, end, hops - hops // 2)
            for middle in outward.keys() & inward.keys():
                for head, head_cost in outward[middle]:
                    for tail, tail_cost in inward[middle]:
                        route = head + tail[-2::-1]
                        if len(set(route)) == len(route):
                            guesses[route] = head_cost + tail_cost - self._fame(middle)
        routes = sorted(guesses, key=lambda route: (guesses[route], route))
        short = [route for route in routes if len(route) == 3]
        return list(dict.fromkeys([(start, end), *short[: limit // 2], *routes[:limit]]))

    def _routes(self, origin: str, avoid: str, depth: int) -> dict[str, list[tuple[Route, float]]]:
        """For each entity within reach, the cheapest route of each length that ends there."""
        reached: dict[str, list[tuple[Route, float]]] = defaultdict(list)
        frontier: list[tuple[Route, float]] = [((origin,), 0.0)]
        for step in range(depth):
            best: dict[str, tuple[Route, float]] = {}
            for route, cost in frontier:
                for other, more in self._steps(route[-1], is_end=not step).items():
                    total = cost + more + self._fame(other)
                    is_better = other not in best or total < best[other][1]
                    if is_better and other not in (*route, avoid):
                        best[other] = ((*route, other), total)
            for other, pair in best.items():
                reached[other].append(pair)
            frontier = sorted(best.values(), key=lambda pair: pair[::-1])[:_BEAM]
        return reached

    def _steps(self, slug: str, *, is_end: bool) -> dict[str, float]:
        """The entities one hop away, each with a guess at that hop's cost."""
        company = self._company
        most_names = _NAMES_AT_AN_END if is_end else _NAMES_ON_THE_WAY
        rows = self._snapshot.relations.about([slug])
        related: dict[str, float] = {}
        for row in islice(rows, _ROWS_AT_AN_END if is_end else _ROWS_ON_THE_WAY):
            for other in filter(None, (part.entity for part in row.parts)):
                related.setdefault(other, cost_of(row))
        counts = company.names_beside(slug)
        # Those met before cost nothing to follow, and are where the two searches meet.
        names = [name for n, name in enumerate(counts) if n < most_names or company.is_loaded(name)]
        beside = company.entities_of(counts, names)
        guesses = {other: FACT_COST + 0.3 + 1.5 / count for other, count in beside.items()}
        return guesses | {other: related[other] for other in company.things(related)}

    def _fame(self, slug: str) -> float:
        """Everyone has been to London: a much-named stepping stone explains little."""
        entry = self._company.entry(slug)
        is_place = profile_in(entry).type == "Location"
        return 0.15 * log(max(entry.prominence, 1)) + _PLACE_COST * is_place

    def _cost(self, route: Route) -> float | None:
        cost = 0.0
        for pair in pairwise(route):
            if not (tie := self._hops.tie(*pair)):
                return None
            cost += tie.cost
        return cost + sum(map(self._fame, route[1:-1])) + _HUB_COST * len(self._hubs(route))

    def _hubs(self, route: Route) -> list[str]:
        """To be two officers of one large firm is a real tie. To be based in one country is none."""
        many = max(sqrt(len(self._snapshot.documents)) / 2, _FEWEST_HUB_DOCUMENTS)
        hubs = []
        for before, stone, after in zip(route, route[1:], route[2:], strict=False):
            entry = self._company.entry(stone)
            ties = self._hops.tie(before, stone), self._hops.tie(stone, after)
            if profile_in(entry).type == "Location":
                is_hub = entry.prominence >= _FEWEST_HUB_DOCUMENTS
            else:
                is_hub = entry.prominence >= many and not all(tie and tie.is_firm for tie in ties)
            hubs += [stone] if is_hub else []
        return hubs

    def _connection(self, route: Route, cost: float) -> Connection:
        label = self._company.label
        hops = [self._hops.hop(*pair) for pair in pairwise(route)]
        hubs = [label(hub) for hub in self._hubs(route)]
        return Connection([label(slug) for slug in route], round(cost, 2), hops, hubs)

    def _notes(self, routes: list[Route]) -> list[str]:
        """Whether the two meet only through hubs: at all, or by the shortest ways."""
        shortest = [route for route in routes if len(route) == min(map(len, routes))]
        if not routes or not all(map(self._hubs, shortest)):
            return []
        best_ties = (self._hops.tie(*pair) for pair in pairwise(routes[0]))
        if not self._hubs(routes[0]) and all(tie and tie.is_firm for tie in best_ties):
            return []
        company, first = self._company, shortest[0]
        hub = max(self._hubs(first), key=self._documents_of)
        named = (
            f"{company.label(hub)}, which {self._documents_of(hub):,} of "
            f"{len(self._snapshot.documents):,} documents name"
        )
        reach = "" if all(map(self._hubs, routes)) else f"Within {len(first) - 1} hops, "
        ends = f"{company.label(first[0])} and {company.label(first[-1])}"
        example = ", such as" if len(shortest) > 1 else ":"
        return [f"{reach}{ends} meet only through a hub{example} {named}. That ties them little."]

    def _documents_of(self, slug: str) -> int:
        hits = self._snapshot.sentences.hits(self._company.mentions(slug))
        return len({hit.document for hit in hits})


def _is_detour(route: Route, costs: dict[Route, float]) -> bool:
    """Whether a cheaper route goes the same way and leaves out one of its stops."""
    shorter = (route[:n] + route[n + 1 :] for n in range(1, len(route) - 1))
    return any(
        len(other) > 2 and costs.get(other, costs[route]) < costs[route] for other in shorter
    )
