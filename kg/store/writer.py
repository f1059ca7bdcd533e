"""The store's one writer. It gathers changes, and commits them as a new generation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from pyoxigraph import Store

from kg.errors import StoreDamagedError, StoreError
from kg.index.documents import DocumentTable
from kg.index.entities import EntityTable
from kg.index.relations import RelationTable
from kg.index.sentences import SentenceTable
from kg.index.texts import TextTable
from kg.memory import tune_allocator
from kg.settings import SavedItem, Settings
from kg.store.changes import apply_changes
from kg.store.contribution import Contribution
from kg.store.generations import Generations
from kg.store.manifest import MANIFEST, seal
from kg.store.snapshot import GRAPH, SETTINGS_FILES, Snapshot

# A commit of this size takes a few seconds and a few hundred megabytes.
COMMIT_WORDS = 125_000
# Each commit works the common names out again, and they cost more the more the store knows of them.
# So commits grow with the graph, by a word for so many of its bytes, up to this size.
LARGE_COMMIT_WORDS, _BYTES_FOR_A_WORD = 425_000, 1000
COMMIT_DOCUMENTS = 5_000
# RocksDB compresses an index of the graph only once that has passed 512 MB and is merged again.
COMPRESSIBLE_BYTES = 1_700_000_000
_TABLES = (TextTable, DocumentTable, SentenceTable, EntityTable, RelationTable)


@contextmanager
def writing_to(generations: Generations) -> Iterator[None]:
    tune_allocator()
    try:
        with generations.locked():
            yield
    except OSError as error:
        raise StoreError(
            f"Cannot write to {generations.root}: {error}. It is as it was at its last commit."
        ) from error


@contextmanager
def open_writer(generations: Generations, settings: Settings | None = None) -> Iterator["Writer"]:
    """Lock the store, creating it with `settings` if it is new, and commit on leaving."""
    with writing_to(generations):
        if generations.current() is None:
            with replacement(generations, settings or Settings()):
                pass
        writer = Writer(generations, Snapshot(generations))
        try:
            yield writer
            writer.finish()
        finally:
            writer.snapshot.close()


@contextmanager
def replacement(
    generations: Generations, settings: Settings, replaces: list[str] | None = None
) -> Iterator["Writer"]:
    """A writer that starts from nothing, and whose work replaces a locked store's in one commit."""
    blank = Settings(base=settings.base)
    draft = generations.begin()
    Store(draft / GRAPH).flush()
    for table in _TABLES:
        table.prepare(draft, None)
    _write_settings(draft, blank)
    replaces = generations.lineage() if replaces is None else replaces
    seal(draft, None, replaces)
    writer = Writer(generations, Snapshot(generations, draft))
    writer.settings = settings.copy()
    try:
        with writer.transaction(replaces):
            yield writer
            writer.finish()
    finally:
        writer.snapshot.close()


def _write_settings(draft: Path, settings: Settings) -> None:
    for name in SETTINGS_FILES:
        (draft / name).write_bytes(msgspec.json.encode(settings, order="sorted"))


class Writer:
    """`snapshot` is the last commit, and `settings` are those that the next one will have."""

    def __init__(self, generations: Generations, snapshot: Snapshot) -> None:
        self._generations = generations
        self.snapshot = snapshot
        self.settings = snapshot.settings.copy()
        # With no workers beside it, it may use more memory.
        self.is_alone = False
        self._commit_words = self._words_to_gather()
        self._changes: dict[str, Contribution | None] = {}
        self._words = 0
        self._is_in_run = False
        self._first_size = self._graph_size()
        # In a transaction: the generations that its end will replace.
        self._replaces: list[str] | None = None

    def put(self, contribution: Contribution) -> None:
        self._change(contribution.key, contribution, contribution.words)

    def remove(self, key: str) -> None:
        self._change(key, None, COMMIT_WORDS // 1000)

    def _change(self, key: str, contribution: Contribution | None, words: int) -> None:
        self._changes[key] = contribution
        self._words += words
        most_words = LARGE_COMMIT_WORDS if self.is_alone else self._commit_words
        if self._words >= most_words or len(self._changes) >= COMMIT_DOCUMENTS:
            self.commit(is_last=False)

    def _words_to_gather(self) -> int:
        return min(max(COMMIT_WORDS, self._graph_size() // _BYTES_FOR_A_WORD), LARGE_COMMIT_WORDS)

    @contextmanager
    def transaction(self, replaces: list[str] | None = None) -> Iterator[None]:
        """Readers see all of the commits within or, if it fails, none."""
        self._replaces = self._generations.lineage() if replaces is None else replaces
        yield
        self.commit()
        self._replaces = None
        if self.snapshot.folder != self._generations.current():
            self._generations.publish(self.snapshot.folder)
            self._move_on(None)

    def commit(self, *, is_last: bool = True) -> None:
        """The last of a run of commits works out what each of the others would outdate."""
        if self._changes or self._is_in_run or self.settings != self.snapshot.settings:
            self.settings.change_items(self._item_if_it_stands)
            self._advance(
                lambda draft: apply_changes(
                    self.snapshot, draft, self._changes, self.settings, self.is_alone, is_last
                )
            )
            self._changes, self._words, self._commit_words = {}, 0, self._words_to_gather()
            self._is_in_run = not is_last

    def optimize(self) -> None:
        """Merge the graph's files, which makes it quicker to query."""
        self.commit()
        self._advance(lambda draft: Store(draft / GRAPH).optimize())
        self._first_size = self._graph_size()

    def finish(self) -> None:
        """Commit. A large graph that has grown by a quarter is optimized, which makes it smaller."""
        self.commit()
        if self._graph_size() >= max(COMPRESSIBLE_BYTES, 1.25 * self._first_size):
            self.optimize()

    def _graph_size(self) -> int:
        manifest, names = self.snapshot.manifest, self.snapshot.files_of(GRAPH)
        return sum(manifest.files[name].size for name in names) if manifest else 0

    def _item_if_it_stands(self, item: SavedItem) -> SavedItem | None:
        if item.document not in self._changes:
            return item
        change = self._changes[item.document]
        return item if change and item.context in change.contexts else None

    def _advance(self, change: Callable[[Path], None]) -> None:
        old = self.snapshot
        if not old.manifest:
            raise StoreDamagedError(old.folder / MANIFEST)
        draft = self._generations.begin()
        old.graph.backup(draft / GRAPH)
        for table in _TABLES:
            name = table.folder_name
            table.prepare(draft, old.verified(name) if old.files_of(name) else None)
        try:
            change(draft)
        except ValueError as error:  # This is how tantivy reports a full disk.
            raise OSError(str(error)) from error
        _write_settings(draft, self.settings)
        replaces = self._generations.lineage() if self._replaces is None else self._replaces
        manifest = seal(draft, old.folder, replaces)
        # A file that was merged into a new one must not pass its damage on under a new checksum.
        if bad := old.manifest.damaged(old.folder, old.manifest.files.keys() - manifest.files):
            raise StoreDamagedError(old.folder / bad[0])
        if self._replaces is None:
            self._generations.publish(draft)
            self._move_on(None)
        else:
            self._move_on(draft)

    def _move_on(self, draft: Path | None) -> None:
        self.snapshot = Snapshot(self._generations, draft)
        self._generations.sweep()
