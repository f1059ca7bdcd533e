"""What the store keeps of a relation: its row, with every sentence that tells of it.

These are stored by position, so a new field goes last and has a default.
"""

from typing import Literal

from msgspec import Struct

from extract.annotations import Amount, Factuality, Period
from extract.relations.definitions import DESCRIBED, OWNER


class Part(Struct, array_like=True, gc=False):
    """A role as one sentence fills it. `words` are the document's, and `label` is the store's."""

    role: str
    words: str
    label: str
    # The last parts of the IRIs of its mention, of its own entity, and of that one's canonical one.
    mention: str
    slug: str | None = None
    entity: str | None = None
    amount: Amount | None = None
    period: Period | None = None
    # Its place in the fact that it was read from.
    side: Literal["subject", "object"] | None = None
    # The user has said that its entity is not some other.
    is_set_apart: bool = False


class Story(Struct, array_like=True, gc=False):
    """The document of a telling. By its `sketch` its reprints are known."""

    key: str
    id: str
    collection: str
    date: str | None
    sketch: bytes


class Telling(Struct, array_like=True, gc=False, kw_only=True):
    """A relation in one sentence. `slug` and `context` are the last parts of their IRIs."""

    slug: str
    type: str
    story: Story
    context: str
    # The sentence's number in its document, and its words.
    sentence: int
    text: str
    parts: list[Part]
    stage: str | None
    factuality: Factuality
    speaker: Part | None = None
    speaker_is_guess: bool = False
    is_background: bool = False
    is_mutual: bool = False
    is_partial: bool = False
    # From the fact that it was read from, if there is one.
    action: str | None = None
    confidence: float = 1.0
    is_confirmed: bool = False

    @property
    def period(self) -> Period | None:
        """When the sentence says that it happened."""
        return next((part.period for part in self.parts if part.period), None)

    @property
    def days(self) -> Period | None:
        """Its own date if it has one, and else its document's."""
        published = self.story.date
        return self.period or (Period(published, published) if published else None)

    @property
    def order(self) -> tuple[str, str, str, int, str]:
        """By publication, the undated first, as in every listing."""
        story = self.story
        return story.date or "", story.id, story.collection, self.sentence, self.slug

    @property
    def figures(self) -> list[Part]:
        return [part for part in self.parts if part.amount]

    @property
    def described(self) -> tuple[Part, Part] | None:
        """A unit that has no name, and its owner."""
        unit = next((p for p in self.parts if p.role == DESCRIBED and not p.slug), None)
        owner = unit and next((p for p in self.parts if p.role == OWNER and p.entity), None)
        return (unit, owner) if unit and owner else None

    @property
    def is_by_party(self) -> bool:
        speaker = self.speaker and self.speaker.entity
        return speaker is not None and any(part.entity == speaker for part in self.parts)

    @property
    def is_hearsay(self) -> bool:
        return self.speaker is not None and not self.is_by_party

    @property
    def named(self) -> list[Part]:
        """The entities that it names, its speaker too."""
        return [part for part in (*self.parts, self.speaker) if part and part.slug]


class Disagreement(Struct, array_like=True, gc=False):
    """`role` is that of the figures that differ; a denial has none. `tellings` are the row's."""

    role: str | None
    tellings: list[int]


class Row(Struct, array_like=True, kw_only=True):
    """A row with no status is never shown.

    It keeps a telling that is only an aside, or whose parties were merged into one.
    """

    slug: str
    type: str
    tellings: list[Telling]
    # The names by which a commit finds it again.
    keys: list[str] = []
    parts: list[Part] = []
    status: str | None = None
    documents: int = 0
    # Numbers in `tellings`: the first to tell of each step.
    history: list[int] = []
    disagreements: list[Disagreement] = []
    # No source says which party is which, as in a merger.
    is_mutual: bool = False
    is_partial: bool = False

    @property
    def days(self) -> Period | None:
        """From the first day that is told of to the last."""
        told = [days for telling in self.tellings if (days := telling.days)]
        if not told:
            return None
        return Period(min(days.earliest for days in told), max(days.latest for days in told))

    @property
    def statement(self) -> str:
        return "; ".join(f"{part.role}: {part.label}" for part in self.parts)
