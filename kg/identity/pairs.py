"""Pairs of entities for the user to judge: those that were joined, and those that nearly were."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from kg.identity.careers import is_personal
from kg.identity.evidence import SURE, Tie, affinity, are_strangers, kind
from kg.identity.groups import Grouping
from kg.identity.guises import namesakes
from kg.identity.profiles import profile_of
from kg.identity.ties import MEMBER_OF
from kg.identity.wording import likeness
from kg.index.entities import EntityTable, Entry
from kg.settings import Settings, sorted_pair

_LEAST_SURENESS = 0.25
# The most that can be said for a pair that was not joined, though a tie between them is sure.
_CONTRADICTED = 0.5
# The stored entries, and how they came to be grouped.
_Regrouped = tuple[dict[str, Entry], Grouping]
_BY_TABLE: WeakKeyDictionary[EntityTable, tuple[Settings, _Regrouped]] = WeakKeyDictionary()


class Pair(NamedTuple):
    """`other` is a canonical entity. `sureness` that the two are one runs from 0 to 1."""

    entry: Entry
    other: Entry
    reason: str
    sureness: float


def automatic_merges(table: EntityTable, settings: Settings) -> Iterator[Pair]:
    """Each entity that is one with another by no setting of the user's."""
    entries, grouping = _regrouped(table, settings)
    ties = _towards_leaders(grouping, entries, settings)
    for entry in entries.values():
        if entry.profile and entry.profile.canonical != entry.slug:
            crowds = [n.removeprefix(MEMBER_OF) for n in entry.neighbours if n[0] == MEMBER_OF]
            if tie := ties.get(crowds[0] if crowds else entry.slug):
                leader = entries[entry.profile.canonical]
                yield Pair(entry, leader, tie.reason, _borne_out(tie.sureness, entry, leader))


def likely_duplicates(table: EntityTable, settings: Settings) -> Iterator[Pair]:
    """Canonical entities that may be one, though the evidence is too thin to join them."""
    entries, grouping = _regrouped(table, settings)

    def canonical(name: str) -> str:
        profile = entries[name].profile if name in entries else None
        return profile.canonical if profile else ""

    decided = {sorted_pair(canonical(one), canonical(other)) for one, other in settings.apart}
    parted = {name for name, target in settings.merges.items() if not target}
    for tie in [*grouping.ties, *_between_namesakes(entries)]:
        pair = sorted_pair(canonical(tie.one), canonical(tie.other))
        is_open = all(pair) and pair[0] != pair[1] and pair not in decided
        if is_open and tie.sureness >= _LEAST_SURENESS and parted.isdisjoint(tie[:2]):
            sides = [entries[name] for name in pair]
            if _are_plainly_two(tie, *sides):
                continue
            decided.add(pair)
            kept = grouping.leader_of(sides)
            sides.sort(key=lambda entry: kept is not None and entry.slug == kept.slug)
            yield Pair(sides[0], sides[1], tie.reason, _likelihood(tie, *sides))


def _are_plainly_two(tie: Tie, one: Entry, other: Entry) -> bool:
    """They have two links, or are two people of whom only some lesser names are alike."""
    if all(entry.profile and entry.profile.link for entry in (one, other)):
        return True
    are_people = all(kind(entry) == "Person" and "_" in entry.slug for entry in (one, other))
    is_direct = {tie.one, tie.other} == {one.slug, other.slug}
    return are_people and not is_direct and likeness(one.slug, True) != likeness(other.slug, True)


def _likelihood(tie: Tie, one: Entry, other: Entry) -> float:
    sureness = tie.sureness if tie.sureness < SURE else _CONTRADICTED
    if are_strangers(one, other):
        return round(sureness / 2, 2)
    return round(sureness + (SURE - sureness) * affinity(one, other) ** 2 / 2, 2)


def _borne_out(sureness: float, one: Entry, other: Entry) -> float:
    """The more alike the company of two names, the less doubt is left."""
    return round(1 - (1 - sureness) * (1 - affinity(one, other) ** 2), 2)


def _regrouped(table: EntityTable, settings: Settings) -> _Regrouped:
    """A table never changes, and a review asks twice."""
    known = _BY_TABLE.get(table)
    if not known or known[0] != settings:
        known = _BY_TABLE[table] = settings.copy(), _grouped_again(table, settings)
    return known[1]


def _grouped_again(table: EntityTable, settings: Settings) -> _Regrouped:
    entries = {e.slug: e for e in table.all() if e.neighbours or e.is_named}
    own = {name: _on_its_own(entry, settings) for name, entry in entries.items()}
    return entries, Grouping(own, settings)


def _on_its_own(entry: Entry, settings: Settings) -> Entry:
    """As it was before any grouping, which most entries still are."""
    canonical = entry.profile.canonical if entry.profile else entry.slug
    if canonical == entry.slug and not entry.merged_documents and not entry.leader:
        return entry
    profile = profile_of(entry.slug, entry.tally, settings)
    return replace(entry, profile=profile, leader=None, merged_documents=0)


def _towards_leaders(
    grouping: Grouping, entries: dict[str, Entry], settings: Settings
) -> dict[str, Tie]:
    """For each member, the automatic tie by which it hangs on to its entity."""
    adjacent: dict[str, list[tuple[str, Tie | None]]] = defaultdict(list)
    chosen = [(one, other) for one, other in settings.merges.items() if other]
    edges: list[tuple[str, str, Tie | None]] = [(*p, None) for p in [*chosen, *settings.together]]
    for one, other, tie in edges + [(tie.one, tie.other, tie) for tie in grouping.accepted]:
        adjacent[one].append((other, tie))
        adjacent[other].append((one, tie))
    reached = [n for n, e in entries.items() if e.profile and e.profile.canonical == n]
    ties: dict[str, Tie | None] = dict.fromkeys(reached)
    for name in reached:
        for other, tie in adjacent.get(name, []):
            if other not in ties:
                ties[other] = tie
                reached.append(other)
    return {name: tie for name, tie in ties.items() if tie}


def _between_namesakes(entries: dict[str, Entry]) -> Iterator[Tie]:
    reason = "They have one name, but their dates, initials or offices differ."
    for name, entry in entries.items():
        parted = namesakes(name, entry.tally.guises)
        for namesake in sorted({parted[guise] for guise in parted if is_personal(guise)}):
            yield Tie(namesake, name, 0.3, reason)
