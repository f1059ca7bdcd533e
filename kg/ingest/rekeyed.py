"""Let corrections follow the entities that get another key when their texts are extracted again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Protocol

from extract.annotations import Entity
from extract.keys import name_key
from kg.rdf.terms import slug
from kg.records import Record
from kg.settings import Settings, sorted_pair

_ESCAPED = re.compile(r"(?:X[0-9A-F]{2})+")


class FormerEntity(Protocol):
    key: str
    label: str
    scope: str


class Rekeyed:
    """Sees each document's former entities beside its new ones."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._corrected = {name for table in settings.by_entity() for name in table}
        self._corrected.update(filter(None, settings.merges.values()), *settings.together)
        self._corrected.update(*settings.apart)
        # For a corrected slug, the slugs that its mentions have now.
        self._heirs: dict[str, Counter[str]] = defaultdict(Counter)

    def is_needed(self) -> bool:
        return bool(self._corrected or self._settings.splits)

    def follow(self, former: Iterable[tuple[FormerEntity, str]], record: Record) -> bool:
        """`former` has each entity with its slug. Returns whether the document's splits changed."""
        splits = self._settings.splits.get(record.document.key, {})
        before, entities = dict(splits), record.annotations.entities
        for old, name in former:
            is_split = old.key in before and old.scope != "term"
            if (is_split or name in self._corrected) and (n := _heir(old, entities)) is not None:
                if is_split:
                    splits.setdefault(entities[n].key, before[old.key])
                else:
                    self._heirs[name][record.slugs[n]] += 1
        return splits != before

    def finish(self) -> None:
        """A slug that is still in use keeps its corrections, and an heir keeps its own."""
        settings = self._settings
        moves = {
            name: min(heirs, key=lambda heir: (-heirs[heir], heir))
            for name, heirs in self._heirs.items()
            if name not in heirs
        }
        moves |= {name: _respelt(name) for name in self._corrected - self._heirs.keys()}

        def moved(name: str) -> str:
            return moves.get(name, name)

        for table in settings.by_entity():
            for name in sorted(moves.keys() & table.keys()):
                table.setdefault(moves[name], table.pop(name))
        merges = ((alias, target and moved(target)) for alias, target in settings.merges.items())
        settings.merges = {alias: target for alias, target in merges if alias != target}
        settings.awaited = set(map(moved, settings.awaited))
        together = ((moved(one), moved(other)) for one, other in settings.together)
        settings.together = {(one, other) for one, other in together if one != other}
        apart = ((moved(one), moved(other)) for one, other in settings.apart)
        settings.apart = {sorted_pair(one, other) for one, other in apart if one != other}


def _heir(old: FormerEntity, entities: list[Entity]) -> int | None:
    """The entity of the same key, or else the one that has the old label among its names."""
    same = (n for n, e in enumerate(entities) if (e.key, e.scope) == (old.key, old.scope))
    keys = {old.key, name_key(old.label)} if old.scope in ("name", "local") else set()
    spelt = (n for n, e in enumerate(entities) if keys and old.label in e.forms)
    alike = (n for n, e in enumerate(entities) if not keys.isdisjoint(map(name_key, e.forms)))
    return next((n for found in (same, spelt, alike) for n in found), None)


def _respelt(name: str) -> str:
    """The present slug of a name that the user gave before any document had it."""
    key = _ESCAPED.sub(
        lambda run: bytes.fromhex(run[0].replace("X", "")).decode(errors="replace"), name
    )
    is_bare_name = "-" not in name and "Z" not in name  # It has no suffix and no digest.
    return slug(name_key(key.replace("_", " "))) if key != name and is_bare_name else name
