"""Concepts for what a store holds: labels for its topics, and the holes in its documents."""

from kg.store.snapshot import Snapshot
from kg.topics.concepts import Concepts, concept_table
from kg.topics.lda import Topic, topics_of

_LABELLING_TERMS = 20


def labelled_topics(snapshot: Snapshot) -> tuple[list[Topic], list[str]]:
    """The topics, each named by a concept, and notes on where the concepts came from."""
    topics = topics_of(snapshot)
    if not topics:
        return [], []
    table = concept_table(snapshot.settings, snapshot.root)
    for topic in topics:
        topic.label = table.label(
            {term.word: term.weight for term in topic.terms[:_LABELLING_TERMS]}
        )
    return topics, table.notes


def holes_in(snapshot: Snapshot, document: str, collection: str | None, limit: int) -> Concepts:
    table = snapshot.documents
    (record,) = table.records(table.with_keys([table.named(document, collection)]))
    linked = [
        link.iris[0] for link in record.links if link and link.sure and link.source != "built-in"
    ]
    text = f"{record.document.title} {record.document.text}"
    return concept_table(snapshot.settings, snapshot.root).holes(text, linked, limit)
