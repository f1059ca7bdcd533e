"""A folder for any static host.

index.html, void.ttl      name only files under editions/, so replacing them is the switch
editions/<name>/          each edition's dumps, which stay, with its own description and page
*.nt.gz, *.ttl.gz         the newest edition's dumps again, under names that stay
entity/                   with pages: <slug>/index.html, <slug>/page-2.html and so on, and <slug>.ttl
"""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from pyoxigraph import RdfFormat, Triple, serialize

from extract.scratch import scratch_folder
from kg.errors import KgError, NotFoundError
from kg.files import replace_file, sync
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.pages import STATIC, render
from kg.publish.description import (
    DESCRIPTION_PREFIXES,
    Edition,
    describe_edition,
    describe_publication,
)
from kg.publish.disclosure import Disclosure
from kg.publish.dumps import write_dumps
from kg.publish.editions import OWN_DESCRIPTION, OWN_PAGE, clear_withdrawn, dated, remaining
from kg.publish.entity_pages import EntityPages
from kg.publish.folder import check_unused, claimed, keep_foreign_files, staging_in
from kg.publish.history import HISTORY, contents_of, edition_folder, read_history
from kg.publish.notices import notices
from kg.publish.options import Publication, next_options
from kg.publish.vocabulary import ontology_terms
from kg.read.nodes import prominent_entities
from kg.records import digest
from kg.resources import ONTOLOGY
from kg.store.contribution import contribution_of
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot
from kg.store.writer import open_writer
from kg.version import VERSION

_STATIC_FILE = re.compile(r'(?:href|src)="static/([^"?#]+)')


def publish(
    snapshot: Snapshot,
    folder: Path,
    given: Mapping[str, Any],
    replace: bool,
    notify: Callable[[str], None],
) -> list[Edition]:
    """Returns all of the folder's editions, the new one first."""
    with claimed(folder, snapshot.root):
        history = read_history(folder)
        if not history:
            check_unused(folder)
        wanted = next_options(history[0].options if history else None, given)
        with _selected(snapshot, wanted.collection) as part:
            disclosure = Disclosure(snapshot, part, wanted)
            # A column that was named for an earlier edition may have gone with its documents.
            disclosure.check_columns(wanted.columns if "columns" in given else ())
            if history and not replace:
                _check_continues(folder, history[0], wanted, disclosure)
            editions = _add_edition(part, folder, wanted, disclosure, history)
    for notice in notices(wanted, disclosure, editions[1:]):
        notify(notice)
    return editions


def _check_continues(
    folder: Path, last: Edition, wanted: Publication, disclosure: Disclosure
) -> None:
    """An edition with none of the last one's documents most likely comes from the wrong store."""
    is_same_scope = last.options is None or last.options.collection == wanted.collection
    former = contents_of(folder, last) if is_same_scope else None
    is_unrelated = former is not None and former.identifiers.isdisjoint(disclosure.identifiers)
    if last.documents and (is_unrelated or not disclosure.identifiers):
        raise KgError(
            f"This store has none of the documents that {folder} publishes ({last.documents:,}). "
            "Check --store, or give --replace to publish it there all the same."
        )


def _add_edition(
    snapshot: Snapshot,
    folder: Path,
    wanted: Publication,
    disclosure: Disclosure,
    history: list[Edition],
) -> list[Edition]:
    with staging_in(folder) as staging:
        edition = dated(_write_edition(snapshot, staging / "edition", wanted, disclosure), history)
        others = [former for former in history if former.name != edition.name]
        editions = [edition, *remaining(folder, others)]
        if wanted.pages:
            EntityPages(snapshot, edition, disclosure).write(staging / "entity")
        keep_foreign_files(folder / "entity", staging / "entity")
        index = render(
            "publication",
            base=snapshot.settings.base,
            root="",
            is_static=True,
            edition=edition,
            earlier=editions[1:],
            entities=prominent_entities(snapshot, 60) if wanted.pages else [],
        )
        # The history goes first, so that a killed run leaves no edition that it does not name.
        _put(staging, folder / HISTORY, msgspec.json.encode([edition, *others]))
        _move_in(staging, folder, edition, others)
        _describe_each(staging, folder, editions)
        _put_shared_files(staging, folder, edition, index)
        # These two switch editions.
        _put(staging, folder / "void.ttl", _turtle(describe_publication(editions)))
        _put(staging, folder / "index.html", index.encode())
        clear_withdrawn(folder, others)
        _put(staging, folder / HISTORY, msgspec.json.encode(editions))
    return editions


@contextmanager
def _selected(snapshot: Snapshot, collection: str | None) -> Iterator[Snapshot]:
    """A collection's own graph, so that not even an alias from the other documents gets out."""
    if collection is None:
        yield snapshot
        return
    table = snapshot.documents
    chosen = all_of(scope_filters(table, collection))
    if not collection or not table.count(chosen):
        raise NotFoundError(f"No document is in the collection {collection!r}. See `kg documents`.")
    settings, keys = snapshot.settings.copy(), set(table.keys(chosen))
    settings.change_items(lambda item: item if item.document in keys else None)
    with scratch_folder() as scratch:
        generations = Generations(scratch)
        with open_writer(generations, settings) as writer:
            for record in table.records(chosen):
                writer.put(contribution_of(record, writer.settings))
        yield Snapshot(generations)


def _write_edition(
    snapshot: Snapshot, folder: Path, wanted: Publication, disclosure: Disclosure
) -> Edition:
    folder.mkdir()
    base = wanted.base
    dumps = write_dumps(snapshot, folder, base, disclosure)
    for dump in dumps:
        sync(folder / dump.name)
    examples = sorted(
        iri.replace(snapshot.settings.base, base, 1) for iri, _ in prominent_entities(snapshot, 1)
    )
    newest = snapshot.documents.records(
        snapshot.documents.with_keys(snapshot.documents.newest(all_of([]), 1))
    )
    return Edition(
        name=digest(*(dump.sha256 for dump in dumps))[:12],
        base=base,
        title=wanted.title,
        publisher=wanted.publisher,
        license=wanted.license,
        issued=datetime.now(UTC).isoformat(timespec="seconds"),
        extraction=next((record.extraction for record in newest), "no model"),
        has_text=wanted.text,
        documents=len(snapshot.documents),
        entities=snapshot.entity_count,
        example=examples[0] if examples else None,
        dumps=dumps,
        options=wanted,
        own_properties=sorted(disclosure.own_properties),
        summaries=disclosure.summaries,
        version=VERSION,
    )


def _turtle(triples: list[Triple]) -> bytes:
    ordered = sorted(triples, key=lambda triple: (str(triple.subject), str(triple.predicate)))
    return serialize(ordered, format=RdfFormat.TURTLE, prefixes=DESCRIPTION_PREFIXES) or b""


def _put(staging: Path, path: Path, content: bytes) -> None:
    """Draft it in the staging folder, where the next run clears what a killed one leaves."""
    replace_file(staging / path.name, content)
    os.replace(staging / path.name, path)
    sync(path.parent)


def _move_in(staging: Path, folder: Path, edition: Edition, others: list[Edition]) -> None:
    lasting = edition_folder(folder, edition)
    lasting.parent.mkdir(exist_ok=True)
    if lasting.exists():  # The same dumps again, perhaps under another title or licence.
        for path in list((staging / "edition").iterdir()):
            os.replace(path, lasting / path.name)
    else:
        (staging / "edition").rename(lasting)
    names = {dump.name for dump in edition.dumps}
    for name in names:
        shutil.copyfile(lasting / name, staging / name)
        os.replace(staging / name, folder / name)
    for outdated in {dump.name for former in others for dump in former.dumps} - names:
        (folder / outdated).unlink(missing_ok=True)
    if (folder / "entity").exists():
        (folder / "entity").rename(staging / "former pages")
    if (staging / "entity").exists():
        (staging / "entity").rename(folder / "entity")


def _describe_each(staging: Path, folder: Path, editions: list[Edition]) -> None:
    """The earlier ones again too, since their files may have been deleted or moved."""
    base = editions[0].base
    for edition in editions:
        place, is_newest = edition_folder(folder, edition), edition is editions[0]
        page = render(
            "edition",
            base=base,
            root="../../",
            is_static=True,
            edition=edition,
            is_newest=is_newest,
        )
        _put(staging, place / OWN_DESCRIPTION, _turtle(describe_edition(edition, base)))
        _put(staging, place / OWN_PAGE, page.encode())


def _put_shared_files(staging: Path, folder: Path, edition: Edition, index: str) -> None:
    """The ontology, and the styles that the index names, which are those of every page."""
    page = render("ontology", base=edition.base, root="", is_static=True, terms=ontology_terms())
    _put(staging, folder / "ontology.html", page.encode())
    sources = {"ontology.ttl": ONTOLOGY / "kg.ttl", "shapes.ttl": ONTOLOGY / "shapes.ttl"}
    sources |= {f"static/{name}": STATIC / name for name in _STATIC_FILE.findall(index)}
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        _put(staging, folder / name, source.read_bytes())
