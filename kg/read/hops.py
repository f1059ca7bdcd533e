"""What best ties two entities: a typed relation, else a fact, else a sentence that names both."""

from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from kg.index.sentences import MAIN_RULES, Hit
from kg.index.table import all_of
from kg.read.facts import Citation, Fact
from kg.read.listing import Listing
from kg.read.neighbours import Company
from kg.read.reader import FactPlace, Reader
from kg.read.relation_lines import RelationLine, line_of
from kg.read.strays import least_tellings
from kg.relations.course import DENIED, POSSIBLE
from kg.relations.row import Row
from kg.store.snapshot import Snapshot

_SENTENCES_FOR_A_HOP = 12
_ROWS_FOR_A_HOP = 5
RELATION_COST, FACT_COST, _SENTENCE_COST = 0.5, 2.0, 3.3
_UNASSERTED_COST, _INDIRECT_COST, _DOUBTED_COST = 0.5, 0.5, 1.5
_FIRM_SENTENCES, _WELL_KNOWN = 4, 25


class Hop(Struct, kw_only=True):
    """`relation` is a typed one between the two, and has a source of its own.

    `fact` is None where no one fact joins them. `source` is the fact's if there is one.
    """

    start: str
    end: str
    fact: Fact | None
    source: Citation
    relation: RelationLine | None = None


class Tie(NamedTuple):
    """`is_firm` holds for a relation, and for many sentences in common."""

    cost: float
    row: Row | None
    is_firm: bool = True


class Hops:
    """It keeps what it has found of each pair of canonical entities."""

    def __init__(self, snapshot: Snapshot, company: Company, listing: Listing) -> None:
        self._snapshot, self._company, self._listing = snapshot, company, listing
        self._reader = Reader(snapshot)
        self._ties: dict[tuple[str, str], Tie | None] = {}

    def tie(self, start: str, end: str) -> Tie | None:
        """None if nothing ties the two."""
        if (start, end) not in self._ties:
            self._ties[start, end] = self._find_tie(start, end)
        return self._ties[start, end]

    def relation(self, start: str, end: str) -> Row | None:
        """The surest typed relation between the two."""
        table = self._snapshot.relations
        both = all_of([table.term("party", start), table.term("party", end)])
        rows = [row for row in islice(table.ranked(both), _ROWS_FOR_A_HOP) if self._admits(row)]
        rows = [row for row in rows if not self._is_stray(row, start, end)]
        return min(rows, key=cost_of, default=None)

    def _find_tie(self, start: str, end: str) -> Tie | None:
        if row := self.relation(start, end):
            return Tie(cost_of(row), row)
        if not (hits := self._hits(start, end)):
            return None
        joining = self._joining(hits, start, end)
        cost = (joining[0] if joining else _SENTENCE_COST) + 1 / len(hits)
        return Tie(cost, None, len(hits) >= _FIRM_SENTENCES)

    def _admits(self, row: Row) -> bool:
        return any(telling.confidence >= self._listing.least for telling in row.tellings)

    def _is_stray(self, row: Row, *ends: str) -> bool:
        """A famous person's real office is told often, and so is any tie between two famous names."""
        holders = [part.entity for part in row.parts if part.role == "person" and part.entity]
        parties = holders if row.type == "affiliation" and holders else ends
        documents = min(self._company.entry(slug).prominence for slug in parties)
        return row.documents < least_tellings(documents) + (documents >= _WELL_KNOWN)

    def hop(self, start: str, end: str) -> Hop:
        """Between two that have a tie."""
        reader, tie, hits = self._reader, self.tie(start, end), self._hits(start, end)
        relation = line_of(self._snapshot, reader, tie.row) if tie and tie.row else None
        joining = self._joining(hits, start, end)
        fact = reader.facts([joining[1]])[0] if joining else None
        told = fact or relation
        source = told.source if told else self._shortest(hits)
        first, last = self._company.label(start), self._company.label(end)
        return Hop(start=first, end=last, fact=fact, source=source, relation=relation)

    def _shortest(self, hits: list[Hit]) -> Citation:
        """In a short sentence, two names are likelier to have to do with each other."""
        records = self._reader.records(hits)
        cited = (self._reader.citation(records[hit.document], hit.number) for hit in hits)
        return min(cited, key=lambda source: (not source.text.endswith("."), len(source.text)))

    def _hits(self, start: str, end: str) -> list[Hit]:
        both = all_of([self._company.mentions(start), self._company.mentions(end)])
        return self._snapshot.sentences.leading(both, _SENTENCES_FOR_A_HOP)

    def _joining(self, hits: list[Hit], start: str, end: str) -> tuple[float, FactPlace] | None:
        """The best fact that has both, with its cost."""
        ends = self._company.members(start), self._company.members(end)
        joining = (
            (_fact_cost(place, ends), place)
            for place in self._reader.places(hits)
            if self._listing.admits(place.stored) and _joins(place, ends)
        )
        return min(joining, key=lambda pair: pair[0], default=None)


def cost_of(row: Row) -> float:
    """A relation ties less if few documents tell of it, or none asserts it."""
    is_doubted = row.status in (DENIED, POSSIBLE)
    return RELATION_COST + 0.6 / row.documents + _DOUBTED_COST * is_doubted


def _fact_cost(place: FactPlace, ends: tuple[frozenset[str], frozenset[str]]) -> float:
    """Least if the sentence asserts it, and names both ends themselves as its parties."""
    record, fact = place.record, place.stored
    mentions = (record.annotations.mentions[n] for n in fact.participants)
    named = {record.slugs[m.entity] for m in mentions if m.form == "name" and m.entity is not None}
    is_indirect = any(members.isdisjoint(named) for members in ends)
    doubt = 1 - fact.confidence + 0.1 * (fact.rule not in MAIN_RULES)
    is_unasserted = fact.factuality != "Asserted"
    return FACT_COST + doubt + _INDIRECT_COST * is_indirect + _UNASSERTED_COST * is_unasserted


def _joins(place: FactPlace, ends: tuple[frozenset[str], frozenset[str]]) -> bool:
    """One end acts, and the other is on the other side of the verb."""
    record, fact = place.record, place.stored

    def among(mentions: tuple[int, ...]) -> set[int]:
        slugs = {record.slugs[e] for n in mentions for e in record.annotations.entities_behind(n)}
        return {side for side, members in enumerate(ends) if not members.isdisjoint(slugs)}

    actors, others = among(fact.subjects), among(fact.objects + fact.arguments + fact.places)
    return len(actors | others) == len(ends) and bool(others) and bool(actors or not fact.subjects)
