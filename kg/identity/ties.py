"""Which entries each one must be compared with, and the ties that comparing them gives.

An entry's neighbours follow from its own tally and the settings. So the entries that can be reached
through neighbours are all that a change can affect.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from kg.identity import evidence
from kg.identity.bodies import club_names, club_ties, is_parted_body, parted_body_ties
from kg.identity.evidence import Tie
from kg.identity.nations import national_body
from kg.identity.short_forms import fuller_names, short_form_ties
from kg.identity.surnames import bearers_of, surname_ties
from kg.identity.variants import variant_ties
from kg.identity.votes import crowd_of, winner
from kg.identity.wording import LIKENESS, likeness
from kg.index.entities import Entry
from kg.rdf.terms import name_in
from kg.settings import Settings

# Marks the neighbour of a crowd's member, which a commit loads only if the crowd's leader changes.
MEMBER_OF = "+"


def is_slug(neighbour: str) -> bool:
    return ":" not in neighbour and not neighbour.startswith((LIKENESS, MEMBER_OF))


class Neighbourhood:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _chosen(self) -> dict[str, set[str]]:
        """For each slug that the user has joined or parted, those to which it is joined."""
        settings = self._settings
        chosen: dict[str, set[str]] = {name: set() for pair in settings.apart for name in pair}
        for one, other in [*settings.merges.items(), *settings.together]:
            chosen.setdefault(one, set())
            if other:
                chosen[one].add(other)
                chosen.setdefault(other, set()).add(one)
        return chosen

    def chosen_for(self, name: str) -> set[str]:
        return self._chosen.get(name, set())

    def of(self, entry: Entry) -> tuple[str, ...]:
        profile, tally = entry.profile, entry.tally
        found = set(self.chosen_for(entry.slug))
        if profile and profile.link:
            found.add(profile.link.iris[0])
        if body := _national_body(entry):
            found.add(body)
        if entry.scope == "name" and profile:
            found |= {likeness(entry.slug, evidence.kind(entry) == "Person"), *fuller_names(entry)}
        elif (tally.documents and _is_like_a_surname(entry)) or (profile and is_parted_body(entry)):
            found.add(name_in(entry.slug))
        elif entry.scope == "local" and profile and self._is_left_to_its_crowd(entry):
            traits = {f: winner(c) for f in ("sexes", "periods") if (c := getattr(tally, f))}
            found.add(MEMBER_OF + crowd_of(entry.slug, traits))
        found.update(club_names(entry))
        if tally.people and (tally.guises or tally.crowds or profile):
            found.update(bearers_of(entry))
        return tuple(sorted(found))

    def _is_left_to_its_crowd(self, entry: Entry) -> bool:
        settings, name = self._settings, entry.slug
        is_corrected = name in self._chosen or name in settings.labels or name in settings.links
        # A commenter's handle has no forms, and is nobody's surname.
        is_surname = "Person" in entry.tally.types and bool(entry.tally.forms)
        return is_surname and not is_corrected and not entry.tally.links


def _national_body(entry: Entry) -> str | None:
    is_body = "Organization" in entry.tally.types and entry.scope != "local"
    return national_body(entry.slug) if is_body else None


def _is_like_a_surname(entry: Entry) -> bool:
    is_of_an_era = entry.scope == "namesake" and "-from_" in entry.slug
    return entry.scope == "crowd" or is_of_an_era


def ties_among(entries: Mapping[str, Entry]) -> Iterator[Tie]:
    """`entries` holds the neighbours of all that it holds."""
    alike: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries.values():
        if entry.neighbours and entry.tally.documents:
            yield from _own_ties(entry, entries)
            if entry.neighbours[-1].startswith(LIKENESS):
                alike[entry.neighbours[-1]].append(entry)
    for variants in alike.values():
        if len(variants) > 1:
            yield from variant_ties(variants)


def _own_ties(entry: Entry, entries: Mapping[str, Entry]) -> Iterator[Tie]:
    if entry.profile and (link := entry.profile.link):
        yield Tie(entry.slug, link.iris[0], 0.97, f"Both are linked to {link.iris[0]}.")
    if body := _national_body(entry):
        yield Tie(entry.slug, body, 0.85, "Both name that body of one country.")
    if entry.scope == "name":
        yield from short_form_ties(entry, entries)
        if entry.tally.people and evidence.kind(entry) == "Person":
            yield from surname_ties(entry, entry, entries)
        yield from club_ties(entry, entry, entries)
    elif is_parted_body(entry) and (plain := entries.get(name_in(entry.slug))):
        yield from parted_body_ties(entry, plain, entries)
    elif _is_like_a_surname(entry) and (surname := entries.get(name_in(entry.slug))):
        yield from surname_ties(entry, surname, entries)
