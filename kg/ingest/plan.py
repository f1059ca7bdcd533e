"""Decide what an ingest will do to stored documents, before it does any of it."""

from collections.abc import Callable
from dataclasses import dataclass

from kg.ingest.editions import is_edition
from kg.ingest.moves import Moves
from kg.ingest.outlines import Arrivals, Outline
from kg.ingest.prune import doubts
from kg.records import Document
from kg.sources import Failure, Sources
from kg.sources.identity import STREAM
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
    """`settled` has the documents that this run has found unchanged, or has stored already."""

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
            self.removed |= self._pruned(permissions.confirm)
        while not permissions.replace and self._refuse_overwriting():
            pass
        # Stored documents that did not arrive, and the origin that their file has moved to.
        self.left_behind = {
            held.key: origin
            for held in self._absent()
            if held.key not in self.removed
            and (origin := self._moves.origin_now(held)) != held.origin
        }

    def _absent(self) -> list[Outline]:
        return [held for held in self._moves.unclaimed() if held.key not in self.arrivals.outlines]

    def _present(self) -> list[Outline]:
        return [*self._settled.values(), *self.arrivals.outlines.values()]

    def _repeated_rows(self) -> set[str]:
        """Rows past a table's new end, whose text is in one of its other rows."""
        present = {(o.origin, o.collection, o.content) for o in self._present()}
        return {
            held.key
            for held in self._absent()
            if held.is_numbered and (held.origin, held.collection, held.content) in present
        }

    def _pruned(self, confirm: Confirm | None) -> set[str]:
        """What came from these sources and is in them no more, unless its file had a fault."""
        sources, origin_now, arriving = (
            self._sources,
            self._moves.origin_now,
            self.arrivals.outlines,
        )
        going = {
            held.key: origin_now(held)
            for held in self._moves.unclaimed()
            if held.key not in arriving or arriving[held.key].origin != origin_now(held)
            if sources.options.collection in (held.collection, None)
            if sources.options.collection or held.has_default_collection
            if sources.would_have_read(origin_now(held))
        }
        staying = [
            o.origin
            for o in self._present()
            if o.key in self._settled or o.key in self.predecessors or o.key in self.held
            if o.key not in going
        ]
        found = [o.origin for o in self._present() if not o.is_blank]
        for place, reason in doubts(sources, list(going.values()), staying, found):
            name = sources.name_of(place)
            if not (confirm and confirm(f"{name}: {reason}. Go on?")):
                self.refusals.append(Failure(name, f"{reason}; give --yes to do that", place))
                going = {k: o for k, o in going.items() if not f"{o}/".startswith(f"{place}/")}
        return set(going)

    def _refuse_overwriting(self) -> bool:
        """Returns whether it refused any, which may leave a document in another's way."""
        claimed, refused = set(self.predecessors.values()), len(self.refusals)
        for key, arrival in list(self.arrivals.outlines.items()):
            is_in_the_way = key in self.held and key not in claimed and key not in self.removed
            for former in filter(
                None, [key if is_in_the_way else None, self.predecessors.get(key)]
            ):
                if reason := self._objection(self.held[former], arrival):
                    self.refusals.append(Failure(self.arrivals.places[key], reason, arrival.origin))
                    del self.arrivals.outlines[key]
                    self.predecessors.pop(key, None)
                    break
        return len(self.refusals) > refused

    def _objection(self, held: Outline, arrival: Outline) -> str | None:
        is_same_file = self._moves.origin_now(held) == arrival.origin
        if held.content == arrival.content or (is_same_file and not arrival.is_blank):
            return None
        (stored,) = self._store.texts.documents([held.key])
        return objection(stored, self.arrivals.document(arrival.key), is_same_file=is_same_file)
