"""A folder for any static host.

index.html, void.ttl      name only files under editions/, so replacing them is the switch
editions/<name>/          each edition's dumps and description, never changed or removed
*.nt.gz, *.ttl.gz         the newest edition's dumps again, under names that stay
entity/                   with pages: <slug>/index.html and <slug>.ttl
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from pyoxigraph import NamedNode, RdfFormat, Triple, parse, serialize

from extract.scratch import scratch_folder
from kg.errors import KgError, NotFoundError, UsageError
from kg.files import replace_file, sync
from kg.pages import STATIC, render
from kg.publish.description import (
    DESCRIPTION_PREFIXES,
    Edition,
    describe_publication,
    ontology_terms,
)
from kg.publish.dumps import rebased, write_dumps
from kg.rdf.terms import KG, PREFIXES, checked_base, prefixes_under
from kg.records import digest
from kg.resources import ONTOLOGY
from kg.store.contribution import contribution_of
from kg.store.documents import scope_filters
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot
from kg.store.table import all_of
from kg.store.writer import open_writer
from kg.views.entity import view_entity
from kg.views.nodes import describe, prominent_entities

_HISTORY = ".editions.json"
_STAGING = ".staging-"
_FACTS_A_PAGE = 8


@dataclass(frozen=True, kw_only=True)
class Publication:
    """`text=False` leaves the sentences out. `pages` makes each entity's IRI resolve."""

    base: str
    license: str
    title: str = "A knowledge graph"
    publisher: str | None = None
    collection: str | None = None
    text: bool = True
    pages: bool = False


def publish(snapshot: Snapshot, folder: Path, wanted: Publication) -> list[Edition]:
    """Returns all of the folder's editions, the new one first."""
    base = checked_base(wanted.base)
    is_linked = (wanted.publisher or "").startswith(("http://", "https://"))
    for iri in (wanted.license, wanted.publisher) if is_linked else (wanted.license,):
        try:
            NamedNode(str(iri))
        except ValueError:
            raise UsageError(
                f"{iri!r} must be an IRI, such as https://creativecommons.org/licenses/by/4.0/."
            ) from None
    with _selected(snapshot, wanted.collection) as part, _staging(folder) as (staging, history):
        edition = _write_edition(part, staging / "edition", base, wanted)
        earlier = [former for former in history if former.name != edition.name]
        edition.issued = next((e.issued for e in history if e.name == edition.name), edition.issued)
        description = _turtle(describe_publication(edition, earlier), DESCRIPTION_PREFIXES)
        replace_file(staging / "edition/void.ttl", description)
        entities = prominent_entities(part, 60) if wanted.pages else []
        if wanted.pages:
            _write_pages(part, staging / "entity", base, wanted.text)
        # All is written. What follows only renames, and the two files that switch editions go last.
        _move_in(staging, folder, edition)
        replace_file(folder / _HISTORY, msgspec.json.encode([edition, *earlier]))
        replace_file(folder / "void.ttl", description)
        values = {"edition": edition, "earlier": earlier, "entities": entities}
        replace_file(
            folder / "index.html",
            render(
                "publication", base=part.settings.base, root="", is_static=True, **values
            ).encode(),
        )
    return [edition, *earlier]


@contextmanager
def _staging(folder: Path) -> Iterator[tuple[Path, list[Edition]]]:
    if not (folder / _HISTORY).exists():
        if folder.exists() and (
            not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())
        ):
            raise KgError(
                f"{folder} holds something else than a publication. Give a new or empty folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(folder / _HISTORY, b"[]")
    for abandoned in folder.glob(f"{_STAGING}*"):
        shutil.rmtree(abandoned)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
        yield (
            Path(staging),
            msgspec.json.decode((folder / _HISTORY).read_bytes(), type=list[Edition]),
        )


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


def _write_edition(snapshot: Snapshot, folder: Path, base: str, wanted: Publication) -> Edition:
    folder.mkdir()
    dumps, entities = write_dumps(snapshot, folder, base, wanted.text)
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
        entities=entities,
        example=examples[0] if examples else None,
        dumps=dumps,
    )


def _turtle(triples: list[Triple], prefixes: dict[str, str]) -> bytes:
    ordered = sorted(triples, key=lambda triple: (str(triple.subject), str(triple.predicate)))
    return serialize(ordered, format=RdfFormat.TURTLE, prefixes=prefixes) or b""


def _write_pages(snapshot: Snapshot, folder: Path, base: str, with_text: bool) -> None:
    folder.mkdir()
    own_base = snapshot.settings.base
    typed = snapshot.graph.quads_for_pattern(
        None, NamedNode(PREFIXES["rdf"] + "type"), NamedNode(KG + "Entity")
    )
    for iri in (str(quad.subject)[1:-1] for quad in typed):
        slug = iri.rpartition("/")[2]
        lines = rebased(
            serialize(describe(snapshot, iri), format=RdfFormat.N_TRIPLES) or b"", own_base, base
        )
        moved = [quad.triple for quad in parse(lines, RdfFormat.N_TRIPLES)]
        (folder / f"{slug}.ttl").write_bytes(_turtle(moved, prefixes_under(base)))
        view = view_entity(snapshot, iri, _FACTS_A_PAGE)
        view.iri, view.namesakes = view.iri.replace(own_base, base, 1), []
        page = render(
            "entity",
            base=own_base,
            root="../../",
            is_static=True,
            entity=view,
            with_text=with_text,
            turtle=f"../{slug}.ttl",
        )
        (folder / slug).mkdir()
        (folder / slug / "index.html").write_text(page, "utf-8")


def _move_in(staging: Path, folder: Path, edition: Edition) -> None:
    lasting = folder / "editions" / edition.name
    for needed in (lasting.parent, folder / "static"):
        needed.mkdir(exist_ok=True)
    if not lasting.exists():
        (staging / "edition").rename(lasting)
    names = {dump.name for dump in edition.dumps}
    for name in names:
        shutil.copyfile(lasting / name, staging / name)
        os.replace(staging / name, folder / name)
    for outdated in folder.glob("links-*.gz"):
        if outdated.name not in names:
            outdated.unlink()
    if (folder / "entity").exists():
        (folder / "entity").rename(staging / "former pages")
    if (staging / "entity").exists():
        (staging / "entity").rename(folder / "entity")
    page = render("ontology", base=edition.base, root="", is_static=True, terms=ontology_terms())
    replace_file(folder / "ontology.html", page.encode())
    for name, source in (
        ("ontology.ttl", ONTOLOGY / "kg.ttl"),
        ("shapes.ttl", ONTOLOGY / "shapes.ttl"),
        ("static/style.css", STATIC / "style.css"),
    ):
        replace_file(folder / name, source.read_bytes())
