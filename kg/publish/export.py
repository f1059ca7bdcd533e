"""Stream the graph in an RDF syntax."""

import io
from collections.abc import Callable
from typing import IO, Any, cast

from pyoxigraph import DefaultGraph

from kg.rdf.formats import RDF_FORMATS, xml_safe
from kg.rdf.terms import PREFIXES, prefixes_under
from kg.store.snapshot import Snapshot


class LineFilter(io.RawIOBase):
    """Passes whole lines through a function, so that none sees half a character."""

    def __init__(self, output: IO[bytes], change: Callable[[bytes], bytes]) -> None:
        self._output, self._change, self._rest = output, change, b""

    def write(self, data: Any) -> int:
        lines, newline, self._rest = (self._rest + bytes(data)).rpartition(b"\n")
        self._output.write(self._change(lines + newline))
        return len(data)

    def finish(self) -> None:
        self._output.write(self._change(self._rest))


def export_rdf(snapshot: Snapshot, output: IO[bytes], format_name: str) -> None:
    syntax = RDF_FORMATS[format_name]
    if format_name == "rdfxml":
        safe = LineFilter(output, xml_safe)
        snapshot.graph.dump(
            cast(IO[bytes], safe), syntax, from_graph=DefaultGraph(), prefixes=PREFIXES
        )
        safe.finish()
        return
    prefixes = prefixes_under(snapshot.settings.base) if format_name == "turtle" else None
    snapshot.graph.dump(output, syntax, from_graph=DefaultGraph(), prefixes=prefixes)
