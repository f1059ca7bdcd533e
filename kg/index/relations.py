"""The table of relations, one row for each thing that documents tell of."""

from collections.abc import Iterable, Iterator

import msgspec
from tantivy import Document, Query, SchemaBuilder

from kg.index.table import Table, all_of
from kg.relations.row import Row

_decode = msgspec.msgpack.Decoder(Row).decode
_NAMES = ("slug", "type", "shown", "key", "named", "party")


def _schema() -> SchemaBuilder:
    builder = SchemaBuilder()
    for field in _NAMES:
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("document", indexed=True)
    builder.add_integer_field("rank", fast=True)
    builder.add_boolean_field("disputed", indexed=True)
    return builder.add_bytes_field("row", stored=True)


class RelationTable(Table):
    """`shown` is the type again, but for a row that is never shown."""

    folder_name = "relations"
    schema = _schema().build()

    @classmethod
    def row(cls, row: Row) -> Document:
        named = [part for telling in row.tellings for part in telling.named]
        fields = {
            "slug": row.slug,
            "type": row.type,
            "shown": [row.type] if row.status else [],
            "key": row.keys,
            "named": list({name for part in named for name in (part.slug, part.entity) if name}),
            "party": [part.entity for part in row.parts if part.entity],
            "document": list({int(telling.story.key, 16) for telling in row.tellings}),
            "rank": min(row.documents, 2**18) << 44 | int(row.slug[:11], 16),
            "disputed": bool(row.disagreements),
        }
        document = Document.from_dict(fields, cls.schema)
        document.add_bytes("row", msgspec.msgpack.encode(row))
        return document

    def rows(self, query: Query) -> Iterator[Row]:
        return map(_decode, self.stored("row", query))

    def ranked(self, query: Query) -> Iterator[Row]:
        """Those of the most documents first. Each is read only when it is reached."""
        if count := self.count(query):
            hits = self._searcher.search(query, count, count=False, order_by_field="rank").hits
            yield from (_decode(self._searcher.doc(address)["row"][0]) for _, address in hits)

    def about(self, entities: Iterable[str], types: Iterable[str] = ()) -> Iterator[Row]:
        """The rows in which some canonical entities have a part, the most told first."""
        wanted = [self.any_of("shown", names)] if (names := list(types)) else []
        return self.ranked(all_of([self.any_of("party", entities), *wanted]))
