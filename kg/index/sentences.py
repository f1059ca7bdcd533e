"""The text index: one row for each sentence of prose and each title.

tantivy's own scores and tie-breaks depend on a store's history. Searches here use neither.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from tantivy import DocAddress, FieldType, Query, SchemaBuilder

from kg.index.documents import day_number
from kg.index.table import Table, all_of, some_of
from kg.rdf.document import is_private_value
from kg.records import Record, digest

_LEAD_SENTENCES = 62
_OPENING = 3


def _earliness(number: int, kind: str) -> int:
    """Titles are terse and parse badly, so they rank behind a document's opening."""
    return max(_LEAD_SENTENCES - (10 if kind == "Title" else number), 0)


class Hit(NamedTuple):
    document: str
    number: int


class SentenceTable(Table):
    folder_name = "sentences"
    schema = (
        SchemaBuilder()
        .add_integer_field("document", indexed=True, fast=True)
        .add_integer_field("number", fast=True)
        .add_integer_field("priority", fast=True)
        .add_integer_field("date", indexed=True, fast=True)
        .add_integer_field("day", indexed=True, fast=True)
        .add_text_field("collection", tokenizer_name="raw", index_option="basic")
        .add_text_field("kind", tokenizer_name="raw", index_option="basic")
        .add_text_field("text", tokenizer_name="english")
        .add_text_field("entity", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("subject", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("object", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("speaker", tokenizer_name="whitespace", index_option="basic")
        .build()
    )

    @staticmethod
    def rows(record: Record) -> list[str]:
        """A record's rows as JSON. A pronoun also finds its sentence by the name it stands for."""
        document, annotations = record.document, record.annotations
        mentions = annotations.mentions
        shared = {
            "document": int(document.key, 16),
            "date": day_number(document.date),
            "collection": digest(document.collection),
        }
        slugs = [
            ""
            if m.entity is None or is_private_value(annotations.entities[m.entity])
            else record.slugs[m.entity] + " "
            for m in mentions
        ]
        texts = [[document.words(sentence)] for sentence in annotations.sentences]
        entities, subjects, objects = ([""] * len(texts) for _ in range(3))
        speakers = ["" if s.speaker is None else slugs[s.speaker] for s in annotations.sentences]
        for mention, name in zip(mentions, slugs, strict=True):
            entities[mention.sentence] += name
            if mention.antecedent is not None and mention.entity is not None:
                texts[mention.sentence].append(annotations.entities[mention.entity].label)
        # The day that a sentence tells of: its own, or for a document's opening the day it came out.
        days = [day_number(document.date) * (n < _OPENING) for n in range(len(texts))]
        for mention in reversed(mentions):
            if period := mention.period:
                days[mention.sentence] = day_number(period.earliest) * (
                    period.earliest == period.latest
                )
        for fact in annotations.facts:
            if fact.objects or fact.arguments or fact.places or fact.times:
                for number in fact.subjects:
                    subjects[fact.sentence] += slugs[number]
            for number in fact.objects:
                objects[fact.sentence] += slugs[number]
            if fact.speaker is not None:
                speakers[fact.sentence] += slugs[fact.speaker]
        encode = msgspec.json.encode
        return [
            encode(
                {
                    **shared,
                    "number": n,
                    # Earlier sentences first, then in an order that only their content decides.
                    "priority": _earliness(n, sentence.kind) << 56
                    | int(record.contexts[n][:14], 16),
                    "day": days[n],
                    "kind": sentence.kind,
                    "text": texts[n],
                    "entity": entities[n],
                    "subject": subjects[n],
                    "object": objects[n],
                    "speaker": speakers[n],
                }
            ).decode()
            for n, sentence in enumerate(annotations.sentences)
            if sentence.kind in ("Prose", "Title")
        ]

    def phrase(self, terms: Sequence[str]) -> Query:
        if len(terms) == 1:
            return self.term("text", terms[0])
        return Query.phrase_query(self.schema, "text", list(terms))

    def in_documents(self, keys: Sequence[str]) -> Query:
        return self.any_of("document", (int(key, 16) for key in keys))

    def leading(self, query: Query, limit: int) -> list[Hit]:
        """The matches that stand earliest in their documents."""
        found = self._searcher.search(query, limit, count=False, order_by_field="priority")
        return self._hits([address for _, address in found.hits])

    def by_date(self, query: Query) -> dict[int, int]:
        """How many matches came out on each day."""
        found = self._searcher.aggregate(
            query, {"days": {"terms": {"field": "date", "size": 60_000}}}
        )
        return {int(day["key"]): day["doc_count"] for day in found["days"]["buckets"] if day["key"]}

    def days(self, query: Query, limit: int) -> list[tuple[int, int]]:
        """For the matches that tell of a day, that day and their document's."""
        dated = all_of([query, Query.range_query(self.schema, "day", FieldType.Integer, 1, None)])
        hits = self._searcher.search(dated, limit, count=False, order_by_field="priority").hits
        addresses = [address for _, address in hits]
        return list(
            zip(self.numbers("day", addresses), self.numbers("date", addresses), strict=True)
        )

    def best(
        self, weighted: Sequence[tuple[Query, float]], filters: Sequence[Query], limit: int
    ) -> list[Hit]:
        """The matches with the greatest sum of weights. A tie at the limit is left out whole."""
        # Whole numbers add up exactly in whatever order the index takes them.
        parts = [Query.const_score_query(q, max(round(64 * w), 1)) for q, w in weighted]
        query = all_of([some_of(parts), *(Query.const_score_query(f, 0) for f in filters)])
        hits = self._searcher.search(query, limit + 1, count=False).hits
        cut = hits[limit][0] if len(hits) > limit else 0
        return self._hits([address for score, address in hits if score > cut])

    def _hits(self, addresses: list[DocAddress]) -> list[Hit]:
        pairs = zip(
            self.numbers("document", addresses), self.numbers("number", addresses), strict=True
        )
        return [Hit(f"{key:015x}", number) for key, number in pairs]
