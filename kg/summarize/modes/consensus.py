"""What the reports of a day agree on, and how much of that an entry has for its length."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_WORDS

# With a count: the second "of" in a sentence is another word than the first.
Word = tuple[str, int]

_WORD = re.compile(r"\w+(?:[-.,'’]\w+)*")
_ARTICLES = frozenset({"a", "an", "the"})
# The words of a full account of a day. The fewer, the more an entry pays for its length.
_FULL_ACCOUNT = 50


class Telling(NamedTuple):
    """A document's sentences on a day, and the chance that any one of them has its main news."""

    sentences: list[str]
    chance: float

    def votes(self) -> dict[Word, float]:
        """However often it repeats a word, it has one vote at most."""
        counts = Counter(word for text in self.sentences for word in _words(text))
        return {word: 1 - (1 - self.chance) ** times for word, times in counts.items()}


class Consensus:
    """`usual` has how commonplace each word is in the story as a whole, up to 1."""

    def __init__(self, tellings: Iterable[Telling], usual: dict[Word, float]) -> None:
        self._votes: dict[Word, float] = defaultdict(float)
        for telling in tellings:
            for word, vote in telling.votes().items():
                self._votes[word] += vote * (1 - usual.get(word, 0))
        self._most = max(self._votes.values(), default=0) or 1

    def overlap(self, sentences: Iterable[PoolSentence]) -> float:
        """In proportion to the F1 that their words can expect against an account of the day."""
        words = [word for sentence in sentences for word in _words(sentence.text)]
        shared = sum(self._votes[word] for word in dict.fromkeys(words))
        return shared / self._most / (len(words) + _FULL_ACCOUNT)


def usual_words(tellings: Iterable[Telling], total: int) -> dict[Word, float]:
    """The votes for each content word, as a share of `total`."""
    shares: dict[Word, float] = defaultdict(float)
    for telling in tellings:
        for word, vote in telling.votes().items():
            if word[0] not in STOP_WORDS:
                shares[word] += vote / total
    return shares


# A report has a say on two days, and a sentence is weighed again for each entry that it may join.
@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[Word, ...]:
    counts = Counter(word for word in _WORD.findall(text.lower()) if word not in _ARTICLES)
    return tuple((word, n) for word, count in counts.items() for n in range(count))
