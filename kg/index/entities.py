"""The table of shared entities: each one's votes, and the profile that they come to."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Literal

import msgspec
from msgspec import Struct
from tantivy import Document as Row
from tantivy import Query, SchemaBuilder

from extract.annotations import Scope
from extract.keys import name_key
from kg.index.table import Table, all_of, some_of
from kg.records import Profile

# Besides those of extraction: a namesake that its link, or the user, has set apart.
EntryScope = Scope | Literal["namesake"]


class Tally(Struct, omit_defaults=True):
    """Counts of documents. They only add and subtract, so the order of commits cannot matter."""

    documents: int = 0
    labels: dict[str, int] = {}
    forms: dict[str, int] = {}
    types: dict[str, int] = {}
    # Keyed by a link as JSON.
    links: dict[str, int] = {}
    # The fuller names for which this one was short, by slug.
    expansions: dict[str, int] = {}


class Entry(Struct, array_like=True):
    """`target` is the slug or link that this entity is one with. A mere short form has no profile."""

    slug: str
    tally: Tally
    profile: Profile | None = None
    target: str | None = None
    scope: EntryScope = "name"
    # The documents of the names that are merged into this one.
    merged_documents: int = 0

    @property
    def prominence(self) -> int:
        """Of a canonical entity, the documents of all its names."""
        return self.tally.documents + self.merged_documents

    @property
    def is_named(self) -> bool:
        return self.scope not in ("term", "date")


_decode = msgspec.msgpack.Decoder(Entry).decode
_NEAR_CANDIDATES = 200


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
        if entry.target:
            row.add_text("target", entry.target)
        if profile := entry.profile:
            row.add_text("type", profile.type)
            if profile.canonical != entry.slug:
                row.add_text("canonical", profile.canonical)
            for name in {name_key(name) for name in (profile.label, *profile.aliases)}:
                row.add_text("name", name)
                row.add_text("word", name)
        return row

    def entries(self, field: str, values: Iterable[str]) -> Iterator[Entry]:
        return map(_decode, self.stored("entry", self.any_of(field, values)))

    def all(self) -> Iterator[Entry]:
        return map(_decode, self.stored("entry", all_of([])))

    def members(self, canonical: str) -> list[Entry]:
        """A canonical entity, then those merged into it."""
        merged = sorted(self.entries("canonical", [canonical]), key=lambda entry: entry.slug)
        return [*self.entries("slug", [canonical]), *merged]

    def named(self, name: str) -> list[Entry]:
        """The entities that go by a name: those for which it is the main one first."""
        key = name_key(name)

        def rank(entry: Entry) -> tuple[bool, bool, int, str]:
            assert entry.profile
            other_case = entry.scope == "term" and not name.islower()
            alias = name_key(entry.profile.label) != key
            is_private = entry.scope in ("local", "namesake")
            return (
                alias or is_private,
                other_case,
                -entry.tally.documents,
                entry.slug,
            )

        return sorted(self.entries("name", [key]), key=rank)

    def bearers(self, name: str) -> list[Entry]:
        """The canonical entities that go by a name or an alias, the most prominent first."""
        named = self.entries("name", [name_key(name)])
        leaders = self.entries("slug", {e.profile.canonical for e in named if e.profile})
        return sorted(leaders, key=lambda entry: (-entry.prominence, entry.slug))

    def commonest(self, query: Query, limit: int) -> list[Entry]:
        hits = self._searcher.search(query, limit, count=False, order_by_field="documents").hits
        return [_decode(self._searcher.doc(address)["entry"][0]) for _, address in hits]

    def near(self, name: str, limit: int = 5) -> list[str]:
        """Labels that the user may have meant."""
        key = name_key(name)
        parts = [
            Query.fuzzy_term_query(self.schema, "word", word[:40], 1 + (len(word) > 5))
            for word in key.split()[:6]
        ]
        entries = self.commonest(all_of(parts), _NEAR_CANDIDATES)
        entries += self.commonest(some_of(parts), _NEAR_CANDIDATES)
        scores = {}
        for entry in sorted(entries, key=lambda entry: entry.tally.documents):
            assert entry.profile
            likeness = SequenceMatcher(None, key, name_key(entry.profile.label)).ratio()
            if likeness >= 0.6:
                scores[entry.profile.label] = likeness + 0.02 * entry.tally.documents.bit_length()
        return sorted(scores, key=lambda label: (-scores[label], label))[:limit]
