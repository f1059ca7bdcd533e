"""The two names that a question sets side by side, and what the documents have on each."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.ask.clues import Asked, Clue, coverage
from kg.ask.passages import Passage
from kg.ask.solving import Solver
from kg.ask.wording import Word
from kg.stemming import stems

_BEFORE_NAMES = ("the", "a", "an", '"', "“", "”", ",")
_LONGEST_OWNED = 4
_NEAR_BEST = 0.8


class Pair(NamedTuple):
    """`rest` are the question's other words."""

    names: tuple[str, str]
    rest: list[Word]


def pair_in(asked: Asked, joiner: str) -> Pair | None:
    """The names on either side of the last "or", or "and", that stands between two."""
    words = asked.words
    for at in reversed([n for n, word in enumerate(words) if word.text.lower() == joiner]):
        # In "Norvik's bid or Halden's", the owners are the two.
        owned = [n for n in range(max(at - _LONGEST_OWNED, 0), at) if words[n].plain == "'s"]
        end = owned[-1] if owned and not words[at - 1].is_name else at
        left, right = _name_from(words, end - 1, -1), _name_from(words, at + 1, 1)
        if left and right:
            rest = [word for n, word in enumerate(words) if not left.start <= n < right.stop]
            return Pair((asked.words_at(left), asked.words_at(right)), rest)
    return None


def _name_from(words: list[Word], at: int, step: int) -> range | None:
    def is_at(place: int) -> bool:
        return 0 <= place < len(words)

    while is_at(at) and not words[at].is_name and words[at].plain in _BEFORE_NAMES:
        at += step
    end = at
    while is_at(end) and words[end].is_name and words[end].text != ",":
        end += step
    if end == at:
        return None
    return range(at, end) if step > 0 else range(end + 1, at + 1)


def says_of(asked: Asked, pair: Pair) -> list[Clue]:
    """The clues of what the question says of the two."""
    own = {stem for word in pair.rest for stem in stems(word.text)}
    return [clue for clue in asked.clues if not own.isdisjoint(clue.phrases)]


def passage_about(solver: Solver, name: str, clues: Sequence[Clue]) -> Passage | None:
    """Of those that are most about a name, the one with most of some clues."""
    named = solver.asked(name)
    starts = solver.follower(named).starts
    about = [
        trail.passages[0]
        for trail in starts
        if trail.score >= _NEAR_BEST * starts[0].score
        and coverage(named.clues, trail.sentences) > _NEAR_BEST
    ]
    return max(about, key=lambda passage: coverage(clues, passage.with_title), default=None)
