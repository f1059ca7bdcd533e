"""The network that `training/parser` fits, as ONNX graphs.

Sentences run together only when they have one length, so nothing is padded, and each one's
numbers are the same whatever runs beside it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from extract.parsing.fast.graphs import Floats, Graph, Ints

_DISTANCE_STEPS = [1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30]
DISTANCES = 2 * (len(_DISTANCE_STEPS) + 1)


def distance_classes(length: int) -> Ints:
    """By word and head."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    steps = np.searchsorted(_DISTANCE_STEPS, abs(offsets), side="right")
    return steps + DISTANCES // 2 * (offsets < 0)


class Chances(NamedTuple):
    """By sentence, word, and tag, head or place in a name."""

    tags: Floats
    heads: Floats
    names: Floats
    # What `Scorer.labels` needs of each word, as a child and as a head.
    as_child: Floats
    as_head: Floats


class _Layers(Graph):
    """Values are by sentence, word and feature. Weights have torch's names and layout."""

    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        super().__init__()
        self._fitted = weights

    def weight(self, name: str) -> Floats:
        return self._fitted[name].astype(np.float32)

    def dense(self, x: str, name: str, outputs: slice = slice(None)) -> Any:
        product = self.op("MatMul", x, self.weight(f"{name}.weight")[outputs].T)
        return self.op("Add", product, self.weight(f"{name}.bias")[outputs])

    def halves(self, x: str, name: str) -> list[str]:
        half = len(self._fitted[f"{name}.bias"]) // 2
        return [self.dense(x, name, part) for part in (slice(half), slice(half, None))]

    def norm(self, x: str, name: str) -> Any:
        scale, shift = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, shift)

    def swapped(self, x: str, *order: int) -> Any:
        return self.op("Transpose", x, perm=order)

    def lstm(self, x: str, name: str) -> Any:
        def both_ways(part: str) -> Floats:
            ways = np.stack([self.weight(f"{name}.{part}_l0{way}") for way in ("", "_reverse")])
            enter, forget, cell, leave = np.split(ways, 4, axis=1)
            return np.concatenate([enter, leave, forget, cell], axis=1)

        inner = both_ways("weight_hh")
        read = self.op(
            "LSTM",
            self.swapped(x, 1, 0, 2),
            both_ways("weight_ih"),
            inner,
            np.hstack([both_ways("bias_ih"), both_ways("bias_hh")]),
            direction="bidirectional",
            hidden_size=inner.shape[2],
        )
        return self.op("Reshape", self.swapped(read, 2, 0, 1, 3), np.array([0, 0, -1]))

    def heads(self, x: str, name: str) -> Any:
        size = (len(self._fitted[f"{name}.bias"]) - DISTANCES) // 2
        child, head, distance = (
            self.dense(x, name, part)
            for part in (slice(size), slice(size, 2 * size), slice(2 * size, None))
        )
        products = self.op("MatMul", child, self.swapped(head, 0, 2, 1))
        scaled = self.op("Mul", products, np.array(size**-0.5, np.float32))
        by_distance = self.op("GatherElements", distance, "distances", axis=2)
        return self.op("Softmax", self.op("Add", scaled, by_distance))

    def messages(self, x: str) -> Any:
        """Each word hears from its likely head and its likely children."""
        x = self.norm(x, "early_norm")
        chances = self.heads(x, "early_arcs.project")
        down, up = (self.op("Relu", half) for half in self.halves(x, "messages"))
        from_head = self.op("MatMul", chances, down)
        from_children = self.op("MatMul", self.swapped(chances, 0, 2, 1), up)
        return self.dense(self.op("Concat", from_head, from_children, axis=2), "from_messages")


class Scorer:
    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        self._sentences, self._labels = _sentence_graph(weights), _label_graph(weights)

    def chances(self, encoded: Floats, spellings: Ints) -> Chances:
        """Both are by sentence and word."""
        count, length, _ = encoded.shape
        distances = np.tile(distance_classes(length), (count, 1, 1))
        feed = {"encoded": encoded, "spellings": spellings, "distances": distances}
        return Chances(*self._sentences.run(None, feed))

    def labels(self, chances: Chances, heads: Ints) -> Floats:
        """The chances of each label for the arcs that were chosen."""
        arcs = chances.as_child + chances.as_head[np.arange(len(heads))[:, None], heads]
        labels: Floats = self._labels.run(None, {"arcs": arcs})[0]
        return labels


def _sentence_graph(weights: dict[str, NDArray[Any]]) -> Any:
    graph = _Layers(weights)
    op, dense = graph.op, graph.dense
    rows = op("Cast", op("Gather", weights["table"], "spellings"), to=TensorProto.FLOAT)
    scales = op("Unsqueeze", op("Gather", graph.weight("table_scales"), "spellings"), np.array([2]))
    x = op(
        "Add",
        op("Squeeze", op("MatMul", scales, rows), np.array([2])),
        dense("encoded", "from_encoders"),
    )
    depth = sum(name.endswith("weight_hh_l0") for name in weights)
    for n in range(depth):
        if n == depth - 1:
            x = op("Add", x, graph.messages(x))
        read = graph.lstm(graph.norm(x, f"norms.{n}"), f"lstms.{n}")
        x = op("Add", x, op("Mul", read, graph.weight("gain")))
    x = graph.norm(x, f"norms.{depth}")
    outputs = [
        op("Softmax", dense(x, "tags")),
        graph.heads(op("Add", x, op("Relu", dense(x, "hidden"))), "arcs.project"),
        op("Softmax", dense(op("Relu", dense(x, "for_names")), "names")),
        *graph.halves(x, "for_labels"),
    ]
    floats, ints = (TensorProto.FLOAT, [None] * 3), (TensorProto.INT64, [None] * 3)
    return graph.session({"encoded": floats, "spellings": ints, "distances": ints}, outputs)


def _label_graph(weights: dict[str, NDArray[Any]]) -> Any:
    graph = _Layers(weights)
    labels = graph.op("Softmax", graph.dense(graph.op("Relu", "arcs"), "labels"))
    return graph.session({"arcs": (TensorProto.FLOAT, [None] * 3)}, [labels])
