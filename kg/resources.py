"""The data folders that ship with the package."""

from pathlib import Path


def _folder(name: str) -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


ONTOLOGY = _folder("ontology")
QUERIES = _folder("queries")
