"""BERT's word pieces and their embeddings, which the parser's own start from."""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

SOURCE = "google-bert/bert-base-uncased"


def load_pieces() -> tuple[list[str], np.ndarray]:
    pieces = Path(hf_hub_download(SOURCE, "vocab.txt")).read_text("utf-8").split("\n")[:-1]
    with safe_open(hf_hub_download(SOURCE, "model.safetensors"), "np") as weights:
        vectors = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    kept = [n for n, p in enumerate(pieces) if p in ("[PAD]", "[UNK]") or not _is_special(p)]
    vectors = vectors[kept] - vectors[kept].mean(axis=0)
    vectors /= vectors.std(axis=1, keepdims=True)
    vectors[:2] = 0
    return [pieces[n] for n in kept], vectors


def _is_special(piece: str) -> bool:
    return piece.startswith("[") and len(piece) > 1
