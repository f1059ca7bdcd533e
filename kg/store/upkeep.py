"""Looking after a store: checking it, rewriting it without what was removed, and copying it."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec
from pyoxigraph import RdfFormat, Store, parse

from kg.errors import UsageError
from kg.linking.linker import FOLDER as REFERENCES
from kg.rdf.document import document_turtle, shared_turtle
from kg.rdf.terms import turtle_header
from kg.store.documents import DocumentTable
from kg.store.entities import EntityTable
from kg.store.sentences import SentenceTable
from kg.store.snapshot import GRAPH, Snapshot
from kg.store.table import all_of
from kg.store.votes import profile_turtle, votes_of

_QUADS_AT_ONCE = 500_000


def faults(snapshot: Snapshot) -> Iterator[str]:
    """Where the graph or an index disagrees with the records that it was made from."""
    head, graph = turtle_header(snapshot.settings.base), snapshot.graph

    def missing(turtle: str) -> int:
        return sum(quad not in graph for quad in parse(head + turtle, RdfFormat.TURTLE))

    expected: Counter[str] = Counter()
    voted: set[str] = set()
    for record in snapshot.documents.records(all_of([])):
        name, rows = f"document {record.document.id!r}", len(SentenceTable.rows(record))
        if count := missing(document_turtle(record) + "".join(shared_turtle(record))):
            yield f"{name} lacks {count} triples"
        if snapshot.sentences.count(snapshot.sentences.in_documents([record.document.key])) != rows:
            yield f"{name} is not whole in the text index"
        expected.update(documents=1, rows=rows)
        voted.update(vote.slug for vote in votes_of(record))
    for entry in snapshot.entities.all():
        if entry.profile and missing(profile_turtle(entry.slug, entry.profile)):
            yield f"entity {entry.profile.label!r} is not whole in the graph"
        if entry.tally.documents and entry.slug not in voted:
            yield f"entity {entry.slug!r} is in no document"
    if snapshot.select("count-documents")[0]["count"] != expected["documents"]:
        yield "the graph has documents that the store has no record of"
    if len(snapshot.sentences) != expected["rows"]:
        yield "the text index has sentences of no document"


def copy_live_data(old: Snapshot, generation: Path) -> None:
    """Fill an empty generation. Neither engine promises to wipe deleted data from its own files."""
    graph, quads = Store(generation / GRAPH), iter(old.graph)
    while chunk := list(islice(quads, _QUADS_AT_ONCE)):
        graph.bulk_extend(chunk)
    graph.optimize()
    graph.flush()
    with (
        DocumentTable(generation).writing() as documents,
        SentenceTable(generation).writing() as sentences,
    ):
        for record in old.documents.records(all_of([])):
            content = msgspec.msgpack.encode(record)
            documents.add_document(DocumentTable.row(DocumentTable.fields(record), content))
            for row in SentenceTable.rows(record):
                sentences.add_json(row)
    with EntityTable(generation).writing() as entities:
        for entry in old.entities.all():
            entities.add_document(EntityTable.row(entry))


def back_up(snapshot: Snapshot, target: Path) -> None:
    """The copy is a store of its own, and appears whole or not at all."""
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise UsageError(f"{target} holds something. Give a new or empty folder.")
    if target.resolve().is_relative_to(snapshot.root.resolve()):
        raise UsageError("Put the backup outside the store.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch, "store")
        shutil.copytree(snapshot.folder, draft / snapshot.folder.relative_to(snapshot.root))
        for reference in snapshot.settings.references:
            if reference.kind == "index":
                (draft / REFERENCES).mkdir(exist_ok=True)
                shutil.copy(snapshot.root / REFERENCES / reference.location, draft / REFERENCES)
        shutil.copy(snapshot.root / "format", draft)
        (draft / "current").write_text(f"{snapshot.folder.name}\n", "ascii")
        draft.rename(target)
