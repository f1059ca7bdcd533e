"""An extractor's identity comes from its content, so no change to it can pass unnoticed."""

from functools import cache
from pathlib import Path

from extract.checksums import folder_checksum
from extract.models import find_model


@cache
def rules_version() -> str:
    """Of this package's code, word lists and weights."""
    return folder_checksum(Path(__file__).parent)


def extractor_version(model: str) -> str:
    found = find_model(model)
    return f"{found.identity}+{folder_checksum(found.folder)}/{rules_version()}"
