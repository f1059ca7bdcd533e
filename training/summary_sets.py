"""The queries and references that summary methods are fitted and scored on."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from tantivy import Occur, Query

from kg import Graph
from kg.index.table import all_of
from kg.options import SummaryOptions
from kg.retrieve.candidates import SentencePool, fill, open_pool
from kg.stemming import stems
from kg.store.snapshot import Snapshot
from kg.summarize.methods.salience import Wording, units_of

SUBJECTS, SUBJECT_WORDS = 80, 100
FEWEST_HEADLINES, MOST_HELD_OUT, FEWEST_CANDIDATES = 4, 8, 10


@dataclass
class Example:
    pool: SentencePool
    references: list[str]

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.pool)

    @cached_property
    def wanted(self) -> np.ndarray:
        """The share of the references that have each unit."""
        found = [units_of(stems(reference)) for reference in self.references]
        has = [[unit in units for unit in self.wording.numbers] for units in found]
        return np.asarray(np.mean(has, axis=0))


def stored(documents: Path, store: Path) -> Snapshot:
    graph = Graph(store)
    graph.ingest(documents)
    return graph.snapshot()


def read_set(folder: Path) -> list[tuple[SummaryOptions, list[str]]]:
    lines = (folder / "queries.jsonl").read_text("utf-8").split("\n")
    return [
        (
            SummaryOptions(
                query=row["query"], documents=row["documents"] or (), words=row["words"]
            ),
            row["references"],
        )
        for row in map(json.loads, filter(None, lines))
    ]


def example(snapshot: Snapshot, options: SummaryOptions, references: list[str]) -> Example:
    pool = open_pool(snapshot, options)
    fill(pool)
    return Example(pool, references)


def subjects_in_the_news(snapshot: Snapshot) -> list[Example]:
    """Examples that need no labels: what most headlines name is a query.

    Half of those articles leave the pool, and their headlines and leads are the references.
    """
    return list(islice(_subjects(snapshot), SUBJECTS))


def _subjects(snapshot: Snapshot) -> Iterator[Example]:
    index = snapshot.sentences
    titles = index.term("kind", "Title")
    counts = index.by_entity(titles)
    for slug in sorted(counts, key=lambda slug: (-counts[slug], slug)):
        hits = sorted(index.hits(all_of([titles, index.any_of("entity", [slug])])))
        if len(hits) < FEWEST_HEADLINES:
            continue
        keys = [hit.document for hit in hits[::2][:MOST_HELD_OUT]]
        held_out = open_pool(snapshot, SummaryOptions()).load_documents(keys)
        record = held_out[0].record
        label = record.annotations.entities[record.slugs.index(slug)].label
        pool = open_pool(snapshot, SummaryOptions(query=label, words=SUBJECT_WORDS))
        others = [(Occur.Must, pool.scope), (Occur.MustNot, index.in_documents(keys))]
        pool.scope = Query.boolean_query(others)
        fill(pool)
        if len(pool.sentences) > FEWEST_CANDIDATES:
            leads = ((d.record.document.title, d.sentence(d.prose[0])) for d in held_out if d.prose)
            yield Example(pool, [f"{title} {lead.text}" for title, lead in leads])
