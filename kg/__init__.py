"""Turn English documents into a knowledge graph whose every statement leads to its sentence.

Each public name is listed twice: as an import, for type checkers, and in `_EXPORTS`, so that it is
loaded at first use. Worker processes import this package and need little of it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kg.version import VERSION

__version__ = VERSION

_EXPORTS = {
    "extract.derived.wording": ["Wording"],
    "kg.ask.answer": ["Answer", "AnswerRelation", "AnswerStep"],
    "kg.curate.references": ["LinkReport"],
    "kg.curate.undoing": ["Change"],
    "kg.dossier.descriptions": ["Description"],
    "kg.dossier.documents": ["NamingDocument"],
    "kg.dossier.entity": ["EntityView"],
    "kg.dossier.events": ["Event"],
    "kg.errors": [
        "KgError",
        "NotFoundError",
        "QueryError",
        "QueryLimitError",
        "SourceError",
        "StoreBusyError",
        "StoreDamagedError",
        "StoreError",
        "UnknownNameError",
        "UsageError",
    ],
    "kg.evaluate.batch": ["BatchQuery", "BatchQuestion", "read_batch", "read_questions"],
    "kg.evaluate.rouge": ["Score"],
    "kg.evaluate.scoring": ["Evaluation"],
    "kg.graph": ["Graph", "fetch_models", "scratch_graph"],
    "kg.ingest.preview": ["Extraction", "FoundFact", "FoundMention", "FoundTriple"],
    "kg.ingest.report": ["IngestReport"],
    "kg.options": [
        "AskOptions",
        "DeclaredOption",
        "DocumentFilter",
        "EntityFilter",
        "FactFilter",
        "QuoteFilter",
        "ReadOptions",
        "RelationFilter",
        "SearchFilter",
        "SummaryOptions",
        "declared_options",
    ],
    "kg.publish.description": [
        "Edition",
        "describe_served",
        "describe_service",
        "served_data_set",
    ],
    "kg.publish.vocabulary": ["ontology_terms", "ontology_triples"],
    "kg.publish.dumps": ["Dump"],
    "kg.publish.options": ["Publication"],
    "kg.rdf.terms": ["NODE_KINDS", "prefixes_under"],
    "kg.read.chains": ["Chain"],
    "kg.read.document_text": ["ReadDocument", "ReadSentence"],
    "kg.read.documents": ["DocumentView", "Status"],
    "kg.quotes.quote": ["FoundQuotes", "Quote", "QuotedWords"],
    "kg.read.fact_search": ["FACTUALITIES", "FoundFacts"],
    "kg.read.facts": ["Citation", "Dating", "Fact", "Participant", "Step"],
    "kg.read.edges": ["Edge"],
    "kg.read.mentions": ["Mentions", "NamedEntity"],
    "kg.read.hops": ["Hop"],
    "kg.read.matches": ["Bearer", "NameMatch"],
    "kg.read.neighbours": ["Neighbour"],
    "kg.read.streams": ["Stream"],
    "kg.read.types": ["TypeView"],
    "kg.read.overview": ["Overview"],
    "kg.read.paths": ["Connection", "FoundPaths"],
    "kg.read.relation_lines": ["RelationLine"],
    "kg.read.relation_search": ["FoundRelations"],
    "kg.read.relations": [
        "Claim",
        "Dispute",
        "Relation",
        "RelationPart",
        "RelationSource",
        "SourcePart",
    ],
    "kg.files": ["Checksum"],
    "kg.settings": ["ReferenceSetting"],
    "kg.resources": ["ONTOLOGY"],
    "kg.retrieve.candidates": ["SentencePool"],
    "kg.retrieve.sentence": ["PoolSentence"],
    "kg.review.items": ["Decision", "ReviewItem", "ReviewKind", "ReviewQueue", "ReviewSide"],
    "kg.search.results": ["SearchHit", "SearchResults"],
    "kg.sources.formats": ["FormatReader", "reader_suffixes", "register_reader"],
    "kg.sources.found": ["Failure", "Skipped"],
    "kg.sources.options": ["BadRow", "Content", "Member", "Unread"],
    "kg.sources.text": ["decode"],
    "kg.sources.walk": ["Source", "Upload"],
    "kg.sparql.catalog": ["Parameter", "ShippedQuery", "shipped_queries"],
    "kg.sparql.execute": ["QueryJob", "QueryResult"],
    "kg.sparql.worker": ["QueryWorker"],
    "kg.summarize.methods": [
        "BUILT_IN_METHODS",
        "SummaryMethod",
        "register_summary_method",
        "summary_method",
        "summary_methods",
    ],
    "kg.summarize.selection": ["Choice", "select", "select_by"],
    "kg.summarize.summary": ["Summary", "SummarySentence"],
    "kg.tables.entities": ["ListedEntity"],
    "kg.tables.table": ["Table"],
    "kg.topics.concepts": ["Concept", "Concepts"],
    "kg.topics.lda": ["Topic", "TopicTerm"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from extract.derived.wording import Wording as Wording
    from kg.ask.answer import Answer as Answer
    from kg.ask.answer import AnswerRelation as AnswerRelation
    from kg.ask.answer import AnswerStep as AnswerStep
    from kg.curate.references import LinkReport as LinkReport
    from kg.curate.undoing import Change as Change
    from kg.dossier.descriptions import Description as Description
    from kg.dossier.documents import NamingDocument as NamingDocument
    from kg.dossier.entity import EntityView as EntityView
    from kg.dossier.events import Event as Event
    from kg.errors import KgError as KgError
    from kg.errors import NotFoundError as NotFoundError
    from kg.errors import QueryError as QueryError
    from kg.errors import QueryLimitError as QueryLimitError
    from kg.errors import SourceError as SourceError
    from kg.errors import StoreBusyError as StoreBusyError
    from kg.errors import StoreDamagedError as StoreDamagedError
    from kg.errors import StoreError as StoreError
    from kg.errors import UnknownNameError as UnknownNameError
    from kg.errors import UsageError as UsageError
    from kg.evaluate.batch import BatchQuery as BatchQuery
    from kg.evaluate.batch import BatchQuestion as BatchQuestion
    from kg.evaluate.batch import read_batch as read_batch
    from kg.evaluate.batch import read_questions as read_questions
    from kg.evaluate.rouge import Score as Score
    from kg.evaluate.scoring import Evaluation as Evaluation
    from kg.files import Checksum as Checksum
    from kg.graph import Graph as Graph
    from kg.graph import fetch_models as fetch_models
    from kg.graph import scratch_graph as scratch_graph
    from kg.ingest.preview import Extraction as Extraction
    from kg.ingest.preview import FoundFact as FoundFact
    from kg.ingest.preview import FoundMention as FoundMention
    from kg.ingest.preview import FoundTriple as FoundTriple
    from kg.ingest.report import IngestReport as IngestReport
    from kg.options import AskOptions as AskOptions
    from kg.options import DeclaredOption as DeclaredOption
    from kg.options import DocumentFilter as DocumentFilter
    from kg.options import EntityFilter as EntityFilter
    from kg.options import FactFilter as FactFilter
    from kg.options import QuoteFilter as QuoteFilter
    from kg.options import ReadOptions as ReadOptions
    from kg.options import RelationFilter as RelationFilter
    from kg.options import SearchFilter as SearchFilter
    from kg.options import SummaryOptions as SummaryOptions
    from kg.options import declared_options as declared_options
    from kg.publish.description import Edition as Edition
    from kg.publish.description import describe_served as describe_served
    from kg.publish.description import describe_service as describe_service
    from kg.publish.description import served_data_set as served_data_set
    from kg.publish.dumps import Dump as Dump
    from kg.publish.options import Publication as Publication
    from kg.publish.vocabulary import ontology_terms as ontology_terms
    from kg.publish.vocabulary import ontology_triples as ontology_triples
    from kg.quotes.quote import FoundQuotes as FoundQuotes
    from kg.quotes.quote import Quote as Quote
    from kg.quotes.quote import QuotedWords as QuotedWords
    from kg.rdf.terms import NODE_KINDS as NODE_KINDS
    from kg.rdf.terms import prefixes_under as prefixes_under
    from kg.read.chains import Chain as Chain
    from kg.read.document_text import ReadDocument as ReadDocument
    from kg.read.document_text import ReadSentence as ReadSentence
    from kg.read.documents import DocumentView as DocumentView
    from kg.read.documents import Status as Status
    from kg.read.edges import Edge as Edge
    from kg.read.fact_search import FACTUALITIES as FACTUALITIES
    from kg.read.fact_search import FoundFacts as FoundFacts
    from kg.read.facts import Citation as Citation
    from kg.read.facts import Dating as Dating
    from kg.read.facts import Fact as Fact
    from kg.read.facts import Participant as Participant
    from kg.read.facts import Step as Step
    from kg.read.hops import Hop as Hop
    from kg.read.matches import Bearer as Bearer
    from kg.read.matches import NameMatch as NameMatch
    from kg.read.mentions import Mentions as Mentions
    from kg.read.mentions import NamedEntity as NamedEntity
    from kg.read.neighbours import Neighbour as Neighbour
    from kg.read.overview import Overview as Overview
    from kg.read.paths import Connection as Connection
    from kg.read.paths import FoundPaths as FoundPaths
    from kg.read.relation_lines import RelationLine as RelationLine
    from kg.read.relation_search import FoundRelations as FoundRelations
    from kg.read.relations import Claim as Claim
    from kg.read.relations import Dispute as Dispute
    from kg.read.relations import Relation as Relation
    from kg.read.relations import RelationPart as RelationPart
    from kg.read.relations import RelationSource as RelationSource
    from kg.read.relations import SourcePart as SourcePart
    from kg.read.streams import Stream as Stream
    from kg.read.types import TypeView as TypeView
    from kg.resources import ONTOLOGY as ONTOLOGY
    from kg.retrieve.candidates import SentencePool as SentencePool
    from kg.retrieve.sentence import PoolSentence as PoolSentence
    from kg.review.items import Decision as Decision
    from kg.review.items import ReviewItem as ReviewItem
    from kg.review.items import ReviewKind as ReviewKind
    from kg.review.items import ReviewQueue as ReviewQueue
    from kg.review.items import ReviewSide as ReviewSide
    from kg.search.results import SearchHit as SearchHit
    from kg.search.results import SearchResults as SearchResults
    from kg.settings import ReferenceSetting as ReferenceSetting
    from kg.sources.formats import FormatReader as FormatReader
    from kg.sources.formats import reader_suffixes as reader_suffixes
    from kg.sources.formats import register_reader as register_reader
    from kg.sources.found import Failure as Failure
    from kg.sources.found import Skipped as Skipped
    from kg.sources.options import BadRow as BadRow
    from kg.sources.options import Content as Content
    from kg.sources.options import Member as Member
    from kg.sources.options import Unread as Unread
    from kg.sources.text import decode as decode
    from kg.sources.walk import Source as Source
    from kg.sources.walk import Upload as Upload
    from kg.sparql.catalog import Parameter as Parameter
    from kg.sparql.catalog import ShippedQuery as ShippedQuery
    from kg.sparql.catalog import shipped_queries as shipped_queries
    from kg.sparql.execute import QueryJob as QueryJob
    from kg.sparql.execute import QueryResult as QueryResult
    from kg.sparql.worker import QueryWorker as QueryWorker
    from kg.summarize.methods import BUILT_IN_METHODS as BUILT_IN_METHODS
    from kg.summarize.methods import SummaryMethod as SummaryMethod
    from kg.summarize.methods import register_summary_method as register_summary_method
    from kg.summarize.methods import summary_method as summary_method
    from kg.summarize.methods import summary_methods as summary_methods
    from kg.summarize.selection import Choice as Choice
    from kg.summarize.selection import select as select
    from kg.summarize.selection import select_by as select_by
    from kg.summarize.summary import Summary as Summary
    from kg.summarize.summary import SummarySentence as SummarySentence
    from kg.tables.entities import ListedEntity as ListedEntity
    from kg.tables.table import Table as Table
    from kg.topics.concepts import Concept as Concept
    from kg.topics.concepts import Concepts as Concepts
    from kg.topics.lda import Topic as Topic
    from kg.topics.lda import TopicTerm as TopicTerm
else:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'kg' has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
