"""Find what has left the sources, and tell a source that has lost documents from one that is amiss."""

from collections import Counter
from collections.abc import Iterable, Iterator

from kg.ingest.moves import Moves
from kg.ingest.outlines import Arrivals, Outline
from kg.records import places_of
from kg.sources import Sources
from kg.sources.identity import UPLOAD


def missing(moves: Moves, arrivals: Arrivals, sources: Sources) -> dict[str, str]:
    """The origin, by key, of what came from these sources and is in them no more.

    A document whose file had a fault is not missing.
    """
    origins = {}
    for held in moves.unclaimed():
        origin, arrival = moves.origin_now(held), arrivals.outlines.get(held.key)
        is_read_again = arrival and arrival.origin == origin
        if not is_read_again and _is_in_scope(held, sources) and sources.would_have_read(origin):
            origins[held.key] = origin
    return origins


def _is_in_scope(held: Outline, sources: Sources) -> bool:
    """A collection that the user has named is pruned only under that name."""
    named = sources.options.collection
    return held.has_default_collection if named is None else held.collection == named


def _tally(origins: Iterable[str]) -> Counter[str]:
    return Counter(place for origin in origins for place in places_of(origin))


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
        if doubted.intersection(places_of(place)) or not sources.includes(place):
            continue
        total = goes[place] + stays[place]
        if not given[place] and (is_source or not sources.has_vanished(place)):
            cause = "it has come back empty, so "
        elif is_source and 2 * goes[place] > total and not place.startswith(UPLOAD):
            cause = ""
        else:
            continue
        doubted.add(place)
        yield place, f"{cause}pruning would remove {goes[place]:,} of its {total:,} documents"
