"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

_CHARACTERS_A_CHUNK = 65_536


def _as_text(cell: Any) -> Any:
    """An apostrophe keeps a cell that starts like a formula from being run."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def write_csv(output: IO[str], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    output.writelines(csv_chunks(columns, rows))


def csv_chunks(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """The same text in pieces, for a response that starts before the last row is read."""
    piece = io.StringIO()
    writer = csv.writer(piece)
    writer.writerow(columns)
    for row in rows:
        writer.writerow([_as_text(cell) for cell in row])
        if piece.tell() >= _CHARACTERS_A_CHUNK:
            yield piece.getvalue()
            piece.seek(0)
            piece.truncate()
    yield piece.getvalue()
