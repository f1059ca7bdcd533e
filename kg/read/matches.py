"""What a name was taken to mean, as users are told it."""

from msgspec import Struct


class Bearer(Struct):
    """An entity that goes by a name. `documents` counts those with any of its names."""

    iri: str
    label: str
    type: str
    documents: int

    @property
    def details(self) -> str:
        kind = "term" if self.type == "iMisc" and self.iri.endswith("-term") else self.type
        return f"{kind}, {self.documents:,} document{'s' * (self.documents != 1)}"

    @property
    def short_iri(self) -> str:
        """Commands take this in place of a name."""
        return f"entity:{self.iri.rpartition('/')[2]}"


class NameMatch(Struct):
    """The entity that was `taken` for a name, the next likeliest `others`, and how many `more`."""

    name: str
    taken: Bearer
    others: list[Bearer]
    more: int = 0

    @property
    def is_plain(self) -> bool:
        """Whether the name leaves no doubt, so that there is nothing to tell."""
        own = (
            self.taken.label.casefold(),
            self.taken.iri.casefold(),
            self.taken.short_iri.casefold(),
        )
        return not self.others and self.name.casefold() in own

    @property
    def note(self) -> str:
        note = f'"{self.name}" is taken as {self.taken.label} ({self.taken.details}).'
        return f"{note} Others: {self.listed(self.others)}." if self.others else note

    def listed(self, bearers: list[Bearer]) -> str:
        """Each as it can be typed: by its IRI too, where its label would not find it."""
        labels = [one.label.casefold() for one in (self.taken, *self.others)]
        parts = []
        for one in bearers:
            label = one.label.casefold()
            is_shared = labels.count(label) > 1 or label == self.name.casefold()
            parts.append(f"{one.label} ({one.details}{f', {one.short_iri}' * is_shared})")
        return "; ".join([*parts, f"and {self.more:,} more"] if self.more else parts)
