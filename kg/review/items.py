"""What the review shows: pairs of entities to judge, and decisions that were taken."""

from typing import Literal

from msgspec import Struct

from kg.read.facts import Citation

# Two names that kg has joined, or two entities that it has left apart.
ReviewKind = Literal["merge", "duplicate"]
Verdict = Literal["same", "different", "confirmed", "rejected"]


class ReviewSide(Struct, kw_only=True):
    """One of a pair. `documents` counts those of the entity, but of a merged name only its own."""

    iri: str
    label: str
    type: str
    documents: int
    examples: list[Citation]


class ReviewItem(Struct, kw_only=True):
    """It asks whether `entity` is `other`, which leads if it is. `sureness` runs from 0 to 1."""

    id: str
    kind: ReviewKind
    entity: ReviewSide
    other: ReviewSide
    reason: str
    sureness: float


class ReviewQueue(list[ReviewItem]):
    """`total` counts the pairs on all pages."""

    total: int = 0


class Decision(Struct, kw_only=True):
    """`about` is a pair's names or a fact's statement, and `iris` has its entities or the fact.

    A decision that is not `in_force` waits for its entity or its fact to come back.
    """

    id: str
    verdict: Verdict
    about: str
    iris: list[str]
    source: Citation | None = None
    in_force: bool = True
