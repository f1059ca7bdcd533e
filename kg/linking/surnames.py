"""The people in the local index whom a bare surname may stand for."""

from functools import lru_cache

from kg.linking.backends.local_index import MOST_CANDIDATES, LocalIndex
from kg.linking.reference import Candidate, lookup_key
from kg.stemming import stems

_MOST_TITLES = 30


@lru_cache(maxsize=10_000)
def bearers(index: LocalIndex, surname: str) -> list[Candidate]:
    """The best known first. Only things with some text are in the index of titles."""
    words = " ".join(stems(surname))
    rows = index.rows(
        """SELECT articles.rowid FROM articles LEFT JOIN popularity ON id = articles.rowid
        WHERE articles MATCH ? ORDER BY count DESC, articles.rowid LIMIT ?""",
        [f'title: "{words}"', _MOST_TITLES],
    )
    things = filter(None, (index.numbered(number) for (number,) in rows.fetchall()))
    ending = f" {lookup_key(surname)}"
    return [
        Candidate(thing, "qualified")
        for thing in things
        if thing.type == "Person" and lookup_key(thing.title).endswith(ending)
    ][:MOST_CANDIDATES]
