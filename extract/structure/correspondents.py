"""Read who wrote a message, or who it is for, from a header or a signature."""

import re

from extract.structure.labels import label_in
from extract.structure.page import Label

ADDRESS = re.compile(r"\s?[<(\[]\s?(?:mailto:)?[^\s<>()\[\]@]{1,64}@[^\s<>()\[\]]{1,200}[>)\]]")
_ON_BEHALF = re.compile(r"(?i)\bon behalf of\s+")
# An address, a firm, a mailing list or a department.
_AFTER_NAME = re.compile(r"\s*[<(\[|/]|\s+(?:via|-|[^\s@]{1,64}@)(?:(?<=@)|\s)|(?<=\w)@[A-Z]+\b")
_WORDS = re.compile(r"\w(?:.{0,100}\w)?")


def person_in(reading: str, start: int, end: int) -> Label | None:
    """The one person in "Ilse Marr <ilse@example.org>". None if there are several."""
    text = reading[start:end]
    if text.count("@") > 1 or ";" in text.rstrip("; ") or " and " in text:
        return None
    address = ADDRESS.search(reading, start, end)
    if address and reading[start : address.start()].strip():
        end = address.start()
    before, comma, _ = reading[start:end].partition(",")
    return None if comma and " " in before.strip() else label_in(reading, start, end)


def author_in(reading: str, start: int, end: int) -> Label | None:
    """The name in "Ilse Marr (Norvik) via Finance <list@example.org>"."""
    if behalf := _ON_BEHALF.search(reading, start, end):
        start = behalf.end()
    first = _WORDS.search(reading, start, end)
    if not first:
        return None
    start = first.start()
    if rest := _AFTER_NAME.search(reading, start, end):
        end = rest.start()
    before, comma, _ = reading[start:end].partition(",")
    if comma and " " in before.strip():  # "Ilse Marr, CFO"
        end = start + len(before)
    return person_in(reading, start, start + len(reading[start:end].rstrip("'\"> ")))


def sender_in(reading: str, start: int, end: int) -> Label | None:
    """Whatever a "From:" header has is its author, though it be no name."""
    if author := author_in(reading, start, end):
        return author
    address = ADDRESS.search(reading, start, end)
    words = _WORDS.search(reading, start, address.start() if address else end)
    return Label(*words.span(), is_name=False) if words else None
