"""A pipeline's own weights, rebuilt as ONNX graphs.

Each output row depends on its own inputs only, never on the rest of the batch.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
# Rows for one call of an encoder: few enough to stay in the processor's cache.
_CHUNK = 384
_TO_THE_END = 2**40


def layers(model: Any, name: str) -> list[Any]:
    """A thinc model's layers of one kind, in the order in which they run."""
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._weights: list[Any] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], outputs: int = 1, **options: Any) -> Any:
        names = [f"v{len(self._nodes)}_{n}" for n in range(outputs)]
        self._nodes.append(helper.make_node(kind, list(self._names(inputs)), names, **options))
        return names[0] if outputs == 1 else names

    def _names(self, inputs: tuple[str | NDArray[Any], ...]) -> Iterator[str]:
        for value in inputs:
            if not isinstance(value, str):
                name = f"w{len(self._weights)}"
                self._weights.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
            yield value if isinstance(value, str) else name

    def rows(self, x: str, start: int, end: int) -> Any:
        return self.op("Slice", x, np.array([start]), np.array([end or _TO_THE_END]), np.array([0]))

    def linear(self, x: str, weights: Floats, bias: Floats) -> Any:
        return self.op("Gemm", x, weights.T, bias)

    def maxout(self, x: str, weights: Floats, bias: Floats) -> Any:
        """thinc's weights are (outputs, pieces, inputs)."""
        pieces = range(weights.shape[1])
        return self.op("Max", *(self.linear(x, weights[:, n], bias[:, n]) for n in pieces))

    def normed_maxout(self, x: str, maxout: Any, norm: Any) -> Any:
        return self.normed(self.maxout(x, maxout.get_param("W"), maxout.get_param("b")), norm)

    def normed(self, x: str, norm: Any) -> Any:
        scale, shift = norm.get_param("G"), norm.get_param("b")
        return self.op("LayerNormalization", x, scale, shift, epsilon=1e-8)

    def residual_window(self, even: str, odd: str, maxout: Any, norm: Any) -> list[str]:
        """Two rows at once by Winograd's F(2, 3), in four products instead of six."""
        a, b = self.rows(even, 0, -1), self.rows(odd, 0, -1)
        c, d = self.rows(even, 1, 0), self.rows(odd, 1, 0)
        total, step = self.op("Add", b, c), self.op("Sub", c, b)
        before, after = self.op("Sub", a, c), self.op("Sub", d, b)
        at_b, at_c = [], []
        for weights, bias in zip(
            maxout.get_param("W").T.swapaxes(0, 1), maxout.get_param("b").T, strict=True
        ):
            left, middle, right = np.split(weights, 3)
            shared = self.op("Gemm", total, (left + middle + right) / 2, bias)
            apart = self.op("MatMul", step, (left - middle + right) / 2)
            at_b.append(self.op("Gemm", before, left, self.op("Add", shared, apart)))
            at_c.append(self.op("Gemm", after, right, self.op("Sub", shared, apart)))
        return [
            self.op("Add", row, self.normed(self.op("Max", *pieces), norm))
            for row, pieces in ((b, at_b), (c, at_c))
        ]

    def session(self, inputs: dict[str, tuple[int, list[Any]]], outputs: list[str]) -> Any:
        graph = helper.make_graph(
            self._nodes,
            "pipeline",
            [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            self._weights,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )


def _with_spare_row(rows: NDArray[Any]) -> NDArray[Any]:
    """A single row would go to another matrix kernel, which rounds differently."""
    return np.concatenate([rows, rows]) if len(rows) == 1 else rows


class Encoder:
    """spaCy's Tok2Vec: hashed embeddings, then residual windows, then the given linear heads."""

    def __init__(self, tok2vec: Any, heads: list[Any]) -> None:
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self.columns: list[str] = layers(embed, "extract_features")[0].attrs["columns"]
        self._tables = layers(embed, "hashembed")
        (mix,), (norm,) = layers(embed, "maxout"), layers(embed, "layernorm")
        self.width: int = mix.get_dim("nO")
        graph = _Graph()
        mixed = graph.normed_maxout("x", mix, norm)
        self._embed = graph.session({"x": (TensorProto.FLOAT, [None, mix.get_dim("nI")])}, [mixed])

        graph, halves = _Graph(), ["even", "odd"]
        blocks = list(zip(layers(encode, "maxout"), layers(encode, "layernorm"), strict=True))
        self.reach = len(blocks)
        for maxout, norm in blocks:
            halves = graph.residual_window(halves[0], halves[1], maxout, norm)
        pairs = graph.op("Concat", *halves, axis=1)
        x = graph.op("Reshape", pairs, np.array([-1, self.width]))
        outputs = [graph.linear(x, head.get_param("W"), head.get_param("b")) for head in heads]
        rows = (TensorProto.FLOAT, [None, self.width])
        self._encode = graph.session({"even": rows, "odd": rows}, outputs)

    def embed(self, features: dict[str, NDArray[np.uint64]]) -> Floats:
        """A vector for each word, which does not depend on its neighbours."""
        parts = []
        for column, table in zip(self.columns, self._tables, strict=True):
            vectors = table.get_param("E")
            keys = table.ops.hash(np.ascontiguousarray(features[column]), table.attrs["seed"])
            parts.append(table.ops.gather_add(vectors, keys % len(vectors)))
        x = np.hstack(parts)
        embedded: Floats = self._embed.run(None, {"x": _with_spare_row(x)})[0][: len(x)]
        return embedded

    def encode(self, vectors: Floats, words: Ints) -> list[Floats]:
        """Each head's output for all of `words` but the first and the last `reach`.

        Even and odd places round differently, so a sentence must always start at an even one.
        """
        margin = 2 * self.reach
        # Two rows more than are needed, so that neither half of a chunk is a single row.
        padded = np.pad(words, (0, 2 + len(words) % 2))
        chunks = []
        for start in range(0, len(words) - margin, _CHUNK):
            chunk = padded[start : start + _CHUNK + margin + 2]
            halves = {"even": vectors[chunk[::2]], "odd": vectors[chunk[1::2]]}
            chunks.append([output[:-2] for output in self._encode.run(None, halves)])
        return [np.concatenate(parts) for parts in zip(*chunks, strict=True)]


class Chooser:
    """The best move that is allowed, for many states of a transition system at once."""

    def __init__(self, model: Any, allowed: NDArray[np.bool_]) -> None:
        lower, upper = model.get_ref("lower"), model.get_ref("upper")
        # A missing token is a row of zeros with a last 1, which selects the learnt padding.
        weights = np.concatenate(
            [lower.get_param("W"), lower.get_param("pad")[0][..., None]], axis=3
        )
        slots, hidden, pieces, width = weights.shape
        weights = weights.transpose(1, 2, 0, 3).reshape(hidden, pieces, slots * width)
        penalties = np.where(allowed, 0, -1e30).astype(np.float32)
        penalties[:, sorted(model.attrs["unseen_classes"])] -= 1e20
        graph = _Graph()
        x = graph.op("Flatten", graph.op("Gather", "tokens", "slots"))
        state = graph.maxout(x, weights, lower.get_param("b"))
        scores = graph.linear(state, upper.get_param("W"), upper.get_param("b"))
        scores = graph.op("Add", scores, graph.op("Gather", penalties, "situations"))
        inputs: dict[str, tuple[int, list[Any]]] = {
            "tokens": (TensorProto.FLOAT, [None, width]),
            "slots": (TensorProto.INT64, [None, slots]),
            "situations": (TensorProto.INT64, [None]),
        }
        self._session = graph.session(inputs, [graph.op("ArgMax", scores, axis=1, keepdims=0)])

    @staticmethod
    def table(vectors: Floats) -> Floats:
        """The tokens' vectors, and at position -1 the missing token."""
        table = np.zeros((len(vectors) + 1, vectors.shape[1] + 1), np.float32)
        table[:-1, :-1] = vectors
        table[-1, -1] = 1
        return table

    def choose(self, table: Floats, slots: Ints, situations: Ints) -> Ints:
        """`situations` are rows of `allowed`."""
        feed = {
            "tokens": table,
            "slots": _with_spare_row(slots),
            "situations": _with_spare_row(situations),
        }
        moves: Ints = self._session.run(None, feed)[0][: len(slots)]
        return moves
