"""The names that a user lists under a type of entity, and where a sentence has them."""

import re
from collections.abc import Iterable

from extract.tree import Token, Tree

_WORD = re.compile(r"\w+")


def _folded(words: str) -> str:
    return "".join(words.casefold().replace("’", "'").split())


def _opening(words: str) -> str:
    word = _WORD.search(words)
    return word[0].casefold() if word else words


class ListedNames:
    def __init__(self, lists: Iterable[tuple[str, tuple[str, ...]]]) -> None:
        # For a name's letters, its type and whether it is written with a capital.
        self._types: dict[str, tuple[str, bool]] = {}
        # For a first word, the most letters of a name that starts so.
        self._longest: dict[str, int] = {}
        for kind, names in lists:
            for name in names:
                letters, opening = _folded(name), _opening(name)
                self._types.setdefault(letters, (kind, not name.islower()))
                self._longest[opening] = max(self._longest.get(opening, 0), len(letters))

    def __bool__(self) -> bool:
        return bool(self._types)

    def type_of(self, words: str) -> str | None:
        kind, has_capital = self._types.get(_folded(words), (None, False))
        return None if has_capital and words.islower() else kind

    def mark(self, tree: Tree) -> None:
        """Make each a phrase, before any other is."""
        done = 0
        for token in tree.tokens:
            if token.i >= done and (found := self._longest_from(tree, token)):
                done, kind = found
                tree.fuse(token.i, done, "name", kind).head.tag = "NNP"

    def _longest_from(self, tree: Tree, first: Token) -> tuple[int, str] | None:
        most, letters, found = self._longest.get(_opening(first.text), 0), 0, None
        for last in tree.tokens[first.i : first.i + most]:
            letters += len(last.text)
            if letters > most:
                break
            kind = self.type_of(tree.words(first, last))
            if kind and not _is_in_longer_name(tree, first.i, last.i + 1):
                found = last.i + 1, kind
        return found


def _is_in_longer_name(tree: Tree, first: int, end: int) -> bool:
    """The ship Aurora is not in "Aurora Shipping Ltd"."""
    return any(
        token.tag == "NNP" and not first <= token.i < end
        for start, stop, _ in tree.names
        if start <= first and end <= stop
        for token in tree.tokens[start:stop]
    )
