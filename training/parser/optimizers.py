"""Muon for matrices, Adam for vectors, and a sparse RMSProp for the table."""

import torch
from torch import Tensor

from training.parser.network import Network

_DECAY = 0.08
# A row of the table is seen seldom, so it takes longer steps.
_TABLE_RATE = 6
_NEWTON_SCHULZ = (
    (8.21, -23.6, 17.4),
    (4.11, -2.95, 0.545),
    (3.95, -2.91, 0.552),
    (3.32, -2.49, 0.51),
)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring the singular values close to one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x = matrix / (matrix.norm() + 1e-12)
    for a, b, c in _NEWTON_SCHULZ:
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Optimizer:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._table = network.table.weight
        self._dense = [p for p in network.parameters() if p is not self._table]
        self._momenta = {p: torch.zeros_like(p) for p in self._dense if p.ndim == 2}
        rest = [p for p in self._dense if p not in self._momenta]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self._squares = torch.zeros(len(self._table))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._dense, 1.0)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in self._momenta.items():
            momentum.lerp_(matrix.grad, 0.1)
            update = _orthogonal(matrix.grad.lerp(momentum, 0.9))
            matrix.mul_(1 - rate * _DECAY)
            matrix.sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
        gradient = self._table.grad.coalesce()
        rows, values = gradient.indices()[0], gradient.values()
        squares = self._squares[rows] = 0.98 * self._squares[rows] + values.square().mean(1)
        self._table.index_add_(
            0, rows, values / (squares.sqrt()[:, None] + 1e-8), alpha=-rate * _TABLE_RATE
        )
        self._network.zero_grad()
