"""How a row of a table within a document is written."""

import re

_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?:\[\w{1,3}\])*$")
_LONGEST_LABEL = 5


def written_row(cells: list[str]) -> list[str]:
    """A row of data is "| a | b |". One that lays out prose is left as its paragraphs."""
    if any(map(_is_layout, cells)):
        return cells
    return [f"| {' | '.join(' '.join(cell.split()) for cell in cells)} |"]


def _is_layout(cell: str) -> bool:
    is_sentence = bool(_SENTENCE_END.search(cell[-40:])) and len(cell.split()) > _LONGEST_LABEL
    return is_sentence or cell.startswith(("- ", "| "))
