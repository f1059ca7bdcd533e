"""Checking a store, and copying it."""

import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import RdfFormat, parse

from extract.scratch import scratch_folder
from kg.errors import KgError, StoreDamagedError, UsageError
from kg.files import sync
from kg.identity.votes import votes_of
from kg.index.sentences import SentenceTable
from kg.index.table import all_of
from kg.linking.linker import FOLDER as REFERENCES
from kg.linking.linker import verified_index
from kg.rdf.document import document_turtle, shared_turtle
from kg.rdf.entities import profile_turtle
from kg.rdf.relations import row_triples
from kg.rdf.terms import turtle_header
from kg.relations.tellings import standing_in
from kg.settings import ReferenceSetting
from kg.store.generations import Generations, is_of_format_1
from kg.store.manifest import MANIFEST
from kg.store.snapshot import Snapshot


def damage(snapshot: Snapshot) -> Iterator[StoreDamagedError]:
    """An error for each file that is not what was written. This reads the whole store."""
    if not snapshot.manifest:
        yield StoreDamagedError(snapshot.folder / MANIFEST)
        return
    for name in snapshot.manifest.damaged(snapshot.folder):
        yield StoreDamagedError(snapshot.folder / name)
    for reference in _local_indexes(snapshot):
        try:
            verified_index(reference, snapshot.root)
        except StoreDamagedError as error:
            yield error


def damage_behind(error: BaseException, generations: Generations) -> StoreDamagedError | None:
    """The damage that may have caused an error which was not expected."""
    is_explained = isinstance(error, KgError) and not isinstance(error.__cause__, OSError)
    if is_explained or isinstance(error, TypeError | FileNotFoundError | MemoryError):
        return None
    current = generations.current()
    if not current or is_of_format_1(current):
        return None
    return next(damage(Snapshot(generations)), None)


def _local_indexes(snapshot: Snapshot) -> list[ReferenceSetting]:
    return [reference for reference in snapshot.settings.references if reference.kind == "index"]


def faults(snapshot: Snapshot) -> list[str]:
    strays = [
        f"{folder} is a generation that the current one does not come from. "
        "Move it out of the store, or delete it if nothing is missing."
        for folder in Generations(snapshot.root).strays()
    ]
    found = [str(error) for error in damage(snapshot)]
    return strays + (found or [f"{text}. Run `kg rebuild`." for text in _disagreements(snapshot)])


def _disagreements(snapshot: Snapshot) -> Iterator[str]:
    """Where the graph or an index disagrees with the records that it was made from."""
    head, graph = turtle_header(snapshot.settings.base), snapshot.graph

    def missing(turtle: str) -> int:
        return sum(quad not in graph for quad in parse(head + turtle, RdfFormat.TURTLE))

    expected: Counter[str] = Counter()
    voted: set[str] = set()
    told: set[str] = set()
    documents: set[str] = set()
    for record in snapshot.documents.records(all_of([])):
        name, rows = f"The document {record.document.id!r}", len(SentenceTable.rows(record))
        if count := sum(map(missing, document_turtle(record))) + missing(
            "".join(shared_turtle(record))
        ):
            yield f"{name} lacks {count} triples"
        if snapshot.sentences.count(snapshot.sentences.in_documents([record.document.key])) != rows:
            yield f"{name} is not whole in the text index"
        expected.update(documents=1, rows=rows)
        voted.update(vote.slug for vote in votes_of(record))
        told.update(standing.slug for standing in standing_in(record))
        documents.add(record.document.key)
    for entry in snapshot.entities.all():
        if entry.profile and missing(profile_turtle(entry.slug, entry.profile)):
            yield f"The entity {entry.profile.label!r} is not whole in the graph"
        if entry.tally.documents and entry.slug not in voted:
            yield f"The entity {entry.slug!r} is in no document"
    for row in snapshot.relations.rows(all_of([])):
        told -= {telling.slug for telling in row.tellings}
        if missing("".join(row_triples(row))):
            yield f"The relation {row.statement!r} is not whole in the graph"
        if not documents.issuperset(telling.story.key for telling in row.tellings):
            yield f"The relation {row.statement!r} has a source that is no document"
    if told:
        yield f"{len(told)} sentences that tell of a relation are in no row"
    if snapshot.select("count-documents")[0]["count"] != expected["documents"]:
        yield "The graph has documents that the store has no record of"
    if len(snapshot.texts) != expected["documents"]:
        yield "The store has texts that it has no record of"
    if len(snapshot.sentences) != expected["rows"]:
        yield "The text index has sentences of no document"


def back_up(snapshot: Snapshot, target: Path) -> None:
    """The copy is a store of its own. It appears whole and verified, or not at all."""
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise UsageError(f"{target} holds something. Give a new or empty folder.")
    target = target.resolve()
    if target.is_relative_to(snapshot.root.resolve()):
        raise UsageError("Put the backup outside the store.")
    if error := next(damage(snapshot), None):
        raise error
    target.parent.mkdir(parents=True, exist_ok=True)
    files = [path for path in snapshot.folder.rglob("*") if path.is_file()]
    files += [snapshot.root / REFERENCES / index.location for index in _local_indexes(snapshot)]
    with scratch_folder(target.parent) as scratch:
        draft = scratch / "store"
        for path in files:
            copy = draft / path.relative_to(snapshot.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            sync(shutil.copyfile(path, copy))
        generations = Generations(draft)
        generations.point_at(draft / snapshot.folder.relative_to(snapshot.root))
        if any(damage(Snapshot(generations))):
            raise OSError(f"the copy in {target.parent} differs from the store; check that disk")
        draft.rename(target)
    sync(target.parent)
