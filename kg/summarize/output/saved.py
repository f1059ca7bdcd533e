"""Keep a summary with the store."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kg.errors import NotFoundError
from kg.rdf.terms import local_name
from kg.records import digest
from kg.settings import SavedItem, SavedSummary
from kg.summarize.summary import Summary

if TYPE_CHECKING:
    from kg.store.writer import Writer


def as_saved(summary: Summary) -> SavedSummary:
    items = [
        SavedItem(rank, local_name(s.document_iri), local_name(s.iri), s.pattern)
        for rank, s in enumerate(summary.sentences, 1)
    ]
    return SavedSummary(summary.query, summary.method, tuple(items))


def summary_slug(summary: Summary) -> str:
    """From the words, not the places, so that it is the same wherever the documents are."""
    return digest(summary.query, summary.method, *(s.text for s in summary.sentences))


def save(writer: Writer, summary: Summary) -> str:
    """Returns its IRI. Saving the same summary twice adds nothing."""
    cited = [sentence.iri for sentence in summary.sentences]
    if not cited or len(writer.snapshot.select("cite-sentences", iri=cited)) < len(cited):
        raise NotFoundError(
            "Nothing was saved: the summary is empty, or its sentences have changed."
        )
    saved, held = as_saved(summary), writer.settings.summaries
    slug = next((name for name in held if held[name] == saved), summary_slug(summary))
    while held.setdefault(slug, saved) != saved:  # The same words, from other documents.
        slug = digest(slug)
    return writer.snapshot.iri("summary", slug)
