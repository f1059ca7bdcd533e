"""Give stored documents their new identities without parsing, and take the user's work along."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kg.ingest.plan import Plan
from kg.rdf.document import context_slugs
from kg.records import Document, Record
from kg.settings import Settings
from kg.sources.identity import relocated
from kg.store.contribution import contribution_of
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer


def carry_out(plan: Plan, before: Snapshot, writer: Writer) -> None:
    """All of a plan but its extraction, in one commit: half of it would mix up the corrections."""
    settings = writer.settings
    fates = _Fates(plan, before, settings)
    settings.move_documents(fates.keys_for_corrections())
    _move_citations(settings, fates.successions(settings.citations().keys()))
    with writer.transaction():
        for key in fates.vacated_keys():
            writer.remove(key)
        for record in fates.records_to_store():
            writer.put(contribution_of(record, settings))


class _Fates:
    """What becomes of the stored documents that a plan touches. All keys are those from before."""

    def __init__(self, plan: Plan, before: Snapshot, settings: Settings) -> None:
        self._plan, self._table, self._arriving = plan, before.documents, plan.arrivals.outlines
        self._corrected = settings.corrected_documents()
        self._left_behind = _left_behind(plan, before)
        # Those that live on, and the key of each from now on.
        self._new_keys = {old: new for new, old in plan.predecessors.items()}
        self._new_keys |= {old: document.key for old, document in self._left_behind.items()}
        # Those of them whose record is stored again, without parsing.
        self._restating = {
            old for old, new in self._new_keys.items() if old != new or _is_restated(plan, old)
        }
        overwritten = plan.held.keys() & self._arriving.keys()
        self._lost = (plan.removed | overwritten) - self._new_keys.keys()
        self._lost |= plan.left_behind.keys() - self._left_behind.keys()
        worked_on = self._corrected | settings.citations().keys()
        self._heirs = {key: heir for key in self._lost & worked_on if (heir := self._heir(key))}

    def keys_for_corrections(self) -> dict[str, str]:
        """Where each document's corrections go. Under a content's digest, they wait for that text."""
        plan = self._plan
        returning = {
            arrival.content: key
            for key, arrival in self._arriving.items()
            if arrival.content in self._corrected and key not in plan.predecessors
        }
        # Another text has its id, or may get its number.
        waiting = {
            key: plan.held[key].content
            for key in self._lost
            if key in self._arriving or plan.held[key].is_numbered
        }
        inherited = {key: heir.document.key for key, heir in self._heirs.items()}
        return self._new_keys | returning | waiting | inherited

    def successions(self, keys: Iterable[str]) -> Iterator[tuple[Record, Record]]:
        """For each of some documents whose sentences move, its record and the one that has them."""
        for old in self._records((self._heirs.keys() | self._restating).intersection(keys)):
            yield old, self._heirs.get(old.document.key) or self._restated(old)

    def vacated_keys(self) -> list[str]:
        """One that is overwritten stays until then, unless its corrections must leave at once."""
        dropped = {key for key in self._lost if key not in self._arriving or key in self._corrected}
        return sorted((dropped | self._new_keys.keys()) - set(self._new_keys.values()))

    def records_to_store(self) -> Iterator[Record]:
        """An heir is stored again too, since the corrections that it takes over change its graph."""
        yield from map(self._restated, self._records(self._restating))
        yield from {heir.document.key: heir for heir in self._heirs.values()}.values()

    def _records(self, keys: Iterable[str]) -> Iterator[Record]:
        return self._table.records(self._table.with_keys(keys))

    def _restated(self, record: Record) -> Record:
        """A document that was both moved and edited keeps its old text until it is extracted."""
        old = record.document
        new = self._left_behind.get(old.key) or self._plan.arrivals.document(
            self._new_keys[old.key]
        )
        if new.content != old.content:
            new = replace(old, collection=new.collection, id=new.id, origin=new.origin)
        return replace(record, document=new)

    def _heir(self, key: str) -> Record | None:
        """A copy of a lost document that stays as it is. A file may be renamed in two steps."""
        held = self._plan.held[key]
        copies = (
            copy
            for copy in self._table.records(self._table.with_contents([held.content]))
            if self._stays(copy.document.key) and held.may_move_to(copy.document.collection)
        )
        return min(copies, key=lambda copy: copy.document.key, default=None)

    def _stays(self, key: str) -> bool:
        return not (key in self._lost or key in self._new_keys or key in self._plan.streamed)


def _is_restated(plan: Plan, key: str) -> bool:
    """An edit in place is left to extraction."""
    arrival = plan.arrivals.outlines.get(key)
    return not arrival or arrival.content == plan.held[key].content


def _left_behind(plan: Plan, before: Snapshot) -> dict[str, Document]:
    """Each at its file's new place, but for the rows that others have replaced there."""
    placed = {}
    for old in before.texts.documents(plan.left_behind):
        new = relocated(old, plan.left_behind[old.key])
        if new.key not in plan.arrivals.outlines:
            is_taken = before.documents.marks(new.key) and new.key != old.key
            placed[old.key] = old if is_taken else new
    return placed


def _move_citations(settings: Settings, pairs: Iterable[tuple[Record, Record]]) -> None:
    """Point saved summaries at the sentences of each pair's second record."""
    moved = {
        context: (new.document.key, new_context)
        for old, new in pairs
        for context, new_context in zip(old.contexts, context_slugs(new), strict=True)
    }
    settings.move_citations(moved)
