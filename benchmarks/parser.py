"""Agreement with sentences that a large model has labelled, and the parser's time.

python -m benchmarks.parser DEV.jsonl.gz [MODEL | module:function]

MODEL is a spaCy pipeline, as for `--model`; the function returns any `Parser`.
"""

import gzip
import json
import pkgutil
import sys
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from extract.models import DEFAULT_MODEL, find_model
from extract.parsing import Parsed, Parser, load_parser

Row = dict[str, Any]
_BATCH = 800


def read(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def text_of(row: Row) -> str:
    pairs = zip(row["words"], row["spaces"], strict=True)
    return " ".join("".join(word + " " * space for word, space in pairs).split())


def _extents(words: list[str]) -> list[tuple[int, int]]:
    """Words are compared by their characters, since a parser may split them another way."""
    ends = list(accumulate(len(word.strip()) for word in words))
    return list(zip([0, *ends], ends, strict=False))


def _names(marks: list[str]) -> list[tuple[int, int, str]]:
    names = []
    for n, mark in enumerate(marks):
        if mark != "O":
            names.append((names.pop()[0] if mark[0] == "I" else n, n + 1, mark[2:]))
    return names


def _calibration_error(outcomes: list[tuple[float, bool]]) -> float:
    """How far the chance is from the share that is right, averaged over tenths."""
    chances, right = np.array(outcomes).T
    return float(
        abs(np.bincount((chances * 9.999).astype(int), chances - right)).sum() / len(right)
    )


def agreement(rows: list[Row], parses: list[Parsed]) -> dict[str, float]:
    """Arcs leave out punctuation. Names are the F1 of exact spans with their kinds."""
    counts: Counter[str] = Counter()
    outcomes: dict[str, list[tuple[float, bool]]] = {"arc": [], "tag": [], "name": []}
    for row, parsed in zip(rows, parses, strict=True):
        theirs, ours = _extents(row["words"]), _extents(parsed.words)
        wanted = {(theirs[a][0], theirs[b - 1][1], kind) for a, b, kind in _names(row["names"])}
        found = {(ours[a][0], ours[b - 1][1], kind) for a, b, kind in parsed.entities}
        counts.update(names=len(wanted) + len(found), same_names=2 * len(wanted & found))
        place = {extent: n for n, extent in enumerate(ours)}
        for i, extent in enumerate(theirs):
            is_arc = row["labels"][i] != "punct"
            counts.update(words=1, arcs=is_arc)
            if (n := place.get(extent)) is None:
                continue
            head = ours[parsed.heads[n]] == theirs[row["heads"][i]]
            arc, tag = (
                head and parsed.labels[n] == row["labels"][i],
                parsed.tags[n] == row["tags"][i],
            )
            counts.update(same_heads=head and is_arc, same_arcs=arc and is_arc, same_tags=tag)
            if parsed.arc_chances:
                outcomes["arc"].append((parsed.arc_chances[n], arc))
                outcomes["tag"].append((parsed.tag_chances[n], tag))
                name = _place_in(found, extent) == _place_in(wanted, extent)
                outcomes["name"].append((parsed.name_chances[n], name))
    return {
        "labelled arcs": counts["same_arcs"] / counts["arcs"],
        "heads": counts["same_heads"] / counts["arcs"],
        "tags": counts["same_tags"] / counts["words"],
        "names": counts["same_names"] / max(counts["names"], 1),
        **{f"error of {key} chances": _calibration_error(o) for key, o in outcomes.items() if o},
    }


def _place_in(names: set[tuple[int, int, str]], word: tuple[int, int]) -> list[tuple[Any, ...]]:
    return [(a == word[0], b == word[1], kind) for a, b, kind in names if a <= word[0] < b]


def measure(parser: Parser, rows: list[Row]) -> dict[str, float]:
    texts = [text_of(row) for row in rows]
    start = time.process_time()
    parses = [p for n in range(0, len(texts), _BATCH) for p in parser.parse(texts[n : n + _BATCH])]
    each = (time.process_time() - start) / sum(len(text.split()) for text in texts)
    return {**agreement(rows, parses), "CPU microseconds a word": each * 1e6}


def main(path: str, name: str = DEFAULT_MODEL) -> None:
    is_function = ":" in name and not Path(name).exists()
    parser = pkgutil.resolve_name(name)() if is_function else load_parser(find_model(name))
    for label, figure in measure(parser, read(Path(path))).items():
        print(f"{label:26}{figure:8.4g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
