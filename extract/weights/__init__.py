"""Small linear models over named features. The scripts in `training/` fit them."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import exp


@cache
def weights(name: str) -> dict[str, float]:
    fitted: dict[str, float] = json.loads(files(__name__).joinpath(f"{name}.json").read_bytes())[
        "weights"
    ]
    return fitted


def probability(name: str, features: Iterable[str]) -> float:
    table = weights(name)
    return 1 / (1 + exp(-sum([table.get(feature, 0.0) for feature in features])))


def those_that_hold(conditions: dict[str, object]) -> list[str]:
    return [feature for feature, holds in conditions.items() if holds]


def bucket(number: int) -> int:
    """0, 1, 2, then one step for each doubling."""
    return number if number < 3 else (number - 1).bit_length() + 1
