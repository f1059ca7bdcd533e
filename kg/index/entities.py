"""The table of shared entities: each one's votes, and the profile that they come to."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Struct
from tantivy import Document as Row
from tantivy import Occur, Query, SchemaBuilder

from extract.annotations import ENTITY_TYPES, VALUE_TYPES, Scope
from extract.keys import name_key
from kg.index.table import Table, all_of
from kg.records import Profile

# Besides those of extraction: a namesake that its link, the votes or the user has set apart; and
# a crowd, which stands for every document's own "Mr Marr" of one sex and period.
EntryScope = Scope | Literal["namesake", "crowd"]
Counts = dict[str, int]
# A row's segment, and its number there.
Place = tuple[int, int]


class Tally(Struct, omit_defaults=True, gc=False):
    """Counts of documents. They only add and subtract, so the order of commits cannot matter."""

    documents: int = 0
    labels: Counts = {}
    forms: Counts = {}
    types: Counts = {}
    # Keyed by a link as JSON.
    links: Counts = {}
    # What documents say of the thing.
    sexes: Counts = {}
    offices: Counts = {}
    periods: Counts = {}
    countries: Counts = {}
    # The main names of its documents, hashed into a fixed number of keys.
    company: Counts = {}
    # Keyed by `Guise`, over all namesakes.
    guises: Counts = {}
    # Of a surname, by slug.
    crowds: Counts = {}
    # The rest are keyed by another name's slug. This one was short for it, or stated to be it:
    expansions: Counts = {}
    definitions: Counts = {}
    # It has this one as a surname, as its beginning, or after the name of a place:
    people: Counts = {}
    longer: Counts = {}
    placed: Counts = {}
    # It is a like name in the same document, or another party to the same fact:
    beside: Counts = {}
    opposed: Counts = {}
    # Not of documents, but of the mentions in them.
    mentions: int = 0


class Entry(Struct, array_like=True, gc=False):
    """A name that documents have only as a part of others has no profile."""

    slug: str
    tally: Tally
    profile: Profile | None = None
    # Of a crowd, the canonical entity of its members, if they have one.
    leader: str | None = None
    scope: EntryScope = "name"
    # The documents of the names that are merged into this one.
    merged_documents: int = 0
    # The slugs, links and likenesses through which it may be one with others.
    neighbours: tuple[str, ...] = ()

    @property
    def prominence(self) -> int:
        """Of a canonical entity, the documents of all its names."""
        return self.tally.documents + self.merged_documents

    @property
    def is_named(self) -> bool:
        return self.scope not in ("term", "date")


class _Totals(Struct, gc=False):
    documents: int = 0
    mentions: int = 0


class Heading(Struct, array_like=True, gc=False):
    """The first fields of an entry, with none of its votes."""

    slug: str
    tally: _Totals
    profile: Profile | None = None
    leader: str | None = None
    scope: EntryScope = "name"


_decode = msgspec.msgpack.Decoder(Entry).decode
_decode_heading = msgspec.msgpack.Decoder(Heading).decode


class EntityTable(Table):
    folder_name = "entities"
    schema = (
        SchemaBuilder()
        .add_text_field("slug", tokenizer_name="raw", index_option="basic")
        .add_text_field("target", tokenizer_name="raw", index_option="basic")
        .add_text_field("canonical", tokenizer_name="raw", index_option="basic")
        .add_text_field("type", tokenizer_name="raw", index_option="basic")
        .add_text_field("name", tokenizer_name="raw", index_option="basic")
        .add_text_field("word", tokenizer_name="whitespace", index_option="basic")
        .add_integer_field("documents", fast=True)
        .add_bytes_field("entry", stored=True)
        .build()
    )

    @staticmethod
    def row(entry: Entry) -> Row:
        row = Row()
        row.add_text("slug", entry.slug)
        row.add_integer("documents", entry.tally.documents)
        row.add_bytes("entry", msgspec.msgpack.encode(entry))
        for neighbour in entry.neighbours:
            row.add_text("target", neighbour)
        if profile := entry.profile:
            row.add_text("type", profile.type)
            if profile.canonical != entry.slug:
                row.add_text("canonical", profile.canonical)
            for name in {name_key(name) for name in (profile.label, *profile.aliases)}:
                row.add_text("name", name)
                row.add_text("word", name)
        return row

    def own_types(self) -> list[str]:
        """The types in use that are the user's, from a list of names or from a pipeline."""
        typed = Query.regex_query(self.schema, "type", ".+")
        found: list[str] = []
        while True:
            known = self.any_of("type", [*ENTITY_TYPES, *VALUE_TYPES, *found])
            others = Query.boolean_query([(Occur.Must, typed), (Occur.MustNot, known)])
            hits = self._searcher.search(others, 1, count=False).hits
            if not hits:
                return sorted(found)
            profile = _decode(self._searcher.doc(hits[0][1])["entry"][0]).profile
            assert profile  # Only a row with one has a type.
            found.append(profile.type)

    def entries(self, field: str, values: Iterable[str]) -> Iterator[Entry]:
        return map(_decode, self.stored("entry", self.any_of(field, values)))

    def canonical_profiles(self, slugs: Iterable[str]) -> dict[str, Profile]:
        """For each slug that has one, the profile of its canonical entity."""
        own = {e.slug: e.profile for e in self.entries("slug", slugs) if e.profile}
        leaders = {profile.canonical for profile in own.values()} - own.keys()
        known = own | {e.slug: e.profile for e in self.entries("slug", leaders) if e.profile}
        return {slug: known[profile.canonical] for slug, profile in own.items()}

    def unread(self, field: str, values: Iterable[str], read: set[Place]) -> Iterator[Entry]:
        """The entries whose rows are not in `read`, which gains them."""
        for address in self.addresses(self.any_of(field, values)):
            if (place := (address.segment_ord, address.doc)) not in read:
                read.add(place)
                yield _decode(self._searcher.doc(address)["entry"][0])

    def all(self) -> Iterator[Entry]:
        return map(_decode, self.stored("entry", all_of([])))

    def headings(self, query: Query | None = None) -> Iterator[Heading]:
        return map(_decode_heading, self.stored("entry", query or all_of([])))

    def members(self, canonical: str) -> list[Entry]:
        """A canonical entity, then those merged into it."""
        merged = sorted(self.entries("canonical", [canonical]), key=lambda entry: entry.slug)
        return [*self.entries("slug", [canonical]), *merged]

    def commonest(self, query: Query, limit: int) -> list[Entry]:
        hits = self._searcher.search(query, limit, count=False, order_by_field="documents").hits
        return [_decode(self._searcher.doc(address)["entry"][0]) for _, address in hits]
