"""All that the documents say of each entity, gathered in one pass and kept on disk."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from extract.annotations import ROLES, StoredFact
from kg.index.table import all_of
from kg.rdf.document import fact_slug
from kg.read.documents import records_in_order
from kg.read.facts import Citation, Fact
from kg.read.listing import Listing
from kg.read.reader import FactPlace, Reader
from kg.records import Record
from kg.store.snapshot import Snapshot

# The order of an entity's pages. The first three are the `ROLES`.
SECTIONS = (*ROLES, "other", "doubtful", "named")
_OTHER, _DOUBTFUL, _NAMED, _UNLISTED = range(len(ROLES), len(SECTIONS) + 1)


class Item(NamedTuple):
    section: str
    html: str


class Account(NamedTuple):
    """`items` has each fact once, and then the sentences with none. `facts` are the IRIs of all."""

    items: list[Item]
    facts: list[str]
    unlisted: int
    sentences: int
    documents: int


class Ledger:
    """`show` makes the HTML of a fact or a sentence. It is called once for each."""

    def __init__(self, snapshot: Snapshot, show: Callable[[Fact | Citation], str]) -> None:
        self._snapshot, self._show = snapshot, show
        # With no name, the file is a temporary one that not even a killed run leaves behind.
        self._tables = sqlite3.connect("")
        self._tables.executescript(
            """CREATE TABLE shown (iri TEXT PRIMARY KEY, html TEXT);
            CREATE TABLE entry (entity TEXT, section INTEGER, iri TEXT);
            CREATE TABLE naming (entity TEXT, sentences INTEGER);"""
        )
        for record in records_in_order(snapshot, all_of([])):
            self._add(record)
        self._tables.executescript(
            """CREATE INDEX entries ON entry (entity, section);
            CREATE INDEX namings ON naming (entity);"""
        )

    def close(self) -> None:
        self._tables.close()

    def account(self, canonical: str) -> Account:
        rows = self._tables.execute(
            "SELECT section, iri, html FROM entry LEFT JOIN shown USING (iri)"
            " WHERE entity = ? ORDER BY section, entry.rowid",
            (canonical,),
        ).fetchall()
        sentences, documents = self._tables.execute(
            "SELECT total(sentences), count(*) FROM naming WHERE entity = ?", (canonical,)
        ).fetchone()
        items = [Item(SECTIONS[section], html) for section, _, html in rows if section != _UNLISTED]
        facts = [iri for section, iri, _ in rows if section != _NAMED]
        return Account(items, facts, len(rows) - len(items), int(sentences), documents)

    def _add(self, record: Record) -> None:
        reader, annotations = Reader(self._snapshot), record.annotations
        places = [FactPlace(record, number) for number in range(len(annotations.facts))]
        facts = reader.facts([place for place in places if place.stored.standing == "Telling"])
        shown: dict[str, Fact | Citation] = {fact.iri: fact for fact in facts}
        entries, listed = [], set()
        for place in places:
            iri, sections = self._snapshot.iri("fact", fact_slug(*place)), dict[str, int]()
            for section, entity in _parties(record, place.stored):
                sections.setdefault(reader.profile(record, entity).canonical, section)
            for slug, section in sections.items():
                if iri not in shown:
                    section = _UNLISTED
                else:
                    section = section if Listing().admits(place.stored) else _DOUBTFUL
                    listed.add((slug, place.stored.sentence))
                entries.append((slug, section, iri))

        named: dict[str, set[int]] = defaultdict(set)
        for mention in annotations.mentions:
            if mention.entity is not None:
                named[reader.profile(record, mention.entity).canonical].add(mention.sentence)
        for slug, numbers in named.items():
            for number in sorted(n for n in numbers if (slug, n) not in listed):
                citation = reader.citation(record, number)
                shown[citation.iri] = citation
                entries.append((slug, _NAMED, citation.iri))

        self._insert("shown VALUES (?, ?)", ((iri, self._show(one)) for iri, one in shown.items()))
        self._insert("entry VALUES (?, ?, ?)", entries)
        self._insert("naming VALUES (?, ?)", ((slug, len(found)) for slug, found in named.items()))

    def _insert(self, into: str, rows: Iterable[tuple[str | int, ...]]) -> None:
        self._tables.executemany(f"INSERT INTO {into}", rows)


def _parties(record: Record, fact: StoredFact) -> Iterator[tuple[int, int]]:
    """A section and an entity for each part in the fact, the main parts first."""
    annotations = record.annotations
    for section, role in enumerate(ROLES):
        yield from ((section, entity) for entity in annotations.entities_in(fact, role))
    for mention in (*fact.arguments, *fact.places, *fact.times):
        yield from ((_OTHER, entity) for entity in annotations.entities_behind(mention))
