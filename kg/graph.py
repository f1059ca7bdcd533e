"""The library's one entry point. The command line and the server call nothing else."""

from pathlib import Path

from extract.models import find_model
from kg.api.asking import Asking
from kg.api.base import model_errors
from kg.api.curating import Curating
from kg.api.ingesting import Ingesting
from kg.api.publishing import Publishing
from kg.api.summarizing import Summarizing


class Graph(Ingesting, Curating, Asking, Summarizing, Publishing):
    """A knowledge graph in a folder. Each call sees the latest commit, also of another process.

    The folder is `path`, else `$KG_STORE`, else `./kg-store`. The first write creates it.
    """


def fetch_models() -> list[Path]:
    """Download all that `kg` would fetch at first use, and return where it is."""
    with model_errors():
        return [find_model().folder]
