"""Bring a store of format 1 up to date, by extracting its texts again."""

import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace
from pyoxigraph import Store
from tantivy import Query

from kg.credentials import public_fields, public_url, service_name
from kg.errors import StoreDamagedError, StoreError
from kg.files import Checksum, checksum_of
from kg.index.documents import DocumentTable
from kg.index.table import all_of
from kg.ingest.extracting import Extracting
from kg.ingest.parser_choice import ParserChoice
from kg.ingest.rebuilding import FormerRecord, Holdings, extract_again, former_record
from kg.ingest.report import IngestReport, Progress
from kg.linking.backends.local_index import LocalIndex
from kg.linking.linker import FOLDER as REFERENCES
from kg.rdf.terms import local_name
from kg.records import Document
from kg.settings import ReferenceSetting, SavedItem, SavedSummary, Settings
from kg.sources.identity import relocated
from kg.sources.web import is_url
from kg.sparql.catalog import select
from kg.store.generations import Generations, is_of_format_1
from kg.store.writer import replacement, writing_to

_UNREADABLE = (OSError, ValueError, RuntimeError)
_OF_NO_FILE = Checksum(-1, 0)


class _Format1Table(DocumentTable):
    def encoded(self, query: Query) -> Iterator[bytes]:
        return self.stored("record", query)


def migrate(
    old: Generations,
    new: Generations,
    progress: Progress | None,
    *,
    is_rebuild: bool = False,
    parser: ParserChoice | None = None,
    workers: int | None = None,
) -> IngestReport:
    """`new` is the store itself, or else a place for a copy. Nothing is sent to any service."""
    with writing_to(new):
        if (current := new.current()) and not is_of_format_1(current):
            return IngestReport()  # Another process was quicker.
        folder = _last_commit(old)
        try:
            settings = msgspec.json.decode((folder / "settings.json").read_bytes(), type=Settings)
            table = _Format1Table(folder / DocumentTable.folder_name)
            new_keys = {d.key: _without_credentials(d).key for d in table.documents(all_of([]))}
        except _UNREADABLE as error:
            raise StoreDamagedError(folder, "Restore a backup.") from error
        try:
            settings.summaries = _saved_summaries(Store.read_only(str(folder / "graph")))
        except _UNREADABLE as error:
            if not is_rebuild:
                advice = "Run `kg rebuild`, which mends all but the saved summaries."
                raise StoreDamagedError(folder / "graph", advice) from error
        if parser:
            parser.apply_to(settings)
        settings.move_documents(new_keys)
        settings.change_items(
            lambda item: replace(item, document=new_keys.get(item.document, item.document))
        )
        if new is not old and (old.root / REFERENCES).exists():
            (new.root / REFERENCES).mkdir(exist_ok=True)
            for file in (old.root / REFERENCES).iterdir():
                shutil.copyfile(file, new.root / REFERENCES / file.name)
        settings.references = [_with_checksum(r, new.root) for r in settings.references]
        local = [reference for reference in settings.references if _is_usable(reference, new.root)]
        extracting = Extracting(replace(settings, references=local), new.root, workers, progress)
        # What is newer than a generation that the pointer names was never committed.
        garbage = [g.name for g in old.committed() if g <= folder or old.pointer() == folder.name]
        with replacement(new, settings, garbage if new is old else []) as writer:
            extract_again(_holdings(table, new_keys), writer, extracting, keep_links=True)
    if new is not old:
        extracting.report.notes.append(f"The store is read-only, so its copy {new.root} is used.")
    return extracting.finished()


def _last_commit(generations: Generations) -> Path:
    """Format 1 does not mark a commit in its folder, and its pointer may be lost or stale."""
    folders = generations.committed()
    for folder in folders:
        if folder.name == generations.pointer():
            return folder
        with suppress(*_UNREADABLE):  # The graph was written last.
            counted = select(Store.read_only(str(folder / "graph")), "count-documents")[0]["count"]
            if 0 < counted == len(_Format1Table(folder / DocumentTable.folder_name)):
                return folder
    return folders[-1]


def _with_checksum(reference: ReferenceSetting, root: Path) -> ReferenceSetting:
    """An index that is damaged already gets one that no file has, so that the damage is told."""
    if reference.kind != "index":
        return reference
    path = root / REFERENCES / reference.location
    with suppress(StoreError, sqlite3.DatabaseError):
        if LocalIndex(path).rows("PRAGMA quick_check").fetchone() == ("ok",):
            return replace(reference, checksum=checksum_of(path))
    return replace(reference, checksum=_OF_NO_FILE)


def _is_usable(reference: ReferenceSetting, root: Path) -> bool:
    is_file = reference.kind in ("index", "wikidata") and reference.checksum != _OF_NO_FILE
    return is_file and (root / REFERENCES / reference.location).exists()


def _without_credentials(document: Document) -> Document:
    """Format 1 let them through. A fetched URL is its document's id, so a key in it changes that."""
    origin = public_url(document.origin) if is_url(document.origin) else document.origin
    if origin != document.origin:
        document = relocated(document, origin)
    return replace(document, fields=public_fields(document.fields))


def _holdings(table: DocumentTable, new_keys: dict[str, str]) -> Holdings:
    old_keys = {new: old for old, new in new_keys.items()}

    def former(key: str) -> FormerRecord:
        record = former_record(table, old_keys[key])
        record.links = [
            link and replace(link, source=service_name(link.source)) for link in record.links
        ]
        return record

    return Holdings(map(_without_credentials, table.documents(all_of([]))), len(table), former)


def _saved_summaries(graph: Store) -> dict[str, SavedSummary]:
    """Format 1 kept them in the graph alone."""
    items: dict[tuple[str, str, str], list[SavedItem]] = defaultdict(list)
    for row in select(graph, "summary-items"):
        document, context = local_name(row["document"]), local_name(row["context"])
        item = SavedItem(row["rank"], document, context, row.get("pattern"))
        items[local_name(row["summary"]), row["query"], row["method"]].append(item)
    return {
        slug: SavedSummary(query, method, tuple(found))
        for (slug, query, method), found in items.items()
    }
