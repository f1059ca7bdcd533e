"""Fit `auto` and the network of `entities-neural`, and score every method on sets it has not seen.

    python -m training.summaries DATA NEWS STORES [METHOD...]

DATA has a folder for each set, with documents.jsonl and queries.jsonl. NEWS is a file of articles
with headlines. STORES is a scratch folder. With no METHOD, all are scored.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse
from sklearn.neural_network import MLPRegressor

from kg.evaluate.rouge import rouge
from kg.options import SummaryOptions
from kg.retrieve.candidates import SentencePool
from kg.store.snapshot import Snapshot
from kg.summarize.methods import BUILT_IN_METHODS
from kg.summarize.methods.auto import Model, cover
from kg.summarize.methods.entities import Coverage
from kg.summarize.methods.entities_neural import forward, inputs_of
from kg.summarize.methods.entities_steady import expand_steadily
from kg.summarize.methods.salience import Wording
from kg.summarize.methods.vectors import scaled
from kg.summarize.run import summarize
from kg.summarize.selection import Choice, in_reading_order, with_neighbours
from training.linear import save
from training.summary_sets import Example, example, read_set, stored, subjects_in_the_news

SCRIPT = "training/summaries.py"
# The references of any other set are only scored against: their terms are not open.
OPEN_SETS = ("aspectnews", "opinosis", "squality")
DATA = (
    "The references of AspectNews (MIT), Opinosis (Apache 2.0) and SQuALITY (CC BY 4.0); with no "
    "labels, the headlines and leads of BBC News (all rights the BBC's) against related articles"
)
MOST_SCORED = 100
PENALTY, WEIGHT_OF_WORDS = 0.001, 0.5
NETWORK_ROWS = 5000


class Block(NamedTuple):
    """A set's examples in one piece. A group is the words, or the pairs, of one example."""

    has: sparse.csr_array
    groups: np.ndarray
    wanted: np.ndarray
    sentences: np.ndarray
    units: np.ndarray


def block_of(examples: list[Example]) -> Block:
    examples = [e for e in examples if e.wanted[e.wording.is_pair == 1].any()]
    wordings = [e.wording for e in examples]
    has = [
        sparse.csr_array((np.ones(len(w.unit)), (w.unit, w.owner)), (len(w.numbers), len(w.of)))
        for w in wordings
    ]
    groups = np.concatenate([2 * n + w.is_pair for n, w in enumerate(wordings)])
    wanted = np.concatenate([e.wanted for e in examples])
    wanted *= np.where(groups % 2, 1, WEIGHT_OF_WORDS) / np.bincount(groups, wanted)[groups]
    return Block(
        sparse.block_diag(has, "csr"),
        groups,
        wanted / len(examples),
        np.vstack([np.column_stack(list(w.sentence_features.values())) for w in wordings]),
        np.vstack([np.column_stack(list(w.unit_features.values())) for w in wordings]),
    )


def fit_auto(sets: list[list[Example]]) -> Model:
    """Give the references' units the greatest share of their group. Each set counts alike."""
    blocks, first = list(map(block_of, sets)), sets[0][0].wording
    cut = len(first.sentence_features)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = PENALTY * weights @ weights, 2 * PENALTY * weights
        for has, groups, wanted, sentences, units in blocks:
            weight = np.exp(sentences @ weights[:cut])
            drawn = has @ weight
            rates = drawn * np.exp(units @ weights[cut:])
            shares = rates / np.bincount(groups, rates)[groups]
            total -= wanted @ np.log(shares) / len(blocks)
            error = (shares * np.bincount(groups, wanted)[groups] - wanted) / len(blocks)
            slope += np.append(sentences.T @ (weight * (has.T @ (error / drawn))), units.T @ error)
        return total, slope

    start = np.zeros(cut + len(first.unit_features))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-7).x.round(2).tolist()
    return {
        "sentences": dict(zip(first.sentence_features, best[:cut], strict=True)),
        "units": dict(zip(first.unit_features, best[cut:], strict=True)),
    }


def fit_network(sets: list[list[Example]]) -> dict[str, list[float]]:
    """Learn each sentence's rank by how much of it the references have. Each set counts alike."""

    def rows(one: Example) -> np.ndarray:
        pool, wanted = one.pool, one.wanted * one.wording.is_pair
        merits = [wanted[one.wording.of[s]].sum() / (s.length + 5) for s in pool.sentences]
        return np.column_stack([inputs_of(pool, Coverage(pool)), scaled(merits)])

    random = np.random.default_rng(0)
    data = np.vstack([random.choice(np.vstack(list(map(rows, own))), NETWORK_ROWS) for own in sets])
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


def _by_network(pool: SentencePool, network: dict[str, list[float]]) -> Choice:
    coverage = Coverage(pool)
    return expand_steadily(pool, coverage, forward(network, inputs_of(pool, coverage)).tolist())


# How each fitted method is fitted, and how it chooses with given weights.
FITTED: dict[str, tuple[Callable[..., Any], Callable[..., Choice]]] = {
    "auto": (fit_auto, lambda pool, model: cover(pool, Wording(pool), model)),
    "entities-neural": (fit_network, _by_network),
}


def score(
    snapshot: Snapshot, options: SummaryOptions, references: list[str], weights: Any
) -> float:
    if options.method in FITTED:
        pool = example(snapshot, options, references).pool
        chosen = FITTED[options.method][1](pool, weights).sentences if pool.sentences else []
        text = " ".join(s.text for s in in_reading_order(with_neighbours(chosen, pool.budget)))
    else:
        text = summarize(snapshot, options).summary
    return rouge("ROUGE-2", text, references).f1


def main(data: Path, news: Path, stores: Path, methods: list[str]) -> None:
    names = sorted(queries.parent.name for queries in data.glob("*/queries.jsonl"))
    snapshots = {name: stored(data / name / "documents.jsonl", stores / name) for name in names}
    queries = {name: read_set(data / name) for name in names}
    sets = {name: [example(snapshots[name], *row) for row in queries[name]] for name in OPEN_SETS}
    sets["news"] = subjects_in_the_news(stored(news, stores / "news"))
    sets = {name: [e for e in own if e.pool.sentences] for name, own in sets.items()}
    shipped = {method: fit(list(sets.values())) for method, (fit, _) in FITTED.items()}
    for method, weights in shipped.items():
        save(f"kg/summarize/methods/{method}.json", weights, SCRIPT, DATA)

    scored = {name: rows[:: ceil(len(rows) / MOST_SCORED)] for name, rows in queries.items()}
    print("| Method |", " | ".join(names), "| Mean |")
    print("| Queries |", " | ".join(str(len(rows)) for rows in scored.values()), "| |")
    for method in methods:
        means = []
        for name, rows in scored.items():
            weights = shipped.get(method)
            if weights and name in sets:
                weights = FITTED[method][0]([own for other, own in sets.items() if other != name])
            asked = ((replace(options, method=method), wanted) for options, wanted in rows)
            means.append(fmean(score(snapshots[name], *row, weights) for row in asked))
        cells = " | ".join(f"{mean:.1f}" for mean in [*means, fmean(means)])
        print(f"| `{method}` | {cells} |", flush=True)


if __name__ == "__main__":
    main(
        Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:] or [*BUILT_IN_METHODS]
    )
