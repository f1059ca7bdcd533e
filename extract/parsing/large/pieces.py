"""RoBERTa's byte-level byte-pair encoding."""

import json
from itertools import pairwise
from pathlib import Path

import regex

_RUN = regex.compile(r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")
# The vocabulary spells a byte as its Latin-1 character, or from U+0100 on if that does not print.
_UNPRINTABLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_STAND_INS = {byte: 0x100 + n for n, byte in enumerate(_UNPRINTABLE)}


class Pieces:
    def __init__(self, path: Path) -> None:
        saved = json.loads(path.read_text("utf-8"))
        self._numbers: dict[str, int] = saved["vocab"]
        self._ranks = {(left, right): n for n, (left, right) in enumerate(saved["merges"])}
        self.opening, self.closing = self._numbers["<s>"], self._numbers["</s>"]

    def of(self, word: str) -> list[int]:
        """A word is given with the space before it, if it has one."""
        return [self._numbers[piece] for run in _RUN.findall(word) for piece in self._merged(run)]

    def _merged(self, run: str) -> list[str]:
        pieces = list(run.encode().decode("latin-1").translate(_STAND_INS))
        while known := [pair for pair in pairwise(pieces) if pair in self._ranks]:
            left, right = min(known, key=self._ranks.__getitem__)
            merged: list[str] = []
            for piece in pieces:
                if piece == right and merged and merged[-1] == left:
                    merged[-1] += piece
                else:
                    merged.append(piece)
            pieces = merged
        return pieces
