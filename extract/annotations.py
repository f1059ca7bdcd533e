"""What extraction says about one document. Parts refer to each other by list position.

These are stored by position too, so a new field goes last and has a default.
"""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Literal, get_args

from msgspec import Struct, msgpack

Kind = Literal["Prose", "Title", "Table", "Furniture"]
State = Literal["Completed", "Ongoing", "Future"]
Factuality = Literal["Asserted", "Denied", "Planned", "Possible", "Cancelled"]
Form = Literal["name", "noun", "pronoun", "date", "amount"]
# How far an entity's identity reaches: names, terms and days are shared by all documents.
Scope = Literal["name", "term", "date", "local"]
Sex = Literal["male", "female"]
Role = Literal["subject", "object", "speaker"]
ROLES: tuple[Role, ...] = get_args(Role)
Slot = Literal["subject", "object", "second object", "complement", "oblique", "modifier"]
# Whether a fact says something alone, is told again by the fact that it governs, or says nothing.
Standing = Literal["Telling", "Restated", "Empty"]
# Runs of words, as a start and an end for each. They count from the start of the sentence.
Span = tuple[int, ...]
# The types of names. Users may add their own.
ENTITY_TYPES = (
    "Event", "Group", "Language", "Law", "Location", "Organization", "Person", "Product", "Work",
    "iMisc",
)  # fmt: skip
OWN_TYPE = re.compile(r"[A-Z][A-Za-z0-9]{0,39}")
VALUE_TYPES = ("Date", "Money", "Number", "Percentage")
# An antecedent with a lower chance is a guess.
SURE_REFERENCE = 0.75


class Sentence(Struct, array_like=True, gc=False):
    """Offsets count code points in the text, or in the title for the kind `Title`."""

    start: int
    end: int
    kind: Kind
    paragraph: int
    speaker: int | None = None
    speaker_is_guess: bool = False


class Syntax(Struct, array_like=True, gc=False):
    """One sentence's tokens. Starts count from the sentence; tags and labels are space-joined."""

    starts: list[int]
    lengths: list[int]
    tags: str
    heads: list[int]
    labels: str


class Entity(Struct, array_like=True, gc=False):
    """A thing as one document knows it. `key` is its fullest name, normalised."""

    key: str
    label: str
    type: str
    scope: Scope
    forms: list[str]
    # From a title, a role or a first name, and never from a pronoun.
    sex: Sex | None = None
    # The other names that the text states to be this one's: "née Dahlin", "(BFA)".
    stated: tuple[str, ...] = ()
    # Its honorifics and offices, in lower case.
    titles: tuple[str, ...] = ()
    # "Ohio", for "Dayton, Ohio".
    region: str | None = None


class Amount(Struct, array_like=True, gc=False):
    """A range runs from `value` to `maximum`."""

    value: str
    unit: str | None = None
    per: str | None = None
    maximum: str | None = None


class Period(Struct, array_like=True, gc=False):
    """The first and the last day, in ISO form."""

    earliest: str
    latest: str


class Mention(Struct, array_like=True, gc=False):
    """An entity in one sentence. An unresolved pronoun has no entity."""

    sentence: int
    start: int
    end: int
    form: Form
    entity: int | None
    antecedent: int | None
    attributes: tuple[str, ...]
    quantifier: str | None
    preposition: str | None
    role: str | None
    of: int | None
    amount: Amount | None
    period: Period | None
    # The chance that its antecedent is right.
    reference_chance: float = 1.0

    @property
    def is_guess(self) -> bool:
        return self.reference_chance < SURE_REFERENCE


class Part(Struct, array_like=True, gc=False):
    """A grammatical part of a fact. `heads` are token numbers, one for each conjunct."""

    slot: Slot
    span: Span
    heads: tuple[int, ...]
    preposition: Span = ()
    # Whether its words are also inside another part, as in "is responsible for the port".
    is_nested: bool = False


class Spans(Struct, array_like=True, gc=False):
    """Where a fact's words are. `verb` is a token's number, and `predicate` adds its helpers."""

    verb: int
    predicate: Span
    parts: list[Part]
    # The word for a verb that is only implied, as "is" in "Treasurer Ilse Marr".
    implied: str | None = None

    def in_slot(self, slot: Slot) -> list[Part]:
        return [part for part in self.parts if part.slot == slot]


class StoredFact(Struct, array_like=True, gc=False):
    """An action in one sentence. All that is ever shown of a fact is derived from this.

    `words` is the verb as written. Participants are mentions, and `governor` is another fact.
    """

    sentence: int
    action: str
    words: str
    state: State
    confidence: float
    factuality: Factuality
    negated: bool
    modality: str | None
    subjects: tuple[int, ...]
    objects: tuple[int, ...]
    times: tuple[int, ...]
    places: tuple[int, ...]
    arguments: tuple[int, ...]
    speaker: int | None
    governor: int | None
    is_passive: bool
    # The construction that it was read from.
    rule: str
    standing: Standing
    # In MessagePack, since most readers need none of it, and it is most of a fact's size.
    packed_spans: bytes
    speaker_is_guess: bool = False

    def spans(self) -> Spans:
        return _decode_spans(self.packed_spans)

    @property
    def participants(self) -> tuple[int, ...]:
        return self.subjects + self.objects + self.arguments + self.places + self.times


_decode_spans = msgpack.Decoder(Spans).decode


class StoredRelation(Struct, array_like=True, gc=False):
    """One sentence's telling of a typed relation. `parts` are roles, each with its mention.

    `fact` is the fact that it was read from, where a verb or an event tells it. Where the sentence
    only refers back, as with "the deal", a party's mention is in another sentence or in the title.
    """

    sentence: int
    type: str
    parts: tuple[tuple[str, int], ...]
    stage: str | None
    factuality: Factuality
    speaker: int | None
    speaker_is_guess: bool
    fact: int | None
    # It is about some shares of a firm, too few to control it.
    is_partial: bool = False
    # Its two parties could change places, as in "Norvik's merger with Halden".
    is_mutual: bool = False
    # It is mentioned in passing or in retrospect, and is not what the sentence is there to tell.
    is_background: bool = False


class Annotations(Struct, array_like=True):
    sentences: list[Sentence]
    entities: list[Entity]
    mentions: list[Mention]
    facts: list[StoredFact]
    relations: list[StoredRelation] = []

    def mentions_in(self, sentence: int) -> range:
        return _in_sentence(self.mentions, sentence)

    def facts_in(self, sentence: int) -> range:
        return _in_sentence(self.facts, sentence)

    def entities_in(self, fact: StoredFact, role: Role) -> list[int]:
        """The entities that have a role in a fact. This is the one rule for an entity's facts."""
        if role == "speaker":
            return self.speaking(fact.speaker)
        mentions = fact.subjects if role == "subject" else fact.objects
        entities = []
        for number in mentions:
            entities += self.entities_behind(number)
        return entities

    def speaking(self, number: int | None) -> list[int]:
        """A speaker's own entity, if any. What Marr's former adviser says, Marr has not said."""
        entity = None if number is None else self.mentions[number].entity
        return [] if entity is None else [entity]

    def entities_behind(self, number: int) -> list[int]:
        """A mention's own entity, and all that it is of.

        "65 pct of Halden" counts for Halden. A named person with a role, such as Halden's
        chairman Ilse Marr, counts for herself alone. The shipped queries follow the same rule.
        """
        own = self.mentions[number]
        if own.of is None or own.role:
            return [] if own.entity is None else [own.entity]
        chain = [number]
        while (whole := self.mentions[chain[-1]].of) is not None and whole not in chain:
            chain.append(whole)
        return [entity for n in chain if (entity := self.mentions[n].entity) is not None]


def _in_sentence(parts: list[Mention] | list[StoredFact], sentence: int) -> range:
    key = attrgetter("sentence")
    return range(bisect_left(parts, sentence, key=key), bisect_right(parts, sentence, key=key))
