"""Copies of the whole graph: in a file, in a format chosen by name, or in rdflib."""

from __future__ import annotations

import tempfile
from typing import IO, TYPE_CHECKING

from kg.errors import UsageError
from kg.publish import edges
from kg.publish.export import export_rdf
from kg.rdf.formats import RDF_FORMATS
from kg.rdf.terms import PREFIXES
from kg.read.listing import Listing, doubtful_notes
from kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    import rdflib

_EDGE_LISTS = {"csv": edges.export_csv, "graphml": edges.export_graphml}


def export(
    snapshot: Snapshot, output: IO[bytes], format: str, min_confidence: float | None
) -> list[str]:
    """Returns notes on what was left out."""
    listing = Listing(min_confidence)
    if format in RDF_FORMATS:
        if min_confidence:
            raise UsageError(
                "RDF has every fact with its kg:confidence. --min-confidence is for edge lists."
            )
        export_rdf(snapshot, output, format)
    elif format in _EDGE_LISTS:
        _EDGE_LISTS[format](snapshot, output, listing)
    else:
        raise UsageError(f"Choose a format from: {', '.join([*RDF_FORMATS, *_EDGE_LISTS])}.")
    return doubtful_notes(listing.doubtful)


def to_rdflib(snapshot: Snapshot) -> rdflib.Graph:
    import rdflib

    graph = rdflib.Graph()
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    with tempfile.TemporaryFile() as dump:
        export_rdf(snapshot, dump, "ntriples")
        dump.seek(0)
        graph.parse(dump, format="nt")
    return graph
