"""Turn a model's safetensors into an int8 ONNX graph, its embeddings and its head."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open

from extract.parsing.transformer import ROBERTA, Architecture, Floats, write_network
from kg.ask.models.files import EMBEDDINGS, HEAD, NETWORK


class _Layout(NamedTuple):
    """`family` starts the names of the encoder's weights. `head` has our names and the hub's."""

    family: str
    architecture: Architecture
    head: dict[str, str]


_LAYOUTS = {
    "ranker": _Layout(
        "bert",
        Architecture(6, 384, 1e-12, first_position=0, outliers=(63, 99, 157, 223)),
        {"pooler": "bert.pooler.dense", "output": "classifier"},
    ),
    "reader": _Layout("roberta", ROBERTA._replace(layers=6), {"output": "qa_outputs"}),
    "checker": _Layout(
        "roberta",
        ROBERTA._replace(layers=6, outliers=(410, 558, 581, 701)),
        {"pooler": "classifier.dense", "output": "classifier.out_proj"},
    ),
}
# The parts of a weight's name, as the graph's writer and as the hub's models have them.
_RENAMED = {
    "embeddings.inner.layer_norm": "embeddings.LayerNorm",
    "embeddings.inner": "embeddings",
    "layers.": "encoder.layer.",
    "mha.output": "attention.output.dense",
    "attn_output_layernorm": "attention.output.LayerNorm",
    "ffn.intermediate": "intermediate.dense",
    "ffn.output": "output.dense",
    "ffn_output_layernorm": "output.LayerNorm",
}


class _HubWeights:
    def __init__(self, file: Any, family: str) -> None:
        self._file, self._family = file, family

    def __getitem__(self, name: str) -> Floats:
        if "mha.input" in name:
            parts = (f"attention.self.{part}" for part in ("query", "key", "value"))
            return np.concatenate([self[name.replace("mha.input", part)] for part in parts])
        for ours, theirs in _RENAMED.items():
            name = name.replace(ours, theirs)
        tensor: Floats = self._file.get_tensor(f"{self._family}.{name}")
        return tensor


def convert(safetensors: Path, job: str, target: Path) -> None:
    layout = _LAYOUTS[job]
    with safe_open(safetensors, "numpy") as file:
        weights = _HubWeights(file, layout.family)
        write_network(weights, layout.architecture, target / NETWORK)
        np.save(target / EMBEDDINGS, weights["embeddings.word_embeddings.weight"].astype("<f2"))
        head = {
            f"{ours}.{part}": file.get_tensor(f"{theirs}.{part}")
            for ours, theirs in layout.head.items()
            for part in ("weight", "bias")
        }
        # The graph adds the first text's type to every piece, so the second needs the difference.
        types = weights["embeddings.token_type_embeddings.weight"]
        np.savez(target / HEAD, types=types - types[0], **head)
