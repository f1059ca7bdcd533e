"""Apply a commit's changes to a draft: to its tables, and to its graph."""

import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path

from pyoxigraph import NamedNode, RdfFormat, Store, parse

from kg.identity.canonical import Recount
from kg.identity.votes import Vote, votes_of
from kg.index.documents import DocumentTable
from kg.index.entities import EntityTable, Tally
from kg.index.relations import RelationTable
from kg.index.sentences import SentenceTable
from kg.index.texts import TextTable
from kg.memory import release_freed_memory
from kg.processes import collector_paused
from kg.rdf.document import action_node, is_private_value, text_slugs
from kg.rdf.entities import profile_turtle
from kg.rdf.summaries import summary_nodes, summary_turtle
from kg.rdf.terms import slug, turtle_header
from kg.records import Record
from kg.settings import Settings
from kg.sparql.catalog import update
from kg.store.contribution import Changes
from kg.store.mention_counts import recount_mentions
from kg.store.namesakes import with_namesakes_parted
from kg.store.own_types import own_types_in_use
from kg.store.pairings import drop_pairings, renew_pairings
from kg.store.relations import GraphChange, regather
from kg.store.snapshot import GRAPH, Snapshot

# Each bulk load leaves files that every later query must visit, so small commits avoid it.
_BULK_BYTES = 500_000
# A bulk load takes 25 times its Turtle's size in memory, but each further one means more merging.
# This is just under a million triples, past which Oxigraph writes a second set of files to merge.
_MOST_BULK_BYTES = 30_000_000
# Beside workers, or a document with more words, memory is short and the parts are smaller.
_LONG_WORDS, _LEAN_BULK_BYTES = 200_000, 16_000_000
_CONTEXTS_AT_ONCE = 2000


@collector_paused()
def apply_changes(
    old: Snapshot, draft: Path, changes: Changes, settings: Settings, is_alone: bool, is_last: bool
) -> None:
    """`draft` starts as a copy of `old`. Names that `settings` awaited and that came are struck off."""
    changes = with_namesakes_parted(old, changes, settings)
    added = [change for change in changes.values() if change]
    graph = Store(draft / GRAPH)
    withdrawn: list[Vote] = []
    shared_nodes: set[NamedNode] = set()
    for record in old.documents.records(old.documents.with_keys(changes)):
        withdrawn += votes_of(record)
        shared_nodes.update(_shared_nodes(old, record))
        _delete(graph, old, _own_nodes(old, record))
    if changes:
        _write_tables(old, draft, changes)
    votes = [(vote, -1) for vote in withdrawn] + [(v, 1) for new in added for v in new.votes]
    shared, renamed = _recount(old, draft, graph, votes, settings)
    header = turtle_header(settings.base).encode()
    rows = regather(old, draft, changes, renamed, settings)
    for removed, written in (rows, _own_types(old, draft, settings)):
        for quad in parse(header + "".join(removed).encode(), RdfFormat.TURTLE):
            graph.remove(quad)
        shared += written
    shared += set().union(*(change.shared_turtle for change in added))
    for name, summary in old.settings.summaries.items() - settings.summaries.items():
        _delete(graph, old, old.nodes("summary", summary_nodes(name, summary)))
    for name, summary in settings.summaries.items() - old.settings.summaries.items():
        shared.append(summary_turtle(name, summary))
    own = (zlib.decompress(piece) for change in added for piece in change.turtle)
    is_long = any(change.words > _LONG_WORDS for change in added)
    most_bytes = _MOST_BULK_BYTES if is_alone and not is_long else _LEAN_BULK_BYTES
    for turtle in _joined(header, chain(map(str.encode, shared), own), most_bytes):
        _load(graph, turtle)
    if shared_nodes:
        update(graph, "drop-unused", node=shared_nodes)
    if is_last:
        renew_pairings(old, draft, graph, changes, renamed)
    else:
        drop_pairings(old, graph)
    graph.flush()


def _recount(
    old: Snapshot, draft: Path, graph: Store, votes: list[tuple[Vote, int]], settings: Settings
) -> tuple[list[str], list[str]]:
    """Write the entities' table. Profiles that change leave the graph.

    Returns their new Turtle, and the stored names that have another label, type or canonical entity.
    """
    recount = Recount(old.entities, settings)
    corrected = settings.entities_set_otherwise(old.settings)
    targets = {
        merges.get(n) for merges in (settings.merges, old.settings.merges) for n in corrected
    }
    entries = recount.apply(votes, [*corrected, *filter(None, targets)])
    settings.awaited -= {entry.slug for entry in entries if entry.profile}
    no_votes = Tally()
    with EntityTable(draft / EntityTable.folder_name).writing() as table:
        table.delete_documents_by_query(old.entities.any_of("slug", (e.slug for e in entries)))
        for entry in entries:
            if entry.neighbours or entry.tally != no_votes:
                table.add_document(EntityTable.row(entry))
    before = {entry.slug: recount.before[entry.slug].profile for entry in entries}
    changed = [entry for entry in entries if entry.profile != before[entry.slug]]
    _delete(graph, old, old.nodes("entity", (e.slug for e in changed if before[e.slug])))
    renamed = [
        entry.slug
        for entry in changed
        if (was := before[entry.slug]) and (now := entry.profile)
        if (was.label, was.type, was.canonical) != (now.label, now.type, now.canonical)
    ]
    counts = recount_mentions(old, graph, recount, entries)
    return [profile_turtle(e.slug, e.profile) for e in changed if e.profile] + counts, renamed


def _own_types(old: Snapshot, draft: Path, settings: Settings) -> GraphChange:
    if not settings.may_have_own_types() and not old.settings.may_have_own_types():
        return GraphChange([], [])
    entities = EntityTable(draft / EntityTable.folder_name)
    has = own_types_in_use(settings, entities, RelationTable(draft / RelationTable.folder_name))
    had = own_types_in_use(old.settings, old.entities, old.relations)
    return GraphChange(sorted(had - has), sorted(has - had))


def _write_tables(old: Snapshot, draft: Path, changes: Changes) -> None:
    added = [change for change in changes.values() if change]
    replaced = old.documents.keys(old.documents.with_keys(changes))
    with TextTable(draft / TextTable.folder_name).writing() as table:
        for key in replaced:
            table.delete_documents_by_term("key", int(key, 16))
        for change in added:
            table.add_document(TextTable.row(change.key, change.packed_document))
    with DocumentTable(draft / DocumentTable.folder_name).writing() as table:
        for key in replaced:
            table.delete_documents_by_term("key", int(key, 16))
        for change in added:
            table.add_document(DocumentTable.row(change.fields, change.packed_record))
    with SentenceTable(draft / SentenceTable.folder_name).writing() as table:
        for key in replaced:
            table.delete_documents_by_term("document", int(key, 16))
        for row in (row for change in added for row in change.sentence_rows):
            table.add_json(row)


def _own_nodes(old: Snapshot, record: Record) -> Iterator[NamedNode]:
    """The nodes that only this document describes."""
    yield from old.nodes("document", [record.document.key])
    yield from old.nodes("text", text_slugs(record.document.key))
    pairs = zip(record.annotations.entities, record.slugs, strict=True)
    yield from old.nodes("entity", (name for entity, name in pairs if is_private_value(entity)))
    for first in range(0, len(record.contexts), _CONTEXTS_AT_ONCE):
        contexts = old.nodes("context", record.contexts[first : first + _CONTEXTS_AT_ONCE])
        yield from contexts
        yield from (NamedNode(row["part"]) for row in old.select("context-parts", context=contexts))


def _shared_nodes(old: Snapshot, record: Record) -> list[NamedNode]:
    actions = {action_node(fact).removeprefix("action:") for fact in record.annotations.facts}
    collection = slug(record.document.collection)
    return old.nodes("action", actions) + old.nodes("collection", [collection])


def _delete(graph: Store, old: Snapshot, nodes: Iterable[NamedNode]) -> None:
    for node in nodes:
        for quad in old.graph.quads_for_pattern(node, None, None):
            graph.remove(quad)


def _joined(header: bytes, pieces: Iterable[bytes], most_bytes: int) -> Iterator[bytes]:
    turtle = BytesIO()
    turtle.write(header)
    for piece in pieces:
        if turtle.tell() + len(piece) > most_bytes:
            yield turtle.getvalue()
            turtle.truncate(turtle.seek(len(header)))
        turtle.write(piece)
    yield turtle.getvalue()


def _load(graph: Store, turtle: bytes) -> None:
    if len(turtle) <= _BULK_BYTES:
        graph.load(turtle, RdfFormat.TURTLE)
        return
    release_freed_memory()
    graph.bulk_load(turtle, RdfFormat.TURTLE)
    release_freed_memory()
