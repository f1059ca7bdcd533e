"""What a type's definition means for its rows."""

from dataclasses import dataclass

from extract.annotations import VALUE_TYPES
from extract.relations.definitions import PLACE, TIME, WORDS, RelationType
from kg.relations.row import Telling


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

    def rank(self, stage: str | None) -> int:
        """From 1 along the course, and 0 beside it."""
        return self.course.index(stage) + 1 if stage in self.course else 0

    def is_stop(self, stage: str | None) -> bool:
        """Whether a stage breaks the course off: "called off", "departed"."""
        return stage is not None and stage not in self.course

    def is_end(self, stage: str | None) -> bool:
        return self.is_stop(stage) or 0 < self.rank(stage) == len(self.course)

    def has_reached(self, telling: Telling) -> bool:
        """ "Agreed to buy" has reached its stage. "Hopes to complete" and "may bid" have not."""
        if telling.factuality == "Planned":
            return bool(telling.stage) and not self.is_end(telling.stage)
        return bool(telling.stage) and telling.factuality in ("Asserted", "Cancelled")

    def keys_of(self, telling: Telling) -> set[str]:
        """Two tellings can be in one row only if they have a key in common."""
        parts = [part for part in telling.parts if part.entity]
        keyed = [part for part in parts if part.role in self.key_roles] or parts
        return {f"{telling.type} {part.entity}" for part in keyed}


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
        course=kind.course,
        is_lasting=kind.lasting,
        is_single=TIME in kind.roles and len(identity) == 1 and not kind.lasting,
    )
