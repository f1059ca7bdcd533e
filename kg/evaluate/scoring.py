"""Score methods against reference summaries, and plot the result."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median_high
from typing import Any

from msgspec import Struct

from kg.errors import KgError, UsageError
from kg.evaluate.batch import BatchQuery
from kg.evaluate.rouge import MEASURES, Score, mean_score, rouge
from kg.options import DEFAULT_WORDS
from kg.summarize.summary import Summary

_QUERIES_PLOTTED = 12
_BAR_WIDTH = 0.27
_LABEL_CHARACTERS = 28


class Evaluation(Struct):
    """One method's mean scores, and its ROUGE-1 for each query. `seconds` is the median."""

    method: str
    scores: dict[str, Score]
    seconds: float
    by_query: list[tuple[str, Score]]


def evaluate(
    summarize: Callable[..., Summary], queries: list[BatchQuery], method: str
) -> Evaluation:
    if not queries or not all(query.references for query in queries):
        raise UsageError('Every query needs "references": a list of summaries written by people.')
    texts, times = [], []
    for query in queries:
        started = time.perf_counter()
        summary = summarize(query.query, method=method, **query.options())
        times.append(time.perf_counter() - started)
        texts.append(" ".join(summary.summary.split()[: query.words or DEFAULT_WORDS]))
    scores = {
        measure: [
            rouge(measure, text, query.references)
            for text, query in zip(texts, queries, strict=True)
        ]
        for measure in MEASURES
    }
    return Evaluation(
        method,
        {measure: mean_score(found) for measure, found in scores.items()},
        median_high(times),
        [(query.query, score) for query, score in zip(queries, scores["ROUGE-1"], strict=True)],
    )


def plot(evaluations: Sequence[Evaluation], path: Path) -> None:
    """A panel for each measure across the methods, then Fetahu's Figure 4 for the first method."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise KgError("Plotting needs matplotlib: pip install matplotlib") from None
    figure = Figure(figsize=(12, 8), layout="constrained")
    panels = figure.subplot_mosaic([list(MEASURES), ["queries"] * len(MEASURES)])
    for measure in MEASURES:
        _bars(panels[measure], measure, [(e.method, e.scores[measure]) for e in evaluations])
    first = evaluations[0]
    _bars(
        panels["queries"], f"ROUGE-1 of {first.method} by query", first.by_query[:_QUERIES_PLOTTED]
    )
    panels["queries"].legend()
    try:
        figure.savefig(path)
    except ValueError as error:
        raise UsageError(f"{error}.") from None


def _bars(axes: Any, title: str, groups: list[tuple[str, Score]]) -> None:
    for n, name in enumerate(Score._fields):
        heights = [score[n] for _, score in groups]
        axes.bar(
            [place + _BAR_WIDTH * (n - 1) for place in range(len(groups))],
            heights,
            _BAR_WIDTH,
            label=name,
        )
    labels = [label[:_LABEL_CHARACTERS] for label, _ in groups]
    axes.set_xticks(range(len(groups)), labels, rotation=30, ha="right", parse_math=False)
    axes.set(title=title, ylabel="per cent")
