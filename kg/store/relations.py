"""Gather again the rows that a commit touches, and write what changes in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kg.index.entities import EntityTable
from kg.index.relations import RelationTable
from kg.index.table import some_of
from kg.rdf.relations import row_triples
from kg.relations.gathering import gather
from kg.relations.plan import Plan, plan_of
from kg.relations.row import Part, Row, Telling
from kg.settings import Settings
from kg.store.contribution import Changes
from kg.store.snapshot import Snapshot


class GraphChange(NamedTuple):
    """Statements in Turtle."""

    removed: list[str]
    added: list[str]


def regather(
    old: Snapshot, draft: Path, changes: Changes, renamed: Collection[str], settings: Settings
) -> GraphChange:
    """`renamed` have another label or canonical entity in `draft`, whose entities are written."""
    table, old_types = old.relations, old.settings.relation_types()
    types, apart = settings.relation_types(), _set_apart(settings)
    redefined = [name for name in {*types, *old_types} if types.get(name) != old_types.get(name)]
    stale = [
        table.any_of("document", (int(key, 16) for key in changes)),
        table.any_of("named", {*renamed, *(apart ^ _set_apart(old.settings))}),
        table.any_of("type", redefined),
    ]
    before = {row.slug: row for row in table.rows(some_of(stale))}
    tellings = [t for t in _tellings_in(before.values()) if t.story.key not in changes]
    tellings += (telling for change in changes.values() if change for telling in change.tellings)
    if not tellings and not before:
        return GraphChange([], [])
    tellings = _resolved(tellings, EntityTable(draft / EntityTable.folder_name), apart)
    plans = {name: plan_of(kind) for name, kind in types.items()}
    after = _rows_after(table, before, tellings, plans)
    gone = [row for slug, row in before.items() if after.get(slug) != row]
    come = [row for slug, row in after.items() if before.get(slug) != row]
    if gone or come:
        with RelationTable(draft / RelationTable.folder_name).writing() as writer:
            writer.delete_documents_by_query(table.any_of("slug", (row.slug for row in gone)))
            for row in come:
                writer.add_document(RelationTable.row(row))
    had, has = (set[str]().union(*map(row_triples, rows)) for rows in (gone, come))
    return GraphChange(sorted(had - has), sorted(has - had))


def _rows_after(
    table: RelationTable, before: dict[str, Row], changed: list[Telling], plans: dict[str, Plan]
) -> dict[str, Row]:
    """The rows that replace `before`, to which the others with the same keys are added."""

    touched = {key for row in before.values() for key in row.keys}
    touched.update(*(plans[t.type].all_keys_of(t) for t in changed if t.type in plans))
    others = [row for row in table.rows(table.any_of("key", touched)) if row.slug not in before]
    before |= {row.slug: row for row in others}
    # These are read only so that the tellings of the touched rows have all their choices.
    beyond = {key for row in others for key in _keys_chosen_by(row, plans[row.type])} - touched
    others += [row for row in table.rows(table.any_of("key", beyond)) if row.slug not in before]
    by_type: dict[str, dict[str, Telling]] = defaultdict(dict)
    for telling in (*_tellings_in(others), *changed):
        by_type[telling.type][telling.slug] = telling
    return {
        row.slug: row
        for name, tellings in by_type.items()
        for row in gather(tellings.values(), plans.get(name))
        if not row.keys or not touched.isdisjoint(row.keys)
    }


def _keys_chosen_by(row: Row, plan: Plan) -> Iterable[str]:
    """A telling that lacks a party, or has a short name, chooses among the rows of its keys."""
    if any(len(plan.all_keys_of(telling)) < len(row.keys) for telling in row.tellings):
        return row.keys
    return filter(None, [plan.likeness_of(row.tellings[0])])


def _tellings_in(rows: Iterable[Row]) -> Iterable[Telling]:
    return {telling.slug: telling for row in rows for telling in row.tellings}.values()


def _set_apart(settings: Settings) -> set[str]:
    """The names that the user has said are not some other."""
    alone = {name for name, leader in settings.merges.items() if leader is None}
    split = (name for names in settings.splits.values() for name in names.values())
    return alone.union(split, *settings.apart)


def _resolved(tellings: list[Telling], entities: EntityTable, apart: set[str]) -> list[Telling]:
    """Copies, in which each name has its canonical entity and that one's label."""
    slugs = {part.slug for telling in tellings for part in telling.named if part.slug}
    profiles = entities.canonical_profiles(slugs)

    def resolved(part: Part) -> Part:
        profile = profiles.get(part.slug or "")
        if not profile:
            return part
        is_apart = not apart.isdisjoint((part.slug, profile.canonical))
        return replace(part, entity=profile.canonical, label=profile.label, is_set_apart=is_apart)

    return [
        replace(t, parts=list(map(resolved, t.parts)), speaker=t.speaker and resolved(t.speaker))
        for t in tellings
    ]
