"""Fold the copies of one quotation, whole or cut short, into its fullest."""

from collections.abc import Iterator

from kg.quotes.utterances import Utterance
from kg.stemming import stems

# Shorter words, such as "I am delighted", may well be said twice.
_FEWEST_WORDS = 6
_OPENING_WORDS = 10


class Folder:
    """`groups` stand in the order of their first members. Each begins with the copy to show."""

    def __init__(self) -> None:
        self.groups: list[list[Utterance]] = []
        # By a speaker and a run of stems, the groups that have those.
        self._holders: dict[tuple[str, ...], list[list[Utterance]]] = {}

    def add(self, utterance: Utterance, speaker: str) -> None:
        keys = {(speaker, *run) for run in _runs(utterance)}
        alike = {
            id(group): group
            for key in sorted(keys & self._holders.keys())
            for group in self._holders[key]
        }
        group = next((group for group in alike.values() if _is_copy(utterance, group[0])), None)
        if group:
            group.append(utterance)
            group.sort(key=_merit)
        else:
            self.groups.append(group := [utterance])
        for key in keys:
            self._holders.setdefault(key, []).append(group)


def opening_of(utterance: Utterance) -> list[str]:
    """Stems by which to search for its copies, if it has enough of them."""
    first = stems(utterance.words[0].text) if utterance.words else utterance.sentences[0].stems
    return first[:_OPENING_WORDS] if len(first) >= _FEWEST_WORDS else []


def _merit(copy: Utterance) -> tuple[object, ...]:
    return -len(_wording(copy)), bool(copy.doubted), copy.sentences[0].place


def _wording(utterance: Utterance) -> str:
    """The stems of the very words, or of a reported statement."""
    texts = [part.text for part in utterance.words] or [s.text for s in utterance.sentences]
    return " ".join(stems(" ".join(texts)))


def _runs(utterance: Utterance) -> Iterator[list[str]]:
    """Each run of a few stems, so that a copy is found wherever it was cut."""
    own = [stem for sentence in utterance.sentences for stem in sentence.stems]
    return (own[n : n + _FEWEST_WORDS] for n in range(max(len(own) - _FEWEST_WORDS + 1, 1)))


def _is_copy(one: Utterance, other: Utterance) -> bool:
    if one.kind != other.kind:
        return False
    short, long = sorted(map(_wording, (one, other)), key=len)
    if len(short.split()) < _FEWEST_WORDS:
        return [s.stems for s in one.sentences] == [s.stems for s in other.sentences]
    return f" {short} " in f" {long} "
