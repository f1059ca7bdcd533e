"""The network as it is trained. extract/parsing/fast/scorer.py runs the same one."""

from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from extract.parsing.fast.scorer import DISTANCES, distance_classes
from extract.parsing.fast.spelling import ENDINGS, SHAPES
from training.parser.examples import Sentence

_ENCODED, _WIDTH, _NARROW, _DEPTH = 192, 192, 96, 3
_DROPOUT, _WORD_DROPOUT = 0.15, 0.06


@cache
def _distances(length: int) -> Tensor:
    return torch.from_numpy(distance_classes(length))


class Scores(NamedTuple):
    tags: Tensor
    arcs: list[Tensor]
    labels: Tensor
    names: Tensor
    early_arcs: list[Tensor]


class Dropout(nn.Module):
    """Masks are cut from one long one, since drawing them would take a tenth of the time."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._masks = (torch.rand(2**23) >= rate) / (1 - rate)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        start = np.random.randint(len(self._masks) - x.numel())
        return x * self._masks[start : start + x.numel()].view(x.shape)


class Arcs(nn.Module):
    """A dot product, plus what the word thinks of that distance. A root points at itself."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 2 * size + DISTANCES)
        self._size = size

    def forward(self, x: Tensor, shapes: list[tuple[int, int]]) -> list[Tensor]:
        scores = []
        for group in _grouped(self.project(x), shapes):
            child, head, distance = group.split([self._size, self._size, DISTANCES], dim=2)
            buckets = _distances(group.shape[1]).expand(len(group), -1, -1)
            scores.append(child @ head.mT * self._size**-0.5 + distance.gather(2, buckets))
        return scores


def _grouped(x: Tensor, shapes: list[tuple[int, int]]) -> list[Tensor]:
    parts = x.split([count * length for count, length in shapes])
    return [part.view(*shape, -1) for part, shape in zip(parts, shapes, strict=True)]


def _flat(groups: list[Tensor]) -> Tensor:
    return torch.cat([group.flatten(0, 1) for group in groups])


class Network(nn.Module):
    """Residual BiLSTMs. Before the last, each word hears from its likely head and children."""

    def __init__(self, vectors: np.ndarray, classes: dict[str, list[str]]) -> None:
        super().__init__()
        self.pretrained = torch.from_numpy(vectors)
        self.from_pretrained = nn.Linear(vectors.shape[1], _WIDTH, bias=False)
        self.table = nn.Embedding(len(vectors) + ENDINGS + SHAPES, _WIDTH, sparse=True)
        nn.init.zeros_(self.table.weight)
        self.from_encoders = nn.Linear(_ENCODED, _WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(_DEPTH + 1))
        self.lstms = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH // 2, bidirectional=True, batch_first=True)
            for _ in range(_DEPTH)
        )
        # An LSTM's output is small beside the embeddings that it is added to.
        self.register_buffer("gain", torch.tensor(3.0))
        self.early_norm = nn.LayerNorm(_WIDTH)
        self.early_arcs = Arcs(_WIDTH, 32)
        self.messages = nn.Linear(_WIDTH, _NARROW)
        self.from_messages = nn.Linear(_NARROW, _WIDTH)
        self.hidden = nn.Linear(_WIDTH, _WIDTH)
        self.arcs = Arcs(_WIDTH, 64)
        self.tags = nn.Linear(_WIDTH, len(classes["tags"]))
        self.for_names = nn.Linear(_WIDTH, _NARROW)
        self.names = nn.Linear(_NARROW, len(classes["names"]))
        self.for_labels = nn.Linear(_WIDTH, 2 * _NARROW)
        self.labels = nn.Linear(_NARROW, len(classes["labels"]))
        self.dropout = Dropout(_DROPOUT)

    def rows(self, numbers: Tensor) -> Tensor:
        """Rows of the table as it ships, for sorted numbers."""
        pieces = numbers[numbers < len(self.pretrained)]
        known = self.from_pretrained(self.pretrained[pieces])
        return self.table(numbers) + functional.pad(known, (0, 0, 0, len(numbers) - len(pieces)))

    def forward(self, groups: list[list[Sentence]], heads: Tensor) -> Scores:
        """The sentences of a group have one length. Labels are for the arcs to `heads`."""
        shapes = [(len(group), len(group[0].answers)) for group in groups]
        sentences = [sentence for group in groups for sentence in group]
        x = self._embedded(sentences)
        for n, lstm in enumerate(self.lstms):
            if n == _DEPTH - 1:
                early_arcs, heard = self._heard(self.early_norm(x), shapes)
                x = x + heard
            inputs = _grouped(self.dropout(self.norms[n](x)), shapes)
            x = x + self.gain * _flat([lstm(group)[0] for group in inputs])
        x = self.dropout(self.norms[-1](x))
        arcs = self.arcs(x + self.hidden(x).relu(), shapes)
        lengths = torch.tensor([len(s.answers) for s in sentences])
        heads = heads + (lengths.cumsum(0) - lengths).repeat_interleave(lengths)
        child, head = self.for_labels(x).chunk(2, dim=1)
        labels = self.labels((child + head.index_select(0, heads)).relu())
        return Scores(self.tags(x), arcs, labels, self.names(self.for_names(x).relu()), early_arcs)

    def _embedded(self, sentences: list[Sentence]) -> Tensor:
        encoded = torch.from_numpy(np.concatenate([s.encoded for s in sentences])).float()
        spelling = torch.from_numpy(np.concatenate([s.spelling for s in sentences]))
        if self.training:
            spelling[torch.rand(len(spelling)) < _WORD_DROPOUT, :2] = 0
        numbers, places = spelling.unique(return_inverse=True)
        spelt = functional.embedding(places, self.rows(numbers)).sum(1)
        return self.dropout(spelt) + self.from_encoders(self.dropout(encoded))

    def _heard(self, x: Tensor, shapes: list[tuple[int, int]]) -> tuple[list[Tensor], Tensor]:
        arcs, heard = self.early_arcs(x, shapes), []
        for scores, sent in zip(arcs, _grouped(self.messages(x).relu(), shapes), strict=True):
            chances, (down, up) = scores.softmax(2), sent.chunk(2, dim=2)
            heard.append(torch.cat([chances @ down, chances.mT @ up], dim=2))
        return arcs, self.from_messages(_flat(heard))
