"""Ge, Huang and Wu, section 3.3: a small network picks the candidates for the steady algorithm."""

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods import fitted
from kg.summarize.methods.entities import Coverage
from kg.summarize.methods.entities_steady import expand_steadily
from kg.summarize.methods.salience import sentence_features
from kg.summarize.methods.vectors import Matrix, scaled
from kg.summarize.selection import Choice

INPUTS = (
    "early",
    "length",
    "relevance",
    "central",
    "like the matches",
    "names",
    "numbers",
    "dangling",
    "quoted",
)


def inputs_of(pool: SentencePool, coverage: Coverage) -> Matrix:
    """A row for each sentence that may be quoted."""
    features = sentence_features(pool)
    entity_score = scaled([coverage.score(sentence, set()) for sentence in pool.background])
    rows = {sentence: n for n, sentence in enumerate(pool.background)}
    matrix = np.column_stack([*(features[name] for name in INPUTS), entity_score])
    return matrix[[rows[sentence] for sentence in pool.sentences]]


def forward(network: dict[str, list[float]], inputs: Matrix) -> Matrix:
    """One hidden layer of tanh units, and a linear output."""
    hidden = np.tanh(inputs @ np.array(network["hidden"]) + network["hidden bias"])
    output: Matrix = np.round(hidden @ np.array(network["output"]), 9)
    return output


def choose(pool: SentencePool) -> Choice:
    coverage = Coverage(pool)
    return expand_steadily(
        pool, coverage, forward(fitted("entities-neural"), inputs_of(pool, coverage)).tolist()
    )
