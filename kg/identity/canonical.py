"""Recount the entities that a commit touches, and work out again which of them are one."""

from collections.abc import Iterable

from msgspec.structs import replace

from kg.identity.groups import Grouping
from kg.identity.profiles import profile_of
from kg.identity.ties import MEMBER_OF, Neighbourhood, is_slug
from kg.identity.votes import Vote, count
from kg.index.entities import EntityTable, Entry, Place, Tally
from kg.records import Profile
from kg.settings import Settings


class Recount:
    """The entries that a commit changes, and each as it was `before`, but for its tally."""

    def __init__(self, table: EntityTable, settings: Settings) -> None:
        self._table = table
        self._settings = settings
        self._entries: dict[str, Entry] = {}
        self.before: dict[str, Entry] = {}
        self.mentions_before: dict[str, int] = {}
        self._read: set[Place] = set()

    def apply(self, votes: list[tuple[Vote, int]], also: Iterable[str] = ()) -> list[Entry]:
        """Count signed votes. `also` names entities whose settings have changed."""
        touched = {vote.slug for vote, _ in votes} | set(also)
        self._load(touched)
        for vote, sign in votes:
            entry = self._entries[vote.slug]
            entry.scope = vote.scope or entry.scope
            count(entry.tally, vote, sign)
        neighbourhood, frontier = Neighbourhood(self._settings), set[str]()
        for name in touched:
            entry = self._entries[name]
            entry.profile = self._own_profile(entry)
            former, entry.neighbours = entry.neighbours, neighbourhood.of(entry)
            if former or entry.neighbours or (entry.profile and entry.is_named):
                frontier.update((name, *former, *entry.neighbours))
        self._gather(frontier)
        self._group(touched)
        self._follow_crowds()
        return [
            entry
            for name, entry in sorted(self._entries.items())
            if name in touched or entry != self.before[name]
        ]

    def _own_profile(self, entry: Entry) -> Profile | None:
        return profile_of(entry.slug, entry.tally, self._settings)

    def _keep(self, entry: Entry) -> None:
        if entry.slug not in self._entries:
            self._entries[entry.slug] = entry
            self.before[entry.slug] = replace(entry)
            self.mentions_before[entry.slug] = entry.tally.mentions

    def _load(self, names: set[str]) -> None:
        missing = {name for name in names if name not in self._entries and is_slug(name)}
        for entry in self._table.unread("slug", missing, self._read):
            self._keep(entry)
        for name in missing - self._entries.keys():
            self._keep(Entry(name, Tally()))

    def _gather(self, frontier: set[str]) -> None:
        """Load all that can be reached from the frontier, through neighbours in either direction."""
        seen: set[str] = set()
        while frontier := {n.removeprefix(MEMBER_OF) for n in frontier} - seen:
            seen |= frontier
            self._load(frontier)
            pointing = list(self._table.unread("target", frontier, self._read))
            for entry in pointing:
                self._keep(entry)
            loaded = (self._entries[name] for name in frontier if is_slug(name))
            frontier = {n for entry in loaded for n in entry.neighbours}
            frontier.update(entry.slug for entry in pointing)

    def _group(self, touched: set[str]) -> None:
        for name, entry in self._entries.items():
            is_merged = entry.merged_documents or (
                entry.profile and entry.profile.canonical != name
            )
            entry.leader, entry.merged_documents = None, 0
            if is_merged and name not in touched:
                entry.profile = self._own_profile(entry)
        grouping = Grouping(self._entries, self._settings)
        for members in grouping.groups:
            if len(members) > 1 and (leader := grouping.leader_of(members)):
                leader.profile = grouping.shared_profile(leader, members)
                for entry in members:
                    if entry is not leader:
                        leader.merged_documents += entry.tally.documents
                        _follow(entry, leader.slug)

    def _follow_crowds(self) -> None:
        """Each "Mr Marr" is whoever his crowd is, so the others are read only if that changes."""
        moved = [name for name, e in self._entries.items() if e.leader != self.before[name].leader]
        crowds = (MEMBER_OF + name for name in moved)
        for entry in self._table.unread("target", crowds, self._read):
            self._keep(entry)
        for entry in self._entries.values():
            if entry.neighbours and entry.neighbours[0].startswith(MEMBER_OF):
                crowd = self._entries[entry.neighbours[0].removeprefix(MEMBER_OF)]
                _follow(entry, crowd.leader or entry.slug)


def _follow(entry: Entry, leader: str) -> None:
    if entry.profile:
        entry.profile = replace(entry.profile, canonical=leader)
    else:
        entry.leader = leader
