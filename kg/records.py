"""What the store keeps of each document, and the settings that shape its graph.

Changing a field's name or meaning here changes the store's format.
"""

from hashlib import blake2b
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from extract.annotations import Annotations, Sentence, Syntax
from extract.models import DEFAULT_MODEL

DEFAULT_BASE = "http://localhost:8000/"


def digest(*parts: str) -> str:
    """15 hexadecimal digits, which fit a signed 64-bit index field."""
    joined = "\0".join(parts).encode("utf-8", "surrogatepass")
    return blake2b(joined, digest_size=8).hexdigest()[:15]


class Document(Struct, kw_only=True):
    """A source text. `origin` is where it was read, relative to the store; it is never published."""

    collection: str
    id: str
    text: str
    title: str = ""
    date: str | None = None
    fields: dict[str, list[str]] = {}
    page_starts: list[int] = []
    origin: str = ""

    @property
    def key(self) -> str:
        return digest(self.collection, self.id)

    def fingerprint(self, extraction: str) -> int:
        """Differs when the text, the metadata or `extraction` (model and rules) differ."""
        described = [self.title, self.date, self.fields, self.page_starts]
        metadata = msgspec.json.encode(described, order="sorted").decode()
        return int(digest(self.text, metadata, extraction), 16)

    def words(self, sentence: Sentence) -> str:
        return (self.title if sentence.kind == "Title" else self.text)[
            sentence.start : sentence.end
        ]


class Link(Struct, frozen=True):
    """An entity's IRI in each data set. Only a `sure` link becomes `owl:sameAs`.

    `sense` tells this thing from a better-known namesake, and goes into its key.
    """

    iris: tuple[str, ...]
    score: float
    source: str
    sure: bool = True
    description: str | None = None
    sense: str | None = None


class Record(Struct, kw_only=True):
    """A document with all that was found in it. Nothing needs to parse it again."""

    document: Document
    extraction: str
    annotations: Annotations
    packed_syntax: Raw
    # One for each sentence: the last part of its IRI.
    contexts: list[str] = []
    # One for each entity: the last part of its IRI, and its link.
    slugs: list[str] = []
    links: list[Link | None] = []
    # Why a reference could not be asked. `kg link` tries again.
    unlinked: str | None = None

    def syntax(self) -> list[Syntax]:
        return msgspec.msgpack.decode(self.packed_syntax, type=list[Syntax])


ReferenceKind = Literal["index", "wikidata", "endpoint", "spotlight"]


class ReferenceSetting(Struct, frozen=True):
    """`location` is a URL, a path, or for the local index a file's name in the store."""

    kind: ReferenceKind
    location: str
    files: tuple[str, ...] = ()


class Settings(Struct, kw_only=True):
    """The user's choices. Entities are named by slug, and documents by key."""

    base: str = DEFAULT_BASE
    model: str = DEFAULT_MODEL
    # None keeps an entity apart, whatever its link or the votes say.
    merges: dict[str, str | None] = {}
    # For a document, the slug that each of some entity keys has there.
    splits: dict[str, dict[str, str]] = {}
    labels: dict[str, str] = {}
    types: dict[str, str] = {}
    # An empty list keeps an entity unlinked.
    links: dict[str, list[str]] = {}
    references: list[ReferenceSetting] = []

    def copy(self) -> "Settings":
        return msgspec.json.decode(msgspec.json.encode(self), type=Settings)
