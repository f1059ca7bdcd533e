"""Writing the graph out."""

from __future__ import annotations

import os
import tempfile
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

    def publish(self, folder: str | os.PathLike[str], **options: Any) -> list[Edition]:
        """Write a new edition for a static host. `options` are those of `Publication`.

        Returns the folder's editions, the new one first.
        """
        from kg.publish.site import Publication, publish

        return publish(self.snapshot(), Path(folder), Publication(**options))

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
