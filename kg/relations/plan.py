"""What a type's definition means for its rows."""

from dataclasses import dataclass

from extract.annotations import VALUE_TYPES
from extract.relations.definitions import PLACE, RAISED, TIME, WORDS, RelationType
from kg.relations.row import Telling

# Any other stage of a state ends it.
_BEGINNINGS = ("appointed",)


@dataclass(frozen=True, slots=True)
class Plan:
    # All roles, in the order in which they are shown.
    roles: tuple[str, ...]
    # Of the roles that tell rows apart: those of entities, of plain words, and of amounts.
    parties: tuple[str, ...]
    worded: tuple[str, ...]
    amounts: tuple[str, ...]
    # The parties by which a commit finds a row.
    key_roles: tuple[str, ...]
    course: tuple[str, ...]
    # A state, such as an office; or what happens only once, such as a birth.
    is_lasting: bool
    is_single: bool

    @property
    def has_bids(self) -> bool:
        return RAISED in self.course

    def lacks_party(self, telling: Telling) -> bool:
        return not {part.role for part in telling.parts}.issuperset(self.parties)

    def rank(self, stage: str | None) -> int:
        """From 1 along the course, and 0 beside it."""
        return self.course.index(stage) + 1 if stage in self.course else 0

    def is_stop(self, stage: str | None) -> bool:
        """Whether a stage breaks the course off: "called off", "departed"."""
        return stage is not None and stage not in self.course

    def is_end(self, stage: str | None) -> bool:
        return self.is_stop(stage) or 0 < self.rank(stage) == len(self.course)

    def is_final(self, stage: str | None) -> bool:
        """Whether nothing is left to do: "completed"."""
        return len(self.course) > 1 and stage == self.course[-1] and not self.is_lasting

    def is_past_bids(self, stage: str | None) -> bool:
        return self.rank(stage) > max(self.rank(RAISED), 1)

    def has_reached(self, telling: Telling) -> bool:
        """ "Agreed to buy" is a plan that has reached its stage. "Will resign" has not."""
        if telling.factuality == "Planned":
            return bool(telling.stage and self.course) and not self.is_lasting
        return bool(telling.stage) and telling.factuality in ("Asserted", "Cancelled")

    def keys_of(self, telling: Telling) -> set[str]:
        """The parties by which a telling finds those that have more of them."""
        parts = [part for part in telling.parts if part.entity]
        keyed = [part for part in parts if part.role in self.key_roles] or parts
        return {f"{telling.type} {part.entity}" for part in keyed}

    def likeness_of(self, telling: Telling) -> str | None:
        """What the names of an event's two parties share with their short forms and misprints."""
        names = [p.label for p in telling.parts if p.entity and p.role in self.parties]
        if self.is_lasting or self.worded or not len(names) == len(self.parties) == 2:
            return None
        return " ".join([telling.type, *sorted(letters_of(name)[:2] for name in names)])

    def all_keys_of(self, telling: Telling) -> set[str]:
        """A change to a telling can change only the rows that have one of these."""
        likeness = self.likeness_of(telling)
        return self.keys_of(telling) | ({likeness} if likeness else set())


def letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def plan_of(kind: RelationType) -> Plan:
    required = [need for need in kind.needs if " " not in need]
    needed = {role for need in kind.needs for role in need.split()} - {TIME, PLACE}
    roles = tuple(dict.fromkeys((*kind.roles, TIME, PLACE)))
    worded = tuple(role for role in kind.roles if WORDS in kind.roles[role].kinds)
    identity = [role for role in roles if role in (kind.identity or {*needed, *required, *worded})]
    amounts = tuple(role for role in identity if {*kind.role(role).kinds} <= {*VALUE_TYPES})
    parties = tuple(role for role in identity if role not in (*worded, *amounts))
    # By the person alone, a new office is gathered without reading all of its organisation's.
    anchors = tuple(role for role in parties if role in required) if kind.lasting else ()
    return Plan(
        roles=roles,
        parties=parties,
        worded=tuple(role for role in worded if role in identity),
        amounts=amounts,
        key_roles=anchors[:1] or parties,
        course=kind.course or (_BEGINNINGS if kind.lasting else ()),
        is_lasting=kind.lasting,
        is_single=TIME in kind.roles and len(identity) == 1 and not kind.lasting,
    )
