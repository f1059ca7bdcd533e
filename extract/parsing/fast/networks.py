"""The small spaCy model's encoders, rebuilt as ONNX graphs.

Each output row depends on its own inputs only, never on the rest of the batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from extract.parsing.fast.graphs import Floats, Graph, Ints

# Rows for one call of an encoder: few enough to stay in the processor's cache.
_CHUNK = 384


def layers(model: Any, name: str) -> list[Any]:
    """A thinc model's layers of one kind, in the order in which they run."""
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _with_spare_row(rows: NDArray[Any]) -> NDArray[Any]:
    """A single row would go to another matrix kernel, which rounds differently."""
    return np.concatenate([rows, rows]) if len(rows) == 1 else rows


class Encoder:
    """spaCy's Tok2Vec: hashed embeddings, then residual windows."""

    def __init__(self, tok2vec: Any) -> None:
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self.columns: list[str] = layers(embed, "extract_features")[0].attrs["columns"]
        self._tables = layers(embed, "hashembed")
        (mix,), (norm,) = layers(embed, "maxout"), layers(embed, "layernorm")
        self.width: int = mix.get_dim("nO")
        graph = Graph()
        mixed = graph.normed_maxout("x", mix, norm)
        self._embed = graph.session({"x": (TensorProto.FLOAT, [None, mix.get_dim("nI")])}, [mixed])

        graph, halves = Graph(), ["even", "odd"]
        blocks = list(zip(layers(encode, "maxout"), layers(encode, "layernorm"), strict=True))
        self.reach = len(blocks)
        for maxout, norm in blocks:
            halves = graph.residual_window(halves[0], halves[1], maxout, norm)
        pairs = graph.op("Concat", *halves, axis=1)
        x = graph.op("Reshape", pairs, np.array([-1, self.width]))
        rows = (TensorProto.FLOAT, [None, self.width])
        self._encode = graph.session({"even": rows, "odd": rows}, [x])

    def embed(self, features: dict[str, NDArray[np.uint64]]) -> Floats:
        """A vector for each word, which does not depend on its neighbours."""
        parts = []
        for column, table in zip(self.columns, self._tables, strict=True):
            vectors = table.get_param("E")
            keys = table.ops.hash(np.ascontiguousarray(features[column]), table.attrs["seed"])
            parts.append(table.ops.gather_add(vectors, keys % len(vectors)))
        x = np.hstack(parts)
        embedded: Floats = self._embed.run(None, {"x": _with_spare_row(x)})[0][: len(x)]
        return embedded

    def encode(self, vectors: Floats, words: Ints, lengths: Ints) -> Floats:
        """A vector in context for each word of sentences that are laid end to end."""
        # As in spaCy, padding as wide as the reach lies between the sentences.
        gaps = self.reach + (lengths + self.reach) % 2
        places = np.arange(len(words)) + np.repeat(np.cumsum(gaps) - gaps, lengths)
        padded = np.zeros(places[-1] + 1 + 2 * self.reach, np.int64)
        padded[places + self.reach] = words
        return self._encode_padded(vectors, padded)[places]

    def _encode_padded(self, vectors: Floats, words: Ints) -> Floats:
        """A vector in context for all of `words` but the first and the last `reach`.

        Even and odd places round differently, so a sentence must always start at an even one.
        """
        margin = 2 * self.reach
        # Two rows more than are needed, so that neither half of a chunk is a single row.
        padded = np.pad(words, (0, 2 + len(words) % 2))
        chunks = []
        for start in range(0, len(words) - margin, _CHUNK):
            chunk = padded[start : start + _CHUNK + margin + 2]
            halves = {"even": vectors[chunk[::2]], "odd": vectors[chunk[1::2]]}
            chunks.append(self._encode.run(None, halves)[0][:-2])
        return np.concatenate(chunks)


def encoders_of(nlp: Any) -> list[Encoder]:
    """The one that the tagger and the parser share, and the entity recogniser's."""
    for_names = nlp.get_pipe("ner").model.get_ref("tok2vec").layers[0]
    return [Encoder(nlp.get_pipe("tok2vec").model), Encoder(for_names)]
