"""What is kept of an analysis once its tokens are gone."""

from typing import NamedTuple

import msgspec

from extract.annotations import Annotations, Triple, Wording
from extract.pipeline import Analysis
from extract.readings import triples_of, wordings_of


class Findings(NamedTuple):
    annotations: Annotations
    # Each sentence's `Syntax` in MessagePack, which is far smaller than its objects.
    syntax: list[msgspec.Raw]
    # Both are empty unless they were asked for.
    wordings: list[Wording]
    triples: list[Triple]


def findings_of(analysis: Analysis, worded: bool) -> Findings:
    return Findings(
        analysis.annotations(),
        msgspec.msgpack.decode(msgspec.msgpack.encode(analysis.syntax()), type=list[msgspec.Raw]),
        wordings_of(analysis) if worded else [],
        triples_of(analysis) if worded else [],
    )
