"""Turn the published pipeline, which needs torch, into files that do not."""

import json
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
import srsly
from spacy.util import load_config

from extract.parsing.large.checkpoint import Checkpoint
from extract.parsing.large.files import EMBEDDINGS, HEADS, NETWORK, PIECES
from extract.parsing.transformer import ROBERTA, write_network

_LISTENERS = ("tagger", "parser", "ner")
_POOLING_LAYERS = ("with_ragged_last_layer", "reduce_mean")
_ROWS_AT_ONCE = 4096


def convert(pipeline: Path, target: Path) -> None:
    target.mkdir()
    transformer = pipeline / "transformer" / "model"
    _write_heads(pipeline, target / HEADS)
    _write_pieces(transformer, target / PIECES)
    # torch's archive is the last value in the file, and a zip is read from its end.
    with ZipFile(transformer) as archive:
        weights = Checkpoint(archive, prefix="curated_encoder.")
        _write_embeddings(weights, target / EMBEDDINGS)
        write_network(weights, ROBERTA, target / NETWORK)


def _write_heads(pipeline: Path, target: Path) -> None:
    """The pipeline without its transformer. Its components read `Doc.tensor` instead."""
    shutil.copytree(pipeline, target, ignore=shutil.ignore_patterns("transformer"))
    config = load_config(pipeline / "config.cfg", interpolate=True)
    config["nlp"]["pipeline"].remove("transformer")
    width = config["components"].pop("transformer")["model"]["hidden_width"]
    for name in _LISTENERS:
        listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": width, "upstream": "*"}
        config["components"][name]["model"]["tok2vec"] = listener
        saved = target / name / "model"
        saved.write_bytes(srsly.msgpack_dumps(_without_pooling(srsly.read_msgpack(saved))))
    config.to_disk(target / "config.cfg")


def _without_pooling(model: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """thinc saves parallel lists, with an entry for each layer, and refers to layers by place."""
    kept = [n for n, node in enumerate(model["nodes"]) if node["name"] not in _POOLING_LAYERS]
    model = {key: [entries[n] for n in kept] for key, entries in model.items()}
    for node, attributes in zip(model["nodes"], model["attrs"], strict=True):
        node["index"] = kept.index(node["index"])
        node["refs"] = {
            name: kept.index(n) if n in kept else None for name, n in node["refs"].items()
        }
        if node["name"] == "last_transformer_layer_listener":
            attributes.clear()
    return model


def _write_pieces(transformer: Path, target: Path) -> None:
    with transformer.open("rb") as file:
        # The weights come after the attributes, and are left unread.
        stream = srsly.msgpack.Unpacker(file, raw=False, strict_map_key=False)
        stream.read_map_header()
        while stream.unpack() != "attrs":
            stream.skip()
        (saved,) = (a["byte_bpe_processor"] for a in stream.unpack() if "byte_bpe_processor" in a)
    target.write_text(json.dumps(srsly.msgpack_loads(saved)), "utf-8")


def _write_embeddings(weights: Checkpoint, target: Path) -> None:
    name = "embeddings.inner.word_embeddings.weight"
    header = {"descr": "<f2", "fortran_order": False, "shape": weights.shape(name)}
    with target.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for block in weights.blocks(name, _ROWS_AT_ONCE):
            file.write(block.astype("<f2").tobytes())
