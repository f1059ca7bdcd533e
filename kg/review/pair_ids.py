"""Short ids for pairs of entities.

An id is "p", a digest of each slug, and one of both. So it is found from the entities alone, and
still works when other decisions have taken its pair off the queue.
"""

import re
from collections import defaultdict
from functools import cached_property
from itertools import product

from kg.errors import NotFoundError
from kg.records import digest
from kg.settings import sorted_pair
from kg.store.snapshot import Snapshot

_DIGITS = 4
PAIR_ID = re.compile(f"p([0-9a-f]{{{_DIGITS}}})([0-9a-f]{{{_DIGITS}}})[0-9a-f]{{{_DIGITS}}}")


def pair_id(one: str, other: str) -> str:
    first, second = sorted_pair(one, other)
    return f"p{_mark(first)}{_mark(second)}{_mark(first, second)}"


def _mark(*slugs: str) -> str:
    return digest(*slugs)[:_DIGITS]


class PairsById:
    def __init__(self, snapshot: Snapshot) -> None:
        self._table = snapshot.entities

    @cached_property
    def _slugs_by_mark(self) -> dict[str, list[str]]:
        slugs = defaultdict(list)
        for entry in self._table.all():
            if entry.profile:
                slugs[_mark(entry.slug)].append(entry.slug)
        return slugs

    def find(self, id: str) -> tuple[str, str]:
        """The two slugs, sorted."""
        (marks,) = PAIR_ID.findall(id)
        pairs = product(*(self._slugs_by_mark.get(mark, ()) for mark in marks))
        found = {sorted_pair(*pair) for pair in pairs if pair_id(*pair) == id}
        if len(found) != 1:
            raise NotFoundError(f"No pair of entities has the id {id}. See `kg review`.")
        return found.pop()
