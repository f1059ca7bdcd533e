"""Fold the copies of one quotation, whole or cut short, into its fullest."""

from collections.abc import Callable, Iterable

from kg.quotes.parses import stem_of
from kg.quotes.utterances import Utterance

# Shorter words, such as "I am delighted", may well be said twice.
_FEWEST_WORDS = 6


def folded(
    utterances: Iterable[Utterance], speaker_of: Callable[[Utterance], str]
) -> list[list[Utterance]]:
    """Groups in the order of their first members. Each begins with the copy to show."""
    groups: list[list[Utterance]] = []
    # By a speaker and the stems of a sentence, the groups that have those.
    holders: dict[tuple[str, str], list[list[Utterance]]] = {}
    for utterance in utterances:
        keys = [(speaker_of(utterance), run) for run in _runs(utterance)]
        alike = (group for key in keys for group in holders.get(key, ()))
        group = next((group for group in alike if _is_copy(utterance, group[0])), None)
        if group is None:
            groups.append(group := [])
        group.append(utterance)
        group.sort(
            key=lambda one: (-len(wording_of(one)), bool(one.doubted), one.sentences[0].place)
        )
        for key in keys:
            holders.setdefault(key, []).append(group)
    return groups


def wording_of(utterance: Utterance) -> str:
    """The stems of the very words, or of a reported statement."""
    texts = [part.text for part in utterance.words] or [s.text for s in utterance.sentences]
    return " ".join(map(stem_of, texts))


def _runs(utterance: Utterance) -> list[str]:
    """Each run of a few stems, so that a copy is found wherever it was cut."""
    own = wording_of(utterance).split()
    starts = range(max(len(own) - _FEWEST_WORDS + 1, 1))
    return [" ".join(own[n : n + _FEWEST_WORDS]) for n in starts]


def _is_copy(one: Utterance, other: Utterance) -> bool:
    short, long = sorted(map(wording_of, (one, other)), key=len)
    if len(short.split()) < _FEWEST_WORDS:
        return [s.stems for s in one.sentences] == [s.stems for s in other.sentences]
    return one.kind == other.kind and f" {short} " in f" {long} "
