"""A fact as people read it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from extract.annotations import ENTITY_TYPES, VALUE_TYPES
from extract.derived.wording import Wording

NAME_TYPES = frozenset(
    {"Person", "Organization", "Location", "Group", "Event", "Product", "Work", "Law"}
)


def is_name_type(entity_type: str | None) -> bool:
    """The user's own types are all of names."""
    is_own = entity_type not in (None, *ENTITY_TYPES, *VALUE_TYPES)
    return is_own or entity_type in NAME_TYPES


class Citation(Struct, kw_only=True):
    """A sentence and where it stands. `document` is the document's id, and `time` is for subtitles."""

    text: str
    document: str
    collection: str
    title: str | None
    date: str | None
    start: int
    end: int
    page: int | None
    time: str | None = None
    iri: str
    document_iri: str

    def source(self) -> str:
        page = f"p. {self.page}" if self.page else None
        return ", ".join(filter(None, (self.document, self.date, page, self.time)))


class Participant(Struct, kw_only=True, omit_defaults=True):
    """`entity` is the canonical entity's IRI; an unresolved pronoun has none.

    `phrase` is for display: a name's label, or a noun as written with what describes it.
    A range has `min_value` and `max_value` in place of `value`. `is_guess` is set on a speaker
    whom the text does not settle. `is_sure` is False wherever `phrase` names an antecedent or a
    speaker that is less than sure.
    """

    label: str
    phrase: str
    start: int
    entity: str | None = None
    type: str | None = None
    preposition: str | None = None
    quantifier: str | None = None
    role: str | None = None
    of: Participant | None = None
    value: float | None = None
    min_value: float | None = None
    max_value: float | None = None
    unit: str | None = None
    per: str | None = None
    earliest: str | None = None
    latest: str | None = None
    is_guess: bool = False
    is_sure: bool = True

    @property
    def is_name(self) -> bool:
        return is_name_type(self.type) or (self.type == "iMisc" and not self.label.islower())

    def __str__(self) -> str:
        return f"{self.phrase} (a guess)" if self.is_guess else self.phrase

    def with_preposition(self) -> str:
        return f"{self.preposition} {self}" if self.preposition else str(self)


class Step(Struct, omit_defaults=True):
    """A link of a chain. `note` holds an action's factuality and speaker, unless it is plainly asserted."""

    text: str
    kind: Literal["entity", "action"]
    iri: str | None = None
    note: str = ""

    def __str__(self) -> str:
        return f"{self.text} [{self.note}]" if self.note else self.text


class Dating(Struct, omit_defaults=True):
    """The first and the last day. After a `bound` such as "before", they are only a limit."""

    earliest: str
    latest: str
    source: Literal["event", "document"]
    bound: str | None = None


class Fact(Struct, kw_only=True):
    """An action in one sentence. `action` is the lemma, and `words` the verb as written.

    `subjects` act and `objects` are acted on, whatever the word order. `wording` has the parts as
    the sentence has them, and `statement` puts them together to be read alone. A fact that the
    user has `confirmed` has a confidence of 1.
    """

    id: str
    iri: str
    subjects: list[Participant]
    action: str
    words: str
    objects: list[Participant]
    times: list[Participant]
    places: list[Participant]
    arguments: list[Participant]
    factuality: str
    negated: bool
    modality: str | None
    speaker: Participant | None
    confidence: float
    confirmed: bool
    date: Dating | None
    source: Citation
    wording: Wording
    # What was said, thought or planned: "that the yard would close".
    complement: str | None
    statement: str
    # The statement's subject, verb and rest, for display.
    steps: list[Step]

    @property
    def circumstances(self) -> list[Participant]:
        return sorted([*self.arguments, *self.places, *self.times], key=lambda p: p.start)

    def qualification(self) -> str:
        """What keeps the fact from being plainly so: "denied, according to Marr". Else empty."""
        return qualification(self.factuality, self.negated, self.modality, self.speaker)


def qualification(
    factuality: str, negated: bool, modality: str | None, speaker: Participant | None
) -> str:
    notes = ["not"] if negated and factuality != "Denied" else []
    if factuality == "Possible" and modality:
        notes.append(f"possible: {modality}")
    elif factuality != "Asserted":
        notes.append(factuality.lower())
    if speaker:
        notes.append(f"according to {speaker}")
    return ", ".join(notes)


def joined(participants: Iterable[Participant]) -> str:
    return " and ".join(map(str, participants))
