"""Read the files of a reference as they are published: compressed, and with broken IRIs."""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pyoxigraph import NamedNode, Quad, RdfFormat, parse

from kg.errors import SourceError

_OPENERS = {".gz": gzip.open, ".bz2": bz2.open, ".bzip2": bz2.open}
_SYNTAXES = {".owl": RdfFormat.RDF_XML, ".xml": RdfFormat.RDF_XML, ".skos": RdfFormat.RDF_XML}
_TURTLE_FAMILY = {RdfFormat.N_TRIPLES, RdfFormat.N_QUADS, RdfFormat.TURTLE, RdfFormat.TRIG}
_BLOCK_BYTES = 1 << 20
_UNREADABLE = NamedNode("urn:focused-kg:unreadable")
_ESCAPE_IN_IRI = re.compile(rb"<[^<>\\\n]*+\\")
# Strings and comments are matched too, so that nothing in them is taken for an IRI.
_TOKEN = re.compile(rb""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|#.*|\\.|(<[^<>]*+>)""")


class Dump:
    """One file, of RDF or else of anchor counts. `skipped` counts what had an unreadable IRI."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._opener: Any = _OPENERS.get(file.suffix.lower())
        suffix = Path(file.stem if self._opener else file.name).suffix.lower()
        self.syntax = _SYNTAXES.get(suffix) or RdfFormat.from_extension(suffix[1:])
        if not self.syntax and suffix != ".tsv":
            raise SourceError(
                f"{file} is neither RDF (.nt, .ttl, .rdf, .jsonld) nor anchor counts (.tsv)."
            )
        self.skipped = 0
        self.first_bad_line = 0

    def triples(self) -> Iterator[Quad]:
        with self._opened() as stream:
            if self.syntax in _TURTLE_FAMILY:
                stream = io.BufferedReader(_Blocks(self._marked_blocks(stream)))
            # Other IRIs that are not quite valid are checked when one is linked.
            for quad in parse(stream, self.syntax, lenient=True):
                if self.first_bad_line and _UNREADABLE in tuple(quad):
                    self.skipped += 1
                else:
                    yield quad

    def anchors(self) -> Iterator[tuple[str, str, int]]:
        """A link's text, its target, and how often the one leads to the other."""
        with self._opened() as stream:
            for number, line in enumerate(io.TextIOWrapper(stream, "utf-8-sig"), 1):
                cells = [cell.strip('"') for cell in line.strip().split("\t")]
                if len(cells) != 3 or not cells[2].isdigit():
                    is_header = number == 1 and len(cells) == 3 and not is_iri(cells[1])
                    if line.strip() and not is_header:
                        raise ValueError(
                            f"line {number} is not a text, an IRI and a count, split by tabs"
                        )
                elif is_iri(cells[1]):
                    yield cells[0], cells[1], int(cells[2])
                elif "://" in cells[1]:
                    self.skipped += 1
                    self.first_bad_line = self.first_bad_line or number
                else:
                    raise ValueError(f"line {number} has no IRI in its second column")

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            with (self._opener or open)(self._file, "rb") as stream:
                yield stream
        except (SyntaxError, ValueError, OSError, EOFError, zlib.error) as error:
            raise SourceError(f"{self._file}: {error}. Nothing was loaded.") from error

    def _marked_blocks(self, stream: IO[bytes]) -> Iterator[bytes]:
        """The file, with a mark in place of each unreadable IRI.

        The parser can go on after an error, but then it may swallow the sound lines that follow.
        """
        lines_before = 0
        while block := stream.read(_BLOCK_BYTES) + stream.readline():
            if b"\\" in block and _ESCAPE_IN_IRI.search(block):
                lines = enumerate(block.split(b"\n"), lines_before + 1)
                block = b"\n".join(self._marked(line, number) for number, line in lines)
            lines_before += block.count(b"\n")
            yield block

    def _marked(self, line: bytes, number: int) -> bytes:
        if b"\\" not in line or not _ESCAPE_IN_IRI.search(line):
            return line
        marked = _TOKEN.sub(_readable, line)
        if marked != line:
            self.first_bad_line = self.first_bad_line or number
        return marked


def is_iri(text: str) -> bool:
    try:
        return bool(NamedNode(text))
    except ValueError:
        return False


def _readable(token: re.Match[bytes]) -> bytes:
    if token[1] and b"\\" in token[1]:
        try:
            next(parse(token[1] * 3 + b" .\n", RdfFormat.N_TRIPLES, lenient=True))
        except SyntaxError:
            return str(_UNREADABLE).encode()
    return token[0]


class _Blocks(io.RawIOBase):
    """Blocks of bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._block.readinto(buffer):
            return count
        self._block = io.BytesIO(next(self._blocks, b""))
        return self._block.readinto(buffer)
