"""spaCy's greedy BILUO entity recogniser, with all of a batch's sentences moving in step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from extract.parsing.fast.networks import Chooser, Floats, Ints


class SpanFinder:
    def __init__(self, pipe: Any) -> None:
        names = [pipe.moves.get_class_name(n) for n in range(pipe.moves.n_moves)]
        self._labels = [name[2:] for name in names]
        self._kinds = np.array([name[0] for name in names])
        # A situation is the move that opened an entity (one past the last if none is open),
        # times two, plus one if an entity may go on past this token.
        allowed = [
            [_is_allowed(name, opener, may_go_on) for name in names]
            for opener in [*names, None]
            for may_go_on in (False, True)
        ]
        self._chooser = Chooser(pipe.model, np.array(allowed))
        self._opens, self._continues = self._kinds == "B", self._kinds == "I"

    def find(
        self, vectors: Floats, starts: Ints, ends: Ints, ends_sentence: NDArray[np.bool_]
    ) -> list[tuple[int, int, str]]:
        """Each entity's first token, the one after its last, and its label."""
        table = Chooser.table(vectors)
        longest_first = np.argsort(starts - ends, kind="stable")
        lengths = (ends - starts)[longest_first]
        token = starts[longest_first]
        closed = len(self._labels)
        first, opener = np.full(len(token), -1), np.full(len(token), closed)
        moves = np.empty(len(vectors), np.int64)
        for count in np.searchsorted(-lengths, -np.arange(lengths[0])):
            token, first, opener = token[:count], first[:count], opener[:count]
            slots = np.array([token, first, np.where(first < 0, -1, token - 1)]).T.copy()
            chosen = self._chooser.choose(table, slots, 2 * opener + ~ends_sentence[token])
            moves[token] = chosen
            opens, continues = self._opens[chosen], self._continues[chosen]
            first = np.where(opens, token, np.where(continues, first, -1))
            opener = np.where(opens, chosen, np.where(continues, opener, closed))
            token = token + 1
        kinds = self._kinds[moves]
        firsts = np.flatnonzero((kinds == "B") | (kinds == "U"))
        lasts = np.flatnonzero((kinds == "L") | (kinds == "U"))
        labels = [self._labels[move] for move in moves[firsts].tolist()]
        return list(zip(firsts.tolist(), (lasts + 1).tolist(), labels, strict=True))


def _is_allowed(move: str, opener: str | None, may_go_on: bool) -> bool:
    kind, label = move[0], move[2:]
    if opener is None:
        return kind == "O" or (bool(label) and (kind == "U" or (kind == "B" and may_go_on)))
    return label == opener[2:] and (kind == "L" or (kind == "I" and may_go_on))
