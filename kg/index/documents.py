"""The table of records, one for each document."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, cast

import msgspec
from tantivy import DocAddress, FieldType, Query, SchemaBuilder
from tantivy import Document as Row

from extract.annotations import Sentence, Standing
from kg.errors import NotFoundError, UsageError
from kg.index.table import Table, all_of
from kg.records import Document, Record, digest, places_of


class _Head(msgspec.Struct):
    document: Document
    contexts: list[str]


class _Sentences(msgspec.Struct, array_like=True):
    sentences: list[Sentence]


class _Outline(msgspec.Struct):
    annotations: _Sentences


class Rating(msgspec.Struct, array_like=True, gc=False):
    """What decides whether a fact is listed."""

    standing: Standing
    confidence: float


def _undated_ratings(record: Record) -> list[Rating]:
    mentions, facts = record.annotations.mentions, record.annotations.facts
    undated = (fact for fact in facts if not any(mentions[n].period for n in fact.times))
    return [] if record.document.date else [Rating(f.standing, f.confidence) for f in undated]


class Marks(NamedTuple):
    """Digests that tell a stored document from an incoming one without reading it."""

    fingerprint: int
    origin: int
    # Of the content and the extractor together.
    extraction: int

    def is_from(self, origin: str) -> bool:
        return self.origin == int(digest(origin), 16)

    def is_of(self, content: str, extractor: str) -> bool:
        return self.extraction == _extraction_mark(content, extractor)


def _extraction_mark(content: str, extractor: str) -> int:
    return int(digest(content, extractor), 16)


_decode = msgspec.msgpack.Decoder(Record).decode
_decode_head = msgspec.msgpack.Decoder(_Head).decode
_decode_outline = msgspec.msgpack.Decoder(_Outline).decode
_decode_sentences = msgspec.msgpack.Decoder(list[Sentence]).decode
_decode_ratings = msgspec.msgpack.Decoder(list[Rating]).decode


def day_number(day: str | date | None) -> int:
    """A date as an index value. An undated document has 0."""
    return int(str(day).replace("-", "")) if day else 0


@lru_cache(maxsize=10_000)
def day_of(number: int) -> date | None:
    return date(number // 10000, number // 100 % 100, number % 100) if number else None


def pack(record: Record) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record), zlib.Z_BEST_SPEED)


def unpack(packed: bytes) -> Record:
    return _decode(zlib.decompress(packed))


def mark_of(packed: bytes) -> bytes:
    """Unlike a fingerprint, it changes with a verdict or an entity's slug too."""
    return blake2b(packed, digest_size=16).digest()


class DocumentTable(Table):
    _held: Mapping[tuple[int, int], Record] = {}
    folder_name = "documents"
    schema = (
        SchemaBuilder()
        .add_integer_field("key", indexed=True, fast=True)
        .add_integer_field("fingerprint", fast=True)
        .add_integer_field("content", indexed=True)
        .add_integer_field("origin", fast=True)
        .add_integer_field("extraction", fast=True)
        .add_text_field("extractor", fast=True, tokenizer_name="raw", index_option="basic")
        .add_integer_field("date", indexed=True, fast=True)
        .add_integer_field("words", fast=True)
        .add_integer_field("recency", fast=True)
        .add_text_field("id", tokenizer_name="raw", index_option="basic")
        .add_text_field("collection", tokenizer_name="raw", index_option="basic")
        .add_text_field("within", tokenizer_name="raw", index_option="basic")
        .add_bytes_field("record", stored=True)
        .build()
    )

    @staticmethod
    def fields(record: Record) -> dict[str, object]:
        """A record's row. Names go in as digests, since the index drops very long terms."""
        document, content = record.document, record.document.content
        return {
            "key": int(document.key, 16),
            "fingerprint": document.fingerprint(record.extraction),
            "content": int(content, 16),
            "origin": int(digest(document.origin), 16),
            "extraction": _extraction_mark(content, record.extraction),
            "extractor": record.extraction,
            "date": day_number(document.date),
            "recency": day_number(document.date) << 36 | int(document.key[:9], 16),
            "words": len(document.text.split()),
            "id": digest(document.id),
            "collection": digest(document.collection),
            "within": [digest(place) for place in ("", *places_of(document.origin))],
            "sentences": msgspec.msgpack.encode(record.annotations.sentences),
            "undated": msgspec.msgpack.encode(_undated_ratings(record)),
        }

    @classmethod
    def row(cls, fields: dict[str, object], packed_record: bytes) -> Row:
        """The sentences and the undated facts follow the record, for callers that need no more."""
        indexed = dict(fields)
        beside = [cast(bytes, indexed.pop(name)) for name in ("sentences", "undated")]
        row = Row.from_dict(indexed, cls.schema)
        for packed in (packed_record, *beside):
            row.add_bytes("record", packed)
        return row

    def with_keys(self, keys: Iterable[str]) -> Query:
        return self.any_of("key", (int(key, 16) for key in keys))

    def with_key_start(self, start: str) -> Query:
        first, last = (int(start.ljust(15, digit), 16) for digit in "0f")
        return Query.range_query(self.schema, "key", FieldType.Integer, first, last)

    def keys(self, query: Query) -> list[str]:
        return sorted(self._keys_at(self.addresses(query)))

    def _keys_at(self, addresses: list[DocAddress]) -> list[str]:
        return [f"{key:015x}" for key in self.numbers("key", addresses)]

    def by_day(self, query: Query) -> Iterator[list[str]]:
        """The keys of each day's matches, from the undated to the newest."""
        addresses = self.addresses(query)
        dated = sorted(zip(self.numbers("date", addresses), self._keys_at(addresses), strict=True))
        return ([key for _, key in pairs] for _, pairs in groupby(dated, itemgetter(0)))

    def newest(self, query: Query, limit: int) -> list[str]:
        hits = self._searcher.search(query, limit, count=False, order_by_field="recency").hits
        return self._keys_at([address for _, address in hits])

    def contexts(self, keys: Iterable[str]) -> dict[str, list[str]]:
        """The slugs of each document's sentences, without decoding the rest of its record."""
        heads = map(_decode_head, self.encoded(self.with_keys(keys)))
        return {head.document.key: head.contexts for head in heads}

    def sentences(self, keys: Iterable[str]) -> dict[str, list[Sentence]]:
        """By key. A row that has only its record gives them too, more slowly."""
        addresses, found = self.addresses(self.with_keys(keys)), {}
        for key, address in zip(self._keys_at(addresses), addresses, strict=True):
            record, *beside = self._searcher.doc(address).get_all("record")
            found[key] = (
                _decode_sentences(beside[0])
                if beside
                else _decode_outline(zlib.decompress(record)).annotations.sentences
            )
        return found

    def undated_facts(self, query: Query) -> Iterator[Rating]:
        """Those with no date of their own or of their document. A row without them is unpacked."""
        for address in self.addresses(all_of([query, self.term("date", 0)])):
            record, *beside = self._searcher.doc(address).get_all("record")
            yield from (
                _decode_ratings(beside[1]) if beside[1:] else _undated_ratings(unpack(record))
            )

    def encoded(self, query: Query) -> Iterator[bytes]:
        """Records in MessagePack."""
        return map(zlib.decompress, self.stored("record", query))

    def records(self, query: Query) -> Iterator[Record]:
        if held := self._held:
            return (held[at.segment_ord, at.doc] for at in self.addresses(query))
        return map(_decode, self.encoded(query))

    def hold_records(
        self, known: Mapping[bytes, Record], pause: Callable[[], None]
    ) -> dict[bytes, Record]:
        """Unpack all now, and share them among callers from then on, who must not change them.

        They are returned by their marks, to be `known` to the next commit's table.
        """
        by_mark, by_address = {}, {}
        for at in self.addresses(Query.all_query()):
            packed = cast(bytes, self._searcher.doc(at).get_first("record"))
            mark = mark_of(packed)
            by_mark[mark] = by_address[at.segment_ord, at.doc] = known.get(mark) or unpack(packed)
            pause()
        self._held = by_address
        return by_mark

    def documents(self, query: Query) -> Iterator[Document]:
        return (_decode_head(packed).document for packed in self.encoded(query))

    def marks(self, key: str) -> Marks | None:
        hits = self._searcher.search(self.term("key", int(key, 16)), 1, count=False).hits
        if not hits:
            return None
        return Marks(*(self.numbers(field, [hits[0][1]])[0] for field in Marks._fields))

    def all_marks(self) -> dict[str, Marks]:
        addresses = self.addresses(Query.all_query())
        columns = (self.numbers(field, addresses) for field in Marks._fields)
        return dict(zip(self._keys_at(addresses), map(Marks, *columns), strict=True))

    def with_contents(self, contents: Iterable[str]) -> Query:
        return self.any_of("content", (int(content, 16) for content in contents))

    def extractors(self) -> dict[str, int]:
        """How many documents each extractor has read."""
        terms = {"all": {"terms": {"field": "extractor", "size": 1000}}}
        found = self._searcher.aggregate(Query.all_query(), terms)["all"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in found}

    def word_counts(self, query: Query) -> dict[str, int]:
        """By key."""
        addresses = self.addresses(query)
        return dict(zip(self._keys_at(addresses), self.numbers("words", addresses), strict=True))

    def words(self) -> int:
        total = {"words": {"sum": {"field": "words"}}}
        return int(self._searcher.aggregate(Query.all_query(), total)["words"]["value"] or 0)

    def read_from(self, origins: Iterable[str]) -> Query:
        """The documents of some files, and all that is under some folders."""
        return self.any_of("within", map(digest, origins))

    def named(self, identifier: str, collection: str | None = None) -> str:
        """The key of the one document with this id."""
        filters = [self.term("id", digest(identifier)), *scope_filters(self, collection)]
        keys = self.keys(all_of(filters))
        if not keys:
            raise NotFoundError(f"No document has the id {identifier!r}. See `kg documents`.")
        if len(keys) > 1:
            found = sorted(self.documents(self.with_keys(keys[:10])), key=lambda d: d.collection)
            places = " and ".join(f"{d.collection} ({d.origin})" for d in found)
            raise UsageError(
                f"The id {identifier!r} names {len(keys)} documents, in the collections {places}. "
                "Choose one with --collection."
            )
        return keys[0]


def scope_filters(
    table: Table, collection: str | None, since: date | None = None, until: date | None = None
) -> list[Query]:
    """Filters for a table with the fields `collection` and `date`."""
    filters = [table.term("collection", digest(collection))] if collection else []
    if since or until:
        bounds = day_number(since or date.min), day_number(until or date.max)
        filters.append(Query.range_query(table.schema, "date", FieldType.Integer, *bounds))
    return filters
