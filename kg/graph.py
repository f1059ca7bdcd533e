"""The library's one entry point.

What only some methods need is imported in them, so that a command loads no more than it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from extract.models import find_model
from extract.parsing.large.files import large_model_folder
from extract.scratch import scratch_folder
from kg.credentials import service_name
from kg.errors import SourceError, StoreDamagedError
from kg.ingest.opening import StoreAccess, model_errors
from kg.ingest.parser_choice import ParserChoice
from kg.options import (
    DEFAULT_EVIDENCE,
    AskOptions,
    DateOrder,
    Day,
    DocumentFilter,
    EntityFilter,
    Expand,
    FactFilter,
    QuoteFilter,
    ReadOptions,
    RelationFilter,
    SearchFilter,
    SummaryOptions,
    first_day,
    last_day,
)
from kg.read.completions import completions_of
from kg.read.document_text import ReadDocument, read_document
from kg.read.documents import DocumentView, Status, list_documents, status_of
from kg.read.edges import Edge, edges_of
from kg.read.fact_search import FoundFacts, fact_at, find_facts
from kg.read.facts import Citation, Fact
from kg.read.matches import Bearer, NameMatch
from kg.read.mentions import Mentions, NamedEntity, entities_in, find_mentions, sentences_stating
from kg.read.names import match_name
from kg.read.neighbours import Neighbour
from kg.read.nodes import describe, neighbourhood, prominent_entities
from kg.read.overview import Overview, overview_of
from kg.read.paths import FoundPaths, PathFinder
from kg.read.queries import query_text, run_query
from kg.read.relation_search import FoundRelations, find_relations, relation_at
from kg.read.relations import Relation
from kg.read.sentence_facts import facts_in
from kg.read.types import TypeView, types_in
from kg.settings import ReferenceKind, ReferenceSetting, Settings
from kg.sparql.execute import QueryJob, QueryResult
from kg.tables.memory import Memory

if TYPE_CHECKING:
    import rdflib
    from pyoxigraph import Triple

    from kg.ask.answer import Answer
    from kg.curate.references import LinkReport
    from kg.curate.undoing import Change
    from kg.dossier.documents import NamingDocument
    from kg.dossier.entity import EntityView
    from kg.evaluate.scoring import Evaluation
    from kg.ingest.plan import Confirm
    from kg.ingest.preview import Extraction
    from kg.ingest.report import IngestReport, Progress
    from kg.publish.description import Edition
    from kg.quotes.quote import FoundQuotes
    from kg.review.items import Decision, ReviewItem, ReviewKind, ReviewQueue
    from kg.search.results import SearchResults
    from kg.sources import Failure, Source
    from kg.sources.walk import Upload
    from kg.sparql.catalog import Value
    from kg.sparql.worker import QueryWorker
    from kg.store.snapshot import Snapshot
    from kg.summarize.summary import Summary
    from kg.tables.table import Table
    from kg.topics.concepts import Concepts
    from kg.topics.lda import Topic

DEFAULT_STORE = "kg-store"
FilePath = str | os.PathLike[str]


class _Keep(Enum):
    """The default of an option of `publish`, for some of which None has a meaning."""

    KEEP = "as in the last edition"


_KEEP = _Keep.KEEP


def _quiet(message: str) -> None:
    pass


class Graph:
    """A knowledge graph in a folder. Each call sees the latest commit, also of another process.

    The folder is `path`, else `$KG_STORE`, else `./kg-store`. The first write creates it.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self.folder = Path(path or os.environ.get("KG_STORE") or DEFAULT_STORE).absolute()
        self._store = StoreAccess(self.folder)
        self._tables = Memory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that this object last read, so that a writer can delete them."""
        self._store.close()

    def snapshot(self) -> Snapshot:
        """The latest commit's tables, for tests and training. They are no public interface."""
        with self._store.reading() as snapshot:
            return snapshot

    # Putting documents in, and taking them out

    def ingest(
        self,
        sources: Source | Iterable[Source],
        *,
        workers: int | None = None,
        cluster: str | None = None,
        prune: bool = False,
        replace: bool = False,
        confirm: bool | Confirm = False,
        dry_run: bool = False,
        model: str | None = None,
        accurate: bool | None = None,
        base: str | None = None,
        progress: Progress | None = None,
        collection: str | None = None,
        metadata: Mapping[str, str] | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        title_field: str | None = None,
        date_field: str | None = None,
        url_field: str | None = None,
        date_order: DateOrder | None = None,
    ) -> IngestReport:
        """Add new documents and replace changed ones. `ReadOptions` describes how they are read.

        A document that fails is listed in the report, and the others are stored. `replace` lets a
        text overwrite an unrelated one from another file. A `prune` that looks like a slip needs
        `confirm`: True, or a function that is asked a question. A `dry_run` only reports.
        `accurate` sends doubtful sentences to a large model. The store remembers it and `model`.
        """
        from kg.ingest.operations import ingest

        options = ReadOptions(
            collection=collection,
            metadata=metadata,
            text_field=text_field,
            id_field=id_field,
            title_field=title_field,
            date_field=date_field,
            url_field=url_field,
            date_order=date_order,
        )
        return ingest(
            self._store,
            sources,
            options,
            workers=workers,
            cluster=cluster,
            prune=prune,
            replace=replace,
            confirm=confirm,
            dry_run=dry_run,
            parser=ParserChoice(model, accurate),
            base=base,
            progress=progress,
        )

    def extract(
        self,
        sources: Source | Iterable[Source],
        *,
        model: str | None = None,
        accurate: bool | None = None,
        collection: str | None = None,
        metadata: Mapping[str, str] | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        title_field: str | None = None,
        date_field: str | None = None,
        url_field: str | None = None,
        date_order: DateOrder | None = None,
    ) -> Iterator[Extraction | Failure]:
        """What an ingest would find in each document. Nothing is stored."""
        from kg.ingest.operations import preview

        options = ReadOptions(
            collection=collection,
            metadata=metadata,
            text_field=text_field,
            id_field=id_field,
            title_field=title_field,
            date_field=date_field,
            url_field=url_field,
            date_order=date_order,
        )
        return preview(self._store, sources, options, ParserChoice(model, accurate))

    def remove(self, *ids: str, collection: str | None = None) -> int:
        """Remove documents by id or IRI, with all that came from them. One bad id removes none.

        The name of an uploaded table stands for all its rows.
        """
        from kg.curate.removal import remove_documents

        with self._store.writing() as writer:
            return remove_documents(writer, ids, collection)

    def rebuild(
        self,
        *,
        model: str | None = None,
        accurate: bool | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Extract every document again from its stored text, with another parser if given.

        This also mends a damaged store. Readers see the old one until the new one is whole.
        """
        from kg.ingest.operations import rebuild

        with self._store.explaining_failures():
            return rebuild(self._store, ParserChoice(model, accurate), workers, progress)

    def add_types(
        self,
        *files: str | Path,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Add types of relation and lists of names from TOML files, and extract everything again."""
        from kg.ingest.own_types import add_types

        with self._store.explaining_failures():
            return add_types(self._store, [Path(file) for file in files], workers, progress)

    def remove_types(
        self, name: str, *, workers: int | None = None, progress: Progress | None = None
    ) -> IngestReport:
        """Remove what the file of this name defined, and extract everything again."""
        from kg.ingest.own_types import remove_types

        with self._store.explaining_failures():
            return remove_types(self._store, name, workers, progress)

    # Reading

    def types(self) -> list[TypeView]:
        """The types of relation, and the user's lists of names."""
        return types_in(self._store.settings())

    def facts(
        self,
        *,
        subject: Sequence[str] = (),
        action: Sequence[str] = (),
        object: Sequence[str] = (),
        speaker: Sequence[str] = (),
        factuality: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        min_confidence: float | None = None,
        confirmed: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> FoundFacts:
        """The facts that match, by their documents' date and id, and then in the text's order.

        `FactFilter` describes the filters. Names are one value or a list, and a date is a `date`
        or text such as "2024-03".
        """
        wanted = FactFilter(
            subject=subject,
            action=action,
            object=object,
            speaker=speaker,
            factuality=factuality,
            min_confidence=min_confidence,
            confirmed=confirmed,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
        )
        with self._store.reading() as snapshot:
            return find_facts(snapshot, wanted, limit, offset)

    def fact(self, iri: str) -> Fact:
        """The fact with that IRI, or with that id."""
        with self._store.reading() as snapshot:
            return fact_at(snapshot, iri)

    def facts_in(self, sentences: Sequence[Citation]) -> list[list[Fact]]:
        """The facts of each cited sentence. One that is denied, hedged or attributed is never left out."""
        with self._store.reading() as snapshot:
            return facts_in(snapshot, sentences)

    def relations(
        self,
        *,
        type: Sequence[str] = (),
        entity: Sequence[str] = (),
        status: Sequence[str] = (),
        disputed: bool = False,
        subject: Sequence[str] = (),
        action: Sequence[str] = (),
        object: Sequence[str] = (),
        speaker: Sequence[str] = (),
        factuality: Sequence[str] = (),
        since: Day | None = None,
        until: Day | None = None,
        collection: str | None = None,
        min_confidence: float | None = None,
        confirmed: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> FoundRelations:
        """One row for each deal, office or other relation, those of the most documents first.

        `RelationFilter` describes the filters. A row that matches has all of its sources.
        """
        wanted = RelationFilter(
            type=type,
            entity=entity,
            status=status,
            disputed=disputed,
            subject=subject,
            action=action,
            object=object,
            speaker=speaker,
            factuality=factuality,
            min_confidence=min_confidence,
            confirmed=confirmed,
            since=first_day(since),
            until=last_day(until),
            collection=collection,
        )
        with self._store.reading() as snapshot:
            return find_relations(snapshot, wanted, limit, offset)

    def relation(self, iri: str) -> Relation:
        """The row with that IRI."""
        with self._store.reading() as snapshot:
            return relation_at(snapshot, iri)

    def entity(
        self,
        name: str,
        *,
        limit: int = 10,
        page: int = 1,
        min_confidence: float | None = None,
        events: bool = True,
    ) -> EntityView:
        """The dossier of an entity, by name, alias or IRI. `limit` holds for each of its lists.

        Finding the main `events` takes most of the time.
        """
        from kg.dossier.entity import view_entity

        with self._store.reading() as snapshot:
            return view_entity(snapshot, name, limit, page, min_confidence, events=events)

    def lookup(self, name: str, *, exact: bool = False) -> NameMatch:
        """Which entity a name means, and which others bear it. `exact` reads it as corrections do."""
        with self._store.reading() as snapshot:
            return match_name(snapshot, name, exact=exact)

    def suggest(self, text: str, *, limit: int = 8) -> list[Bearer]:
        """The entities whose names begin so, or else those whose names are spelt nearly so."""
        with self._store.reading() as snapshot:
            return completions_of(snapshot, text, limit)

    def overview(self, *, limit: int = 10) -> Overview:
        """The people, organisations and places in the most documents, and the documents' dates."""
        with self._store.reading() as snapshot:
            return overview_of(snapshot, limit)

    def neighbours(self, name: str, *, limit: int = 12) -> list[Neighbour]:
        """An entity, then those most often named with it."""
        with self._store.reading() as snapshot:
            return neighbourhood(snapshot, name, limit)

    def edges(self, entity: EntityView) -> list[Edge]:
        """Up to twelve of those around a dossier's entity, each with any typed relation to it."""
        with self._store.reading() as snapshot:
            return edges_of(snapshot, entity.iri, entity.relations, entity.neighbours)

    def mentions(
        self,
        *names: str,
        since: Day | None = None,
        until: Day | None = None,
        limit: int | None = 20,
        offset: int = 0,
    ) -> Mentions:
        """The sentences that mention all these entities, the oldest first. A dossier counts these."""
        with self._store.reading() as snapshot:
            return find_mentions(snapshot, names, first_day(since), last_day(until), limit, offset)

    def sentences_stating(self, iri: str, *, limit: int = 20) -> list[Citation]:
        """Where an amount stands, or whatever else has an IRI but no `mentions`."""
        with self._store.reading() as snapshot:
            return sentences_stating(snapshot, iri, limit)

    def documents_naming(
        self, name: str, *, limit: int = 20, offset: int = 0
    ) -> list[NamingDocument]:
        """A page of a dossier's `named_in`, without the work for the rest of it."""
        from kg.dossier.documents import documents_naming

        with self._store.reading() as snapshot:
            return documents_naming(snapshot, name, limit, offset)

    def entities_in(self, document_iri: str) -> list[NamedEntity]:
        """The named entities of a document, those in the most sentences first."""
        with self._store.reading() as snapshot:
            return entities_in(snapshot, document_iri)

    def prominent_entities(self, limit: int = 50) -> list[tuple[str, str]]:
        """The IRIs and labels of the people, organisations and places in the most documents."""
        with self._store.reading() as snapshot:
            return prominent_entities(snapshot, limit)

    def path(
        self,
        start: str,
        end: str,
        *,
        hops: int = 3,
        limit: int = 5,
        min_confidence: float | None = None,
    ) -> FoundPaths:
        """How two entities are connected, best paths first."""
        with self._store.reading() as snapshot:
            return PathFinder(snapshot, min_confidence).paths(start, end, hops, limit)

    def documents(
        self, *, collection: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[DocumentView]:
        """All documents by collection and id; with a `limit`, the newest first."""
        with self._store.reading() as snapshot:
            return list_documents(snapshot, collection, limit, offset)

    def table(
        self,
        wanted: FactFilter | QuoteFilter | EntityFilter | DocumentFilter,
        *,
        sort: str | None = None,
        count_all: bool = False,
    ) -> Table[Any]:
        """The facts, relations, quotations, entities or documents that a filter selects, counted.

        The quotations of many documents take seconds to count, which only `count_all` allows.
        """
        from kg.tables.choice import table_for

        with self._store.reading() as snapshot:
            return table_for(snapshot, self._tables, wanted, sort, count_all=count_all)

    def read(self, iri: str, *, page: int | None = None) -> ReadDocument:
        """A page of a document's text. A sentence's IRI opens its document at that sentence."""
        with self._store.reading() as snapshot:
            return read_document(snapshot, iri, page)

    def describe(self, iri: str) -> list[Triple]:
        """A node's triples, the labels of what they point at, and some of the links into it."""
        with self._store.reading() as snapshot:
            return describe(snapshot, iri)

    def status(self) -> Status:
        """What the store holds."""
        with self._store.reading() as snapshot:
            return status_of(snapshot)

    def size(self) -> tuple[int, int]:
        """How many triples and entities there are. The first call after a commit reads them all."""
        with self._store.reading() as snapshot:
            return snapshot.size

    def generation(self) -> str:
        """A name for the latest commit. What was read holds for as long as it stays the same."""
        with self._store.reading() as snapshot:
            return snapshot.folder.name

    def base(self) -> str:
        """The IRI that all of the store's own IRIs start with."""
        with self._store.reading() as snapshot:
            return snapshot.settings.base

    def query(
        self,
        query: str,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = None,
        format: str = "json",
        limit: int | None = None,
        memory_mb: int | None = None,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> QueryResult:
        """Run SPARQL, or a shipped query by name. The standard prefixes are declared.

        A graph result is written in `format` if that is an RDF syntax, and else as N-Triples.
        It ends after `limit` rows. With a `timeout` it runs in a process of its own, which is also
        killed at `memory_mb`, or once `is_abandoned` says so.
        """
        with self._store.reading() as snapshot:
            return run_query(
                snapshot, query, parameters, timeout, format, limit, memory_mb, is_abandoned
            )

    def query_text(self, query: str, parameters: Mapping[str, Value] | None = None) -> str:
        """A shipped query with its parameters filled in, to change or to run in another engine."""
        with self._store.reading() as snapshot:
            return query_text(snapshot, query, parameters)

    def query_in(
        self,
        worker: QueryWorker,
        job: QueryJob,
        *,
        timeout: float,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> QueryResult:
        """Run SPARQL in a process that stays for the next query, as a server needs."""
        with self._store.reading() as snapshot:
            return worker.run(snapshot.graph_folder, job, timeout, is_abandoned)

    # Answers, summaries, topics and concepts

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

    # Corrections and references

    def merge(self, *aliases: str, into: str) -> int:
        """Make entities one with another. Their IRIs still resolve, and point at it."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.merge(writer, [(alias, into) for alias in aliases])

    def merge_from(self, path: FilePath) -> int:
        """Merge by a CSV file of aliases and their names, which need not be in the graph yet."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.merge(writer, corrections.read_aliases(Path(path)), may_be_new=True)

    def split(
        self,
        name: str,
        *,
        documents: Sequence[str] = (),
        label: str | None = None,
        collection: str | None = None,
    ) -> str:
        """Split off the namesake in some documents, or with none undo a merge. Returns its IRI."""
        from kg.curate import corrections
        from kg.curate.naming import keys_named

        with self._store.writing() as writer:
            keys = [k for one in documents for k in keys_named(writer.snapshot, one, collection)]
            return corrections.split(writer, name, keys, label)

    def merged_into(self, name: str) -> list[Bearer]:
        """The other names of an entity, each of which `split` can take out by its IRI."""
        from kg.curate import corrections

        with self._store.reading() as snapshot:
            return corrections.merged_into(snapshot, name)

    def rename(self, name: str, label: str) -> list[Bearer]:
        """Give an entity another label. Its IRI stays. Returns the others with that label."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            return corrections.rename(writer, name, label)

    def retype(self, name: str, type: str) -> None:
        """Give an entity another type, such as Person."""
        from kg.curate import corrections

        with self._store.writing() as writer:
            corrections.retype(writer, name, type)

    def add_reference(self, *files: FilePath, progress: Callable[[str], None] = _quiet) -> int:
        """Load RDF dumps, a SKOS vocabulary or anchor counts. One broken file loads nothing."""
        from kg.curate import references

        with self._store.writing(create=Settings()) as writer:
            return references.add_files(writer, [Path(file) for file in files], progress)

    def add_wikidata(
        self,
        database: FilePath | None = None,
        *,
        progress: Callable[[str], None] = _quiet,
    ) -> None:
        """Link with spacy-entity-linker's knowledge base. Without `database`, download it."""
        from kg.linking.backends.wikidata import DOWNLOAD_SIZE, fetch_knowledge_base, library

        library()
        if database is None:
            progress(f"The Wikidata knowledge base is {DOWNLOAD_SIZE}. It is downloaded once.")
            with model_errors():
                database = fetch_knowledge_base()
        self._use_reference("wikidata", str(Path(database).resolve()))

    def add_endpoint(self, url: str) -> None:
        """Link with a SPARQL endpoint. From now on, names in documents and queries are sent to it."""
        self._use_reference("endpoint", url)

    def add_spotlight(self, url: str) -> None:
        """Link with a DBpedia Spotlight server. From now on, documents' text is sent to it."""
        self._use_reference("spotlight", url)

    def _use_reference(self, kind: ReferenceKind, location: str) -> None:
        from kg.curate import references

        with self._store.writing(create=Settings()) as writer:
            references.add_source(writer, kind, location)

    def references(self) -> list[ReferenceSetting]:
        """In the order in which they are asked. A service's address comes without credentials."""
        held = self.snapshot().settings.references
        return [replace(reference, location=service_name(reference.location)) for reference in held]

    def remove_reference(self, name: str) -> None:
        """Stop using the references of a kind, or the one with a URL."""
        from kg.curate import references

        with self._store.writing() as writer:
            references.remove(writer, name)

    def link(self) -> LinkReport:
        """Link all stored documents again with the current references, without parsing."""
        from kg.curate import references

        with self._store.writing() as writer:
            return references.relink(writer)

    def set_link(self, name: str, *iris: str) -> None:
        """Set an entity's links for good. With no IRIs, keep it unlinked."""
        from kg.curate import references

        with self._store.writing() as writer:
            references.set_link(writer, name, iris)

    # Review

    def review(
        self,
        *,
        kind: ReviewKind | None = None,
        entity: str | None = None,
        limit: int | None = 20,
        offset: int = 0,
    ) -> ReviewQueue:
        """Doubtful merges and likely duplicates, the most consequential first.

        With an `entity`, its own pairs, among them the merges that are sure.
        """
        from kg.review.queue import review_queue

        with self._store.reading() as snapshot:
            return review_queue(snapshot, kind, entity, limit, offset)

    def accept(self, *ids: str | ReviewItem) -> list[Decision]:
        """Say that pairs are one entity each, or confirm facts. One bad id changes nothing."""
        from kg.review.decisions import Answer, decide

        with self._store.writing() as writer:
            return decide(writer, (Answer(id, is_yes=True) for id in ids))

    def reject(self, *ids: str | ReviewItem) -> list[Decision]:
        """Keep pairs apart, or take facts out of the graph. One bad id changes nothing."""
        from kg.review.decisions import Answer, decide

        with self._store.writing() as writer:
            return decide(writer, (Answer(id, is_yes=False) for id in ids))

    def decide_from(self, sheet: FilePath | Upload) -> list[Decision]:
        """Accept and reject by a CSV of the queue or of facts. One bad row changes nothing."""
        from kg.review.decisions import decide
        from kg.review.sheet import read_answers

        with self._store.writing() as writer:
            return decide(writer, read_answers(sheet))

    def decisions(self) -> list[Decision]:
        """All that was accepted or rejected: the pairs, and then the facts."""
        from kg.review.decisions import all_decisions

        with self._store.reading() as snapshot:
            return all_decisions(snapshot)

    def undo(self, *ids: str) -> list[Decision]:
        """Take decisions back, and return them as they were."""
        from kg.review.decisions import undo

        with self._store.writing() as writer:
            return undo(writer, ids)

    @contextmanager
    def undoable(self) -> Iterator[Change]:
        """Note the ingests, removals, corrections and decisions made within, for `revert`."""
        from kg.curate.undoing import Change, noting

        change, store, outer = Change(), self._store, self._store.around_write
        store.around_write = lambda writer: noting(change, store.generations, writer)
        try:
            yield change
        finally:
            store.around_write = outer

    def revert(self, change: Change) -> None:
        """Take a change back. Later ones stay; if one of them touched the same thing, it fails."""
        from kg.curate.undoing import revert

        with self._store.writing() as writer:
            revert(writer, change)

    # Writing the graph out

    def export(
        self, output: IO[bytes], format: str = "ntriples", *, min_confidence: float | None = None
    ) -> list[str]:
        """Stream the whole graph to a binary file: as RDF, or as an edge list in CSV or GraphML.

        Returns notes on what an edge list left out.
        """
        from kg.publish.copies import export

        with self._store.reading() as snapshot:
            return export(snapshot, output, format, min_confidence)

    def to_rdflib(self) -> rdflib.Graph:
        """A copy of the whole graph in memory."""
        from kg.publish.copies import to_rdflib

        with self._store.reading() as snapshot:
            return to_rdflib(snapshot)

    def publish(
        self,
        folder: FilePath,
        *,
        base: str | _Keep = _KEEP,
        license: str | _Keep = _KEEP,
        title: str | _Keep | None = _KEEP,
        publisher: str | _Keep | None = _KEEP,
        collection: str | _Keep | None = _KEEP,
        text: bool | _Keep = _KEEP,
        pages: bool | _Keep = _KEEP,
        columns: Sequence[str] | _Keep = _KEEP,
        summaries: bool | _Keep = _KEEP,
        replace: bool = False,
        notify: Callable[[str], None] = _quiet,
    ) -> list[Edition]:
        """Write a new edition for a static host. Returns the folder's editions, the new one first.

        `Publication` describes the options; one that is left out stays as in the last edition.
        `replace` allows an edition with none of the last one's documents. `notify` is called with
        each line that says what went out and what stayed.
        """
        from kg.publish.site import publish

        options = {
            "base": base,
            "license": license,
            "title": title,
            "publisher": publisher,
            "collection": collection,
            "text": text,
            "pages": pages,
            "columns": columns,
            "summaries": summaries,
        }
        given = {name: value for name, value in options.items() if value is not _KEEP}
        with self._store.reading() as snapshot:
            return publish(snapshot, Path(folder), given, replace, notify)

    # Upkeep

    def check(self) -> list[str]:
        """What is wrong with the store: nothing, if the list is empty."""
        from kg.store.upkeep import faults

        with self._store.explaining_failures():
            try:
                return faults(self.snapshot())
            except StoreDamagedError as error:
                return [str(error)]

    def compact(self) -> int:
        """Rewrite the store, so that no file of it holds anything of a removed document.

        Returns how many corrections it forgot, since what they corrected has gone.
        """
        from kg.curate.removal import remove_traces

        with self._store.explaining_failures():
            self._store.prepare_to_write()
            return remove_traces(self._store.generations)

    def backup(self, folder: FilePath) -> None:
        """Copy the latest commit to a new folder. A writer may be at work meanwhile."""
        from kg.store.upkeep import back_up

        with self._store.reading() as snapshot:
            back_up(snapshot, Path(folder))

    def needs_migration(self) -> bool:
        """Whether the store has an older format, so that its first use will take a while."""
        with self._store.explaining_failures():
            return self._store.needs_migration()

    def migrate(self, *, progress: Progress | None = None) -> IngestReport | None:
        """Bring a store of an older format up to date, which any other call would do first."""
        with self._store.explaining_failures():
            return self._store.migrate(progress)


@contextmanager
def scratch_graph(sources: Iterable[Source]) -> Iterator[Graph]:
    """A graph of some sources that leaves no store behind."""
    with scratch_folder() as folder, Graph(folder / "store") as graph:
        if failures := graph.ingest(sources, collection="scratch").failures:
            raise SourceError(str(failures[0]))
        yield graph


def fetch_models(*, accurate: bool = False) -> list[Path]:
    """Download all that `kg` would fetch at first use, and return where it is.

    `accurate` adds the large model, of 451 MB.
    """
    from kg.ask.models.files import RANKER, READER
    from kg.topics.wordnet_build import wordnet_file

    with model_errors():
        found = [find_model().folder, wordnet_file(), RANKER.folder(), READER.folder()]
        return [*found, large_model_folder()] if accurate else found
