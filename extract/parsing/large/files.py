"""The large model's entry in the cache, fetched and converted at first use."""

import sys
from pathlib import Path

from extract.downloads import cache_folder, cached
from extract.models import fetch_pipeline

_NAME = "en_core_web_trf"
_VERSION = "3.8.0"
_BUILD = "pyh55bf090_0"
_SHA256 = "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf"
# Raise it with any change to what the conversion writes, or users keep their old entries.
_CONVERSION = 1
LARGE_MODEL = f"{_NAME}-{_VERSION}-int8.{_CONVERSION}"
FETCH_COMMAND = "kg models fetch --accurate"

HEADS = "heads"
PIECES = "pieces.json"
EMBEDDINGS = "embeddings.npy"
NETWORK = "network.onnx"


def large_model_folder() -> Path:
    return cached(LARGE_MODEL, _fetch, FETCH_COMMAND)


def _fetch(scratch: Path) -> Path:
    from extract.parsing.large.conversion import convert

    print(
        f"Accurate parsing needs {_NAME}: one download of 451 MB. "
        f"It takes 1 GB in {cache_folder()} while it is converted, and 170 MB afterwards.",
        file=sys.stderr,
    )
    converted = scratch / "converted"
    convert(fetch_pipeline(_NAME, _VERSION, _BUILD, _SHA256, scratch), converted)
    return converted
