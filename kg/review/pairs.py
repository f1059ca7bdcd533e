"""Decisions on pairs of entities: the same, or different."""

from collections.abc import Iterable, Mapping

from kg.errors import UsageError
from kg.identity.pairs import likely_duplicates
from kg.read.candidate import profile_in
from kg.records import Profile
from kg.review.items import Decision
from kg.review.pair_ids import pair_id
from kg.settings import Settings, sorted_pair
from kg.store.snapshot import Snapshot

Slugs = tuple[str, str]


def decided_pairs(settings: Settings) -> dict[str, Slugs]:
    """By id."""
    return {pair_id(*pair): pair for pair in settings.together | settings.apart}


def decide_pair(settings: Settings, pair: Slugs, *, is_same: bool) -> None:
    forget_pair(settings, pair)
    if is_same:
        settings.together.add(pair)
    else:
        settings.apart.add(sorted_pair(*pair))


def forget_pair(settings: Settings, pair: Slugs) -> None:
    settings.together -= {pair, (pair[1], pair[0])}
    settings.apart.discard(sorted_pair(*pair))


def with_leader_last(snapshot: Snapshot, pairs: Iterable[Slugs]) -> dict[Slugs, Slugs]:
    """Each sorted pair as the queue shows it. Off the queue, the more prominent leads."""
    pairs = list(pairs)
    table = snapshot.entities
    entries = {e.slug: e for e in table.entries("slug", (s for pair in pairs for s in pair))}

    def standing(slug: str) -> tuple[bool, int]:
        return profile_in(entries[slug]).canonical == slug, entries[slug].prominence

    turned = {pair: (min(pair, key=standing), max(pair[::-1], key=standing)) for pair in pairs}
    if any(standing(one)[0] and standing(other)[0] for one, other in pairs):
        for found in likely_duplicates(table, snapshot.settings):
            shown = found.entry.slug, found.other.slug
            if sorted_pair(*shown) in turned:
                turned[sorted_pair(*shown)] = shown
    return turned


def pair_decisions(snapshot: Snapshot, pairs: Iterable[Slugs]) -> list[Decision]:
    """Of some decided pairs."""
    pairs = list(pairs)
    entries = snapshot.entities.entries("slug", (slug for pair in pairs for slug in pair))
    profiles = {entry.slug: entry.profile for entry in entries if entry.profile}
    return [_decision(snapshot, pair, profiles) for pair in pairs]


def _decision(snapshot: Snapshot, pair: Slugs, profiles: Mapping[str, Profile]) -> Decision:
    is_same = pair in snapshot.settings.together
    labels = [profiles[slug].label if slug in profiles else slug for slug in pair]
    leaders = [profiles[slug].canonical for slug in pair if slug in profiles]
    return Decision(
        id=pair_id(*pair),
        verdict="same" if is_same else "different",
        about=" | ".join(labels),
        iris=[snapshot.iri("entity", slug) for slug in pair],
        in_force=len(leaders) == 2 and (leaders[0] == leaders[1]) == is_same,
    )


def pairs_in_force(snapshot: Snapshot) -> set[str]:
    """Their ids."""
    decisions = pair_decisions(snapshot, decided_pairs(snapshot.settings).values())
    return {one.id for one in decisions if one.in_force}


def refuse_contradictions(snapshot: Snapshot, ids: set[str]) -> None:
    """Those decisions must all be in force."""
    decided = decided_pairs(snapshot.settings)
    for one in pair_decisions(snapshot, (decided[id] for id in sorted(ids))):
        if not one.in_force:
            raise UsageError(
                f"The decision {one.id} ({one.verdict}: {one.about}) contradicts other decisions "
                "or merges. Nothing was changed. See `kg review decisions`."
            )
