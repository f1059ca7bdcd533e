"""An entity's Turtle file: the entity, its facts, and what is needed to read and cite them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pyoxigraph import NamedNode, RdfFormat, parse, serialize

from kg.publish.disclosure import Disclosure
from kg.publish.dumps import rebased
from kg.rdf.terms import KG, PREFIXES, prefixes_under
from kg.store.snapshot import Snapshot

# What a described node points at is described too, if it is of one of these kinds.
_FOLLOWED = ("fact", "action", "mention", "context", "document", "entity", "telling")
_OF_OTHER_ENTITIES = (f"{PREFIXES['rdfs']}label", f"{KG}canonical")
# The dumps have these. They would make the files half as large again.
_NOT_OF_MENTIONS = tuple(
    PREFIXES["nif"] + name for name in ("beginIndex", "endIndex", "referenceContext")
)
_NODES_KEPT = 100_000


class _Node(NamedTuple):
    lines: bytes
    targets: list[str]


class EntityTurtle:
    def __init__(self, snapshot: Snapshot, base: str, disclosure: Disclosure) -> None:
        self._snapshot, self._base, self._disclosure = snapshot, base, disclosure
        self._followed = tuple(snapshot.iri(kind, "") for kind in _FOLLOWED)
        self._node = lru_cache(_NODES_KEPT)(self._read)

    def of(self, names: list[str], facts: Iterable[str]) -> bytes:
        """`names` are the IRIs of an entity and of those that are merged into it."""
        graph = self._snapshot.graph
        incoming = {
            str(quad.subject)[1:-1]
            for iri in names
            for quad in graph.quads_for_pattern(None, None, NamedNode(iri))
        }
        nodes = {iri: self._read(iri, is_whole=True) for iri in names}
        waiting = [*facts, *incoming]
        while waiting:
            if (iri := waiting.pop()) not in nodes:
                nodes[iri] = self._node(iri)
                waiting += nodes[iri].targets
        order = [*names, *sorted(nodes.keys() - set(names))]
        lines = b"".join(nodes[iri].lines for iri in order)
        prefixes = {
            name: namespace
            for name, namespace in prefixes_under(self._base).items()
            if f"<{namespace}".encode() in lines
        }
        triples = parse(lines, RdfFormat.N_TRIPLES, lenient=True)
        return serialize(triples, format=RdfFormat.TURTLE, prefixes=prefixes) or b""

    def _read(self, iri: str, *, is_whole: bool = False) -> _Node:
        snapshot = self._snapshot
        quads = list(snapshot.graph.quads_for_pattern(NamedNode(iri), None, None))
        if iri.startswith(snapshot.iri("entity", "")) and not is_whole:
            quads = [quad for quad in quads if quad.predicate.value in _OF_OTHER_ENTITIES]
        elif iri.startswith(snapshot.iri("mention", "")):
            quads = [quad for quad in quads if quad.predicate.value not in _NOT_OF_MENTIONS]
        lines = self._disclosure.filter("".join(sorted(f"{q.triple} .\n" for q in quads)).encode())
        values = (quad.object for quad in quads) if lines else ()
        targets = [value.value for value in values if isinstance(value, NamedNode)]
        return _Node(
            rebased(lines, snapshot.settings.base, self._base),
            [target for target in targets if target.startswith(self._followed)],
        )
