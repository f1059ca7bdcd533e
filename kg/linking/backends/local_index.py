"""The local reference index: one SQLite file that never changes, so all workers share it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import get_args

from kg.errors import StoreError
from kg.linking.backends.local_loading import CATEGORY, PAGE_LINK, RELATION, thing_number
from kg.linking.backends.traits import SKOS, is_encyclopedic, thing_behind, thing_from
from kg.linking.reference import Candidate, Match, Thing, lookup_key

MOST_CANDIDATES = 6
_MOST_LINKS = 1000
_MOST_NEIGHBOURS = 40
_MATCHES = get_args(Match)


def open_read_only(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise StoreError(
            f"The reference {path} is missing. Add it again, or `kg reference remove` it."
        )
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False
    )


class LocalIndex:
    name = "index"

    def __init__(self, path: Path) -> None:
        self.rows = open_read_only(path).execute
        self._named = lru_cache(maxsize=30_000)(self._look_up)
        self.numbered = lru_cache(maxsize=10_000)(self._load)
        preferred = "SELECT 1 FROM traits WHERE trait = 'vocabulary' AND id = 0"
        self.has_vocabulary = bool(self.rows(preferred).fetchone())

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        return {name: self._named(lookup_key(name)) for name in names}

    def _look_up(self, key: str) -> list[Candidate]:
        rows = self.rows(
            """SELECT id, match, names.count, COALESCE(popularity.count, 0) FROM names
            LEFT JOIN popularity USING (id) WHERE key = ?""",
            [key],
        )
        found: dict[int, list[int]] = {}
        for number, match, count, popularity in rows:
            best = found.setdefault(number, [len(_MATCHES), 0, popularity])
            best[0], best[1] = min(best[0], _MATCHES.index(match)), best[1] + count
        order = sorted(found, key=lambda n: (found[n][0] > 1, -found[n][1], -found[n][2], n))
        things = ((self.numbered(number), found[number]) for number in order)
        offered = (
            Candidate(thing, _MATCHES[match], count)
            for thing, (match, count, _) in things
            if thing and not self._is_category(thing)
        )
        return list(islice(offered, MOST_CANDIDATES + 1))

    def _is_category(self, thing: Thing) -> bool:
        """A mere heading that things are filed under, or one above such a heading."""
        is_described = thing.summary() or thing.same_as or set(thing.classes) - {SKOS + "Concept"}
        if is_described or thing.curated or is_encyclopedic(thing.iri):
            return False
        filed = self.rows(
            """WITH RECURSIVE below (id) AS (
                SELECT ? UNION SELECT source FROM links JOIN below ON target = id AND kind = ? LIMIT 50
            ) SELECT 1 FROM below JOIN links ON target = id AND kind = ? LIMIT 1""",
            [thing_number(thing.iri), RELATION, CATEGORY],
        )
        return bool(filed.fetchone())

    def _traits(self, number: int) -> dict[str, list[str]]:
        traits = defaultdict(list)
        for trait, value in self.rows("SELECT trait, value FROM traits WHERE id = ?", [number]):
            traits[trait].append(value)
        return traits

    def _load(self, number: int) -> Thing | None:
        """None for a redirect or a disambiguation page: their names lead to their targets."""
        found = self.rows(
            "SELECT iri, count FROM things LEFT JOIN popularity USING (id) WHERE id = ?", [number]
        ).fetchone()
        if not found:
            return None
        traits = self._traits(number)
        traits["same"] = [iri for iri in map(thing_behind, traits["same"]) if self._is_thing(iri)]
        links = self.rows(
            "SELECT iri FROM links JOIN things ON id = target WHERE source = ? LIMIT ?",
            [number, _MOST_LINKS],
        )
        return thing_from(found[0], traits, found[1] or 0, frozenset(iri for (iri,) in links))

    def _is_thing(self, iri: str) -> bool:
        """As far as the index knows, which may hold Wikidata beside DBpedia."""
        return thing_from(iri, self._traits(thing_number(iri))) is not None

    def neighbours(self, iri: str) -> list[Thing]:
        """A named relation is closer than a page link, and a link both ways than one."""
        number = thing_number(iri)
        closeness: dict[int, int] = defaultdict(int)
        for near, far in (("source", "target"), ("target", "source")):
            rows = self.rows(
                f"SELECT {far}, kind FROM links WHERE {near} = ? AND kind != ? LIMIT ?",
                [number, CATEGORY, 5 * _MOST_LINKS],
            )
            for other, kind in rows:
                closeness[other] += (1 if kind == PAGE_LINK else 2) + (near == "source")
        order = sorted(closeness.keys() - {number}, key=lambda other: (-closeness[other], other))
        return list(filter(None, map(self.numbered, order[:_MOST_NEIGHBOURS])))
