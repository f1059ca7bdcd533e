"""Wikidata, through spacy-entity-linker and its knowledge base."""

import os
import tarfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from typing import Any

from extract.downloads import cached, download, hub_url
from kg.errors import KgError
from kg.linking.backends.local_index import MOST_CANDIDATES, open_read_only
from kg.linking.backends.traits import WIKIDATA, thing_from
from kg.linking.reference import Candidate, Thing

DOWNLOAD_SIZE = "1.3 GB"
_REPOSITORY = "MartinoMensio/spaCy-entity-linker"
_ARCHIVE = "knowledge_base.tar.gz"
_DATABASE = "wikidb_filtered.db"
# The library has one knowledge base for the whole process.
_LIBRARY_LOCK = threading.Lock()


def library() -> Any:
    try:
        from spacy_entity_linker import DatabaseConnection
    except ImportError:
        raise KgError(
            "Linking to Wikidata needs spacy-entity-linker: pip install spacy-entity-linker==1.0.3"
        ) from None
    return DatabaseConnection


def fetch_knowledge_base() -> Path:
    """The library's copy if it has one. Its downloader would unpack the archive unchecked."""
    sha256 = os.environ.get("KG_WIKIDATA_SHA256", "").strip().lower()
    if not sha256 and (installed := Path(library().DB_DEFAULT_PATH)).is_file():
        return installed

    def fill(scratch: Path) -> Path:
        url = hub_url(_REPOSITORY, "main", _ARCHIVE)
        with tarfile.open(download(url, scratch / _ARCHIVE, sha256)) as archive:
            members = (m for m in archive if m.isfile() and Path(m.name).name == _DATABASE)
            member = next(members, None)
            if not member or not (source := archive.extractfile(member)):
                raise ValueError("the archive does not hold it")
            with (scratch / _DATABASE).open("wb") as target:
                copyfileobj(source, target)
        return scratch / _DATABASE

    # A copy that was not checked must not pass for the pinned one.
    name = f"{sha256[:16]}-{_DATABASE}" if sha256 else _DATABASE
    return cached(name, fill, "kg reference add wikidata")


class Wikidata:
    name = "wikidata"

    def __init__(self, path: Path) -> None:
        class KnowledgeBase(library().WikidataQueryController):  # type: ignore[misc]
            def init_database_connection(self) -> None:
                """The library's own would download its base unasked, whichever file it is given."""
                self.conn = open_read_only(path)

        import spacy

        self._base = KnowledgeBase()
        self._nlp = spacy.blank("en")
        self._nlp.add_pipe("entityLinker", last=True)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        connection = library()
        with _LIBRARY_LOCK:
            former, connection.wikidata_instance = connection.wikidata_instance, self._base
            try:
                yield
            finally:
                connection.wikidata_instance = former

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        with self._in_use():
            return {name: self._candidates(name) for name in names}

    def _candidates(self, name: str) -> list[Candidate]:
        found = []
        for entity in self._entities(name) if name else []:
            if thing := _thing(entity):
                # Page views stand in for how often a name is used, at about the scale of link counts.
                uses = entity.get_prior() // 1000
                found.append(Candidate(thing, "label" if thing.label == name else "alias", uses))
            if len(found) == MOST_CANDIDATES:
                break
        return found

    def _entities(self, name: str) -> list[Any]:
        """The pipe's choice and then its namesakes, since the pipe takes no heed of context."""
        from spacy.tokens import Doc
        from spacy_entity_linker.TermCandidate import TermCandidate

        # The name is known already, so the pipe gets it as one proper noun.
        doc = self._nlp(Doc(self._nlp.vocab, [name], pos=["PROPN"], heads=[0], deps=["ROOT"]))
        namesakes = sorted(
            TermCandidate(doc[:]).get_entity_candidates(),
            key=lambda entity: (-entity.get_prior(), entity.get_id()),
        )
        return list({e.get_id(): e for e in (*doc._.linkedEntities, *namesakes)}.values())

    def neighbours(self, iri: str) -> list[Thing]:
        """The base keeps only what a thing is an instance or a subclass of."""
        from spacy_entity_linker.EntityElement import EntityElement

        number = iri.removeprefix(WIKIDATA + "Q")
        if not number.isdecimal():
            return []
        with self._in_use():
            parents = EntityElement([int(number)], None).get_super_entities()
            return list(filter(None, map(_thing, parents)))


def _thing(entity: Any) -> Thing | None:
    parents = list(entity.get_super_entities(limit=100))
    above = [other for parent in parents[:3] for other in parent.get_super_entities(limit=100)]
    traits = {
        "label": [entity.get_label() or ""],
        "class": [_iri(other) for other in parents + above],
        "description": list(filter(None, [entity.get_description()])),
    }
    return thing_from(_iri(entity), traits, entity.get_in_degree() or 0)


def _iri(entity: Any) -> str:
    return f"{WIKIDATA}Q{entity.get_id()}"
