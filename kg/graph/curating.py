"""Correct entities, review doubts, and undo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kg.graph.base import BaseGraph, FilePath
from kg.read.matches import Bearer

if TYPE_CHECKING:
    from kg.curate.undoing import Change
    from kg.review.items import Decision, ReviewItem, ReviewKind, ReviewQueue
    from kg.sources.walk import Upload


class CuratingGraph(BaseGraph):
    def merge(self, *aliases: str, into: str) -> int:
        """Make entities one with another. Their IRIs still resolve, and point at it."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.merge(writer, [(alias, into) for alias in aliases])

    def merge_from(self, path: FilePath) -> int:
        """Merge by a CSV file of aliases and their names, which need not be in the graph yet."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.merge(writer, corrections.read_aliases(Path(path)), may_be_new=True)

    def split(
        self,
        name: str,
        *,
        documents: Sequence[str] = (),
        label: str | None = None,
        collection: str | None = None,
    ) -> str:
        """Split off the namesake in some documents, or with none undo a merge. Returns its IRI."""
        from kg.curate import corrections
        from kg.curate.naming import keys_named

        with self._store.writing() as writer:
            keys = [k for one in documents for k in keys_named(writer.snapshot, one, collection)]
            return corrections.split(writer, name, keys, label)

    def merged_into(self, name: str) -> list[Bearer]:
        """The other names of an entity, each of which `split` can take out by its IRI."""
        from kg.curate import corrections

        with self._store.reading() as snapshot:
            return corrections.merged_into(snapshot, name)

    def rename(self, name: str, label: str) -> list[Bearer]:
        """Give an entity another label. Its IRI stays. Returns the others with that label."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.rename(writer, name, label)

    def retype(self, name: str, type: str) -> None:
        """Give an entity another type, such as Person."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            corrections.retype(writer, name, type)

    def review(
        self,
        *,
        kind: ReviewKind | None = None,
        entity: str | None = None,
        limit: int | None = 20,
        offset: int = 0,
    ) -> ReviewQueue:
        """Doubtful merges and likely duplicates, the most consequential first.

        With an `entity`, its own pairs, among them the merges that are sure.
        """
        from kg.review.queue import review_queue

        with self._store.reading() as snapshot:
            return review_queue(snapshot, self._memory, kind, entity, limit, offset)

    def accept(self, *ids: str | ReviewItem) -> list[Decision]:
        """Say that pairs are one entity each, or confirm facts. One bad id changes nothing."""
        from kg.review.decisions import Answer, decide

        with self._store.writing() as writer:
            return decide(writer, (Answer(id, is_yes=True) for id in ids))

    def reject(self, *ids: str | ReviewItem) -> list[Decision]:
        """Keep pairs apart, or take facts out of the graph. One bad id changes nothing."""
        from kg.review.decisions import Answer, decide

        with self._store.writing() as writer:
            return decide(writer, (Answer(id, is_yes=False) for id in ids))

    def decide_from(self, sheet: FilePath | Upload) -> list[Decision]:
        """Accept and reject by a CSV of the queue or of facts. One bad row changes nothing."""
        from kg.review.decisions import decide
        from kg.review.sheet import read_answers

        with self._store.writing() as writer:
            return decide(writer, read_answers(sheet))

    def decisions(self) -> list[Decision]:
        """All that was accepted or rejected: the pairs, and then the facts."""
        from kg.review.decisions import all_decisions

        with self._store.reading() as snapshot:
            return all_decisions(snapshot)

    def undo(self, *ids: str) -> list[Decision]:
        """Take decisions back, and return them as they were."""
        from kg.review.decisions import undo

        with self._store.writing() as writer:
            return undo(writer, ids)

    @contextmanager
    def undoable(self) -> Iterator[Change]:
        """Note the ingests, removals, corrections and decisions made within, for `revert`."""
        from kg.curate.undoing import Change, noting

        change, store, outer = Change(), self._store, self._store.around_write
        store.around_write = lambda writer: noting(change, store.generations, writer)
        try:
            yield change
        finally:
            store.around_write = outer

    def revert(self, change: Change) -> None:
        """Take a change back. Later ones stay; if one of them touched the same thing, it fails."""
        from kg.curate.undoing import revert

        with self._store.writing() as writer:
            revert(writer, change)
