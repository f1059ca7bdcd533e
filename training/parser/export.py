"""Calibrate a trained network, and write it as the parser reads it."""

import copy
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from extract.parsing.fast.scorer import DISTANCES
from training.parser.examples import Sentence
from training.parser.fitting import answers_of, arc_loss, groups_of
from training.parser.network import Network


def _best_scale(loss: Callable[[float], Tensor]) -> float:
    return float(min(np.arange(0.5, 1.2, 0.02), key=lambda scale: loss(scale).item()))


@torch.no_grad()
def calibrated(network: Network, held_out: list[Sentence]) -> Network:
    """A copy with a temperature for each output, folded into its last layer."""
    network = copy.deepcopy(network).eval()
    groups = groups_of(held_out)
    tags, heads, labels, names = answers_of(groups)
    scores = network(groups, heads)
    for layer, given, wanted in (
        (network.tags, scores.tags, tags),
        (network.labels, scores.labels, labels),
        (network.names, scores.names, names),
    ):
        scale = _best_scale(lambda scale, x=given, y=wanted: cross_entropy(scale * x, y))
        layer.weight *= scale
        layer.bias *= scale
    scale = _best_scale(lambda scale: arc_loss([scale * arcs for arcs in scores.arcs], heads))
    size = (network.arcs.project.out_features - DISTANCES) // 2
    # Scaling the heads' side and the distances scales the whole score.
    network.arcs.project.weight[size:] *= scale
    network.arcs.project.bias[size:] *= scale
    return network


@torch.no_grad()
def save(network: Network, pieces: list[str], card: dict[str, Any], path: Path) -> None:
    """The table is in int8 with a scale for each row, and the rest in float16."""
    table = network.rows(torch.arange(network.table.num_embeddings)).numpy()
    scales = np.maximum(abs(table).max(axis=1), 1e-6) / 127
    dense = {
        name: weights.numpy().astype(np.float16)
        for name, weights in network.state_dict().items()
        if name not in ("table.weight", "from_pretrained.weight")
    }
    np.savez(
        path,
        table=(table / scales[:, None]).round().astype(np.int8),
        table_scales=scales,
        pieces=np.frombuffer("\n".join(pieces).encode(), np.uint8),
        **dense,
    )
    path.with_suffix(".json").write_text(json.dumps(card, indent=1) + "\n", "utf-8")
