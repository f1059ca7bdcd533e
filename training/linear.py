"""Fit linear models over named features, and write their weights."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

ROOT = Path(__file__).parent.parent
FOLDS = 5

# The names that hold, or a value for each name.
Features = list[str] | dict[str, float]
# The options of one decision, each with its features and how right it is, from 0 to 1.
Choice = list[tuple[Features, float]]


def yes_or_no(features: Features, label: float) -> Choice:
    """Logistic regression is a choice between these features and none."""
    return [(features, label), ([], 1 - label)]


def _valued(features: Features) -> list[tuple[str, float]]:
    return list(features.items()) if isinstance(features, dict) else [(f, 1.0) for f in features]


def fit(choices: Sequence[Choice], penalty: float, least: int = 3) -> dict[str, float]:
    """Softmax regression that maximises the probability given to the right options."""
    counts = Counter(name for choice in choices for features, _ in choice for name in features)
    names = {name: n for n, name in enumerate(sorted(f for f, c in counts.items() if c >= least))}
    options = [option for choice in choices for option in choice]
    rows, columns, values = zip(
        *(
            (row, names[name], value)
            for row, (features, _) in enumerate(options)
            for name, value in _valued(features)
            if name in names
        ),
        strict=True,
    )
    matrix = sparse.csr_array((values, (rows, columns)), (len(options), len(names)))
    right = np.array([label for _, label in options], float)
    owner = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(matrix @ weights, -40, 40))
        total, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = matrix.T @ (odds / total[owner] - odds * right / good[owner])
        return np.log(
            total / good
        ).sum() + penalty * weights @ weights, slope + 2 * penalty * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(best[n]), 3) for name, n in names.items()}


def score(weights: dict[str, float], features: Features) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in _valued(features))


def chance(weights: dict[str, float], features: Features) -> float:
    return float(1 / (1 + np.exp(-score(weights, features))))


def folds(count: int) -> Iterator[tuple[list[int], list[int]]]:
    """Positions to fit on, and positions to test on."""
    for fold in range(FOLDS):
        yield [n for n in range(count) if n % FOLDS != fold], list(range(fold, count, FOLDS))


def save(path: str, weights: object, script: str, data: str) -> None:
    content = {"script": script, "data": data, "weights": weights}
    (ROOT / path).write_text(json.dumps(content, indent=0, ensure_ascii=False) + "\n", "utf-8")
