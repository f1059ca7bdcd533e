"""Write a publication's dumps: the same bytes for the same graph."""

import gzip
import hashlib
import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import IO, cast

from msgspec import Struct
from pyoxigraph import DefaultGraph, RdfFormat, parse, serialize

from kg.publish.disclosure import Disclosure
from kg.publish.export import LineFilter
from kg.rdf.terms import NODE_KINDS, PREFIXES, prefixes_under
from kg.store.snapshot import Snapshot

MAIN = "graph"
_SAME_AS = f"<{PREFIXES['owl']}sameAs>".encode()
_COMPRESSION = 4


class Dump(Struct):
    """`target` is the data set that a link set points into."""

    name: str
    triples: int
    bytes: int
    sha256: str
    target: str | None


def rebased(lines: bytes, old: str, new: str) -> bytes:
    """Move N-Triples to another base. An IRI that a sentence quotes stays as it is."""
    if old == new:
        return lines
    ours = f"<{re.escape(old)}(?=(?:{'|'.join(NODE_KINDS)})/)"
    # Literals come last on a line, and are passed over whole.
    pattern = re.compile(f'("[^\\n]*)|{ours}'.encode())
    moved = f"<{new}".encode()
    return pattern.sub(lambda match: match[1] or moved, lines)


def write_dumps(snapshot: Snapshot, folder: Path, base: str, disclosure: Disclosure) -> list[Dump]:
    """The graph, and apart from it a link set for each other data set."""
    counts: Counter[str] = Counter()
    targets: dict[str, str | None] = {MAIN: None}
    with ExitStack() as stack:
        files = {MAIN: stack.enter_context(_gzipped(folder / f"{MAIN}.nt.gz"))}

        def sort_out(block: bytes) -> bytes:
            kept = []
            for line in rebased(disclosure.filter(block), snapshot.settings.base, base).split(
                b"\n"
            )[:-1]:
                _, predicate, value = line.split(b" ", 2)
                if predicate == _SAME_AS:
                    target = _data_set(value[1:].decode())
                    name = "links-" + re.sub(r"\W+", "-", target.partition(":")[2]).strip("-")
                    if name not in files:
                        files[name], targets[name] = (
                            stack.enter_context(_gzipped(folder / f"{name}.nt.gz")),
                            target,
                        )
                    files[name].write(line + b"\n")
                    counts[name] += 1
                else:
                    kept.append(line)
            counts[MAIN] += len(kept)
            return b"\n".join([*kept, b""])

        output = LineFilter(files[MAIN], sort_out)
        snapshot.graph.dump(cast(IO[bytes], output), RdfFormat.N_TRIPLES, from_graph=DefaultGraph())
    dumps = []
    for name in sorted(targets):
        with (
            gzip.open(folder / f"{name}.nt.gz") as source,
            _gzipped(folder / f"{name}.ttl.gz") as turtle,
        ):
            triples = parse(cast(IO[bytes], source), RdfFormat.N_TRIPLES, lenient=True)
            serialize(triples, turtle, RdfFormat.TURTLE, prefixes=prefixes_under(base))
        for path in (folder / f"{name}.nt.gz", folder / f"{name}.ttl.gz"):
            with path.open("rb") as file:
                checksum = hashlib.file_digest(file, "sha256").hexdigest()
            dumps.append(
                Dump(path.name, counts[name], path.stat().st_size, checksum, targets[name])
            )
    return dumps


def _data_set(iri: str) -> str:
    """The start that a data set's IRIs share: scheme and host, or a URN's namespace."""
    start = re.match(r"[^:]+://[^/>]+/?|[^:]+:[^:>]*:?", iri)
    return start.group() if start else iri


def _gzipped(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.GzipFile(path, "wb", _COMPRESSION, mtime=0))
