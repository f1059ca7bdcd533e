"""Build an ONNX graph from arrays of weights, and open it on one thread."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from extract.parsing.quantizing import FUSED, quantized
from extract.parsing.sessions import open_session

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
_TO_THE_END = 2**40
_ZERO = np.array(128, np.uint8)


class Rounded(NamedTuple):
    """A value in bytes, and what one step of a byte stands for."""

    name: str
    step: Floats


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
                self._weights.append(numpy_helper.from_array(value, name))
            yield value if isinstance(value, str) else name

    def rows(self, x: str, start: int, end: int) -> Any:
        return self.op("Slice", x, np.array([start]), np.array([end or _TO_THE_END]), np.array([0]))

    def rounded(self, x: str, limit: float) -> Rounded:
        """The range is fixed, since one that is measured would depend on the batch."""
        step = np.array(limit / 127, np.float32)
        return Rounded(self.op("QuantizeLinear", x, step, _ZERO), step)

    def linear(self, x: str | Rounded, weights: Floats, bias: Floats) -> Any:
        """`weights` are by output and input."""
        if isinstance(x, str):
            return self.op("Add", self.op("MatMul", x, weights.T), bias)
        whole, scales = quantized(weights)
        inputs = x.name, whole, x.step, scales, _ZERO, "", bias
        return self.op("MatMulIntegerToFloat", *inputs, domain=FUSED)

    def normed_maxout(self, x: str | Rounded, maxout: Any, norm: Any) -> Any:
        """Of thinc's layers, whose weights are by output, piece and input."""
        pieces = zip(maxout.get_param("W").swapaxes(0, 1), maxout.get_param("b").T, strict=True)
        largest = self.op("Max", *(self.linear(x, weights, bias) for weights, bias in pieces))
        scale, shift = norm.get_param("G"), norm.get_param("b")
        return self.op("LayerNormalization", largest, scale, shift, epsilon=1e-8)

    def residual_window(self, x: str, limit: float, maxout: Any, norm: Any) -> Any:
        """Each row but the first and the last, after it has heard from its two neighbours."""
        rounded = self.rounded(x, limit)
        shifted = (self.rows(rounded.name, start, start - 2) for start in range(3))
        windows = Rounded(self.op("Concat", *shifted, axis=1), rounded.step)
        return self.op("Add", self.rows(x, 1, -1), self.normed_maxout(windows, maxout, norm))

    def session(self, inputs: dict[str, tuple[int, list[Any]]], outputs: list[str]) -> Any:
        graph = helper.make_graph(
            self._nodes,
            "pipeline",
            [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            self._weights,
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return open_session(model.SerializeToString())
