"""Fit `auto`, one model for each kind of text, and the network of `entities-neural`.

    python -m training.summaries DATA STORES

DATA has a folder for each set, with documents.jsonl and queries.jsonl. STORES is a scratch folder.
"""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from kg import Graph
from kg.evaluate.rouge import rouge
from kg.options import SummaryOptions
from kg.retrieve.candidates import SentencePool, fill, open_pool
from kg.stemming import stems
from kg.summarize.methods.auto import DEFAULT_FOCUS, cover
from kg.summarize.methods.entities import Coverage
from kg.summarize.methods.entities_neural import inputs_of
from kg.summarize.methods.salience import Pairs, TextKind, kind_of_text
from kg.summarize.methods.vectors import scaled
from kg.summarize.selection import in_reading_order
from training.linear import FOLDS, save

SCRIPT = "training/summaries.py"
DATA = (
    "Samples of NEWTS (CC BY-NC-SA 4.0), AspectNews (MIT), TD-QFS (no licence stated), Timeline17 "
    "with the references of Pratapa et al. (CC BY-NC 4.0), SQuALITY (CC BY 4.0), Opinosis (Apache 2.0)"
)


@dataclass
class Example:
    set_name: str
    fold: int
    pool: SentencePool
    kind: TextKind
    pairs: Pairs
    references: list[str]
    # Those for the other queries on the same documents.
    other_references: list[str]

    def shares(self, references: list[str]) -> np.ndarray:
        """The share of the references that have each word pair."""
        found = [set(pairwise(stems(reference))) for reference in references]
        return np.array(
            [sum(pair in pairs for pairs in found) for pair in self.pairs.numbers]
        ) / len(found)

    def targets(self, specific: bool) -> np.ndarray:
        own = self.shares(self.references)
        return np.maximum(own - 2 * self.shares(self.other_references), 0) if specific else own

    def summary(self, models: dict[str, dict[str, float]]) -> str:
        chosen = cover(self.pool, self.pairs, self.kind, models).sentences
        return " ".join(sentence.text for sentence in in_reading_order(chosen))


def read_examples(data: Path, stores: Path) -> list[Example]:
    examples = []
    for queries in sorted(data.glob("*/queries.jsonl")):
        name = queries.parent.name
        graph = Graph(stores / name)
        graph.ingest(queries.with_name("documents.jsonl"))
        groups: dict[str, int] = {}
        rows = [json.loads(line) for line in queries.read_text("utf-8").split("\n") if line]
        for row in rows:
            options = SummaryOptions(
                query=row["query"], documents=row["documents"] or (), words=row["words"]
            )
            pool = open_pool(graph.snapshot(), options)
            fill(pool)
            # The queries on one document stay in one fold.
            group = groups.setdefault(str(row["documents"] or row["id"]), len(groups))
            others = [
                r
                for o in rows
                if o is not row and o["documents"] == row["documents"]
                for r in o["references"]
            ]
            if pool.sentences:
                examples.append(
                    Example(
                        name,
                        group % FOLDS,
                        pool,
                        kind_of_text(pool),
                        Pairs(pool),
                        row["references"],
                        others,
                    )
                )
    return examples


def fit_kind(examples: list[Example], specific: bool) -> dict[str, float]:
    features = np.vstack([example.pairs.features for example in examples])
    targets = np.concatenate([example.targets(specific) for example in examples])
    hit = targets > 0
    model = LogisticRegression(C=0.1, fit_intercept=False, solver="newton-cholesky").fit(
        np.vstack([features, features[hit]]),
        np.repeat([0, 1], [len(targets), hit.sum()]),
        sample_weight=np.concatenate([1 - targets, targets[hit]]),
    )
    return dict(zip(examples[0].pairs.names, model.coef_[0].round(3).tolist(), strict=True))


def fit_auto(examples: list[Example]) -> dict[str, dict[str, float]]:
    models = {}
    for kind in sorted({example.kind for example in examples}):
        own = [example for example in examples if example.kind == kind]
        models[kind] = fit_kind(own, specific=False)
        if kind in DEFAULT_FOCUS:
            paired = [example for example in own if example.other_references]
            models[f"{kind}, for this query only"] = fit_kind(paired, specific=True)
    return models


def fit_network(examples: list[Example]) -> dict[str, list[float]]:
    """Learn each sentence's rank by how much of it the references have. Each set counts alike."""
    by_set = defaultdict(list)
    for example in examples:
        pool, wanted = example.pool, example.targets(specific=False)
        merits = [wanted[example.pairs.of[s]].sum() / (s.length + 5) for s in pool.sentences]
        rows = np.column_stack([inputs_of(pool, Coverage(pool)), scaled(merits)])
        by_set[example.set_name].append(rows)
    random = np.random.default_rng(0)
    data = np.vstack([random.choice(np.vstack(rows), 5000) for rows in by_set.values()])
    network = MLPRegressor(
        hidden_layer_sizes=[6], activation="tanh", random_state=0, tol=1e-6, max_iter=400
    )
    network.fit(data[:, :-1], data[:, -1])
    parts = {
        "hidden": network.coefs_[0],
        "hidden bias": network.intercepts_[0],
        "output": network.coefs_[1][:, 0],
    }
    return {name: values.round(3).tolist() for name, values in parts.items()}


def main(data: Path, stores: Path) -> None:
    examples = read_examples(data, stores)
    scores = defaultdict(list)
    for fold in range(FOLDS):
        models = fit_auto([example for example in examples if example.fold != fold])
        for example in (example for example in examples if example.fold == fold):
            summary = example.summary(models)
            scores[example.set_name].append(rouge("ROUGE-2", summary, example.references).f1)
    means = {name: round(fmean(values), 1) for name, values in scores.items()}
    print(f"ROUGE-2 of auto, cross-validated: {means}, mean {fmean(means.values()):.2f}")
    save("kg/summarize/methods/auto.json", fit_auto(examples), SCRIPT, DATA)
    save("kg/summarize/methods/entities-neural.json", fit_network(examples), SCRIPT, DATA)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
