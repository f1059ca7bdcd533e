"""The table of source texts, from which all else can be derived again.

Records hold their document too, so either table can stand in for the other when it is damaged.
"""

from collections.abc import Iterable, Iterator

import msgspec
from tantivy import Document as Row
from tantivy import Query, SchemaBuilder

from kg.index.table import Table
from kg.records import Document

_decode = msgspec.msgpack.Decoder(Document).decode


class TextTable(Table):
    folder_name = "texts"
    schema = (
        SchemaBuilder()
        .add_integer_field("key", indexed=True)
        .add_bytes_field("document", stored=True)
        .build()
    )

    @staticmethod
    def row(key: str, packed_document: bytes) -> Row:
        row = Row()
        row.add_integer("key", int(key, 16))
        row.add_bytes("document", packed_document)
        return row

    def documents(self, keys: Iterable[str] | None = None) -> Iterator[Document]:
        """Those with some keys, or else all."""
        query = Query.all_query() if keys is None else self.with_keys(keys)
        return map(_decode, self.stored("document", query))

    def with_keys(self, keys: Iterable[str]) -> Query:
        return self.any_of("key", (int(key, 16) for key in keys))
