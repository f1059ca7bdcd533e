"""Stream RDF dumps and anchor counts into the local reference index, in bounded memory."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode

from kg.linking.backends.dumps import Dump
from kg.linking.backends.traits import (
    COUNTS,
    DBO,
    LABELS,
    POINTERS,
    SKOS,
    TEXTS,
    WIKIBASE,
    WIKIDATA,
    is_encyclopedic,
    is_english,
    label_trait,
    may_be_thing,
)
from kg.linking.reference import label_from, lookup_key
from kg.rdf.terms import PREFIXES
from kg.stemming import stems

_OTHER_NAMES = {
    SKOS + "altLabel": "alias",
    SKOS + "hiddenLabel": "alias",
    DBO + "wikiPageWikiLinkText": "anchor",
}
PAGE_LINK, RELATION, CATEGORY = range(3)
_LINKS = {DBO + "wikiPageWikiLink": PAGE_LINK, PREFIXES["dcterms"] + "subject": CATEGORY}
# Most of a full Wikidata dump describes these.
_PLUMBING = {
    WIKIBASE + name
    for name in "Statement BestRank Reference TimeValue QuantityValue GlobecoordinateValue".split()
}
_WIKIDATA_RECORD = "https://www.wikidata.org/wiki/Special:EntityData/"
_ABSTRACT_LENGTH = 1000
_ROWS_IN_MEMORY = 100_000

# Things are numbered by a hash of their IRI, so loading needs no look-ups.
_TABLES = {
    "things": "id INTEGER, iri TEXT, PRIMARY KEY (id)",
    "names": "key TEXT, id INTEGER, match TEXT, count INTEGER, PRIMARY KEY (key, id, match, count)",
    "traits": "id INTEGER, trait TEXT, value TEXT, PRIMARY KEY (id, trait, value)",
    "links": "source INTEGER, target INTEGER, kind INTEGER, PRIMARY KEY (source, target, kind)",
}


def thing_number(iri: str) -> int:
    return int.from_bytes(blake2b(iri.encode(), digest_size=7).digest())


def load_dumps(index: Path, files: Sequence[Path], progress: Callable[[str], None]) -> int:
    """Add files to the SQLite file `index`, which nobody else has open. Returns the statements read."""
    with closing(sqlite3.connect(index)) as database:
        database.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-100000"
        )
        for table, columns in _TABLES.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns}) WITHOUT ROWID")
            database.execute(f"CREATE TEMP TABLE new_{table} AS SELECT * FROM {table} WHERE 0")
        loader = _Loader(database)
        # A file of an unknown kind is refused before hours go into the others.
        for file, dump in [(file, Dump(file)) for file in files]:
            progress(f"Reading {file.name}")
            loader.read(dump)
            if dump.skipped:
                progress(
                    f"{file.name}: {dump.skipped:,} statements skipped for an unreadable IRI, "
                    f"the first on line {dump.first_bad_line}"
                )
        loader.flush()
        progress("Sorting the index")
        for table in _TABLES:  # SQLite sorts on disk, and sorted rows go in fast.
            database.execute(
                f"INSERT OR IGNORE INTO {table} SELECT * FROM new_{table} ORDER BY 1, 2"
            )
        database.executescript(
            """CREATE INDEX IF NOT EXISTS incoming ON links (target, kind);
            DROP TABLE IF EXISTS popularity;
            CREATE TABLE popularity (id INTEGER PRIMARY KEY, count INTEGER);
            INSERT INTO popularity SELECT target, COUNT(*) FROM links GROUP BY target;
            INSERT INTO popularity
                SELECT id, MAX(CAST(value AS INTEGER)) FROM traits WHERE trait = 'fame' GROUP BY id
                ON CONFLICT (id) DO UPDATE SET count = MAX(count, excluded.count);"""
        )
        _index_articles(database)
        return loader.count


def _index_articles(database: sqlite3.Connection) -> None:
    """The term-to-concept table: a full-text index of the things that have some text."""
    database.create_function("stems", 1, lambda text: " ".join(stems(text or "")))
    database.executescript(
        """DROP TABLE IF EXISTS articles;
        CREATE VIRTUAL TABLE articles USING fts5(title, redirects, text, content='');
        CREATE TEMP TABLE other_names (id INTEGER PRIMARY KEY, keys TEXT);
        INSERT INTO other_names SELECT id, group_concat(key, ' ') FROM names
            WHERE match IN ('redirect', 'alias') GROUP BY id;
        INSERT INTO articles (rowid, title, redirects, text)
            SELECT id,
                stems(coalesce(max(iif(trait IN ('label', 'preferred'), value, NULL)),
                    max(iif(trait LIKE '% otherwise', value, NULL)))),
                stems(keys),
                stems(group_concat(iif(trait IN ('abstract', 'description'), value, NULL), ' ')) AS text
            FROM traits LEFT JOIN other_names USING (id) GROUP BY id HAVING text != '';
        -- No thing has the number 0, so that row counts the articles.
        INSERT INTO popularity SELECT 0, COUNT(*) FROM articles_docsize;"""
    )


class _Loader:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._numbers: dict[str, int] = {}
        self.count = 0

    def read(self, dump: Dump) -> None:
        for _ in self._triples(dump) if dump.syntax else self._anchors(dump):
            self.count += 1
            if not self.count % _ROWS_IN_MEMORY:
                self.flush()

    def flush(self) -> None:
        self._rows["things"] = [(number, iri) for iri, number in self._numbers.items()]
        for table, rows in self._rows.items():
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                self._database.executemany(f"INSERT INTO new_{table} VALUES ({marks})", rows)
        self._rows.clear()
        self._numbers.clear()

    def _number(self, iri: str) -> int:
        if iri not in self._numbers:
            self._numbers[iri] = thing_number(iri)
        return self._numbers[iri]

    def _name(self, text: str, iri: str, match: str, count: int = 0) -> None:
        if may_be_thing(iri):
            self._rows["names"].append((lookup_key(text), self._number(iri), match, count))

    def _trait(self, iri: str, trait: str, value: str) -> None:
        self._rows["traits"].append((self._number(iri), trait, value))

    def _anchors(self, dump: Dump) -> Iterator[None]:
        for text, iri, count in dump.anchors():
            self._name(text, iri, "anchor", count)
            yield

    def _triples(self, dump: Dump) -> Iterator[None]:
        for subject, predicate, value, _ in dump.triples():
            yield
            if type(subject) is not NamedNode:
                continue
            if type(value) is NamedNode:
                self._pointer(subject.value, predicate.value, value.value)
            elif type(value) is Literal and is_english(value.language):
                self._text(subject.value, predicate.value, value)

    def _pointer(self, iri: str, predicate: str, target: str) -> None:
        trait = POINTERS.get(predicate)
        if not trait:
            if predicate in _LINKS or _is_relation(predicate, target):
                kind = _LINKS.get(predicate, RELATION)
                self._rows["links"].append((self._number(iri), self._number(target), kind))
        elif trait == "same":
            if "wikidata.org" in target or "//dbpedia.org" in target:
                self._trait(iri, trait, target)
        elif target not in _PLUMBING:
            self._trait(iri, trait, target)
            if trait in ("redirect", "disambiguates"):
                title = label_from(iri).removesuffix(" (disambiguation)")
                self._name(title, target, "redirect" if trait == "redirect" else "qualified")

    def _text(self, iri: str, predicate: str, text: Literal) -> None:
        if predicate in LABELS:
            self._label(iri, label_trait(predicate, text.language), text.value)
        elif trait := TEXTS.get(predicate):
            self._trait(iri, trait, text.value[:_ABSTRACT_LENGTH])
        elif match := _OTHER_NAMES.get(predicate):
            self._name(text.value, iri, match)
        elif trait := COUNTS.get(predicate):
            # A dump counts the sitelinks of an item's record, and the query service of the item.
            self._trait(iri.replace(_WIKIDATA_RECORD, WIKIDATA), trait, text.value)

    def _label(self, iri: str, trait: str, text: str) -> None:
        self._name(text, iri, "label")
        self._trait(iri, trait, text)
        if trait.startswith("preferred") and not is_encyclopedic(iri):
            self._rows["traits"].append((0, "vocabulary", ""))
        bare = text.partition(" (")[0].partition(", ")[0]
        if bare != text:
            self._name(bare, iri, "qualified")


def _is_relation(predicate: str, target: str) -> bool:
    is_claim = "/prop/direct/" in predicate and "/entity/Q" in target
    return is_claim or "/resource/" in target or predicate.startswith(SKOS)
