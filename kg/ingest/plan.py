"""Decide what an ingest will do to stored documents, before it does any of it."""

from collections.abc import Callable
from dataclasses import dataclass

from kg.ingest.editions import is_edition
from kg.ingest.moves import Moves
from kg.ingest.outlines import Arrivals, Outline
from kg.ingest.prune import doubts, missing
from kg.records import Document, places_of
from kg.sources import Failure, Sources
from kg.sources.identity import STREAM, UPLOAD
from kg.store.snapshot import Snapshot

# Takes a question, and says whether the user agrees.
Confirm = Callable[[str], bool]


@dataclass(frozen=True, kw_only=True)
class Permissions:
    """What the user lets an ingest do to stored documents."""

    prune: bool = False
    replace: bool = False
    confirm: Confirm | None = None


def objection(held: Document, arrival: Document, *, is_same_file: bool) -> str | None:
    """Why one document must not replace another unasked."""
    if arrival.origin != STREAM and held.text.strip() and not arrival.text.strip():
        return f"it is empty, and would erase the stored {held.id!r}; give --replace to do that"
    if is_same_file or is_edition(held, arrival):
        return None
    return (
        f"the collection has another text with the id {held.id!r}, from {held.origin}; "
        "give --replace, another id or another --collection"
    )


class Plan:
    """`settled` has the documents that this run has found unchanged, or has stored already.

    Arrivals that would overwrite a stored document unasked are taken out of `arrivals`.
    """

    def __init__(
        self,
        store: Snapshot,
        arrivals: Arrivals,
        sources: Sources,
        settled: dict[str, Outline],
        permissions: Permissions,
    ) -> None:
        self._store, self._sources, self._settled = store, sources, settled
        self._moves = Moves(store, arrivals, sources, set(settled))
        self.arrivals = arrivals
        self.streamed = {key for key, outline in settled.items() if outline.origin == STREAM}
        self.held, self.predecessors = self._moves.held, self._moves.predecessors
        self.refusals: list[Failure] = []
        self.removed = self._repeated_rows()
        if permissions.prune:
            self.removed |= self._pruned(permissions)
        if not permissions.replace:
            self._refuse_overwriting()
        self.left_behind = self._left_behind()

    def _absent(self) -> list[Outline]:
        return [held for held in self._moves.unclaimed() if held.key not in self.arrivals.outlines]

    def _present(self) -> list[Outline]:
        return [*self._settled.values(), *self.arrivals.outlines.values()]

    def _was_stored(self, key: str) -> bool:
        return key in self._settled or key in self.predecessors or key in self.held

    def _repeated_rows(self) -> set[str]:
        """Rows past a table's new end, whose text is in one of its other rows."""
        present = {(o.origin, o.collection, o.content) for o in self._present()}
        return {
            held.key
            for held in self._absent()
            if held.is_numbered and (held.origin, held.collection, held.content) in present
        }

    def _pruned(self, permissions: Permissions) -> set[str]:
        """What is missing from the sources, but for the doubtful places that the user spares."""
        going, present = missing(self._moves, self.arrivals, self._sources), self._present()
        staying = [o.origin for o in present if self._was_stored(o.key) and o.key not in going]
        found = [o.origin for o in present if not o.is_blank]
        spared = set()
        for place, reason in doubts(self._sources, going.values(), staying, found):
            name = self._sources.name_of(place)
            confirm, is_upload = permissions.confirm, place.startswith(UPLOAD)
            if is_upload and permissions.replace:
                continue
            if not (confirm and confirm(f"{name}: {reason}. Go on?")):
                flag = "--replace" if is_upload else "--yes"
                self.refusals.append(Failure(name, f"{reason}; give {flag} to do that", place))
                spared.add(place)
        return {key for key, origin in going.items() if spared.isdisjoint(places_of(origin))}

    def _refuse_overwriting(self) -> None:
        """A refused arrival leaves its predecessor in place, where that may be in another's way."""
        while objections := self._objections():
            for key, reason in objections.items():
                arrival = self.arrivals.outlines.pop(key)
                self.predecessors.pop(key, None)
                self.refusals.append(Failure(self.arrivals.places[key], reason, arrival.origin))

    def _objections(self) -> dict[str, str]:
        """For each arrival that must not be stored, the first reason."""
        leaving = self.removed.union(self.predecessors.values())
        objections: dict[str, str] = {}
        for key, arrival in self.arrivals.outlines.items():
            in_the_way = key if key in self.held and key not in leaving else None
            for overwritten in filter(None, [in_the_way, self.predecessors.get(key)]):
                if reason := self._objection(self.held[overwritten], arrival):
                    objections.setdefault(key, reason)
        return objections

    def _objection(self, held: Outline, arrival: Outline) -> str | None:
        is_same_file = self._moves.origin_now(held) == arrival.origin
        is_same_file &= not self._sources.may_be_another_file(arrival.origin)
        if held.content == arrival.content or (is_same_file and not arrival.is_blank):
            return None
        (stored,) = self._store.texts.documents([held.key])
        return objection(stored, self.arrivals.document(arrival.key), is_same_file=is_same_file)

    def _left_behind(self) -> dict[str, str]:
        """For the stored documents that did not arrive though their file has moved, its origin."""
        staying = (held for held in self._absent() if held.key not in self.removed)
        return {
            held.key: origin
            for held in staying
            if (origin := self._moves.origin_now(held)) != held.origin
        }
