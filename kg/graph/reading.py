"""Read facts, relations, entities and documents."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from kg.graph.base import BaseGraph
from kg.options import (
    Day,
    DocumentFilter,
    EntityFilter,
    FactFilter,
    QuoteFilter,
    RelationFilter,
    first_day,
    last_day,
)
from kg.read.completions import completions_of
from kg.read.document_text import ReadDocument, read_document
from kg.read.documents import DocumentView, Status, list_documents, status_of, titles_at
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
from kg.read.relation_search import FoundRelations, find_relations, relation_at
from kg.read.relations import Relation
from kg.read.sentence_facts import facts_in
from kg.read.streams import Stream, stream_of
from kg.read.types import TypeView, types_in

if TYPE_CHECKING:
    from pyoxigraph import Triple

    from kg.dossier.documents import NamingDocument
    from kg.dossier.entity import EntityView
    from kg.tables.table import Table


class ReadingGraph(BaseGraph):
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

    def stream(self, wanted: FactFilter, *, limit: int | None = None) -> Stream[Any]:
        """What `facts` lists, or for a `RelationFilter` what `relations` does, a row at a time."""
        with self._store.reading() as snapshot:
            return stream_of(snapshot, wanted, limit, self._store.explaining_failures)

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

    def titles(self, sentences: Iterable[str]) -> dict[str, str]:
        """For the IRI of each sentence, its document's title, if it has one."""
        with self._store.reading() as snapshot:
            return titles_at(snapshot, sentences)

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
        After `prepare_tables`, that holds only for a filter with a query.
        """
        from kg.tables.choice import table_for

        with self._store.reading() as snapshot:
            return table_for(snapshot, self._memory, wanted, sort, count_all=count_all)

    def prepare_tables(self, pause: Callable[[], None] = lambda: None) -> None:
        """Outline all facts, entities and quotations now, so that this commit's tables are quick.

        It takes seconds, and calls `pause` between the pieces of that work.
        """
        from kg.tables.choice import prepare_tables

        with self._store.reading() as snapshot:
            prepare_tables(snapshot, self._memory, pause)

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
