"""Fold the copies of one quotation, whole or cut short, into its fullest."""

from collections.abc import Collection, Sized
from typing import Generic, Protocol, TypeVar

from kg.quotes.quote import Kind
from kg.quotes.utterances import Utterance
from kg.stemming import stems

# Shorter words, such as "I am delighted", may well be said twice.
_FEWEST_WORDS = 6
_OPENING_WORDS = 10
# A speaker, and a few stems that follow each other.
Run = tuple[str, ...]


class Said(Protocol):
    """An `Utterance`, or the sketch of one."""

    @property
    def kind(self) -> Kind: ...
    @property
    def stems(self) -> tuple[str, ...]: ...
    @property
    def wording(self) -> str: ...
    @property
    def doubted(self) -> Sized: ...
    @property
    def place(self) -> tuple[str, str, int]: ...


Copy = TypeVar("Copy", bound=Said)


class Folder(Generic[Copy]):
    """`groups` stand in the order of their first members. Each begins with the copy to show."""

    def __init__(self) -> None:
        self.groups: list[list[Copy]] = []
        self._holders: dict[Run, list[list[Copy]]] = {}

    def add(self, copy: Copy, runs: Collection[Run]) -> None:
        """Runs that nothing else has may be left out."""
        alike = {
            id(group): group
            for run in sorted(filter(self._holders.__contains__, runs))
            for group in self._holders[run]
        }
        group = next((group for group in alike.values() if _is_copy(copy, group[0])), None)
        if group:
            group.append(copy)
            group.sort(key=_merit)
        else:
            self.groups.append(group := [copy])
        for run in runs:
            self._holders.setdefault(run, []).append(group)


def runs_of(copy: Said, speaker: str) -> set[Run]:
    """All of them, so that a copy is found wherever it was cut."""
    own = " ".join(copy.stems).split()
    starts = range(max(len(own) - _FEWEST_WORDS + 1, 1))
    return {(speaker, *own[n : n + _FEWEST_WORDS]) for n in starts}


def opening_of(utterance: Utterance) -> list[str]:
    """Stems by which to search for its copies, if it has enough of them."""
    first = stems(utterance.words[0].text) if utterance.words else utterance.sentences[0].stems
    return first[:_OPENING_WORDS] if len(first) >= _FEWEST_WORDS else []


def _merit(copy: Said) -> tuple[object, ...]:
    return -len(copy.wording), bool(copy.doubted), copy.place


def _is_copy(one: Said, other: Said) -> bool:
    if one.kind != other.kind:
        return False
    short, long = sorted((one.wording, other.wording), key=len)
    if len(short.split()) < _FEWEST_WORDS:
        return one.stems == other.stems
    return f" {short} " in f" {long} "
