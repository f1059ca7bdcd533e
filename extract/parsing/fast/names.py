"""Names from each word's chances of beginning, continuing, ending or being one (BILUO)."""

import numpy as np

from extract.parsing.fast.graphs import Floats, Ints

_NEGLIGIBLE = 0.002


class NameDecoder:
    def __init__(self, classes: list[str]) -> None:
        self._kinds = [name[2:] for name in classes]
        places = np.array([name[0] for name in classes])
        self._opens, self._closes = np.isin(places, ["B", "U"]), np.isin(places, ["L", "U"])
        # The kind of name that is open before and after a word of each class; 0 is none.
        kinds = np.unique(self._kinds, return_inverse=True)[1]
        self._before = np.where(np.isin(places, ["I", "L"]), kinds, 0)
        self._after = np.where(np.isin(places, ["B", "I"]), kinds, 0)
        self._steps = list(zip(self._before.tolist(), self._after.tolist(), strict=True))

    def best_classes(self, chances: Floats) -> Ints:
        """`chances` are by sentence, word and class."""
        classes: Ints = chances.argmax(axis=2)
        before, after = self._before[classes], self._after[classes]
        is_broken = (before[:, 1:] != after[:, :-1]).any(axis=1) | (before[:, 0] + after[:, -1] > 0)
        for sentence in np.flatnonzero(is_broken):
            classes[sentence] = self._viterbi(chances[sentence])
        return classes

    def _viterbi(self, chances: Floats) -> tuple[int, ...]:
        is_option = chances > _NEGLIGIBLE
        is_option[:, 0] = True  # "O", so that some path is always whole.
        options = zip(
            np.argwhere(is_option).tolist(),
            np.log(chances[is_option] + 1e-30).tolist(),
            strict=True,
        )
        # After each word, the best score and path for each kind of name that may be left open.
        best: list[dict[int, tuple[float, tuple[int, ...]]]] = [{0: (0, ())}]
        best += [{} for _ in chances]
        for (word, number), score in options:
            before, after = self._steps[number]
            if start := best[word].get(before):
                path = (start[0] + score, (*start[1], number))
                best[word + 1][after] = max(path, best[word + 1].get(after, path))
        return best[-1][0][1]

    def spans(self, classes: Ints) -> list[tuple[int, int, str]]:
        """Each name's first word, the one after its last, and its kind."""
        firsts, lasts = np.flatnonzero(self._opens[classes]), np.flatnonzero(self._closes[classes])
        kinds = [self._kinds[number] for number in classes[firsts].tolist()]
        return list(zip(firsts.tolist(), (lasts + 1).tolist(), kinds, strict=True))
