"""Recount the entities that a commit touches, and work out which of them are one.

Each entry has at most one target: the entity that the user merged it into, else its link, else
the full name that it is short for. Following targets leads to the canonical entity.
"""

from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from msgspec.structs import replace

from extract.keys import name_key
from extract.lexicon import words
from kg.identity.votes import Vote, count, profile_of, winner
from kg.index.entities import EntityTable, Entry, Tally
from kg.rdf.terms import local_name, name_in, slug
from kg.records import Profile
from kg.settings import Settings

_COMMON_NAMES = words("common-surnames", "male-names", "female-names")
# "Reagan" is Ronald Reagan if this share of the documents that spell him out say so.
_DOMINANT = 0.75


class Recount:
    """The entries that a commit changes, and the profile that each had before."""

    def __init__(self, table: EntityTable, settings: Settings) -> None:
        self._table = table
        self._settings = settings
        self._entries: dict[str, Entry] = {}
        self.before: dict[str, Profile | None] = {}

    def apply(self, votes: list[tuple[Vote, int]], also: Iterable[str] = ()) -> list[Entry]:
        """Count signed votes. `also` names entities whose settings have changed."""
        touched = {vote.slug for vote, _ in votes} | set(also)
        self._load(touched)
        for vote, sign in votes:
            self._entries[vote.slug].scope = vote.scope
            count(self._entries[vote.slug].tally, vote, sign)
        frontier = set(touched)
        for name in touched:
            entry = self._entries[name]
            entry.profile = profile_of(name, entry.tally, self._settings)
            former, entry.target = entry.target, self._target(entry)
            frontier.update(filter(None, (former, entry.target)))
        self._gather(frontier)
        self._choose_canonicals()
        return [
            entry
            for name, entry in sorted(self._entries.items())
            if name in touched or entry.profile != self.before[name] or entry.merged_documents
        ]

    def _keep(self, entry: Entry) -> None:
        if entry.slug not in self._entries:
            self._entries[entry.slug] = entry
            self.before[entry.slug] = entry.profile

    def _load(self, names: set[str]) -> None:
        missing = {name for name in names if name not in self._entries and ":" not in name}
        for entry in self._table.entries("slug", missing):
            self._keep(entry)
        for name in missing:
            self._keep(Entry(name, Tally()))

    def _gather(self, frontier: set[str]) -> None:
        """Load all that is tied to the frontier, through targets in either direction."""
        seen: set[str] = set()
        while frontier:
            seen |= frontier
            self._load(frontier)
            pointing = list(self._table.entries("target", frontier))
            for entry in pointing:
                self._keep(entry)
            targets = {e.target for name in frontier if (e := self._entries.get(name)) and e.target}
            frontier = ({entry.slug for entry in pointing} | targets) - seen

    def _target(self, entry: Entry) -> str | None:
        profile, tally = entry.profile, entry.tally
        if entry.slug in self._settings.merges:
            return self._settings.merges[entry.slug]
        if profile and profile.link:
            return profile.link.iris[0]
        name = name_in(entry.slug)
        if name in _COMMON_NAMES:
            return None
        if entry.scope == "local":  # "Mrs Thatcher" is whoever "Thatcher" usually is.
            return name if profile and profile.type == "Person" else None
        if not tally.expansions:
            return None
        full = winner(tally.expansions)
        support = tally.expansions[full]
        # Many people share a surname, so one document that spells it out is too few.
        least_support = 2 if name_in(full).endswith(f"_{name}") else 1
        is_place = (
            profile and profile.type in ("Location", "Group") and 2 * support < tally.documents
        )
        is_dominant = support >= _DOMINANT * sum(tally.expansions.values())
        return full if is_dominant and support >= least_support and not is_place else None

    def _choose_canonicals(self) -> None:
        groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries.values():
            if entry.profile:
                groups[self._root(entry)].append(entry)
        for root, members in groups.items():
            leader = members[0] if len(members) == 1 else min(members, key=lambda e: _rank(e, root))
            for entry in members:
                assert entry.profile
                others = (m.tally.documents for m in members if m is not leader)
                entry.merged_documents = sum(others) if entry is leader else 0
                if entry.profile.canonical != leader.slug:
                    entry.profile = replace(entry.profile, canonical=leader.slug)

    def _root(self, entry: Entry) -> str:
        path = [entry.slug]
        while entry.target and entry.target not in path:
            path.append(entry.target)
            if entry.target not in self._entries:
                return entry.target
            entry = self._entries[entry.target]
        if entry.target:  # A cycle has no end, so its first slug stands for it.
            return min(path[path.index(entry.target) :])
        # A "Mr Marr" stays himself where "Marr" stands for nobody in particular.
        is_local = self._entries[path[0]].scope == "local"
        stranded = is_local and len(path) == 2 and path[0] not in self._settings.merges
        return path[0] if stranded else path[-1]


def _rank(entry: Entry, root: str) -> tuple[bool, bool, bool, int, str]:
    """The root itself leads; among names of one link, the one that its IRI spells, or a full one."""
    spelled = slug(name_key(unquote(local_name(root)))) if ":" in root else root
    return (
        entry.slug != spelled,
        entry.target != root,
        "_" not in entry.slug,
        -entry.tally.documents,
        entry.slug,
    )
