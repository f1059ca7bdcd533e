"""Names from each word's chances of beginning, continuing, ending or being one (BILUO)."""

import numpy as np

from extract.parsing.fast.graphs import Floats, Ints


class NameDecoder:
    def __init__(self, classes: list[str]) -> None:
        self._kinds = [name[2:] for name in classes]
        places = np.array([name[0] for name in classes])
        self._opens, self._closes = np.isin(places, ["B", "U"]), np.isin(places, ["L", "U"])
        # The kind of name that is open before and after a word of each class; 0 is none.
        kinds = np.unique(self._kinds, return_inverse=True)[1]
        self._before = np.where(np.isin(places, ["I", "L"]), kinds, 0)
        self._after = np.where(np.isin(places, ["B", "I"]), kinds, 0)
        self._barred = np.where(self._after == np.arange(kinds.max() + 1)[:, None], 0, -np.inf)

    def best_classes(self, chances: Floats) -> Ints:
        """`chances` are by sentence, word and class."""
        classes: Ints = chances.argmax(axis=2)
        before, after = self._before[classes], self._after[classes]
        is_broken = (before[:, 1:] != after[:, :-1]).any(axis=1) | (before[:, 0] + after[:, -1] > 0)
        if is_broken.any():
            classes[is_broken] = self._viterbi(np.log(chances[is_broken] + 1e-30))
        return classes

    def _viterbi(self, scores: Floats) -> Ints:
        count, length, _ = scores.shape
        best = np.full((count, len(self._barred)), -np.inf)
        best[:, 0] = 0
        choices = []
        for word in range(length):
            paths = (best[:, self._before] + scores[:, word])[:, None] + self._barred
            choices.append(paths.argmax(axis=2))
            best = paths.max(axis=2)
        classes = np.empty((count, length), np.int64)
        sentences, still_open = np.arange(count), np.zeros(count, np.int64)
        for word in reversed(range(length)):
            classes[:, word] = choices[word][sentences, still_open]
            still_open = self._before[classes[:, word]]
        return classes

    def spans(self, classes: Ints) -> list[tuple[int, int, str]]:
        """Each name's first word, the one after its last, and its kind."""
        firsts, lasts = np.flatnonzero(self._opens[classes]), np.flatnonzero(self._closes[classes])
        kinds = [self._kinds[number] for number in classes[firsts].tolist()]
        return list(zip(firsts.tolist(), (lasts + 1).tolist(), kinds, strict=True))
