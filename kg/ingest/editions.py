"""Tell a new edition of a text from an unrelated one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kg.records import Document
from kg.stemming import content_stems

_LEAST_LIKENESS = 0.6
# A text that is cut to less than this share of its length is an excerpt, and no edition.
_LEAST_LENGTH = 1 / 3
# A word that more texts than this have does not help to find one of them.
_MOST_TEXTS_A_WORD = 50


def _words(document: Document) -> list[str]:
    return content_stems(document.text)


def _overlap(ours: set[object], theirs: set[object]) -> float:
    """Of the shorter text, since stories grow from one edition to the next."""
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)


def _likeness(old: list[str], new: list[str]) -> float:
    if len(new) < _LEAST_LENGTH * len(old):
        return 0.0
    return (_overlap({*old}, {*new}) + _overlap({*pairwise(old)}, {*pairwise(new)})) / 2


def is_edition(old: Document, new: Document) -> bool:
    if old.text.split() == new.text.split() or not old.text.strip():
        return True
    return _likeness(_words(old), _words(new)) >= _LEAST_LIKENESS


def pair_editions(olds: Iterable[Document], news: Iterable[Document]) -> Iterator[tuple[str, str]]:
    """The keys of old texts and of their new editions, each used once."""
    words = {old.key: _words(old) for old in olds}
    holders: dict[str, list[str]] = defaultdict(list)
    for key in sorted(words):
        for word in set(words[key]):
            holders[word].append(key)
    scored = []
    for new in news:
        own = _words(new)
        found = (holders.get(word, ()) for word in sorted(set(own)))
        shared = Counter(key for keys in found if len(keys) <= _MOST_TEXTS_A_WORD for key in keys)
        scored += [(_likeness(words[key], own), key, new.key) for key, _ in shared.most_common(3)]
    used_old, used_new = set[str](), set[str]()
    for likeness, old_key, new_key in sorted(scored, reverse=True):
        if likeness >= _LEAST_LIKENESS and old_key not in used_old and new_key not in used_new:
            used_old.add(old_key)
            used_new.add(new_key)
            yield old_key, new_key
