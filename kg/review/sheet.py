"""Read the answers that a user has put into a CSV of the queue, or of facts."""

import os
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from kg.errors import SourceError, UsageError
from kg.review.decisions import Answer
from kg.sources.options import ReadOptions
from kg.sources.readers.csv import csv_rows
from kg.sources.tabular.rows import listed
from kg.sources.tabular.tables import NoHeaderError
from kg.sources.text import read_whole
from kg.sources.walk import Upload

_HEADINGS = ("accept", "confirm", "decision", "verdict")
_TICKS = frozenset("✓✔☑✅√v")
_YES = _TICKS | set("yes y x true t 1 1.0 ok accept accepted confirm confirmed same merge".split())
_NO = {*"✗✘❌☒", *"no n false f 0 0.0 reject rejected different wrong".split()}
# Autocorrection adds stops, and an emoji may end in a variation selector.
_TRIMMINGS = ".!' \ufe0f"
_UNDECIDED = {"", "?", "-", "–", "—", "skip", "unsure", "maybe", "n/a"}


def read_answers(sheet: str | os.PathLike[str] | Upload) -> list[Answer]:
    """A row with an empty answer is passed over. Any row that cannot be read refuses the file."""
    if not isinstance(sheet, Upload):
        sheet = _upload_of(Path(sheet))
    name, rows = sheet.name, _rows(sheet)
    if not rows:
        raise UsageError(f"{name} has no rows.")
    columns = next(iter(rows.values()))
    if not (headings := [heading for heading in _HEADINGS if heading in columns]):
        raise UsageError(
            f"{name} has no column 'accept' or 'confirm'. Its columns are {listed(columns)}."
        )
    return [answer for heading in headings for answer in _answers_under(heading, rows)]


def _answers_under(heading: str, rows: dict[str, dict[str, str]]) -> Iterator[Answer]:
    words = {place: row[heading].lower().strip(_TRIMMINGS) for place, row in rows.items()}
    # Beside ticks, "x" may be a cross.
    yes = _YES if _TICKS.isdisjoint(words.values()) else _YES - {"x"}
    for place, word in words.items():
        if word in yes or word in _NO:
            yield Answer(rows[place].get("id", ""), word in yes, place)
        elif word not in _UNDECIDED:
            raise UsageError(
                f"{place}: write yes or no under {heading!r}, or nothing, but not "
                f"{rows[place][heading][:40]!r}. Nothing was changed."
            )


def _upload_of(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(str(path), read_whole(file))
    except (OSError, SourceError) as error:
        raise SourceError(f"Cannot read {path}: {error}.") from None


def _rows(sheet: Upload) -> dict[str, dict[str, str]]:
    """By their place, with headings in lower case."""
    name, rows = sheet.name, {}
    try:
        for number, row in csv_rows(BytesIO(sheet.content), ReadOptions(text_field="id")):
            place = f"{name}, row {number}"
            if isinstance(row, SourceError):
                raise UsageError(f"{place}: {row}. Nothing was changed.")
            rows[place] = {heading.lower().strip("?: "): cell for heading, cell in row.items()}
    except NoHeaderError:
        raise UsageError(
            f"{name} has no column 'id'. Start from `kg review --format csv` or "
            "`kg facts --format csv`."
        ) from None
    except SourceError as error:
        raise SourceError(f"Cannot read {name} as CSV: {error}.") from None
    return rows
