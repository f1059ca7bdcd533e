"""A tantivy index as a table of a generation: its files never change, so copies are hard links."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar

from tantivy import DocAddress, Index, IndexWriter, Occur, Query, Schema

from kg.stemming import ANALYZER

_WRITER_HEAP = 64_000_000
# A search that finds more needs a second pass. Room that is not used costs nothing.
_FEW_ROWS = 50_000
_PLACE = attrgetter("segment_ord", "doc")


def _data_files(folder: Path) -> list[Path]:
    return [file for file in folder.iterdir() if file.suffix != ".lock"]


@contextmanager
def _lockable(folder: Path) -> Iterator[Path]:
    """tantivy writes a lock file even to read, so a read-only index is opened through links."""
    lock = folder / ".tantivy-meta.lock"
    if os.access(lock if lock.exists() else folder, os.W_OK):
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="kg-") as scratch:
        for file in _data_files(folder):
            Path(scratch, file.name).symlink_to(file.absolute())
        yield Path(scratch)


class Table:
    folder_name: ClassVar[str]
    schema: ClassVar[Schema]

    def __init__(self, folder: Path | None) -> None:
        """With no folder, it is empty."""
        with _lockable(folder) if folder else nullcontext() as place:
            self._index = Index.open(str(place)) if place else Index(self.schema)
            self._index.register_tokenizer("english", ANALYZER)
            self._index.config_reader("manual")
            self._searcher = self._index.searcher()

    @classmethod
    def prepare(cls, generation: Path, previous: Path | None) -> None:
        """Lay the table out in a new generation: empty, or as it is in the folder `previous`."""
        folder = generation / cls.folder_name
        folder.mkdir()
        if previous is None:
            Index(cls.schema, str(folder))
            return
        for file in _data_files(previous):
            os.link(file, folder / file.name)

    @contextmanager
    def writing(self) -> Iterator[IndexWriter]:
        """Searches see the changes only in a table that is opened afterwards."""
        writer = self._index.writer(_WRITER_HEAP, 1)
        try:
            yield writer
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def __len__(self) -> int:
        return self._searcher.num_docs

    def term(self, field: str, value: str | int) -> Query:
        return Query.term_query(self.schema, field, value, "basic")

    def any_of(self, field: str, values: Iterable[str | int]) -> Query:
        return Query.term_set_query(self.schema, field, list(values))

    def count(self, query: Query) -> int:
        """Unlike tantivy's document frequencies, this leaves deleted rows out."""
        result: Any = self._searcher.search(query, 1, count=True)
        return int(result.count)

    def addresses(self, query: Query) -> list[DocAddress]:
        """Every match, in the order of the files, which reads fastest."""
        first: Any = self._searcher.search(query, _FEW_ROWS, count=True)
        hits = first.hits
        if first.count > _FEW_ROWS:
            hits = self._searcher.search(query, first.count, count=False).hits
        return sorted((address for _, address in hits), key=_PLACE)

    def numbers(self, field: str, addresses: list[DocAddress]) -> list[int]:
        values = self._searcher.fast_field_values(field, addresses)
        return [int(value or 0) for value in values]

    def stored(self, field: str, query: Query) -> Iterator[Any]:
        for address in self.addresses(query):
            yield self._searcher.doc(address).get_first(field)


def all_of(queries: Sequence[Query]) -> Query:
    if not queries:
        return Query.all_query()
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def some_of(queries: Sequence[Query], at_least: int = 1) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries], at_least)
