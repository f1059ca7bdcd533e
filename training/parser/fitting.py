"""Batches, and the loss on one."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from training.parser.examples import Sentence
from training.parser.network import Network

Groups = list[list[Sentence]]


def groups_of(sentences: list[Sentence], tokens: int = 600) -> Groups:
    """Sentences of one length need no padding."""
    by_length = defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence.answers)].append(sentence)
    groups = []
    for length, alike in by_length.items():
        count = -(-len(alike) * length // tokens)
        groups += [alike[n::count] for n in range(count)]
    return groups


def batches(sentences: list[Sentence], size: int) -> Iterator[Groups]:
    while True:
        groups = groups_of(random.sample(sentences, len(sentences)))
        random.shuffle(groups)
        yield from (groups[n : n + size] for n in range(0, len(groups) - size + 1, size))


def answers_of(groups: Groups) -> Tensor:
    return torch.from_numpy(np.concatenate([s.answers for group in groups for s in group])).T


def arc_loss(arcs: list[Tensor], heads: Tensor) -> Tensor:
    flat = [scores.flatten(0, 1) for scores in arcs]
    pairs = zip(flat, heads.split([len(scores) for scores in flat]), strict=True)
    return sum(cross_entropy(*pair, reduction="sum") for pair in pairs) / len(heads)


def loss_of(network: Network, groups: Groups) -> Tensor:
    tags, heads, labels, names = answers_of(groups)
    scores = network(groups, heads)
    return (
        arc_loss(scores.arcs, heads)
        + 0.3 * arc_loss(scores.early_arcs, heads)
        + cross_entropy(scores.labels, labels)
        + 0.5 * cross_entropy(scores.tags, tags)
        + 1.5 * cross_entropy(scores.names, names)
    )
