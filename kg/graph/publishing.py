"""Write the graph out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from pathlib import Path
from typing import IO, TYPE_CHECKING

from kg.graph.base import BaseGraph, FilePath, quiet

if TYPE_CHECKING:
    import rdflib

    from kg.publish.description import Edition


class _Keep(Enum):
    """The default of an option of `publish`, for some of which None has a meaning."""

    KEEP = "as in the last edition"


_KEEP = _Keep.KEEP


class PublishingGraph(BaseGraph):
    def export(
        self, output: IO[bytes], format: str = "ntriples", *, min_confidence: float | None = None
    ) -> list[str]:
        """Stream the whole graph to a binary file: as RDF, or as an edge list in CSV or GraphML.

        Returns notes on what an edge list left out.
        """
        from kg.publish.copies import export

        with self._store.reading() as snapshot:
            return export(snapshot, output, format, min_confidence)

    def to_rdflib(self) -> rdflib.Graph:
        """A copy of the whole graph in memory."""
        from kg.publish.copies import to_rdflib

        with self._store.reading() as snapshot:
            return to_rdflib(snapshot)

    def publish(
        self,
        folder: FilePath,
        *,
        base: str | _Keep = _KEEP,
        license: str | _Keep = _KEEP,
        title: str | _Keep | None = _KEEP,
        publisher: str | _Keep | None = _KEEP,
        collection: str | _Keep | None = _KEEP,
        text: bool | _Keep = _KEEP,
        pages: bool | _Keep = _KEEP,
        columns: Sequence[str] | _Keep = _KEEP,
        summaries: bool | _Keep = _KEEP,
        replace: bool = False,
        notify: Callable[[str], None] = quiet,
    ) -> list[Edition]:
        """Write a new edition for a static host. Returns the folder's editions, the new one first.

        `Publication` describes the options; one that is left out stays as in the last edition.
        `replace` allows an edition with none of the last one's documents. `notify` is called with
        each line that says what went out and what stayed.
        """
        from kg.publish.site import publish

        options = {
            "base": base,
            "license": license,
            "title": title,
            "publisher": publisher,
            "collection": collection,
            "text": text,
            "pages": pages,
            "columns": columns,
            "summaries": summaries,
        }
        given = {name: value for name, value in options.items() if value is not _KEEP}
        with self._store.reading() as snapshot:
            return publish(snapshot, Path(folder), given, replace, notify)
