"""Find the sentences that also occur in a set that scores the project."""

import gzip
import re
from collections.abc import Iterable
from pathlib import Path

from benchmarks.parser import Row

_RUN = 6
# A list of words in JSON and the same words as prose give the same runs.
_WORD = re.compile(r"\\u[0-9a-f]{4}|\\n|([a-z0-9]+)")


def _runs(text: str) -> list[int]:
    words = list(filter(None, _WORD.findall(text.lower())))
    return list(map(hash, zip(*(words[n:] for n in range(_RUN)), strict=False)))


def without_overlap(rows: Iterable[Row], scoring: list[Path]) -> list[Row]:
    """Drops a row if half of its runs of six words are in the files, which are any text."""
    seen: set[int] = set()
    for path in scoring:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                seen.update(_runs(line))

    def is_seen(row: Row) -> bool:
        runs = _runs(" ".join(row["words"]))
        return bool(runs) and 2 * sum(run in seen for run in runs) >= len(runs)

    return [row for row in rows if not is_seen(row)]
