"""An entity that a name may mean."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

from extract.keys import name_key
from kg.index.entities import Entry
from kg.records import Profile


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
