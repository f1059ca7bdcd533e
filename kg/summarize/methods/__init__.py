"""The summary methods by name. Each built-in one is a module with `choose(pool)`."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.errors import KgError, UsageError
from kg.registry import Registry

if TYPE_CHECKING:
    from kg.retrieve.candidates import SentencePool
    from kg.retrieve.wordings import Thesaurus
    from kg.store.snapshot import Snapshot
    from kg.summarize.selection import Choice

SummaryMethod = Callable[["SentencePool"], "Choice"]

BUILT_IN_METHODS = (
    "auto", "patterns", "tfidf", "entities", "entities-steady", "entities-neural", "wordnet",
    "diversity", "mmr", "concepts", "features", "lead",
)  # fmt: skip


def _built_in(name: str) -> SummaryMethod:
    """Imported on first use: some methods need gensim or WordNet."""

    def choose(pool: SentencePool) -> Choice:
        choice: Choice = import_module(f"{__name__}.{name.replace('-', '_')}").choose(pool)
        return choice

    return choose


_METHODS = Registry(
    "kg.summary_methods", {name: _built_in(name) for name in BUILT_IN_METHODS}, KgError
)


def summary_methods() -> list[str]:
    """The names of all methods, kg's own first."""
    return list(_METHODS)


def summary_method(name: str) -> SummaryMethod:
    """The method of that name."""
    if name not in _METHODS:
        raise UsageError(f"{name!r} is no method. Choose from: {', '.join(_METHODS)}.")
    return _METHODS[name]


def thesaurus_of(name: str, snapshot: Snapshot) -> Thesaurus | None:
    """A method that compares meanings must be offered sentences without the query's own words."""
    if name not in ("wordnet", "diversity", "features", "concepts"):
        return None
    from kg.topics.concepts import reference_table
    from kg.topics.thesaurus import ConceptThesaurus, WordNetThesaurus

    table = reference_table(snapshot.settings, snapshot.root) if name == "concepts" else None
    return ConceptThesaurus(table) if table else WordNetThesaurus()


def register_summary_method(name: str, method: SummaryMethod) -> None:
    """Add a method for this process. A package adds one with an entry point."""
    _METHODS.register(name, method)


@cache
def fitted(name: str) -> Any:
    from importlib.resources import files

    return json.loads(files(__name__).joinpath(f"{name}.json").read_bytes())["weights"]
