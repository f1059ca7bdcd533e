"""The summary methods. Each module has `choose(pool)`."""

import json
from functools import cache
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import Any

from kg.retrieve.request import Method


def method_module(name: Method) -> ModuleType:
    """Imported on first use: some methods need gensim or WordNet."""
    return import_module(f"{__name__}.{name.replace('-', '_')}")


@cache
def fitted(name: str) -> Any:
    return json.loads(files(__name__).joinpath(f"{name}.json").read_bytes())["weights"]
