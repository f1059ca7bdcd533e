"""Add and remove a store's references, and link its documents again without parsing them."""

import shutil
import sqlite3
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pyoxigraph import NamedNode

from kg.credentials import public_url, service_name
from kg.errors import NotFoundError, SourceError, UsageError
from kg.files import checksum_of, sync
from kg.index.table import all_of
from kg.linking.backends.local_loading import load_dumps
from kg.linking.backends.remote import CACHE_FILE
from kg.linking.backends.traits import thing_behind
from kg.linking.linker import FOLDER, link_records, open_reference, verified_index
from kg.linking.reference import data_set
from kg.read.names import exact_members, find_entity
from kg.settings import ReferenceKind, ReferenceSetting
from kg.store.contribution import contribution_of
from kg.store.writer import Writer

_RELINK_BATCH = 50


@dataclass
class LinkReport:
    documents: int = 0
    changed: int = 0
    # Why documents are still unlinked, and how many for each reason.
    unlinked: dict[str, int] = field(default_factory=dict)


def add_files(writer: Writer, files: Sequence[Path], progress: Callable[[str], None]) -> int:
    """Build a new index from the old one and the files. Only a commit makes it the store's."""
    folder = writer.snapshot.root / FOLDER
    folder.mkdir(exist_ok=True)
    former = next((r for r in writer.settings.references if r.kind == "index"), None)
    index = folder / f"{uuid.uuid4().hex}.sqlite"
    try:
        if former:
            shutil.copyfile(verified_index(former, writer.snapshot.root), index)
        try:
            count = load_dumps(index, files, progress)
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
        sync(index)
        sync(folder)
        names = {*(former.files if former else ()), *(file.name for file in files)}
        setting = ReferenceSetting("index", index.name, tuple(sorted(names)), checksum_of(index))
        _put(writer, setting, former)
    finally:
        _sweep(writer)
    return count


def add_source(writer: Writer, kind: ReferenceKind, location: str) -> None:
    setting = ReferenceSetting(kind, location)
    if kind == "wikidata":
        try:
            source = open_reference(setting, writer.snapshot.root)
            source.candidates(["Paris"])  # type: ignore[union-attr]
        except sqlite3.DatabaseError as error:
            raise SourceError(
                f"{location} is no knowledge base of spacy-entity-linker: {error}."
            ) from error
    elif urlsplit(location).scheme not in ("http", "https") or not urlsplit(location).netloc:
        raise UsageError("That is no URL. Give one such as https://dbpedia.org/sparql.")
    same = (
        r
        for r in writer.settings.references
        if r.kind == kind and (kind == "wikidata" or _is_same_service(r.location, location))
    )
    _put(writer, setting, next(same, None))


def _is_same_service(first: str, second: str) -> bool:
    """A new password replaces the old one."""
    return public_url(first) == public_url(second)


def _put(writer: Writer, setting: ReferenceSetting, former: ReferenceSetting | None) -> None:
    references = writer.settings.references
    if former:
        references[references.index(former)] = setting
    else:
        references.append(setting)
    writer.commit()


def remove(writer: Writer, name: str) -> None:
    kept = [
        r
        for r in writer.settings.references
        if name not in (r.kind, r.location, service_name(r.location)) and r.files != (name,)
    ]
    if kept == writer.settings.references:
        raise NotFoundError(
            f"The store has no reference {service_name(name)!r}. Give a kind or a URL from "
            "`kg reference list`; several files go together, as the kind index."
        )
    writer.settings.references = kept
    writer.commit()
    _sweep(writer)


def _sweep(writer: Writer) -> None:
    in_use = {CACHE_FILE, *(r.location for r in writer.snapshot.settings.references)}
    for file in (writer.snapshot.root / FOLDER).glob("*.sqlite"):
        if file.name not in in_use:
            file.unlink()


def relink(writer: Writer) -> LinkReport:
    snapshot, report = writer.snapshot, LinkReport()
    open_reference.cache_clear()  # A service that was down gets another chance.
    keys = snapshot.documents.keys(all_of([]))
    for first in range(0, len(keys), _RELINK_BATCH):
        records = list(
            snapshot.documents.records(
                snapshot.documents.with_keys(keys[first : first + _RELINK_BATCH])
            )
        )
        before = [(record.links, record.slugs, record.unlinked) for record in records]
        link_records(records, writer.settings.references, snapshot.root)
        for record, (links, slugs, unlinked) in zip(records, before, strict=True):
            report.documents += 1
            if record.unlinked:
                report.unlinked[record.unlinked] = report.unlinked.get(record.unlinked, 0) + 1
                if not unlinked and any(link and link.source != "built-in" for link in links):
                    continue  # An outage must not cost a document the links that it has.
            if (record.links, record.unlinked) != (links, unlinked):
                contribution = contribution_of(record, writer.settings)
                if (record.links, record.slugs, record.unlinked) != (links, slugs, unlinked):
                    writer.put(contribution)
                    report.changed += 1
    return report


def set_link(writer: Writer, name: str, iris: Sequence[str]) -> None:
    """With no IRIs, the entity and all its names stay unlinked from now on."""
    for iri in iris:
        try:
            NamedNode(iri)
        except ValueError:
            raise UsageError(
                f"{iri!r} is no IRI. Give one such as http://dbpedia.org/resource/Oslo."
            ) from None
    things = [thing_behind(iri) for iri in iris]
    if len({data_set(iri) for iri in things}) < len(things):
        raise UsageError("An entity has one link in each data set at most.")
    own = find_entity(writer.snapshot, name)
    linked = [e.slug for e in exact_members(writer.snapshot, name) if e.profile and e.profile.link]
    for slug in {own.slug, *linked} if not iris else {own.slug}:
        writer.settings.links[slug] = things
