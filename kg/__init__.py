"""Turn English documents into a knowledge graph whose every statement leads to its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.version import VERSION

if TYPE_CHECKING:
    from kg.errors import (
        KgError,
        NotFoundError,
        QueryError,
        QueryLimitError,
        SourceError,
        StoreBusyError,
        StoreDamagedError,
        StoreError,
        UsageError,
    )
    from kg.graph import Graph, fetch_models, scratch_graph
    from kg.sparql.catalog import shipped_queries

__version__ = VERSION
__all__ = [
    "Graph",
    "KgError",
    "NotFoundError",
    "QueryError",
    "QueryLimitError",
    "SourceError",
    "StoreBusyError",
    "StoreDamagedError",
    "StoreError",
    "UsageError",
    "fetch_models",
    "scratch_graph",
    "shipped_queries",
]


def __getattr__(name: str) -> Any:
    """Import on first use, since worker processes load this package and need little of it."""
    if name not in __all__:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    module = "errors" if name.endswith("Error") else "graph"
    return getattr(
        import_module(f"kg.{'sparql.catalog' if name == 'shipped_queries' else module}"), name
    )
