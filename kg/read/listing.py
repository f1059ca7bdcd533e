"""Which of the stored facts a listing shows."""

from typing import Protocol

from extract.annotations import Standing
from kg.errors import UsageError
from kg.options import DEFAULT_MIN_CONFIDENCE


class Rated(Protocol):
    standing: Standing
    confidence: float


class Listing:
    """It counts the facts that it leaves out as doubtful.

    "Agreed" is restated by "agreed to buy", so it is listed only when asked for `by_action`.
    """

    def __init__(self, min_confidence: float | None = None, *, by_action: bool = False) -> None:
        self.least = DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.least <= 1:
            raise UsageError("The least confidence is a number from 0 to 1.")
        self._standings = ("Telling", "Restated") if by_action else ("Telling",)
        self.doubtful = 0

    @property
    def has_everything(self) -> bool:
        return self.least == 0

    def admits(self, fact: Rated) -> bool:
        if self.has_everything:
            return True
        if fact.standing not in self._standings:
            return False
        if fact.confidence < self.least:
            self.doubtful += 1
        return fact.confidence >= self.least


def doubtful_notes(count: int) -> list[str]:
    facts = "fact was" if count == 1 else "facts were"
    note = f"{count:,} doubtful {facts} left out."
    return [note] if count else []
