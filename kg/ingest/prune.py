"""Tell a source that has lost some documents from one that is itself amiss."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from kg.sources import Sources


def _places(origin: str) -> list[str]:
    """An origin, and the folders that it is in."""
    return [origin, *map(str, PurePosixPath(origin).parents)]


def _tally(origins: Iterable[str]) -> Counter[str]:
    return Counter(place for origin in origins for place in _places(origin))


def doubts(
    sources: Sources, going: Iterable[str], staying: Iterable[str], found: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """The places that look like a slip or a failed mount, each with the reason.

    The origins are those of the stored documents that would go, of those that would stay, and of
    the documents with any text that the sources gave.
    """
    goes, stays, given = _tally(going), _tally(staying), _tally(found)
    doubted: set[str] = set()
    for place in sorted(goes):
        is_source = place in sources.names
        if doubted.intersection(_places(place)) or not sources.includes(place):
            continue
        total = goes[place] + stays[place]
        if not given[place] and (is_source or not sources.has_vanished(place)):
            cause = "it has come back empty, so "
        elif is_source and 2 * goes[place] > total:
            cause = ""
        else:
            continue
        doubted.add(place)
        yield place, f"{cause}pruning would remove {goes[place]:,} of its {total:,} documents"
