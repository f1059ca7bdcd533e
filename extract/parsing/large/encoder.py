"""A vector for each word of one segment, as spaCy's transformer component gives it."""

from pathlib import Path

import numpy as np

from extract.parsing.large.checkpoint import Floats
from extract.parsing.large.files import EMBEDDINGS, NETWORK, PIECES
from extract.parsing.large.pieces import Pieces
from extract.parsing.sessions import open_session

# In pieces, as the model was trained. Where two windows overlap, their vectors are averaged.
WINDOW = 144
_STRIDE = 104


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces(folder / PIECES)
        # Mapped, so workers share it and read only the rows that they use.
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self._session = open_session(folder / NETWORK)

    def encode(self, words: list[str]) -> Floats:
        """Each word is given with the space before it, and gets the mean of its pieces."""
        by_word = [self._pieces.of(word) for word in words]
        pieces = [piece for word in by_word for piece in word]
        vectors = self._in_windows([self._pieces.opening, *pieces, self._pieces.closing])[1:-1]
        counts = np.array([len(word) for word in by_word])
        sums = np.add.reduceat(vectors, np.cumsum(counts) - counts)
        means: Floats = (sums / counts[:, None]).astype(np.float32)
        return means

    def _in_windows(self, pieces: list[int]) -> Floats:
        embedded = self._embeddings[pieces].astype(np.float32)
        sums, readings = np.zeros_like(embedded), np.zeros((len(pieces), 1), np.float32)
        for start in range(0, len(pieces), _STRIDE):
            # One window a call: activations are quantised by the range of all that a call holds.
            window = slice(start, start + WINDOW)
            sums[window] += self._session.run(None, {"embedded": embedded[None, window]})[0][0]
            readings[window] += 1
        means: Floats = sums / readings
        return means
