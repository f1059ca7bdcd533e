"""What every table has."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from kg.errors import UsageError
from kg.options import check_slice
from kg.read.matches import NameMatch

Item = TypeVar("Item")
Facets = dict[str, dict[str, int]]
# By its name, the key to sort by. The first is the default, and None keeps the rows' own order.
Orders = Mapping[str, Callable[[Item], Any] | None]
_ROWS_A_BATCH = 500


@dataclass(kw_only=True)
class Table(Generic[Item]):
    """All that matches a filter, in one commit. Only the rows that are asked for are read whole.

    `facets` count the rows for each value of some filters, and for each "year". `sorts` name the
    orders, the default first. Unless `is_counted`, there may be more rows than `total`. `near`
    has what a misspelt query may have meant.
    """

    total: int
    is_counted: bool = True
    sorts: Sequence[str]
    facets: Facets = field(default_factory=dict)
    names: Sequence[NameMatch] = ()
    notes: Sequence[str] = ()
    near: Sequence[str] = ()
    _read: Callable[[slice], Sequence[Item]]

    def rows(self, limit: int | None = None, offset: int = 0) -> list[Item]:
        check_slice(limit, offset)
        return list(self._read(slice(offset, None if limit is None else offset + limit)))

    def __iter__(self) -> Iterator[Item]:
        if not self.is_counted:
            yield from self.rows()
            return
        for offset in range(0, self.total, _ROWS_A_BATCH):
            yield from self.rows(_ROWS_A_BATCH, offset)


def in_order(rows: list[Item], orders: Orders[Item], sort: str | None) -> list[Item]:
    """Equal rows keep their order."""
    if sort and sort not in orders:
        raise UsageError(f"{sort!r} is no order. Choose from: {', '.join(orders)}.")
    key = orders[sort or next(iter(orders))]
    return sorted(rows, key=key) if key else rows


def facet(values: Iterable[str]) -> dict[str, int]:
    """The commonest first."""
    return dict(sorted(Counter(values).items(), key=lambda pair: (-pair[1], pair[0])))


def years_between(earliest: str, latest: str) -> list[str]:
    return [f"{year:04}" for year in range(int(earliest[:4]), int(latest[:4]) + 1)]


def undated_notes(count: int, noun: str) -> list[str]:
    things = f"{noun} was" if count == 1 else f"{noun}s were"
    return [f"{count:,} undated {things} left out by the date filter."] if count else []
