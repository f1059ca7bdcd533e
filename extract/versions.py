"""An extractor's identity comes from its content, so no change to it can pass unnoticed."""

from functools import cache
from pathlib import Path

from extract.checksums import folder_checksum
from extract.models import find_model
from extract.parsing.large.files import LARGE_MODEL


@cache
def rules_version() -> str:
    """Of this package's code, word lists and weights."""
    return folder_checksum(Path(__file__).parent)


def extractor_version(model: str, accurate: bool = False) -> str:
    """The large model is pinned by its checksum, so its name says enough and it is not fetched."""
    found = find_model(model)
    large = f"+{LARGE_MODEL}" if accurate else ""
    return f"{found.identity}+{folder_checksum(found.folder)}{large}/{rules_version()}"
