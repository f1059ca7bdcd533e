"""python -m training.parser DATA [--exclude FILE...] [--minutes 40] [--out FILE.npz]

Trains on each DATA/*.jsonl.gz but dev.jsonl.gz. A line is a sentence, with its `words`, `spaces`,
`tags`, `heads`, `labels`, `names` (BIO), `corpus` and `document`. DATA/TERMS names the texts and
their terms, a line each, and is recorded beside the weights. Needs the `train` extra.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import torch

from benchmarks.parser import Row, measure, read
from extract.models import find_model
from extract.parsing.fast import WEIGHTS, FastParser, fingerprint
from extract.parsing.stock import load_pipeline
from training.parser.examples import Featurizer, split, with_variants
from training.parser.export import calibrated, save
from training.parser.fitting import batches, loss_of
from training.parser.network import Network
from training.parser.optimizers import Optimizer
from training.parser.overlap import without_overlap
from training.parser.pieces import SOURCE, load_pieces

_RATE, _WARM_STEPS, _GROUPS_A_STEP = 0.006, 40, 5
# Each round reads the data, draws new variants of it, and ends by writing the weights.
_ROUNDS = 3
_DEV = "dev.jsonl.gz"


def _tokens_by_corpus(rows: list[Row]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for row in rows:
        counts[row["corpus"]] += len(row["words"])
    return dict(counts.most_common())


def train(data: Path, exclude: list[Path], minutes: float, out: Path) -> None:
    """The learning rate falls to nothing by the clock, so a run takes `minutes` on any machine."""
    start = time.monotonic()

    def progress() -> float:
        return (time.monotonic() - start) / (60 * minutes)

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    pieces, vectors = load_pieces()
    featurizer = Featurizer(pieces)
    network = Network(vectors, featurizer.classes)
    optimizer, steps = Optimizer(network), 0
    for number in range(1, _ROUNDS + 1):
        paths = sorted(path for path in data.glob("*.jsonl.gz") if path.name != _DEV)
        rows = (row for path in paths for row in read(path))
        rows, held_out = split(without_overlap(rows, [*exclude, data / _DEV]))
        for groups in batches(list(featurizer.sentences(with_variants(rows))), _GROUPS_A_STEP):
            if (done := progress()) >= number / _ROUNDS:
                break
            steps += 1
            (loss := loss_of(network, groups)).backward()
            optimizer.step(_RATE * min(steps / _WARM_STEPS, 1 - done))
            if steps % 200 == 0:
                print(f"{done:.0%}, step {steps}: loss {loss.item():.3f}", flush=True)
        torch.save(network.state_dict(), data / "checkpoint.pt")
        nlp = load_pipeline(find_model())
        card = {
            "script": "training/parser",
            "data": (data / "TERMS").read_text("utf-8").splitlines(),
            "tokens": _tokens_by_corpus(rows),
            "embeddings": f"{SOURCE}, Apache 2.0",
            "pipeline": fingerprint(nlp),
            "classes": featurizer.classes,
        }
        save(calibrated(network, list(featurizer.sentences(iter(held_out)))), pieces, card, out)
        print(measure(FastParser(nlp, out), read(data / _DEV)), flush=True)


if __name__ == "__main__":
    options = argparse.ArgumentParser(usage=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--exclude", type=Path, nargs="*", default=[], help="sets that score")
    options.add_argument("--minutes", type=float, default=40)
    options.add_argument("--out", type=Path, default=WEIGHTS)
    train(**vars(options.parse_args()))
