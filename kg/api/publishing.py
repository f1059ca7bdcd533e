"""Writing the graph out."""

from __future__ import annotations

import tempfile
from typing import IO, TYPE_CHECKING

from kg.api.base import Base
from kg.errors import UsageError
from kg.publish.export import export_rdf
from kg.rdf.formats import RDF_FORMATS
from kg.rdf.terms import PREFIXES

if TYPE_CHECKING:
    import rdflib


class Publishing(Base):
    def export(self, output: IO[bytes], format: str = "ntriples") -> None:
        """Stream the whole graph to a binary file."""
        if format not in RDF_FORMATS:
            raise UsageError(f"Choose a format from: {', '.join(RDF_FORMATS)}.")
        export_rdf(self.snapshot(), output, format)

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
