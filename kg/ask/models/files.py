"""The models' entries in the cache, fetched from the Hugging Face hub and converted at first use."""

import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from extract.downloads import cached, download, hub_url

# Raise it with any change to what the conversion writes, or users keep their old entries.
_CONVERSION = 1

TOKENIZER = "tokenizer.json"
EMBEDDINGS = "embeddings.npy"
NETWORK = "network.onnx"
HEAD = "head.npz"


class Published(NamedTuple):
    """A model on the hub. `job` tells the conversion how its weights are laid out."""

    repository: str
    revision: str
    job: str
    megabytes: int
    weights_sha256: str
    tokenizer_sha256: str

    def folder(self) -> Path:
        name = f"{self.repository.partition('/')[2]}-{self.revision[:8]}-int8.{_CONVERSION}"
        return cached(name, self._fetch)

    def _fetch(self, scratch: Path) -> Path:
        url_of = partial(hub_url, self.repository, self.revision)
        target = scratch / "converted"
        target.mkdir()
        download(url_of(TOKENIZER), target / TOKENIZER, self.tokenizer_sha256)
        print(
            f"Questions are answered best with {self.repository}: one download of {self.megabytes} MB.",
            file=sys.stderr,
        )
        weights = scratch / "model.safetensors"
        download(url_of(weights.name), weights, self.weights_sha256)

        from kg.ask.models.conversion import convert

        convert(weights, self.job, target)
        return target


RANKER = Published(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "ranker",
    91,
    "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
)
READER = Published(
    "deepset/tinyroberta-squad2",
    "12b287c9df677e28b07f0a023850dba68c997dbf",
    "reader",
    326,
    "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
    "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
)
CHECKER = Published(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "checker",
    328,
    "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
)
