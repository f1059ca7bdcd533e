"""The store's one writer. It gathers changes, and commits them as a new generation."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from pyoxigraph import NamedNode, Quad, RdfFormat, Store

from kg.errors import StoreError
from kg.processes import collector_paused
from kg.rdf.document import action_node, is_private_value
from kg.rdf.terms import slug, turtle_header
from kg.records import Record, Settings
from kg.sparql.catalog import select, update
from kg.store.canonical import Recount
from kg.store.contribution import Contribution
from kg.store.documents import DocumentTable
from kg.store.entities import EntityTable
from kg.store.generations import Generations
from kg.store.sentences import SentenceTable
from kg.store.snapshot import GRAPH, SETTINGS, Snapshot
from kg.store.votes import profile_turtle, votes_of

# A commit of this size takes a few seconds and a few hundred megabytes.
COMMIT_WORDS = 125_000
COMMIT_DOCUMENTS = 5_000
# Each bulk load leaves files that every later query must visit, so small commits avoid it.
_BULK_BYTES = 500_000
_TABLES = (DocumentTable, SentenceTable, EntityTable)


@contextmanager
def open_writer(generations: Generations, settings: Settings | None = None) -> Iterator["Writer"]:
    """Lock the store, creating it with `settings` if it is new, and commit on leaving."""
    try:
        with generations.locked():
            writer = Writer(generations, settings or Settings())
            try:
                yield writer
                writer.commit()
            finally:
                del writer.snapshot
    except OSError as error:
        raise StoreError(
            f"Cannot write to {generations.root}: {error}. It is as it was at its last commit."
        ) from error


class Writer:
    def __init__(self, generations: Generations, first_settings: Settings) -> None:
        self._generations = generations
        self._changes: dict[str, Contribution | None] = {}
        self._words = 0
        self.commit_words = COMMIT_WORDS
        self._revisit: set[str] = set()
        self._extra_turtle: list[str] = []
        if generations.current() is None:
            self.settings = first_settings
            generations.publish(self._prepare(None))
        self.snapshot = Snapshot(generations)
        self.settings = self.snapshot.settings.copy()

    def put(self, contribution: Contribution) -> None:
        self._change(contribution.key, contribution, contribution.words)

    def remove(self, key: str) -> None:
        self._change(key, None, COMMIT_WORDS // 1000)

    def revisit(self, slugs: Iterable[str]) -> None:
        """Work these entities' profiles out again, as their settings have changed."""
        self._revisit.update(slugs)

    def add_turtle(self, turtle: str) -> None:
        """Add triples that no document owns."""
        self._extra_turtle.append(turtle)

    def _change(self, key: str, contribution: Contribution | None, words: int) -> None:
        self._changes[key] = contribution
        self._words += words
        if self._words >= self.commit_words or len(self._changes) >= COMMIT_DOCUMENTS:
            self.commit()

    def commit(self) -> None:
        pending = self._changes or self._revisit or self._extra_turtle
        if not pending and self.settings == self.snapshot.settings:
            return
        self._advance(self._prepare(self.snapshot), self._apply)

    def start_afresh(self, fill: Callable[[Snapshot, Path], None]) -> None:
        """Commit a generation that shares no file with the last one."""
        self.commit()
        self._advance(self._prepare(None), lambda generation: fill(self.snapshot, generation))

    def _advance(self, generation: Path, fill: Callable[[Path], None]) -> None:
        try:
            fill(generation)
        except ValueError as error:  # This is how tantivy reports a full disk.
            raise OSError(str(error)) from error
        self._generations.publish(generation)
        self.snapshot = Snapshot(self._generations)
        self._changes, self._words, self._revisit = {}, 0, set()
        self._extra_turtle = []
        self._generations.sweep()

    def _prepare(self, previous: Snapshot | None) -> Path:
        generation = self._generations.begin()
        if previous:
            previous.graph.backup(generation / GRAPH)
        else:
            Store(generation / GRAPH).flush()
        for table in _TABLES:
            table.prepare(generation, previous.folder if previous else None)
        (generation / SETTINGS).write_bytes(msgspec.json.encode(self.settings, order="sorted"))
        return generation

    @collector_paused()
    def _apply(self, generation: Path) -> None:
        old = self.snapshot
        added = [change for change in self._changes.values() if change]
        removed = list(old.documents.records(old.documents.with_keys(self._changes)))
        votes = [(vote, -1) for record in removed for vote in votes_of(record)]
        votes += [(vote, 1) for change in added for vote in change.votes]
        recount = Recount(old.entities, self.settings)
        entries = recount.apply(votes, self._revisit)

        with DocumentTable(generation).writing() as table:
            for record in removed:
                table.delete_documents_by_term("key", int(record.document.key, 16))
            for change in added:
                table.add_document(DocumentTable.row(change.fields, change.packed_record))
        with SentenceTable(generation).writing() as table:
            for record in removed:
                table.delete_documents_by_term("document", int(record.document.key, 16))
            for row in (row for change in added for row in change.sentence_rows):
                table.add_json(row)
        with EntityTable(generation).writing() as table:
            table.delete_documents_by_query(old.entities.any_of("slug", (e.slug for e in entries)))
            for entry in entries:
                if entry.profile or entry.tally.expansions or entry.target:
                    table.add_document(EntityTable.row(entry))

        changed = [entry for entry in entries if entry.profile != recount.before[entry.slug]]
        stale = old.nodes("entity", (e.slug for e in changed if recount.before[e.slug]))
        shared = [profile_turtle(entry.slug, entry.profile) for entry in changed if entry.profile]
        shared += set().union(*(change.shared_turtle for change in added))
        head = turtle_header(self.settings.base) + "".join(shared + self._extra_turtle)
        turtle = b"".join([head.encode(), *(change.turtle for change in added)])
        self._write_graph(Store(generation / GRAPH), removed, stale, turtle)

    def _write_graph(
        self, graph: Store, removed: list[Record], stale: list[NamedNode], turtle: bytes
    ) -> None:
        old = self.snapshot
        contexts = old.nodes("context", (name for record in removed for name in record.contexts))
        parts = select(old.graph, "context-parts", context=contexts) if contexts else []
        stale = stale + contexts + [NamedNode(str(row["part"])) for row in parts]
        for record in removed:
            pairs = zip(record.annotations.entities, record.slugs, strict=True)
            stale += old.nodes("entity", (name for e, name in pairs if is_private_value(e)))
            stale += old.nodes("document", [record.document.key])
        for node in stale:
            quad: Quad
            for quad in old.graph.quads_for_pattern(node, None, None):
                graph.remove(quad)
        if len(turtle) > _BULK_BYTES:
            graph.bulk_load(turtle, RdfFormat.TURTLE)
        else:
            graph.load(turtle, RdfFormat.TURTLE)
        if removed:
            actions = {action_node(f) for record in removed for f in record.annotations.facts}
            unused = old.nodes("action", (node.removeprefix("action:") for node in actions))
            unused += old.nodes("collection", {slug(r.document.collection) for r in removed})
            update(graph, "drop-unused", node=unused)
            if items := [
                row["item"] for row in select(old.graph, "citing-items", context=contexts)
            ]:
                update(graph, "drop-stale-items", item=items)
        graph.flush()
