"""Write an encoder of BERT's kind as an ONNX graph with int8 weights, from embedded pieces to their vectors."""

from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

from extract.parsing.quantizing import FUSED, quantized

Floats = NDArray[np.float32]
_ATTENTION_HEADS = 12
_ALIGNMENT = 64


class Weights(Protocol):
    """By the names that curated-transformers gives them."""

    def __getitem__(self, name: str, /) -> Floats: ...


class Architecture(NamedTuple):
    layers: int
    width: int
    epsilon: float
    first_position: int
    # These dimensions of the states dwarf the others, and would leave them few of the 256 steps.
    outliers: tuple[int, ...]


# RoBERTa counts positions from the one after its padding piece's number.
ROBERTA = Architecture(12, 768, 1e-5, first_position=2, outliers=(77, 453, 494, 588))


def write_network(weights: Weights, architecture: Architecture, target: Path) -> None:
    with target.with_suffix(".weights").open("wb") as file:
        graph = _Graph(weights, architecture, file)
        x = graph.placed("embedded")
        for layer in range(architecture.layers):
            x = graph.layer(x, f"layers.{layer}")
    target.write_bytes(graph.serialized("embedded", x))


class _Graph:
    """Each tensor goes straight to a file beside the graph, so only one is in memory."""

    def __init__(self, weights: Weights, architecture: Architecture, file: BinaryIO) -> None:
        self._weights, self._architecture, self._file = weights, architecture, file
        self._nodes: list[Any] = []
        self._tensors: list[TensorProto] = []

    def placed(self, x: str) -> str:
        name = "embeddings.inner"
        places = self._weights[f"{name}.position_embeddings.weight"]
        first_type = self._weights[f"{name}.token_type_embeddings.weight"][0]
        places = places[self._architecture.first_position :] + first_type
        start = self._op("Constant", value_ints=[0])
        used = self._op("Slice", places, start, self._op("Shape", x, start=1, end=2))
        return self._normed_sum(x, used, f"{name}.layer_norm")

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        joined = self._linear_of_state(x, f"{name}.mha.input")
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=2, num_outputs=3))
        attended = self._op("MultiHeadAttention", *parts, domain=FUSED, num_heads=_ATTENTION_HEADS)
        attended = self._quantized(attended, *self._parameters(f"{name}.mha.output"))
        x = self._normed_sum(x, attended, f"{name}.attn_output_layernorm")
        hidden = self._linear_of_state(x, f"{name}.ffn.intermediate")
        fed = self._linear_by_row(self._op("Gelu", hidden, domain=FUSED), f"{name}.ffn.output")
        return self._normed_sum(x, fed, f"{name}.ffn_output_layernorm")

    def _linear_of_state(self, x: str, name: str) -> str:
        """The outliers are multiplied apart, as floats."""
        weights, bias = self._parameters(name)
        outliers = np.array(self._architecture.outliers)
        ordinary = np.ones(self._architecture.width, np.float32)
        ordinary[outliers] = 0
        most = self._quantized(self._op("Mul", x, ordinary), weights * ordinary, bias)
        rest = self._op("MatMul", self._op("Gather", x, outliers, axis=2), weights.T[outliers])
        return self._op("Add", most, rest)

    def _linear_by_row(self, x: str, name: str) -> str:
        """A few pieces have huge activations, so each is brought to the same range first."""
        weights, bias = self._parameters(name)
        peaks = self._op("ReduceMax", x, self._op("Constant", value_ints=[2]))
        peaks = self._op("Max", peaks, self._op("Constant", value_float=1.0))
        product = self._quantized(self._op("Div", x, peaks), weights, np.zeros_like(bias))
        return self._op("Add", self._op("Mul", product, peaks), bias)

    def _quantized(self, x: str, weights: Floats, bias: Floats) -> str:
        rounded, scales = quantized(weights)
        return self._op("DynamicQuantizeMatMul", x, rounded, scales, "", bias, domain=FUSED)

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _normed_sum(self, x: str, y: str, name: str) -> str:
        scale, shift = self._parameters(name)
        summed, epsilon = self._op("Add", x, y), self._architecture.epsilon
        return self._op("LayerNormalization", summed, scale, shift, epsilon=epsilon)

    def _op(self, kind: str, *inputs: str | NDArray[Any], **options: Any) -> str:
        names = [value if isinstance(value, str) else self._stored(value) for value in inputs]
        output = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **options))
        return output

    def _stored(self, array: NDArray[Any]) -> str:
        tensor = TensorProto(
            name=f"w{len(self._tensors)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        place = {
            "location": Path(self._file.name).name,
            "offset": self._file.tell(),
            "length": array.nbytes,
        }
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(array.tobytes())
        self._tensors.append(tensor)
        return tensor.name

    def serialized(self, first: str, last: str) -> bytes:
        shape: list[int | str] = [1, "pieces", self._architecture.width]
        inputs, outputs = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)]
            for name in (first, last)
        )
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._tensors)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return bytes(model.SerializeToString())
