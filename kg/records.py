"""What the store keeps of each document and entity.

Changing a field's name or meaning here changes the store's format.
"""

from bisect import bisect_right
from hashlib import blake2b

import msgspec
from msgspec import Raw, Struct

from extract.annotations import Annotations, Sentence, StoredFact, Syntax
from extract.text.cue_times import time_at

unpacked_syntax = msgspec.msgpack.Decoder(Syntax).decode
_unpacked_list = msgspec.msgpack.Decoder(list[Raw]).decode


def digest(*parts: str) -> str:
    """15 hexadecimal digits, which fit a signed 64-bit index field."""
    joined = "\0".join(parts).encode("utf-8", "surrogatepass")
    return blake2b(joined, digest_size=8).hexdigest()[:15]


def places_of(origin: str) -> list[str]:
    """An origin, and then the folders that it is in, from the inside out."""
    steps = origin.split("/")
    return ["/".join(steps[:n]) for n in range(len(steps), 0, -1)]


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

    @property
    def content(self) -> str:
        """A digest of all that extraction reads, by which a text is known wherever it moves."""
        return digest(self.text, self.title, self.date or "")

    def fingerprint(self, extraction: str) -> int:
        """Differs when the text, the metadata or `extraction` (model and rules) differ."""
        described = [self.title, self.date, self.fields, self.page_starts]
        metadata = msgspec.json.encode(described, order="sorted").decode()
        return int(digest(self.text, metadata, extraction), 16)

    def page_of(self, sentence: Sentence) -> int | None:
        has_page = self.page_starts and sentence.kind != "Title"
        return bisect_right(self.page_starts, sentence.start) if has_page else None

    def time_of(self, sentence: Sentence) -> str | None:
        return None if sentence.kind == "Title" else time_at(self.text, sentence.start)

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


class Profile(Struct, omit_defaults=True):
    """What the graph says of an entity."""

    label: str
    type: str
    canonical: str
    aliases: list[str] = []
    link: Link | None = None
    established: bool = False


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
    # Once the user has checked a fact: all facts as they were found, and the number there of each
    # that `annotations` still has.
    extracted_facts: list[StoredFact] = []
    kept: list[int] = []
    # Numbers in `annotations.facts`.
    confirmed: list[int] = []

    def extracted_number(self, fact: int) -> int:
        return self.kept[fact] if self.extracted_facts else fact

    def mention_slugs(self) -> list[str]:
        """The last part of each mention's IRI."""
        counts = [0] * len(self.contexts)
        slugs = []
        for mention in self.annotations.mentions:
            counts[mention.sentence] += 1
            slugs.append(f"{self.contexts[mention.sentence]}-{counts[mention.sentence]}")
        return slugs

    def first_slug(self, mentions: tuple[int, ...]) -> str:
        """The slug of the first mention's entity, or nothing."""
        entity = self.annotations.mentions[mentions[0]].entity if mentions else None
        return "" if entity is None else self.slugs[entity]

    def sentence_text(self, number: int) -> str:
        return self.document.words(self.annotations.sentences[number])

    def mention_text(self, number: int) -> str:
        mention = self.annotations.mentions[number]
        is_in_title = self.annotations.sentences[mention.sentence].kind == "Title"
        return (self.document.title if is_in_title else self.document.text)[
            mention.start : mention.end
        ]

    def syntax(self) -> list[Syntax]:
        return list(map(unpacked_syntax, self.syntax_by_sentence()))

    def syntax_by_sentence(self) -> list[Raw]:
        """Still packed, for callers that read few of them."""
        return _unpacked_list(self.packed_syntax)
