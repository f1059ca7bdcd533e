"""The library's one entry point. The command line and the server call nothing else."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from extract.models import find_model
from extract.scratch import scratch_folder
from kg.api.asking import Asking
from kg.api.base import explaining_failures, model_errors
from kg.api.curating import Curating
from kg.api.ingesting import Ingesting
from kg.api.publishing import Publishing
from kg.api.summarizing import Summarizing
from kg.api.upkeep import Upkeep
from kg.errors import SourceError

if TYPE_CHECKING:
    from kg.sources import Source


@explaining_failures
class Graph(Ingesting, Curating, Asking, Summarizing, Publishing, Upkeep):
    """A knowledge graph in a folder. Each call sees the latest commit, also of another process.

    The folder is `path`, else `$KG_STORE`, else `./kg-store`. The first write creates it.
    """


@contextmanager
def scratch_graph(sources: "Iterable[Source]") -> Iterator[Graph]:
    """A graph of some sources that leaves no store behind."""
    with scratch_folder() as folder, Graph(folder / "store") as graph:
        if failures := graph.ingest(sources, collection="scratch").failures:
            raise SourceError(str(failures[0]))
        yield graph


def fetch_models() -> list[Path]:
    """Download all that `kg` would fetch at first use, and return where it is."""
    from kg.topics.wordnet_build import wordnet_file

    with model_errors():
        return [find_model().folder, wordnet_file()]
