"""spaCy's non-monotonic arc-eager parser, with all of a batch's sentences moving in step.

Stacks and buffers are linked lists in arrays over all tokens. Position -1 means no token.
"""

from typing import Any

import numpy as np

from extract.parsing.fast.networks import Chooser, Floats, Ints

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_MOVES = {"S": _SHIFT, "D": _REDUCE, "L": _LEFT, "R": _RIGHT, "B": _BREAK}
# The bit of a situation that allows each move.
_BITS = np.array([1, 2, 4, 4, 8])


class ArcParser:
    def __init__(self, pipe: Any) -> None:
        names = [pipe.moves.get_class_name(n) for n in range(pipe.moves.n_moves)]
        self._moves = np.array([_MOVES[name[0]] for name in names])
        self._labels = np.array([*(name[2:] for name in names), "ROOT"], dtype=object)
        self._is_lifted = np.array(["||" in label for label in self._labels])
        self._chooser = Chooser(pipe.model, np.arange(16)[:, None] & _BITS[self._moves] > 0)

    def parse(self, vectors: Floats, starts: Ints, ends: Ints) -> tuple[Ints, list[str]]:
        """Each token's head, as a position in the batch, and its label."""
        table = Chooser.table(vectors)
        size = len(table)
        heads, classes, below, left, right, former_right = np.full((6, size), -1)
        following = np.arange(1, size + 1)
        following[ends - 1] = following[-1] = -1
        opens_sentence, was_unshifted = np.zeros((2, size), bool)
        stack, buffer = np.full(len(starts), -1), starts.copy()
        while len(stack):
            second, under = following[buffer], below[stack]
            has_stack, inside = stack >= 0, ~opens_sentence[buffer]
            situations = (
                (~has_stack | (second >= 0) & inside & ~was_unshifted[buffer])
                + 2 * has_stack
                + 4 * (has_stack & (buffer >= 0) & inside)
                + 8 * ((second >= 0) & (second == buffer + 1) & ~opens_sentence[second])
            )
            slots = [
                buffer,
                second,
                stack,
                under,
                below[under],
                left[buffer],
                left[stack],
                right[stack],
            ]
            chosen = self._chooser.choose(table, np.array(slots).T.copy(), situations)
            move = self._moves[chosen]

            goes_left, goes_right, reduces = move == _LEFT, move == _RIGHT, move == _REDUCE
            unshifts = reduces & (heads[stack] < 0) & (under >= 0)
            child, head = stack[goes_left], buffer[goes_left]
            moved = child[heads[child] >= 0]  # A left arc may overrule an earlier right arc.
            right[heads[moved]] = former_right[moved]
            heads[child], classes[child], left[head] = head, chosen[goes_left], child
            was_unshifted[head] = False
            child, head = buffer[goes_right], stack[goes_right]
            former_right[child] = right[head]
            heads[child], classes[child], right[head] = head, chosen[goes_right], child
            opens_sentence[second[move == _BREAK]] = True
            returned = stack[unshifts]
            was_unshifted[returned], following[returned] = True, buffer[unshifts]
            pushes = goes_right | (move == _SHIFT)
            below[buffer[pushes]] = stack[pushes]

            stack, buffer = (
                np.where(pushes, buffer, np.where(goes_left | reduces, under, stack)),
                np.where(pushes, second, np.where(unshifts, stack, buffer)),
            )
            unfinished = (stack >= 0) | (buffer >= 0)
            if not unfinished.all():
                stack, buffer = stack[unfinished], buffer[unfinished]
        heads = np.where(heads < 0, np.arange(size), heads)[:-1]
        labels: list[str] = self._labels[classes[:-1]].tolist()
        for token in np.flatnonzero(self._is_lifted[classes[:-1]]):
            sentence = np.searchsorted(ends, token, side="right")
            _lower_arc(heads, labels, int(token), range(starts[sentence], ends[sentence]))
        return heads, labels


def _lower_arc(heads: Ints, labels: list[str], token: int, sentence: range) -> None:
    """The label "prep||dobj" means that the true head is the nearest dobj under the given one."""
    labels[token], wanted = labels[token].split("||")
    queue = [heads[token]]
    for parent in queue:
        for child in sentence:
            if heads[child] == parent and child not in (parent, token):
                if labels[child] == wanted:
                    heads[token] = child
                    return
                queue.append(child)
