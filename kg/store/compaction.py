"""Write a store anew from its live records, since neither database ever forgets a string."""

from collections.abc import Sized
from contextlib import closing

from kg.index.table import all_of
from kg.settings import Settings
from kg.store.contribution import contribution_of
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot
from kg.store.upkeep import damage
from kg.store.verdicts import live_verdicts
from kg.store.writer import replacement


def compact(generations: Generations) -> int:
    """The store must be locked. Returns how many corrections it forgot."""
    with closing(Snapshot(generations)) as old:
        if error := next(damage(old), None):
            raise error
        settings = _live_settings(old)
        with replacement(generations, settings) as writer:
            for record in old.documents.records(all_of([])):
                writer.put(contribution_of(record, settings))
    return _corrections(old.settings) - _corrections(settings)


def _corrections(settings: Settings) -> int:
    tables: list[Sized] = [*settings.by_entity(), settings.together, settings.apart]
    return sum(map(len, [*tables, *settings.splits.values(), *settings.verdicts.values()]))


def _live_settings(snapshot: Snapshot) -> Settings:
    """Without the names that only removed documents had. The graph stays the same."""
    settings, table = snapshot.settings.copy(), snapshot.documents
    named = {slug for corrections in settings.by_entity() for slug in corrections}
    named.update(filter(None, settings.merges.values()))
    named.update(slug for pair in settings.together | settings.apart for slug in pair)
    profiles = {e.slug: e.profile for e in snapshot.entities.entries("slug", named) if e.profile}
    for corrections in settings.by_entity():
        for slug in corrections.keys() - profiles.keys() - settings.awaited:
            del corrections[slug]
    settings.together = {pair for pair in settings.together if profiles.keys() >= set(pair)}
    settings.apart = {pair for pair in settings.apart if profiles.keys() >= set(pair)}
    for alias, target in list(settings.merges.items()):
        if target and target not in profiles and target not in settings.awaited:
            if alias not in profiles or _leads_by_votes(snapshot, alias):
                del settings.merges[alias]
            else:  # Those that were merged into what has gone stay one with each other.
                leader = profiles[alias].canonical
                settings.merges[alias] = None if leader == alias else leader
    settings.awaited &= {*settings.merges, *settings.merges.values()}
    in_use = {
        record.document.key: {
            key: slug
            for key, slug in settings.splits[record.document.key].items()
            if slug in record.slugs
        }
        for record in table.records(table.with_keys(settings.splits))
    }
    settings.splits = {key: splits for key, splits in in_use.items() if splits}
    settings.verdicts = {
        record.document.key: live
        for record in table.records(table.with_keys(settings.verdicts))
        if (live := live_verdicts(record, settings))
    }
    return settings


def _leads_by_votes(snapshot: Snapshot, name: str) -> bool:
    """Whether some name is merged into this one by no setting."""
    followers = snapshot.entities.entries("canonical", [name])
    return any(entry.slug not in snapshot.settings.merges for entry in followers)
