"""The store's own spelling of a word that seems misspelt."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from kg.folding import fold
from kg.index.sentences import Hit
from kg.read.reader import Reader
from kg.stemming import STOP_WORDS, stems
from kg.store.snapshot import Snapshot

_ASKING = "Did you mean: "
_WORD = re.compile(r"[^\W_]+")
_SHORTEST, _LONGEST = 4, 30
_SHORTEST_WITH_TWO_SLIPS = 7
# Documents have slips too. A long word may be one if it is this rare, and its like so much commoner.
_SHORTEST_IN_USE, _MOST_USES, _COMMONER = 6, 10, 100
# A text with more unknown words is on another subject, or in another language.
_MOST_UNKNOWN = 4
# A letter can be left out or swapped in one way, but be wrong in many.
_LIKELY_SLIP = 20
_STEMS_TRIED, _FEW_SENTENCES, _MANY_SENTENCES = 4, 25, 200


def respelt(
    snapshot: Snapshot, text: str, is_known: Callable[[str], bool] = lambda word: False
) -> str | None:
    """The text with its misspelt words put right, or None if it has none that can be.

    `is_known` may vouch for a word that the index lacks.
    """
    index = snapshot.sentences
    words = [word for word in set(_WORD.findall(text)) if _may_be_misspelt(fold(word))]
    uses = {word: index.count(index.phrase(stems(fold(word)))) for word in words}
    if sum(not count for count in uses.values()) > _MOST_UNKNOWN:
        return None
    meant = {}
    for word, count in uses.items():
        if not count or (count <= _MOST_USES and len(word) >= _SHORTEST_IN_USE):
            other = _one_slip_away(snapshot, fold(word), count)
            other = other or (None if count else _two_slips_away(snapshot, fold(word)))
            # A rare name is no slip for a common word.
            if other and not (word.istitle() and other.islower() if count else is_known(word)):
                meant[word] = other
    return _WORD.sub(lambda word: meant.get(word[0], word[0]), text) if meant else None


def did_you_mean(suggestion: str | None) -> list[str]:
    """A note, if `respelt` gave a suggestion."""
    return [f"{_ASKING}{suggestion.rstrip('?')}?"] if suggestion else []


def parted_notes(notes: Sequence[str]) -> tuple[list[str], list[str]]:
    """The suggestions that some notes make, and the other notes."""
    meant = [note.removeprefix(_ASKING)[:-1] for note in notes if note.startswith(_ASKING)]
    return meant, [note for note in notes if not note.startswith(_ASKING)]


def _may_be_misspelt(word: str) -> bool:
    is_word = word.isascii() and word.isalpha() and word not in STOP_WORDS
    return is_word and _SHORTEST <= len(word) <= _LONGEST


def _near(word: str) -> dict[str, int]:
    """All that one slip could have made this of, each with that slip's weight."""
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    near = {a + letter + b[1:]: 1 for a, b in cuts for letter in ("", *ascii_lowercase)}
    likely = (
        *(a + letter + b for a, b in cuts for letter in ascii_lowercase),
        *(a + b[1:2] + b[:1] + b[2:] for a, b in cuts),
        *(a + b[1:] for a, b in cuts if a[-1:] == b[:1]),
    )
    return near | dict.fromkeys(likely, _LIKELY_SLIP)


def _one_slip_away(snapshot: Snapshot, word: str, uses: int) -> str | None:
    """The index has only stems, so it leads to sentences, and the word is taken from those.

    A slip can change a stem by more than a letter, so the near words are stemmed, not the reverse.
    """
    index, near = snapshot.sentences, _near(word)
    stem_of = dict(zip(near, stems(" ".join(near)), strict=True))
    counts = index.stem_counts(stem_of.values())
    scores = {
        one: weight * counts[stem_of[one]] * (_LIKELY_SLIP if one[0] == word[0] else 1)
        for one, weight in near.items()
        if counts.get(stem_of[one], 0) > _COMMONER * uses and (not uses or one[0] == word[0])
    }
    ranked = sorted(scores, key=lambda one: (-scores[one], one))
    for stem in list(dict.fromkeys(map(stem_of.__getitem__, ranked)))[:_STEMS_TRIED]:
        for sentences in (_FEW_SENTENCES, _MANY_SENTENCES):
            written = _words_at(snapshot, index.leading(index.phrase([stem]), sentences))
            seen = set(map(fold, written))
            if found := [one for one in ranked if one in seen and stem_of[one] == stem]:
                return _as_written(found[0], written)
    return None


def _two_slips_away(snapshot: Snapshot, word: str) -> str | None:
    if len(word) < _SHORTEST_WITH_TWO_SLIPS:
        return None
    index, near = snapshot.sentences, _near(word).keys()
    for distance in (1, 2):
        alike = index.like(stems(word)[0], distance)
        written = _words_at(snapshot, index.leading(alike, _MANY_SENTENCES))
        counts = Counter(one for one in map(fold, written) if one[:1] == word[0])
        for one in sorted(counts, key=lambda one: (-counts[one], one)):
            if abs(len(one) - len(word)) <= 2 and not near.isdisjoint(_near(one)):
                return _as_written(one, written)
    return None


def _words_at(snapshot: Snapshot, hits: list[Hit]) -> list[str]:
    records = Reader(snapshot).records(hits)
    return [word for key, n in hits for word in _WORD.findall(records[key].sentence_text(n))]


def _as_written(word: str, written: list[str]) -> str:
    """With capitals only if it always has them."""
    return max(one for one in written if fold(one) == word)
