"""Make each word's likeliest head into a tree, or into trees that lie side by side."""

import numpy as np

from extract.parsing.fast.graphs import Floats, Ints

# A second root is more often a doubt about the first than a second sentence.
_SECOND_ROOT = 0.5


def best_heads(chances: Floats) -> Ints:
    """`chances` are by sentence, word and head. A root is its own head."""
    heads: Ints = chances.argmax(axis=2)
    tops = _tops(heads + heads.shape[1] * np.arange(len(heads))[:, None])
    # All words of a tree reach one word. Those of a cycle go round, and stay apart.
    for sentence in np.flatnonzero((tops != tops[:, :1]).any(axis=1)):
        _mend(heads[sentence], chances[sentence])
    return heads


def _tops(heads: Ints) -> Ints:
    """Where each word comes to by following heads: a root, or some word of a cycle."""
    tops = heads.ravel()
    for _ in range(heads.shape[-1].bit_length()):
        tops = tops[tops]
    return tops.reshape(heads.shape)


def _mend(heads: Ints, chances: Floats) -> None:
    """Break each cycle, and attach each false root, where that costs least."""
    scores = np.log(chances + 1e-30)
    words = np.arange(len(heads))
    looping = np.unique(_tops(heads))
    root = looping[(scores[looping, looping] - scores[looping, heads[looping]]).argmax()]
    if len(roots := looping[heads[looping] == looping]):
        root = roots[scores[roots, roots].argmax()]
    heads[root] = root
    while loop := _false_loop(heads, chances, root):
        is_below = np.isin(_tops(heads), loop)
        gains = scores[loop] - scores[loop, heads[loop]][:, None]
        child, head = divmod(int(gains[:, ~is_below].argmax()), int((~is_below).sum()))
        heads[loop[child]] = words[~is_below][head]


def _false_loop(heads: Ints, chances: Floats, root: int) -> list[int]:
    """The words of a cycle, or a root that heads no sentence of its own."""
    tops = _tops(heads)
    for top in sorted(set(tops.tolist()) - {root}):
        loop = [top]
        while (following := int(heads[loop[-1]])) != top:
            loop.append(following)
        if len(loop) > 1 or chances[top, top] < _SECOND_ROOT or not _stands_apart(tops, top):
            return loop
    return []


def _stands_apart(tops: Ints, root: int) -> bool:
    own = np.flatnonzero(tops == root)
    before, after = tops[: own[0]].tolist(), tops[own[-1] + 1 :].tolist()
    return len(before) + len(own) + len(after) == len(tops) and set(before).isdisjoint(after)
