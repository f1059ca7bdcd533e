"""Count the documents of a row, and the reprints of one story as one."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from zlib import crc32

from kg.relations.row import Story, Telling

_WORD = re.compile(rb"[a-z0-9\x80-\xff]+")
_RUN, _SKETCH = 4, 24
# A story is known by its opening, which is also what is left when a reprint is cut.
_OPENING_CHARACTERS = 4000
_LEAST_SHARED = 0.7
# A run of words that more stories of one row have is a stock phrase.
_MOST_SHARERS = 8


def sketch_of(text: str) -> bytes:
    """The least hashes of its runs of words: a sample that like texts have in common."""
    words = _WORD.findall(text[:_OPENING_CHARACTERS].lower().encode(errors="replace"))
    runs = zip(*(words[n:] for n in range(_RUN)), strict=False) if len(words) >= _RUN else [words]
    return array("I", nsmallest(_SKETCH, set(map(crc32, map(b" ".join, runs))))).tobytes()


def count_stories(tellings: Iterable[Telling]) -> int:
    """A reprint has most of an earlier document's words, and tells the same of this relation."""
    claims: dict[str, set[object]] = defaultdict(set)
    stories: dict[str, Story] = {}
    for telling in tellings:
        stories[telling.story.key] = telling.story
        figures = (part.amount.value for part in telling.parts if part.amount)
        year = telling.period and telling.period.earliest[:4]
        claims[telling.story.key].add((telling.stage, telling.factuality, year, *figures))
    if len(stories) == 1:
        return 1
    sketches = {key: array("I", story.sketch) for key, story in stories.items()}
    holders: dict[int, list[str]] = defaultdict(list)
    count = 0
    for key, sketch in sketches.items():
        earlier = {other for run in sketch for other in holders[run]}
        if not any(
            (claims[key] <= claims[other] or claims[other] <= claims[key])
            and _are_alike(set(sketch), set(sketches[other]))
            for other in earlier
        ):
            count += 1
            for run in sketch:
                if len(holders[run]) < _MOST_SHARERS:
                    holders[run].append(key)
    return count


def _are_alike(one: set[int], other: set[int]) -> bool:
    """Whether most of the shorter text is in the longer, as far as both samples reach."""
    reach = min((max(sketch) for sketch in (one, other) if len(sketch) == _SKETCH), default=2**32)
    sizes = sorted(sum(run <= reach for run in sketch) for sketch in (one, other))
    # A story is no reprint of a one-line flash that it holds.
    return len(one & other) >= _LEAST_SHARED * max(sizes[0], sizes[1] / 3)
