"""The names of a document that are to be linked, and the wordings to look up for each."""

import re
from dataclasses import dataclass, field
from typing import Literal

from extract.annotations import Entity
from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.linking.reference import Candidate
from kg.linking.usage import Usage
from kg.records import Link

_LEGAL_FORMS = words("legal-forms")
_GLUED_INITIAL = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z])")
_NICKNAME = re.compile(r' ["“][^"”]{1,30}["”](?= )')
_CAMPUS = re.compile(r" (?:at|in) (?=[A-Z])")

# How a wording relates to the name, from the closest to the loosest.
Wording = Literal["address", "whole", "stated", "shortened", "surname"]


@dataclass
class NameToLink:
    number: int
    entity: Entity
    builtin: Link | None
    wordings: dict[str, Wording]
    candidates: list[tuple[Candidate, Wording]] = field(default_factory=list)
    ruled_out: list[Candidate] = field(default_factory=list)


def names_in(usage: Usage, builtins: list[Link | None], with_terms: bool) -> list[NameToLink]:
    return [
        NameToLink(
            number, entity, builtins[number], _wordings(usage, number, bool(builtins[number]))
        )
        for number, entity in enumerate(usage.entities)
        if entity.scope == "name" or (with_terms and entity.scope == "term")
    ]


def _wordings(usage: Usage, number: int, is_known: bool) -> dict[str, Wording]:
    entity = usage.entities[number]
    if entity.scope == "term":
        return {entity.label: "whole"}
    # The document's own full form outranks whatever else the letters stand for.
    if not is_known and (spellings := usage.spellings(number)):
        return dict.fromkeys(spellings, "whole")
    by_wording: dict[Wording, list[str]] = {
        "address": _addresses(usage, number),
        "whole": _spellings(entity),
        "stated": [name for name in entity.stated if " " in name],
        "shortened": _shorter(entity),
    }
    found: dict[str, Wording] = {}
    for wording, names in by_wording.items():
        for name in names:
            found.setdefault(name, wording)
    return found


def _addresses(usage: Usage, number: int) -> list[str]:
    """ "Jesus College, Cambridge" and "Madison, Wisconsin" are titles in their own right."""
    entity = usage.entities[number]
    if entity.region:
        return [f"{entity.label.partition(', ')[0]}, {entity.region}"]
    seats = usage.seats(number) if entity.type == "Organization" else []
    return [f"{entity.label}{joint}{town}" for town in seats for joint in (", ", " at ")]


def _spellings(entity: Entity) -> list[str]:
    """The name, and the other ways in which a reference may write just that."""
    label = entity.label
    if entity.type == "Person":
        return [label, _GLUED_INITIAL.sub(" ", label), _NICKNAME.sub("", label)]
    if entity.type == "Organization":
        return [label, without_legal_form(label), _CAMPUS.sub(", ", label)]
    return [label]


def without_legal_form(name: str) -> str:
    rest, _, last = name.rpartition(" ")
    return rest.rstrip(",") if rest and last.lower().rstrip(".") in _LEGAL_FORMS else name


def _shorter(entity: Entity) -> list[str]:
    parts = entity.label.replace(",", "").split()
    if len(parts) < 3:
        return []
    if entity.type == "Person":
        # "M. Scott Carpenter" goes by his middle name.
        return [" ".join(parts[1:]) if parts[0].endswith(".") else f"{parts[0]} {parts[-1]}"]
    if entity.type == "Organization" and parts[0].isupper() and known_name(parts[0]):
        return [" ".join(parts[1:])]  # "U.S. National Institutes of Health"
    return []
