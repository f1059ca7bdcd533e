"""A word as rows of the network's table: its word pieces, its ending and its shape."""

import re
import unicodedata
from zlib import crc32

ENDINGS, SHAPES = 4096, 512
# No word piece is longer, so the search for one is bounded whatever the word.
_LONGEST_PIECE = 18
_LONGEST_WORD = 40
_PLAIN = str.maketrans("‘’“”–", "''\"\"-")
_CLASSES = bytes.maketrans(
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
    b"X" * 26 + b"x" * 26 + b"d" * 10,
)
_LONG_RUN = re.compile(rb"(?<=xx)x+|(?<=XXXX)X+|(?<=ddddd)d+")


class Speller:
    """`pieces` are BERT's, uncased. The first stands for no piece, the second for an unknown one."""

    def __init__(self, pieces: list[str]) -> None:
        self._count = len(pieces)
        self._first = {piece: n for n, piece in enumerate(pieces) if not piece.startswith("##")}
        self._later = {piece[2:]: n for n, piece in enumerate(pieces) if piece.startswith("##")}

    def rows(self, word: str) -> tuple[int, int, int, int]:
        """The first piece, the last if there are several, the ending and the shape."""
        word = word[:_LONGEST_WORD]
        if not word.isascii():
            letters = unicodedata.normalize("NFKD", word.translate(_PLAIN))
            word = "".join(c for c in letters if not unicodedata.combining(c))
        lower = word.lower()
        ending = crc32(lower[-3:].encode(errors="replace")) % ENDINGS
        shape = _LONG_RUN.sub(b"", word.encode(errors="replace").translate(_CLASSES))
        first, last = self._outer_pieces(lower)
        return first, last, self._count + ending, self._count + ENDINGS + crc32(shape[:8]) % SHAPES

    def _outer_pieces(self, word: str) -> tuple[int, int]:
        found, known = [], self._first
        while word:
            size = min(len(word), _LONGEST_PIECE)
            while size > 1 and word[:size] not in known:
                size -= 1
            found.append(known.get(word[:size], 1))
            word, known = word[size:], self._later
        return found[0] if found else 1, found[-1] if len(found) > 1 else 0
