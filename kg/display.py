"""Results as rows, chains, Markdown and RDF: what the command line and the server show."""

from typing import TYPE_CHECKING

from pyoxigraph import Triple, serialize

from extract.text.cue_times import without_times
from kg.options import MIN_CONFIDENCE_HELP
from kg.publish.spreadsheet import csv_chunks, write_csv
from kg.quotes.rows import QUOTE_COLUMNS, QUOTE_TABLE_COLUMNS, quote_row
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS, xml_safe
from kg.rdf.terms import PREFIXES
from kg.read.chains import chains_of
from kg.read.fact_rows import COLUMNS, JSON_COLUMNS, TABLE_COLUMNS, row_of, table_row_of
from kg.read.facts import Citation
from kg.read.listing import doubtful_notes
from kg.read.relation_rows import (
    cited_source,
    relation_sheet,
    relation_table,
    sheet_layout,
    table_layout,
)
from kg.review.rows import DECISION_COLUMNS, REVIEW_COLUMNS, decision_row, review_row
from kg.search.results import SEARCH_COLUMNS, SEARCH_TABLE_COLUMNS, search_row
from kg.summarize.output.render import as_markdown, as_turtle, citation, with_headings

if TYPE_CHECKING:
    from kg.ask.answer import Answer

__all__ = [
    "COLUMNS",
    "DECISION_COLUMNS",
    "JSON_COLUMNS",
    "MIN_CONFIDENCE_HELP",
    "QUOTE_COLUMNS",
    "QUOTE_TABLE_COLUMNS",
    "RDF_FORMATS",
    "RESULT_FORMATS",
    "REVIEW_COLUMNS",
    "SEARCH_COLUMNS",
    "SEARCH_TABLE_COLUMNS",
    "TABLE_COLUMNS",
    "as_markdown",
    "as_rdf",
    "as_turtle",
    "chains_of",
    "citation",
    "cited_source",
    "csv_chunks",
    "decision_row",
    "doubtful_notes",
    "quote_row",
    "relation_sheet",
    "relation_table",
    "review_row",
    "row_of",
    "search_row",
    "sheet_layout",
    "sources_of",
    "table_layout",
    "table_row_of",
    "with_headings",
    "without_times",
    "write_csv",
]


def as_rdf(triples: list[Triple], format: str) -> bytes:
    """Triples in one of `RDF_FORMATS`."""
    from kg.publish.description import DESCRIPTION_PREFIXES

    prefixes = None if format == "jsonld" else PREFIXES | DESCRIPTION_PREFIXES
    content = serialize(triples, format=RDF_FORMATS[format], prefixes=prefixes) or b""
    return xml_safe(content) if format == "rdfxml" else content


def sources_of(answer: "Answer") -> tuple[list[Citation], int]:
    """An answer's sentences as they are numbered, and how many of them bear it out."""
    steps = [step.source for step in answer.steps + answer.earlier]
    support = answer.evidence[: answer.supporting]
    support += (one for n, one in enumerate(steps) if one not in support and one not in steps[:n])
    return [*support, *(one for one in answer.evidence if one not in support)], len(support)
