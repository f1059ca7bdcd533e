"""The store's own spelling of a word that no sentence has."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from string import ascii_lowercase

from kg.folding import fold
from kg.index.sentences import Hit
from kg.read.reader import Reader
from kg.stemming import STOP_WORDS, stems
from kg.store.snapshot import Snapshot

_WORD = re.compile(r"[^\W_]+")
_SHORTEST, _LONGEST = 4, 30
_SHORTEST_WITH_TWO_SLIPS = 7
# A text with more unknown words is on another subject, or in another language.
_MOST_UNKNOWN = 4
_STEMS_TRIED, _SENTENCES_READ = 4, 25


def respelt(
    snapshot: Snapshot, text: str, is_known: Callable[[str], bool] = lambda word: False
) -> str | None:
    """The text with its misspelt words put right, or None if it has none that can be."""
    unknown = [word for word in set(_WORD.findall(text)) if _is_unknown(snapshot, fold(word))]
    if len(unknown) > _MOST_UNKNOWN:
        return None
    meant = {word: _likeliest(snapshot, fold(word)) for word in unknown}
    meant = {word: other for word, other in meant.items() if other and not is_known(word)}
    return _WORD.sub(lambda word: meant.get(word[0]) or word[0], text) if meant else None


def did_you_mean(suggestion: str | None) -> list[str]:
    """A note, if `respelt` gave a suggestion."""
    return [f"Did you mean: {suggestion.rstrip('?')}?"] if suggestion else []


def _is_unknown(snapshot: Snapshot, word: str) -> bool:
    is_word = word.isascii() and word.isalpha() and _SHORTEST <= len(word) <= _LONGEST
    index = snapshot.sentences
    return is_word and word not in STOP_WORDS and not index.count(index.phrase(stems(word)))


def _one_slip_from(word: str) -> Iterator[str]:
    for n in range(len(word) + 1):
        before, after = word[:n], word[n:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


def _likeliest(snapshot: Snapshot, word: str) -> str | None:
    """The index has only stems, so it leads to sentences, and the word is taken from those.

    A slip can change a stem by more than a letter, so the near words are stemmed, not the reverse.
    """
    index, near = snapshot.sentences, set(_one_slip_from(word))
    counts = index.stem_counts(stems(" ".join(near)))
    likeliest = sorted(counts, key=lambda stem: (stem[0] != word[0], -counts[stem], stem))
    for stem in likeliest[:_STEMS_TRIED]:
        written = _words_at(snapshot, index.leading(index.phrase([stem]), _SENTENCES_READ))
        if found := [one for one in written if fold(one) in near and stems(one) == [stem]]:
            return _commonest([one for one in found if fold(one)[-1] == word[-1]] or found)
    if len(word) < _SHORTEST_WITH_TWO_SLIPS:
        return None
    for distance in (1, 2):
        alike = index.like(stems(word)[0], distance)
        written = _words_at(snapshot, index.leading(alike, _STEMS_TRIED * _SENTENCES_READ))
        close = {
            one
            for one in set(map(fold, written))
            if one[:1] == word[0] and not near.isdisjoint(_one_slip_from(one[: 2 * _LONGEST]))
        }
        if close:
            return _commonest([one for one in written if fold(one) in close])
    return None


def _words_at(snapshot: Snapshot, hits: list[Hit]) -> list[str]:
    records = Reader(snapshot).records(hits)
    return [word for key, n in hits for word in _WORD.findall(records[key].sentence_text(n))]


def _commonest(written: list[str]) -> str:
    """The commonest word, with capitals only if it always has them."""
    counts = Counter(map(fold, written))
    word = min(counts, key=lambda one: (-counts[one], one))
    return max(one for one in written if fold(one) == word)
