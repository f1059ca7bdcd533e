"""All the entities that bear a name, the likeliest first.

An entity weighs as many as its documents, and less if the name fits it only loosely.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from math import sqrt

from extract.keys import name_key, name_words
from extract.lexicon import words
from extract.lexicon.known import known_aliases, known_name
from extract.lexicon.nicknames import formal_names
from kg.index.entities import EntityTable, Entry
from kg.index.table import all_of
from kg.read.wordings import (
    Titled,
    other_numbers,
    respellings,
    spellings_of,
    tidied,
    titled,
    without_possessive,
)
from kg.records import Profile

# Of the longer names that hold the typed words, only so many of the commonest are read.
_MOST_LONGER = 60
_MOST_WORDS = 12
# An alias that few documents use, such as a ticker, weighs at most this much for each of them.
_WEIGHT_OF_A_USE = 4
# For having just the capitals, initials or legal form that were typed, and against a mere opening.
_DECISIVE = 20
_GENERATIONS = words("generations")
_REGNAL, _KNIGHTLY = words("regnal-titles"), words("knightly-titles")
_OPENED_TYPES = ("Person", "Organization", "Product", "Event", "Work")
_SEXES = (
    (words("male-honorifics"), words("male-names")),
    (words("female-honorifics"), words("female-names")),
)


class Fit(IntEnum):
    """How a name fits an entity, the closest first."""

    WHOLE = 0  # Its label or an alias.
    SHORT = 1  # A surname, or a usual name of a country.
    VARIED = 2  # One of those in another number or spelling, with a title or as a possessive.
    OPENING = 3  # The first words of its label.


@dataclass(frozen=True)
class Candidate:
    """A canonical entity, which is the first of its `members`."""

    members: list[Entry]
    fit: Fit = Fit.WHOLE

    @property
    def leader(self) -> Entry:
        return self.members[0]

    @property
    def profile(self) -> Profile:
        return profile_in(self.leader)

    @property
    def slugs(self) -> frozenset[str]:
        return frozenset(entry.slug for entry in self.members)

    @property
    def documents(self) -> int:
        return sum(entry.tally.documents for entry in self.members)

    @property
    def names(self) -> set[str]:
        return {name for entry in self.members for name in names_of(entry)}

    def is_acronym(self, name: str) -> bool:
        """Whether the documents mostly write this one of its names in capitals."""
        uses = self.uses(name_key(name))
        return 2 * sum(count for form, count in uses.items() if form.isupper()) > uses.total()

    def uses(self, key: str) -> Counter[str]:
        """For each way to write one of its names, how many documents do so."""
        uses: Counter[str] = Counter()
        for entry in self.members:
            forms = entry.tally.labels | entry.tally.forms
            uses.update({form: n for form, n in forms.items() if name_key(form) == key})
        return uses

    def has_label(self, key: str) -> bool:
        """Whether it, or a shared name that is merged into it, is labelled so."""
        shared = (e for e in self.members if e is self.leader or e.scope != "local")
        return any(name_key(profile_in(entry).label) == key for entry in shared)


def profile_in(entry: Entry) -> Profile:
    assert entry.profile
    return entry.profile


def names_of(entry: Entry) -> list[str]:
    return [profile_in(entry).label, *profile_in(entry).aliases]


def candidates_for(table: EntityTable, name: str) -> list[Candidate]:
    name = tidied(name)
    fits: dict[str, Fit] = {}
    for entry, fit in _fitting(table, name):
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
    return sorted(found, key=lambda one: _rank(one, name))


def _fitting(table: EntityTable, name: str) -> Iterator[tuple[Entry, Fit]]:
    bare = without_possessive(name)
    yield from _called(table, name)
    if bare != name:
        yield from ((entry, max(fit, Fit.VARIED)) for entry, fit in _called(table, bare))
    surname, comma, given = bare.partition(",")
    if comma:
        yield from _people(_called(table, f"{given} {surname}"))
    if title := titled(bare):
        slugs = {profile_in(entry).canonical for entry, _ in _people(_called(table, title.key))}
        yield from ((e, Fit.VARIED) for e in table.entries("slug", slugs) if _suits(e, title))
    yield from ((entry, Fit.VARIED) for entry in _varied(table, name_key(bare)))


def _varied(table: EntityTable, key: str) -> Iterator[Entry]:
    """Those that have the words in another spelling or number."""
    spellings = respellings(key)
    yield from table.entries("name", spellings)
    given, _, surname = key.rpartition(" ")
    surnames = set(spellings_of(surname))
    people = all_of([table.any_of("word", surnames), table.term("type", "Person")])
    for entry in table.commonest(people, _MOST_LONGER):
        label = name_key(profile_in(entry).label).split()
        if any(_is_short_for([*given.split(), other], label) for other in surnames):
            yield entry
    numbers = {other for spelling in (key, *spellings) for other in other_numbers(spelling)}
    for entry in table.entries("name", numbers if len(key) > 2 else ()):
        # Roberts is not several of Robert, nor AIDS of "aid".
        is_acronym = f"{key}s".upper() in names_of(entry)
        if profile_in(entry).type not in ("Person", "Location") and not is_acronym:
            yield entry


def _called(table: EntityTable, name: str) -> Iterator[tuple[Entry, Fit]]:
    """Those that have the very words, as a whole name or as a part of one."""
    key = name_key(name)
    for entry in table.entries("name", [key]):
        yield entry, Fit.WHOLE
    # Where the corpus has no "USA", "usa" can hardly be an ordinary word.
    usual = known_aliases(name) or known_aliases(name.upper())
    for entry in table.entries("name", map(name_key, usual)):
        if entry.is_named and known_name(profile_in(entry).label):
            yield entry, Fit.SHORT
    typed = key.split()
    if not 0 < len(typed) <= _MOST_WORDS:
        return
    holding = all_of([table.term("word", typed[-1]), table.any_of("type", _OPENED_TYPES)])
    entries = table.commonest(holding, _MOST_LONGER)
    if len(typed) > 1 and len(entries) == _MOST_LONGER:
        entries += table.commonest(all_of([holding, table.term("word", typed[0])]), _MOST_LONGER)
    for entry in entries:
        label = name_key(profile_in(entry).label).split()
        if profile_in(entry).type == "Person" and _is_short_for(typed, label):
            yield entry, Fit.SHORT
        elif label[: len(typed)] == typed:
            yield entry, Fit.OPENING


def _is_short_for(typed: list[str], label: list[str]) -> bool:
    """A surname, after any of the other names or short forms of them: "H Clinton", "van Gogh"."""
    if label[-1] in _GENERATIONS and typed[-1] not in _GENERATIONS:
        label = label[:-1]
    if label[-1:] != typed[-1:]:
        return False
    given = iter(label[:-1])
    return all(any(_stands_for(word, name) for name in given) for word in typed[:-1])


def _stands_for(word: str, given_name: str) -> bool:
    is_familiar = given_name in formal_names(word) or word in formal_names(given_name)
    return is_familiar or word in (given_name, given_name[0])


def _people(fitting: Iterable[tuple[Entry, Fit]]) -> Iterator[tuple[Entry, Fit]]:
    for entry, fit in fitting:
        if profile_in(entry).type == "Person":
            yield entry, max(fit, Fit.VARIED)


def _suits(entry: Entry, title: Titled) -> bool:
    """ "Mrs Marr" is not Peter Marr, and "Prince Peter" is not either. "Sir Peter" may be."""
    label, typed = name_key(profile_in(entry).label).split(), title.key.split()
    if title.titles & _REGNAL:
        return [word for word in label if word not in _REGNAL][: len(typed) + 1] == typed
    if typed[-1] not in label[1:] and label != typed and not title.titles & _KNIGHTLY:
        return False
    return not any(
        title.titles & honorifics and others.intersection(label[:-1][:1]) - own
        for (honorifics, own), (_, others) in (_SEXES, _SEXES[::-1])
    )


def _rank(candidate: Candidate, name: str) -> tuple[float, Fit, bool, str]:
    is_alias = name_key(candidate.profile.label) != name_key(name)
    return -_weight(candidate, name), candidate.fit, is_alias, candidate.leader.slug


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
