"""The parser's interface: sentences in, tags, heads and named entities out."""

import os
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from extract.models import Model

# ONNX Runtime reports to Microsoft from the moment it is imported, before its API can stop that.
# Only modules of this package import it, so this runs first, in every worker too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class Parsed(NamedTuple):
    """One segment, a list entry for each token. A root is its own head."""

    words: list[str]
    tags: list[str]
    lemmas: list[str]
    heads: list[int]
    labels: list[str]
    entities: list[tuple[int, int, str]]
    # For each token, the chance that its head and its label are both right, and the same for its
    # tag and for its place in or outside a name. A parser that cannot tell leaves them empty.
    arc_chances: Sequence[float] = ()
    tag_chances: Sequence[float] = ()
    name_chances: Sequence[float] = ()
    # Whether accurate parsing sent the segment on to the large model.
    by_large_model: bool = False


class Parser(Protocol):
    def parse(self, segments: list[str]) -> list[Parsed]:
        """Parse each segment alone. A segment is not empty, and has single spaces only."""


def load_parser(model: Model) -> Parser:
    from extract.parsing.fast import FastParser, is_supported
    from extract.parsing.stock import StockParser, load_pipeline

    nlp = load_pipeline(model)
    return FastParser(nlp) if is_supported(nlp) else StockParser(nlp)


def with_large_model(quick: Parser) -> Parser:
    """Accurate parsing. The large model is fetched if it is not in the cache."""
    from extract.parsing.cascade import CascadeParser
    from extract.parsing.large.files import large_model_folder
    from extract.parsing.large.parser import LargeParser

    return CascadeParser(quick, LargeParser(large_model_folder()))
