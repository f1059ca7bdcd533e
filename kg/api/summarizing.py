"""Summaries, topics and concepts."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.base import Base, model_errors
from kg.retrieve.request import Request
from kg.summarize.summary import Summary

if TYPE_CHECKING:
    from kg.evaluate.scoring import Evaluation
    from kg.topics.concepts import Concepts, ConceptTable
    from kg.topics.lda import Topic

_LABELLING_TERMS = 20


class Summarizing(Base):
    def summarize(self, query: str = "", *, save: bool = False, **options: Any) -> Summary:
        """A cited summary. `options` are those of `Request`. Only `save` writes to the graph."""
        from kg.sources.dates import with_days
        from kg.summarize.run import summarize

        with model_errors():
            summary = summarize(self.snapshot(), Request(query=query, **with_days(options)))
        if save and summary.sentences:
            from kg.summarize.output import saved

            with self._writer() as writer:
                summary.iri = saved.save(writer, summary)
        return summary

    def evaluate(
        self,
        queries: str | os.PathLike[str],
        methods: Sequence[str] = ("auto",),
        *,
        plot: str | os.PathLike[str] | None = None,
    ) -> list[Evaluation]:
        """Score methods on a file of queries with reference summaries."""
        from kg.evaluate import scoring
        from kg.evaluate.batch import read_batch

        lines = read_batch(Path(queries))
        results = [scoring.evaluate(self.summarize, lines, method) for method in methods]
        if plot:
            scoring.plot(results, Path(plot))
        return results

    def topics(self, *, labels: bool = False) -> tuple[list[Topic], list[str]]:
        """The corpus's LDA topics, the largest first, and any notes. `labels` names each by a concept."""
        from kg.topics.lda import topics_of

        topics = topics_of(self.snapshot())
        if not labels or not topics:
            return topics, []
        table = self._concept_table()
        for topic in topics:
            topic.label = table.label(
                {term.word: term.weight for term in topic.terms[:_LABELLING_TERMS]}
            )
        return topics, table.notes

    def concepts(self, term: str, *, context: str = "") -> Concepts:
        """What a term may mean, the likeliest sense in the context first."""
        return self._concept_table().senses(term, context)

    def holes(self, document: str, *, limit: int = 10, collection: str | None = None) -> Concepts:
        """Concepts that are strongly related to a document, and that it leaves out."""
        table = self.snapshot().documents
        (record,) = table.records(table.with_keys([table.named(document, collection)]))
        linked = [
            link.iris[0]
            for link in record.links
            if link and link.sure and link.source != "built-in"
        ]
        return self._concept_table().holes(
            f"{record.document.title} {record.document.text}", linked, limit
        )

    def _concept_table(self) -> ConceptTable:
        from kg.topics.concepts import concept_table

        with model_errors():
            return concept_table(self._settings(), self.folder)
