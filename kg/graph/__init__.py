"""The library's one entry point. Each module here holds the methods of `Graph` for one job.

What only some methods need is imported in them, so that a command loads no more than it uses.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from extract.models import find_model
from extract.parsing.large.files import large_model_folder
from extract.scratch import scratch_folder
from kg.errors import SourceError
from kg.graph.answering import AnsweringGraph
from kg.graph.curating import CuratingGraph
from kg.graph.ingesting import IngestingGraph
from kg.graph.linking import LinkingGraph
from kg.graph.publishing import PublishingGraph
from kg.graph.querying import QueryingGraph
from kg.graph.reading import ReadingGraph
from kg.graph.upkeep import UpkeepGraph
from kg.ingest.opening import model_errors

if TYPE_CHECKING:
    from kg.sources import Source


class Graph(
    IngestingGraph,
    ReadingGraph,
    QueryingGraph,
    AnsweringGraph,
    CuratingGraph,
    LinkingGraph,
    PublishingGraph,
    UpkeepGraph,
):
    """A knowledge graph in a folder. Each call sees the latest commit, also of another process.

    The folder is `path`, else `$KG_STORE`, else `./kg-store`. The first write creates it.
    """


@contextmanager
def scratch_graph(sources: Iterable[Source]) -> Iterator[Graph]:
    """A graph of some sources that leaves no store behind."""
    with scratch_folder() as folder, Graph(folder / "store") as graph:
        if failures := graph.ingest(sources, collection="scratch").failures:
            raise SourceError(str(failures[0]))
        yield graph


def fetch_models(*, accurate: bool = False) -> list[Path]:
    """Download all that `kg` would fetch at first use, and return where it is.

    `accurate` adds the large model, of 451 MB.
    """
    from kg.ask.models.files import CHECKER, RANKER, READER
    from kg.topics.wordnet_build import wordnet_file

    with model_errors():
        found = [find_model().folder, wordnet_file()]
        found += (model.folder() for model in (RANKER, READER, CHECKER))
        return [*found, large_model_folder()] if accurate else found
