"""Score how well a text answers a question, find the words in it that do, and check a claim."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from extract.parsing.sessions import open_session
from kg.ask.models.files import EMBEDDINGS, HEAD, NETWORK, TOKENIZER

Floats = NDArray[np.float32]
_MOST_PIECES = 448
_MOST_QUESTION_PIECES = 96
# RoBERTa cuts a text into these runs before it cuts them into pieces.
_RUN = regex.compile(r"'(?:s|t|re|ve|m|ll|d)\b|\p{L}[\p{L}\p{M}]*|\p{N}+|[^\s\p{L}\p{N}]+")
_OPENING, _CLOSING = 0, 2
_LONGEST_ANSWER = 30
_SPANS = 12


class _Network:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        # Mapped, so only the rows in use are read.
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self._head = dict(np.load(folder / HEAD))
        self._session = open_session(folder / NETWORK)

    def _pieces(self, text: str) -> list[int]:
        """Text that spells a special piece, such as "<s>", stays text."""
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, truncation=None
        ).ids

    def _states(self, first: list[int], second: list[int]) -> Floats:
        """One text a call: activations are quantised by the range of all that a call holds."""
        embedded = self._embeddings[first + second].astype(np.float32)
        embedded[len(first) :] += self._head["types"][-1]
        states: Floats = self._session.run(None, {"embedded": embedded[None]})[0][0]
        return states

    def _linear(self, name: str, x: Floats) -> Floats:
        result: Floats = x @ self._head[f"{name}.weight"].T + self._head[f"{name}.bias"]
        return result

    def _classes(self, first: list[int], second: list[int]) -> Floats:
        pooled = np.tanh(self._linear("pooler", self._states(first, second)[0]))
        return self._linear("output", pooled)


class Ranker(_Network):
    _OPENING, _CLOSING = 101, 102

    def score(self, question: str, text: str) -> float:
        """From about -11 to 11. A text that answers the question is mostly above 0."""
        first = [self._OPENING, *self._pieces(question)[:_MOST_QUESTION_PIECES], self._CLOSING]
        second = [*self._pieces(text)[: _MOST_PIECES - len(first)], self._CLOSING]
        return float(self._classes(first, second)[0])


class Checker(_Network):
    def chances(self, text: str, claim: str) -> tuple[float, float]:
        """That the text bears the claim out, and that it contradicts it."""
        second = [*self._pieces(claim)[:_MOST_QUESTION_PIECES], _CLOSING]
        first = [_OPENING, *self._pieces(text)[: _MOST_PIECES - len(second)], _CLOSING, _CLOSING]
        odds = np.exp(self._classes(first, second))
        contradicted, borne_out, _ = odds / odds.sum()
        return float(borne_out), float(contradicted)


class Found(NamedTuple):
    """Characters of one of the texts. `margin` is by how much they beat giving no answer."""

    text: int
    start: int
    end: int
    margin: float


class SpanReader(_Network):
    def read(self, question: str, texts: Sequence[str]) -> list[Found]:
        """The likeliest answers in some texts that are read as one. None runs on into the next."""
        first = [_OPENING, *self._pieces(question)[:_MOST_QUESTION_PIECES], _CLOSING, _CLOSING]
        second: list[int] = []
        # For each run: its text, its characters, and its first and last piece.
        runs = []
        for number, text in enumerate(texts):
            for run in _RUN.finditer(text):
                is_spaced = text[run.start() - 1].isspace() if run.start() else bool(second)
                pieces = self._pieces(" " * is_spaced + run[0])
                at = len(first) + len(second)
                if at + len(pieces) > _MOST_PIECES:
                    break
                runs.append((number, *run.span(), at, at + len(pieces) - 1))
                second += pieces
        if not runs:
            return []
        starts, ends = self._linear("output", self._states(first, [*second, _CLOSING])).T
        within, begins, stops, firsts, lasts = np.array(runs).T
        margins = starts[firsts, None] + ends[None, lasts] - starts[0] - ends[0]
        lengths = np.arange(len(runs))[None] - np.arange(len(runs))[:, None]
        is_span = (lengths >= 0) & (lengths < _LONGEST_ANSWER) & (within[None] == within[:, None])
        costs = np.where(is_span, -margins, np.inf)
        best = list(np.argsort(costs, axis=None, kind="stable")[:_SPANS])
        # Those are mostly one answer in several lengths, so each text adds its own, if it has one.
        for number in np.unique(within):
            own = np.argmin(np.where((within == number)[:, None], costs, np.inf))
            if costs.flat[own] < 0:
                best.append(own)
        return [
            Found(int(within[a]), int(begins[a]), int(stops[b]), float(margins[a, b]))
            for a, b in zip(
                *np.unravel_index(list(dict.fromkeys(best)), margins.shape), strict=True
            )
            if is_span[a, b]
        ]
