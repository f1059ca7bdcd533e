"""Writing the graph out."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from kg.api.base import Base
from kg.errors import UsageError
from kg.publish.export import export_rdf
from kg.rdf.formats import RDF_FORMATS
from kg.rdf.terms import PREFIXES

if TYPE_CHECKING:
    import rdflib

    from kg.publish.description import Edition


class Publishing(Base):
    def export(self, output: IO[bytes], format: str = "ntriples") -> None:
        """Stream the whole graph to a binary file: as RDF, or as an edge list in CSV or GraphML."""
        from kg.publish import edges

        if format in RDF_FORMATS:
            export_rdf(self.snapshot(), output, format)
        elif format in ("csv", "graphml"):
            (edges.export_csv if format == "csv" else edges.export_graphml)(self.snapshot(), output)
        else:
            raise UsageError(f"Choose a format from: {', '.join(RDF_FORMATS)}, csv, graphml.")

    def publish(
        self,
        folder: str | os.PathLike[str],
        *,
        replace: bool = False,
        notify: Callable[[str], None] = lambda notice: None,
        **options: Any,
    ) -> list[Edition]:
        """Write a new edition for a static host. Returns the folder's editions, the new one first.

        `options` are those of `Publication`; one that is left out stays as in the last edition.
        `replace` allows an edition with none of the last one's documents. `notify` is called with
        each line that says what went out and what stayed.
        """
        from kg.publish.site import publish

        return publish(self.snapshot(), Path(folder), options, replace, notify)

    def to_rdflib(self) -> rdflib.Graph:
        """A copy of the whole graph in memory."""
        import rdflib

        graph = rdflib.Graph()
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        with tempfile.TemporaryFile() as dump:
            self.export(dump)
            dump.seek(0)
            graph.parse(dump, format="nt")
        return graph
