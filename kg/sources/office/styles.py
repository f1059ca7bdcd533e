"""Styles that are based on other styles."""

from collections.abc import Mapping
from typing import TypeVar

_Key = TypeVar("_Key")
_LONGEST_LINEAGE = 50


def lineage(style: _Key, parents: Mapping[_Key, _Key]) -> list[_Key]:
    """A style, after those that it inherits from. A loop among them does no harm."""
    styles = [style]
    while styles[0] in parents and parents[styles[0]] not in styles:
        styles.insert(0, parents[styles[0]])
        if len(styles) == _LONGEST_LINEAGE:
            break
    return styles
