"""All the entities that bear a name, the likeliest first.

An entity weighs as many as its documents, and less if the name fits it only loosely.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt

from extract.keys import name_key, name_words
from extract.lexicon.known import known_name
from kg.identity.votes import ESTABLISHED
from kg.index.entities import EntityTable, Entry
from kg.read.candidate import Candidate, Fit, profile_in
from kg.read.fitting import called, fitting
from kg.read.wordings import (
    tidied,
)

# An alias that few documents use, such as a ticker, weighs at most this much for each of them.
_WEIGHT_OF_A_USE = 4
# For having just the capitals, initials or legal form that were typed, and against a mere opening.
_DECISIVE = 20


def candidates_for(table: EntityTable, name: str) -> list[Candidate]:
    name = tidied(name)
    return _ranked(table, name, fitting(table, name))


def namesakes_of(table: EntityTable, own: Candidate) -> list[Candidate]:
    """The others that bear an entity's very label, as a whole name or as a surname."""
    label = own.profile.label
    alike = [
        (entry, fit)
        for entry, fit in called(table, label)
        if fit <= Fit.SHORT and entry.slug not in own.slugs
    ]
    return _ranked(table, label, alike) if alike else []


def _ranked(table: EntityTable, name: str, entries: Iterable[tuple[Entry, Fit]]) -> list[Candidate]:
    fits: dict[str, Fit] = {}
    for entry, fit in entries:
        canonical = profile_in(entry).canonical
        fits[canonical] = min(fit, fits.get(canonical, fit))
    groups: dict[str, list[Entry]] = defaultdict(list)
    merged = sorted(table.entries("canonical", fits), key=lambda entry: entry.slug)
    for entry in (*table.entries("slug", fits), *merged):
        groups[profile_in(entry).canonical].append(entry)
    found = [Candidate(members, fits[slug]) for slug, members in groups.items()]
    # "Texas" is not what people call Texas Instruments, however much that is in the news.
    is_own_word = bool(known_name(name)) or any(
        one.fit < Fit.OPENING and (one.profile.type == "Location" or not one.leader.is_named)
        for one in found
    )
    if is_own_word:
        found = [one for one in found if one.fit < Fit.OPENING]
    found.sort(key=lambda one: _rank(one, name))
    # A name that is in use as it was typed is no variant of another: "Labor" is not "Labour".
    first = found[0] if found else None
    if first and first.fit == Fit.VARIED and first.leader.is_named:
        found.sort(key=lambda one: not _is_established_as(one, name))
    return found


def _is_established_as(candidate: Candidate, name: str) -> bool:
    return candidate.profile.label == name and candidate.documents >= ESTABLISHED


def _rank(candidate: Candidate, name: str) -> tuple[float, bool, Fit, bool, str]:
    is_alias = name_key(candidate.profile.label) != name_key(name)
    is_local = candidate.leader.scope == "local"
    return -_weight(candidate, name), is_local, candidate.fit, is_alias, candidate.leader.slug


def _weight(candidate: Candidate, name: str) -> float:
    weight = float(candidate.documents)
    if candidate.fit == Fit.OPENING:
        return weight / _DECISIVE
    if candidate.fit == Fit.VARIED or _has_other_case(candidate, name):
        return sqrt(weight)
    if candidate.fit == Fit.WHOLE:
        weight = min(weight, _WEIGHT_OF_A_USE * _uses(candidate, name_key(name)))
    return weight * _DECISIVE if _is_written_so(candidate, name) else weight


def _has_other_case(candidate: Candidate, name: str) -> bool:
    """A capital tells against a term, and a lone one against an acronym. Lower case tells nothing."""
    last = name.rpartition(" ")[2]
    if candidate.leader.scope == "term":
        return last[:1].isupper()
    return last.istitle() and candidate.is_acronym(name)


def _uses(candidate: Candidate, key: str) -> int:
    """How many documents call it so. All do, if that is its label or the end of it."""
    if f" {name_key(candidate.profile.label)}".endswith(f" {key}"):
        return candidate.documents
    return max(candidate.uses(key).total(), 1)


def _is_written_so(candidate: Candidate, name: str) -> bool:
    """Whether the name says more than its key, and one of the entity's says the same."""
    typed = name_words(name)
    if typed[:1] == ("the",):
        return name == candidate.profile.label and candidate.leader.is_named
    return typed != tuple(name_key(name).split()) and typed in map(name_words, candidate.names)
