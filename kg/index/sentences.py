"""The text index: one row for each sentence of prose and each title.

tantivy's own scores and tie-breaks depend on a store's history. Searches here use neither.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

import msgspec
from tantivy import DocAddress, FieldType, Query, SchemaBuilder

from extract.annotations import ROLES, Mention, Role
from kg.index.documents import day_number, day_of
from kg.index.table import Table, all_of, some_of
from kg.rdf.document import is_private_value
from kg.rdf.terms import slug
from kg.records import Record, digest

_LEAD_SENTENCES = 62
_OPENING = 3
_UNIT = 64
_MOST_COUNTED = 60_000
_HYPHEN = slug("-")
# The slug of a date: a year, a month, a day, or one day to another.
_PERIOD = re.compile(r"([\d-]+)(?:_to_([\d-]+))?-date")
_INDEXED_KINDS = ("Prose", "Title")
# Before an entity's slug, where the fact in which it has a role says nothing.
_EMPTY_MARK = "~"
# Before an entity's slug, where it is itself a party to a main or a reported clause.
_MAIN_MARK = "!"
MAIN_RULES = ("main", "ccomp")


def _earliness(number: int, kind: str) -> int:
    """Titles are terse and parse badly, so they rank behind a document's opening."""
    return max(_LEAD_SENTENCES - (10 if kind == "Title" else number), 0)


def _found_in(record: Record, number: int, slugs: list[str]) -> dict[str, object]:
    """A sentence's words, entities, facts and day. `slugs` is empty for an entity not shared."""
    annotations = record.annotations
    mentions = [annotations.mentions[n] for n in annotations.mentions_in(number)]
    named = [(m, m.entity) for m in mentions if m.entity is not None]
    terms: dict[str, list[str]] = {"entity": [slugs[entity] for _, entity in named]}
    terms |= {field: [] for field in (*ROLES, "action", "factuality")}
    speaker = annotations.sentences[number].speaker
    terms["speaker"] += map(slugs.__getitem__, annotations.speaking(speaker))
    for fact in map(annotations.facts.__getitem__, annotations.facts_in(number)):
        terms["action"].append(slug(fact.action))
        terms["factuality"].append(fact.factuality)
        for role in ROLES:
            # A sentence has its speaker whatever its facts say.
            mark = _EMPTY_MARK if fact.standing == "Empty" and role != "speaker" else ""
            for entity in annotations.entities_in(fact, role):
                terms[role].append(mark + slugs[entity])
        if fact.rule in MAIN_RULES:
            for n in fact.subjects + fact.objects:
                if (own := annotations.mentions[n].entity) is not None:
                    terms["subject"].append(_MAIN_MARK + slugs[own])
    meant = [annotations.entities[entity].label for m, entity in named if m.antecedent is not None]
    return {
        "text": [record.sentence_text(number), *meant],
        "day": _day_told_of(mentions, record.document.date if number < _OPENING else None),
        **{field: " ".join(values) for field, values in terms.items()},
    }


def _day_told_of(mentions: list[Mention], otherwise: str | None) -> int:
    """A sentence's first date if that is one day. A document's opening tells of the day it came out."""
    for mention in mentions:
        if period := mention.period:
            return day_number(period.earliest) if period.earliest == period.latest else 0
    return day_number(otherwise)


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
        .add_text_field("entity", fast=True, tokenizer_name="whitespace", index_option="basic")
        .add_text_field("subject", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("object", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("speaker", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("action", tokenizer_name="whitespace", index_option="basic")
        .add_text_field("factuality", tokenizer_name="whitespace", index_option="basic")
        .build()
    )

    @staticmethod
    def rows(record: Record) -> list[str]:
        """A record's rows as JSON. A pronoun also finds its sentence by the name it stands for."""
        document, annotations = record.document, record.annotations
        shared = {
            "document": int(document.key, 16),
            "date": day_number(document.date),
            "collection": digest(document.collection),
        }
        shared_slugs = [
            "" if is_private_value(entity) else name
            for entity, name in zip(annotations.entities, record.slugs, strict=True)
        ]
        return [
            msgspec.json.encode(
                {
                    **shared,
                    **_found_in(record, n, shared_slugs),
                    "number": n,
                    # Earlier sentences first, then in an order that only their content decides.
                    "priority": _earliness(n, sentence.kind) << 56
                    | int(record.contexts[n][:14], 16),
                    "kind": sentence.kind,
                }
            ).decode()
            for n, sentence in enumerate(annotations.sentences)
            if sentence.kind in _INDEXED_KINDS
        ]

    def with_role(self, role: Role, slugs: Iterable[str], *, even_if_empty: bool = False) -> Query:
        """The sentences with a fact in which one of some entities has a role."""
        marks = ("", _EMPTY_MARK) if even_if_empty else ("",)
        return self.any_of(role, (mark + name for name in slugs for mark in marks))

    def about(self, slugs: Iterable[str]) -> Query:
        """The sentences whose main or reported clause has one of some entities as a party."""
        return self.any_of("subject", (_MAIN_MARK + name for name in slugs))

    def with_action(self, actions: Iterable[str]) -> Query:
        return self.any_of("action", map(slug, actions))

    def hits(self, query: Query) -> list[Hit]:
        return self._hits(self.addresses(query))

    def documents(self, query: Query) -> list[str]:
        """The keys of those with a match."""
        found = self._counts("document", query)
        if len(found) < _MOST_COUNTED:
            return [f"{int(key):015x}" for key in found]
        return list({hit.document for hit in self.hits(query)})

    def naming_days(self, since: date, until: date) -> Query:
        """The sentences with a date or a period that has any of those days."""
        slugs = []
        for digit in range(10):
            for name, _ in self._searcher.terms_with_prefix("entity", str(digit)):
                if found := _PERIOD.fullmatch(name.replace(_HYPHEN, "-")):
                    first, last = found[1], found[2] or found[1]
                    if first <= str(until) and last >= str(since)[: len(last)]:
                        slugs.append(name)
        return self.any_of("entity", slugs)

    def phrase(self, terms: Sequence[str]) -> Query:
        if len(terms) == 1:
            return self.term("text", terms[0])
        return Query.phrase_query(self.schema, "text", list(terms))

    def like(self, stem: str, distance: int) -> Query:
        """The sentences with a stem that is at most so many slips from this one."""
        return Query.fuzzy_term_query(self.schema, "text", stem, distance)

    def stem_counts(self, stems: Iterable[str]) -> dict[str, int]:
        """How many sentences have each, for those that any has."""
        # The frequency is quick to look up, but counts deleted rows too.
        once_used = (stem for stem in set(stems) if self._searcher.doc_freq("text", stem))
        return {stem: n for stem in once_used if (n := self.count(self.term("text", stem)))}

    def stem_count(self, stem: str) -> int:
        """Each is kept, so it is for the stems of documents, which are finite, and not of queries."""
        if stem not in self._stem_counts:
            self._stem_counts[stem] = self.count(self.term("text", stem))
        return self._stem_counts[stem]

    @cached_property
    def _stem_counts(self) -> dict[str, int]:
        return {}

    def in_documents(self, keys: Sequence[str]) -> Query:
        return self.any_of("document", (int(key, 16) for key in keys))

    def leading(self, query: Query, limit: int) -> list[Hit]:
        """The matches that stand earliest in their documents."""
        found = self._searcher.search(query, limit, count=False, order_by_field="priority")
        return self._hits([address for _, address in found.hits])

    def by_date(self, query: Query) -> dict[int, int]:
        """How many matches came out on each day."""
        return {int(day): count for day, count in self._counts("date", query).items() if day}

    def by_entity(self, query: Query) -> dict[str, int]:
        """How many matches name each entity."""
        return self._counts("entity", query)

    def _counts(self, field: str, query: Query) -> dict[str, int]:
        terms = {"all": {"terms": {"field": field, "size": _MOST_COUNTED}}}
        found = self._searcher.aggregate(query, terms)["all"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in found}

    def past_the_first_line(self) -> Query:
        return Query.range_query(self.schema, "number", FieldType.Integer, 1, None)

    def telling_of_a_day(self) -> Query:
        return Query.range_query(self.schema, "day", FieldType.Integer, 1, None)

    def days(self, query: Query) -> list[tuple[Hit, date | None, date | None]]:
        """Each match with the day that it tells of, and the day that it came out."""
        addresses = self.addresses(query)
        told, published = (map(day_of, self.numbers(field, addresses)) for field in ("day", "date"))
        return list(zip(self._hits(addresses), told, published, strict=True))

    def best(
        self, weighted: Sequence[tuple[Query, float]], filters: Sequence[Query], limit: int
    ) -> list[Hit]:
        """The matches with the greatest sum of weights. A tie at the limit is left out whole."""
        return self._hits([address for _, address in self._weigh(weighted, filters, limit)])

    def weighed(
        self, weighted: Sequence[tuple[Query, float]], filters: Sequence[Query], limit: int
    ) -> list[tuple[Hit, float, int]]:
        """As `best`, each with its sum and its document's day."""
        found = self._weigh(weighted, filters, limit)
        sums, addresses = [score / _UNIT for score, _ in found], [address for _, address in found]
        return list(zip(self._hits(addresses), sums, self.numbers("date", addresses), strict=True))

    def _weigh(
        self, weighted: Sequence[tuple[Query, float]], filters: Sequence[Query], limit: int
    ) -> list[tuple[float, DocAddress]]:
        # Whole numbers add up exactly in whatever order the index takes them.
        parts = [Query.const_score_query(q, max(round(_UNIT * w), 1)) for q, w in weighted]
        query = all_of([some_of(parts), *(Query.const_score_query(f, 0) for f in filters)])
        hits = self._searcher.search(query, limit + 1, count=False).hits
        cut = hits[limit][0] if len(hits) > limit else 0
        return [(score, address) for score, address in hits if score > cut]

    def _hits(self, addresses: list[DocAddress]) -> list[Hit]:
        pairs = zip(
            self.numbers("document", addresses), self.numbers("number", addresses), strict=True
        )
        return [Hit(f"{key:015x}", number) for key, number in pairs]
