"""Answers, summaries, searches, topics and concepts."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.graph.base import BaseGraph, FilePath
from kg.options import (
    DEFAULT_EVIDENCE,
    AskOptions,
    Day,
    Expand,
    QuoteFilter,
    SearchFilter,
    SummaryOptions,
    first_day,
    last_day,
)

if TYPE_CHECKING:
    from kg.ask.answer import Answer
    from kg.evaluate.scoring import Evaluation
    from kg.quotes.quote import FoundQuotes
    from kg.search.results import SearchResults
    from kg.summarize.summary import Summary
    from kg.topics.concepts import Concepts
    from kg.topics.lda import Topic


class AnsweringGraph(BaseGraph):
    def ask(
        self,
        question: str,
        *,
        limit: int = DEFAULT_EVIDENCE,
        documents: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        models: bool = True,
    ) -> Answer:
        """A short answer with its evidence. `AskOptions` describes the options.

        The first call downloads two small models, unless `models` is False.
        """
        from kg.ask.run import ask

        options = AskOptions(
            question=question,
            limit=limit,
            documents=documents,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
            models=models,
        )
        with self._store.reading() as snapshot:
            return ask(snapshot, options)

    def summarize(
        self,
        query: str = "",
        *,
        words: int | None = None,
        ratio: float | None = None,
        method: str = "auto",
        documents: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        entities: Sequence[str] = (),
        speakers: Sequence[str] = (),
        expand: Expand = "or",
        timeline: bool = False,
        opinions: bool = False,
        known: Sequence[str] = (),
        known_until: Day | None = None,
        profile: FilePath | None = None,
        narrative: str = "",
        focus: float | None = None,
        antonyms: bool = True,
        min_confidence: float | None = None,
        explain: bool = False,
        save: bool = False,
    ) -> Summary:
        """A cited summary. `SummaryOptions` describes the options. Only `save` writes."""
        from kg.summarize.output import saved
        from kg.summarize.run import summarize

        options = SummaryOptions(
            query=query,
            words=words,
            ratio=ratio,
            method=method,
            documents=documents,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
            entities=entities,
            speakers=speakers,
            expand=expand,
            timeline=timeline,
            opinions=opinions,
            known=known,
            known_until=last_day(known_until),
            profile=profile,
            narrative=narrative,
            focus=focus,
            antonyms=antonyms,
            min_confidence=min_confidence,
            explain=explain,
        )
        with self._store.explaining_failures():
            summary = summarize(self._store.snapshot(), options)
        if save and summary.sentences:
            with self._store.writing() as writer:
                summary.iri = saved.save(writer, summary)
        return summary

    def search(
        self,
        query: str,
        *,
        exact: bool = False,
        documents: Sequence[str] = (),
        entities: Sequence[str] = (),
        speakers: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        limit: int | None = 20,
        offset: int = 0,
    ) -> SearchResults:
        """Documents with that title or id, then every sentence with the words or the "phrase".

        `SearchFilter` describes the filters.
        """
        from kg.search.finding import search

        wanted = SearchFilter(
            query=query,
            exact=exact,
            documents=documents,
            entities=entities,
            speakers=speakers,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
        )
        with self._store.reading() as snapshot:
            return search(snapshot, wanted, limit, offset)

    def quotes(
        self,
        query: str = "",
        *,
        speakers: Sequence[str] = (),
        documents: Sequence[str] = (),
        entities: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        direct: bool = False,
        sure: bool = False,
        limit: int | None = 20,
        offset: int = 0,
    ) -> FoundQuotes:
        """Quotations and reported statements, verbatim, the best first. See `QuoteFilter`."""
        from kg.quotes.search import find_quotes

        wanted = QuoteFilter(
            query=query,
            speakers=speakers,
            documents=documents,
            entities=entities,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
            direct=direct,
            sure=sure,
        )
        with self._store.reading() as snapshot:
            return find_quotes(snapshot, wanted, limit, offset)

    def evaluate(
        self, queries: FilePath, methods: Sequence[str] = ("auto",), *, plot: FilePath | None = None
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
        """The LDA topics, the largest first, and any notes. `labels` lets a reference name them."""
        from kg.topics.stored import labelled_topics

        with self._store.reading() as snapshot:
            return labelled_topics(snapshot, by_concept=labels)

    def concepts(self, term: str, *, context: str = "") -> Concepts:
        """What a term may mean, the likeliest sense in the context first."""
        from kg.topics.concepts import concept_table

        with self._store.explaining_failures():
            return concept_table(self._store.settings(), self.folder).senses(term, context)

    def holes(self, document: str, *, limit: int = 10, collection: str | None = None) -> Concepts:
        """Concepts that are strongly related to a document, and that it leaves out."""
        from kg.topics.stored import holes_in

        with self._store.reading() as snapshot:
            return holes_in(snapshot, document, collection, limit)
