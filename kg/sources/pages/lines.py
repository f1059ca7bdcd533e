"""A page as lines of text, whether the file holds them or OCR found them."""

from dataclasses import dataclass, field

from kg.sources.options import Unread


@dataclass(eq=False)
class Line:
    """Its place is in points, as seen when it is upright. `bottom` is its baseline.

    `turn` is the angle in degrees between it and the page's main text. A stamp is typed on a scan.
    """

    text: str
    left: float
    right: float
    bottom: float
    size: float
    turn: int = 0
    is_stamp: bool = False

    def is_sized_as(self, other: "Line") -> bool:
        return abs(self.size - other.size) <= 1.3


@dataclass
class Page:
    """Its lines are in reading order. `unread` says why some or all of it gave none."""

    lines: list[Line] = field(default_factory=list)
    is_ocr: bool = False
    unread: Unread | None = None
    # The file holds the text that another program's OCR found.
    has_ocr_layer: bool = False

    @property
    def characters(self) -> int:
        return sum(len(line.text) for line in self.lines)
