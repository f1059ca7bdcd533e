"""Wikidata, through the knowledge base of spacy-entity-linker."""

import tarfile
from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj
from typing import Any

from extract.downloads import cached, download
from kg.errors import KgError
from kg.linking.backends.local_index import MOST_CANDIDATES, open_read_only
from kg.linking.reference import Candidate, Thing
from kg.rdf.terms import PREFIXES

DOWNLOAD_SIZE = "1.3 GB"
_DATABASE = "wikidb_filtered.db"


def library() -> Any:
    try:
        from spacy_entity_linker import DatabaseConnection
    except ImportError:
        raise KgError(
            "Linking to Wikidata needs spacy-entity-linker: pip install '.[wikidata]'"
        ) from None
    return DatabaseConnection


def fetch_knowledge_base() -> Path:
    """The library's own downloader would unpack the archive unchecked, into site-packages."""
    (url,) = library().download_knowledge_base.__defaults__

    def fill(scratch: Path) -> Path:
        with tarfile.open(download(url, scratch / "knowledge_base.tar.gz", None)) as archive:
            member = next(m for m in archive if m.isfile() and m.name.endswith(_DATABASE))
            source = archive.extractfile(member)
            assert source
            with (scratch / _DATABASE).open("wb") as target:
                copyfileobj(source, target)
        return scratch / _DATABASE

    return cached(_DATABASE, fill)


class Wikidata:
    name = "wikidata"

    def __init__(self, path: Path) -> None:
        # The constructor would start the download, and takes no other file.
        controller = library().WikidataQueryController
        self._base = controller.__new__(controller)
        self._base.conn = open_read_only(path)
        self._base.cache = {"entity": {}, "chain": {}, "name": {}}

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        return {name: self._candidates(name) for name in names}

    def _candidates(self, name: str) -> list[Candidate]:
        rows = {row[0]: row for row in self._base.get_entities_from_alias(name)}.values()
        viewed = sorted(rows, key=lambda row: (-(row[3] or 0), row[0]))[:MOST_CANDIDATES]
        # Page views stand in for how often a name is used, at roughly the scale of link counts.
        return [
            Candidate(
                self._thing(row), "label" if row[1] == name else "alias", (row[3] or 0) // 1000
            )
            for row in viewed
        ]

    def _thing(self, row: tuple[Any, ...]) -> Thing:
        number, label, description, _, inlinks = row[:5]
        classes = [parent[0] for parent in self._base.get_parents(number)]
        classes += [above[0] for parent in classes[:3] for above in self._base.get_parents(parent)]
        return Thing(
            _iri(number),
            label or "",
            list(map(_iri, classes)),
            description,
            popularity=inlinks or 0,
        )

    def neighbours(self, iri: str) -> list[Thing]:
        """The base keeps only what a thing is an instance or a subclass of."""
        number = iri.removeprefix(PREFIXES["wd"] + "Q")
        return (
            [self._thing(row) for row in self._base.get_parents(int(number))]
            if number.isdigit()
            else []
        )


def _iri(number: int) -> str:
    return f"{PREFIXES['wd']}Q{number}"
