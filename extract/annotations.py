"""What extraction says about one document. Parts refer to each other by list position.

These are stored by position too, so a new field goes last and has a default.
"""

from typing import Literal

from msgspec import Struct

Kind = Literal["Prose", "Title", "Table", "Furniture"]
State = Literal["Completed", "Ongoing", "Future"]
Factuality = Literal["Asserted", "Denied", "Planned", "Possible", "Cancelled"]
Form = Literal["name", "noun", "pronoun", "date", "amount"]
# How far an entity's identity reaches: names, terms and days are shared by all documents.
Scope = Literal["name", "term", "date", "local"]


class Sentence(Struct, array_like=True, gc=False):
    """Offsets count code points in the text, or in the title for the kind `Title`."""

    start: int
    end: int
    kind: Kind
    paragraph: int
    speaker: int | None = None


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


class Amount(Struct, array_like=True, gc=False):
    value: str
    unit: str | None = None
    per: str | None = None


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
    attributes: list[str]
    quantifier: str | None
    preposition: str | None
    role: str | None
    of: int | None
    amount: Amount | None
    period: Period | None


class Fact(Struct, array_like=True, gc=False):
    """An action in one sentence. Participants are mentions; `governor` is another fact."""

    sentence: int
    action: str
    words: str
    state: State
    confidence: float
    factuality: Factuality
    negated: bool
    modality: str | None
    subjects: list[int]
    objects: list[int]
    times: list[int]
    places: list[int]
    arguments: list[int]
    speaker: int | None
    governor: int | None


class Triple(Struct):
    """A minimal binary reading of a fact, in the words as written."""

    subject: str
    predicate: str
    object: str
    confidence: float
    factuality: Factuality
    speaker: str | None


class Wording(Struct):
    """A fact in the words as written."""

    subject: str
    predicate: str
    object: str
    arguments: list[str]
    confidence: float
    factuality: Factuality
    speaker: str | None


class Annotations(Struct, array_like=True):
    sentences: list[Sentence]
    entities: list[Entity]
    mentions: list[Mention]
    facts: list[Fact]
