"""Concepts for what a store holds: labels for its topics, and the holes in its documents."""

from kg.stemming import content_stems
from kg.store.snapshot import Snapshot
from kg.topics.concepts import Concepts, ConceptTable, concept_table, reference_table
from kg.topics.lda import SAMPLE, Topic, topics_of

_LABELLING_TERMS = 20


def labelled_topics(snapshot: Snapshot, *, by_concept: bool) -> tuple[list[Topic], list[str]]:
    """The topics, and a note if their counts are estimates."""
    topics, total = topics_of(snapshot), len(snapshot.documents)
    if by_concept and (table := reference_table(snapshot.settings, snapshot.root)):
        for topic in topics:
            topic.label = _concept_for(topic, table) or topic.label
    note = f"Topics and counts come from a sample of {SAMPLE:,} of the {total:,} documents."
    return topics, [note] if total > SAMPLE else []


def _concept_for(topic: Topic, table: ConceptTable) -> str | None:
    """A small reference has some concept for any topic, so the title must be of the topic's words."""
    terms = {term.word: term.weight for term in topic.terms[:_LABELLING_TERMS]}
    concept = table.label(terms)
    title, own = set(content_stems(concept or "")), set(content_stems(topic.label or ""))
    is_apt = title & own and title <= own.union(*map(content_stems, terms))
    return concept if is_apt else None


def holes_in(snapshot: Snapshot, document: str, collection: str | None, limit: int) -> Concepts:
    table = snapshot.documents
    (record,) = table.records(table.with_keys([table.named(document, collection)]))
    linked = [
        link.iris[0] for link in record.links if link and link.sure and link.source != "built-in"
    ]
    text = f"{record.document.title} {record.document.text}"
    return concept_table(snapshot.settings, snapshot.root).holes(text, linked, limit)
