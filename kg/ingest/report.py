"""What an ingest did."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from kg.sources import Failure, Skipped


@dataclass
class IngestReport:
    """What an ingest did so far. `share_done` is None when the input's size is unknown."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    # Those of the unchanged and the changed that were recognised in a new place.
    moved: int = 0
    words: int = 0
    seconds: float = 0.0
    failures: list[Failure] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Documents that were stored without a reference's links, counted by the reason.
    unlinked: Counter[str] = field(default_factory=Counter)
    share_done: float | None = None
    # In a dry run: "add", "change", "move" or "remove", and the document's id.
    planned: list[tuple[str, str]] = field(default_factory=list)
    # By an upload's name: the id and IRI of each of its documents that the store now has.
    uploaded: dict[str, dict[str, str]] = field(default_factory=dict)
    # What else the user should know.
    notes: list[str] = field(default_factory=list)

    @property
    def failed(self) -> int:
        return len(self.failures)

    @property
    def documents(self) -> int:
        return self.added + self.changed + self.unchanged


Progress = Callable[[IngestReport], None]
