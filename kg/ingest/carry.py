"""Give stored documents their new identities without parsing, and take the user's work along."""

from collections.abc import Iterable

from msgspec.structs import replace

from kg.ingest.plan import Plan
from kg.rdf.document import context_slugs
from kg.records import Document, Record, Settings
from kg.sources.identity import relocated
from kg.store.contribution import contribution_of
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer


def carry_out(plan: Plan, before: Snapshot, writer: Writer) -> None:
    """All of a plan but its extraction, in one commit: half of it would mix up the corrections.

    A document that was both moved and edited keeps its old text until it is extracted.
    """
    arrivals, settings = plan.arrivals, writer.settings
    new_keys = {old: new for new, old in plan.predecessors.items()}
    left_behind = _left_behind(plan, before)
    new_keys |= {old: document.key for old, document in left_behind.items()}
    lost = (plan.removed | (plan.held.keys() & arrivals.outlines.keys())) - new_keys.keys()
    lost |= plan.left_behind.keys() - left_behind.keys()

    def restated(record: Record) -> Record:
        old = record.document
        new = left_behind.get(old.key) or arrivals.document(new_keys[old.key])
        if new.content != old.content:
            new = replace(old, collection=new.collection, id=new.id, origin=new.origin)
        return replace(record, document=new)

    restating = [old for old, new in new_keys.items() if old != new or _is_restated(plan, old)]
    corrected = settings.corrected_documents()
    returning = {
        arrival.content: key
        for key, arrival in arrivals.outlines.items()
        if arrival.content in corrected and key not in plan.predecessors
    }
    # One that is overwritten stays until then, unless its corrections must leave at once.
    dropped = {key for key in lost if key not in arrivals.outlines or key in corrected}
    # Another text has its id, or may get its number, so its corrections wait for its content.
    set_aside = {
        key: plan.held[key].content
        for key in lost
        if key in arrivals.outlines or plan.held[key].is_numbered
    }
    table = before.documents
    heirs = _heirs(
        plan, before, lost & (corrected | settings.citations().keys()), lost | new_keys.keys()
    )
    settings.move_documents(
        new_keys | returning | set_aside | {k: r.document.key for k, r in heirs.items()}
    )
    _move_citations(
        settings, ((old, heirs[old.document.key]) for old in table.records(table.with_keys(heirs)))
    )
    records = table.records(table.with_keys(settings.citations().keys() & restating))
    _move_citations(settings, ((record, restated(record)) for record in records))
    with writer.transaction():
        for key in sorted((dropped | new_keys.keys()) - set(new_keys.values())):
            writer.remove(key)
        for record in table.records(table.with_keys(restating)):
            writer.put(contribution_of(restated(record), settings))
        for record in {heir.document.key: heir for heir in heirs.values()}.values():
            writer.put(contribution_of(record, settings))


def _heirs(plan: Plan, before: Snapshot, keys: set[str], leaving: set[str]) -> dict[str, Record]:
    """For each document that goes, a copy of it that stays. A file may be renamed in two steps."""
    table = before.documents
    heirs: dict[str, Record] = {}
    for key in sorted(keys):
        held = plan.held[key]
        for copy in table.records(table.with_contents([held.content])):
            document = copy.document
            stays = document.key not in leaving and document.key not in plan.streamed
            if stays and (held.has_default_collection or held.collection == document.collection):
                heirs[key] = min(heirs.get(key, copy), copy, key=lambda record: record.document.key)
    return heirs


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
