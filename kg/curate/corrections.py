"""The user's corrections to entities. They are settings, so they outlast any ingest or rebuild."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from extract.annotations import ENTITY_TYPES
from extract.keys import name_key
from kg.errors import NotFoundError, UsageError
from kg.rdf.terms import slug
from kg.read.bearers import candidates_for
from kg.read.candidate import Fit, profile_in
from kg.read.matches import Bearer
from kg.read.names import bearer_of, exact_members, find_entity
from kg.records import Record, digest
from kg.settings import sorted_pair
from kg.sources.text import decode
from kg.store.contribution import contribution_of
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer

_HEADINGS = {
    "alias",
    "name",
    "label",
    "entity",
    "canonical",
    "from",
    "to",
    "into",
    "target",
    "source",
}


def merge(writer: Writer, pairs: Iterable[tuple[str, str]], *, may_be_new: bool = False) -> int:
    """Make each alias one with its target. A name that `may_be_new` takes effect when it appears."""

    def slug_of(name: str) -> str:
        try:
            return find_entity(writer.snapshot, name).slug
        except NotFoundError:
            if not may_be_new:
                raise
            writer.settings.awaited.add(slug(name_key(name)))
            return slug(name_key(name))

    merges, count = writer.settings.merges, 0
    for alias, target in ((slug_of(alias), slug_of(target)) for alias, target in pairs):
        if alias != target:
            # The target leads from now on, even if it was merged into the alias before.
            if _leads_to(merges, target, alias):
                del merges[target]
            merges[alias] = target
            writer.settings.apart.discard(sorted_pair(alias, target))
            count += 1
    return count


def _leads_to(merges: Mapping[str, str | None], start: str, goal: str) -> bool:
    seen: set[str] = set()
    name: str | None = start
    while name and name not in seen:
        seen.add(name)
        name = merges.get(name)
    return goal in seen


def read_aliases(path: Path) -> list[tuple[str, str]]:
    """Rows of an alias and the name that it stands for, with or without a header."""
    text = decode(path.read_bytes())
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    pairs = []
    for number, row in enumerate(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), 1):
        cells = [cell.strip() for cell in row if cell.strip()]
        if len(cells) == 2 and {cell.lower() for cell in cells} <= _HEADINGS:
            continue
        if cells and len(cells) != 2:
            raise UsageError(f"{path}, row {number}: give two columns, an alias and its name.")
        pairs += [(cells[0], cells[1])] if cells else []
    return pairs


def split(writer: Writer, name: str, documents: Sequence[str], label: str | None) -> str:
    """Give some documents' entity an identity of its own; with none, take it out of its merge."""
    settings, snapshot = writer.settings, writer.snapshot
    if not documents:
        entry = find_entity(snapshot, name)
        own = entry.slug
        if own == profile_in(entry).canonical:
            raise UsageError(
                f"{name!r} is merged into nothing. Name its namesake's documents with --doc."
            )
        settings.merges[own] = None
        settings.together = {pair for pair in settings.together if own not in pair}
    else:
        records = list(snapshot.documents.records(snapshot.documents.with_keys(documents)))
        slugs = _meant_in(snapshot, name, records)
        moving = [_keys_of(record, slugs, name) for record in records]
        # From the words and not the places, so that it is the same wherever the documents are.
        key, contents = min(map(min, moving)), sorted(r.document.content for r in records)
        own = f"{slug(key)}-{digest(key, *contents)[:8]}"
        for record, keys in zip(records, moving, strict=True):
            settings.splits.setdefault(record.document.key, {}).update(dict.fromkeys(keys, own))
            writer.put(contribution_of(record, settings))
    if label:
        settings.labels[own] = label
    return snapshot.iri("entity", own)


def _meant_in(snapshot: Snapshot, name: str, records: list[Record]) -> frozenset[str]:
    """Where the documents mention only one of a name's bearers, there is no doubt which is meant."""
    present = [
        one.slugs
        for one in candidates_for(snapshot.entities, name)
        if one.fit == Fit.WHOLE and any(not one.slugs.isdisjoint(r.slugs) for r in records)
    ]
    if len(present) == 1:
        return present[0]
    return frozenset(entry.slug for entry in exact_members(snapshot, name))


def _keys_of(record: Record, slugs: frozenset[str], name: str) -> list[str]:
    pairs = zip(record.annotations.entities, record.slugs, strict=True)
    keys = [entity.key for entity, entity_slug in pairs if entity_slug in slugs]
    if not keys:
        raise NotFoundError(f"The document {record.document.id!r} does not mention {name!r}.")
    return keys


def rename(writer: Writer, name: str, label: str) -> list[Bearer]:
    """Returns the other entities that have the label already, which the user may want to merge."""
    snapshot, label = writer.snapshot, label.strip()
    if not label:
        raise UsageError("The new label is empty.")
    canonical = profile_in(find_entity(snapshot, name)).canonical
    writer.settings.labels[canonical] = label
    return [
        bearer_of(snapshot, one)
        for one in candidates_for(snapshot.entities, label)
        if canonical not in one.slugs and one.has_label(name_key(label))
    ]


def retype(writer: Writer, name: str, type_name: str) -> None:
    spelled = type_name.lower().removeprefix("kg:").replace("isation", "ization")
    own = {*writer.settings.own_entity_types(), *writer.snapshot.entities.own_types()}
    kinds = [*ENTITY_TYPES, *sorted(own)]
    chosen = next((kind for kind in kinds if kind.lower() == spelled), None)
    if not chosen:
        raise UsageError(f"Choose a type from: {', '.join(kinds)}.")
    slugs = [entry.slug for entry in exact_members(writer.snapshot, name)]
    writer.settings.types.update(dict.fromkeys(slugs, chosen))


def merged_into(snapshot: Snapshot, name: str) -> list[Bearer]:
    """The names that `split` can take out of an entity, but for those of one document's own."""
    merged = (
        Bearer(
            snapshot.iri("entity", entry.slug), profile.label, profile.type, entry.tally.documents
        )
        for entry in exact_members(snapshot, name)
        if entry.scope != "local" and (profile := profile_in(entry)).canonical != entry.slug
    )
    return sorted(merged, key=lambda one: (-one.documents, one.label))
