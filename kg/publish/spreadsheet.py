"""CSV that a spreadsheet opens as text."""

import csv
from collections.abc import Iterable, Sequence
from typing import IO, Any


def _as_text(cell: Any) -> Any:
    """An apostrophe keeps a cell that starts like a formula from being run."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def write_csv(output: IO[str], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(output)
    writer.writerow(columns)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
