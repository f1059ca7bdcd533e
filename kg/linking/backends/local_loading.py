"""Stream RDF dumps and anchor counts into the local reference index, in bounded memory."""

import bz2
import gzip
import io
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from kg.errors import SourceError
from kg.linking.reference import is_linkable, label_from, lookup_key
from kg.rdf.terms import PREFIXES
from kg.stemming import stems

_DBO = "http://dbpedia.org/ontology/"
_SKOS = PREFIXES["skos"]
_NAMES = {
    PREFIXES["rdfs"] + "label": "label",
    _SKOS + "prefLabel": "label",
    _SKOS + "altLabel": "alias",
    _SKOS + "hiddenLabel": "alias",
    _DBO + "wikiPageWikiLinkText": "anchor",
}
_TEXTS = {
    _DBO + "abstract": "abstract",
    PREFIXES["rdfs"] + "comment": "abstract",
    _DBO + "description": "description",
    _SKOS + "definition": "description",
    "http://schema.org/description": "description",
}
_POINTERS = {
    PREFIXES["rdf"] + "type": "class",
    PREFIXES["owl"] + "sameAs": "same",
    _SKOS + "exactMatch": "same",
    _DBO + "wikiPageRedirects": "redirect",
    _DBO + "wikiPageDisambiguates": "disambiguates",
}
PAGE_LINK, RELATION, CATEGORY = range(3)
_LINKS = {_DBO + "wikiPageWikiLink": PAGE_LINK, PREFIXES["dcterms"] + "subject": CATEGORY}
_ABSTRACT_LENGTH = 1000
_ROWS_IN_MEMORY = 100_000
_SYNTAXES = {".owl": RdfFormat.RDF_XML, ".xml": RdfFormat.RDF_XML, ".skos": RdfFormat.RDF_XML}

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
        for file in files:
            progress(f"Reading {file.name}")
            loader.read(file)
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
            INSERT INTO popularity SELECT target, COUNT(*) FROM links GROUP BY target;"""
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
            SELECT id, stems(max(iif(trait IN ('label', 'preferred'), value, NULL))), stems(keys),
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

    def read(self, file: Path) -> None:
        opener: Any = {".gz": gzip.open, ".bz2": bz2.open}.get(file.suffix.lower())
        suffix = Path(file.stem if opener else file.name).suffix.lower()
        syntax = _SYNTAXES.get(suffix) or RdfFormat.from_extension(suffix[1:])
        if not syntax and suffix != ".tsv":
            raise SourceError(
                f"{file} is neither RDF (.nt, .ttl, .rdf, .jsonld) nor anchor counts (.tsv)."
            )
        try:
            with (opener or open)(file, "rb") as stream:
                for _ in self._triples(stream, syntax) if syntax else self._anchors(stream):
                    self.count += 1
                    if not self.count % _ROWS_IN_MEMORY:
                        self.flush()
        except (SyntaxError, ValueError, OSError, EOFError, zlib.error) as error:
            raise SourceError(f"{file}: {error}. Nothing was loaded.") from error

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
        if is_linkable(iri):
            self._rows["names"].append((lookup_key(text), self._number(iri), match, count))

    def _anchors(self, stream: IO[bytes]) -> Iterator[None]:
        for number, line in enumerate(io.TextIOWrapper(stream, "utf-8-sig"), 1):
            cells = line.strip().split("\t")
            if len(cells) == 3 and cells[2].isdigit():
                self._name(cells[0], NamedNode(cells[1]).value, "anchor", int(cells[2]))
                yield
            elif line.strip() and (number > 1 or len(cells) != 3):
                raise ValueError(f"line {number} is not a text, an IRI and a count, split by tabs")

    def _triples(self, stream: IO[bytes], syntax: RdfFormat) -> Iterator[None]:
        # Published dumps hold IRIs that are not quite valid. They are checked when one is linked.
        for subject, predicate, value, _ in parse(stream, syntax, lenient=True):
            yield
            if type(subject) is not NamedNode:
                continue
            iri, name = subject.value, predicate.value
            if type(value) is NamedNode:
                self._pointer(iri, name, value.value)
            elif type(value) is Literal and (value.language or "en").startswith("en"):
                self._text(iri, name, value.value)

    def _pointer(self, iri: str, predicate: str, target: str) -> None:
        trait = _POINTERS.get(predicate)
        if not trait:
            if predicate in _LINKS or "/resource/" in target or predicate.startswith(_SKOS):
                kind = _LINKS.get(predicate, RELATION)
                self._rows["links"].append((self._number(iri), self._number(target), kind))
        elif trait != "same" or "wikidata.org" in target or "//dbpedia.org" in target:
            self._rows["traits"].append((self._number(iri), trait, target))
            if trait in ("redirect", "disambiguates"):
                title = label_from(iri).removesuffix(" (disambiguation)")
                self._name(title, target, "redirect" if trait == "redirect" else "qualified")

    def _text(self, iri: str, predicate: str, text: str) -> None:
        if trait := _TEXTS.get(predicate):
            self._rows["traits"].append((self._number(iri), trait, text[:_ABSTRACT_LENGTH]))
        elif match := _NAMES.get(predicate):
            self._name(text, iri, match)
            if match == "label":
                trait = "preferred" if predicate.startswith(_SKOS) else "label"
                self._rows["traits"].append((self._number(iri), trait, text))
                if trait == "preferred" and "//dbpedia.org" not in iri:
                    self._rows["traits"].append((0, "vocabulary", ""))
                bare = text.partition(" (")[0].partition(", ")[0]
                if bare != text:
                    self._name(bare, iri, "qualified")
