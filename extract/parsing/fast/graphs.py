"""Build an ONNX graph from arrays of weights, and open it on one thread."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
_TO_THE_END = 2**40


class Graph:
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
