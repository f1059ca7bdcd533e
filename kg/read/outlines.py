"""The one order of facts: by their documents' date and id, and then as they stand in the text.

An outline comes from the document's record, and costs far less than a fact from the graph. So a
listing is filtered, sorted and cut before any fact is read.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.rdf.document import fact_nodes
from kg.records import Record
from kg.store.snapshot import Snapshot

_DOCUMENTS_A_BATCH = 20


class Outline(NamedTuple):
    """`days` are the first and last of the fact's own date, or else of its document's."""

    start: int
    iri: str
    action: str
    factuality: str
    days: tuple[str, str] | None
    published: str | None


def outlines_in(
    snapshot: Snapshot, documents: Iterable[str], collection: str | None
) -> Iterator[Outline]:
    """The facts of some documents, given by IRI. Undated documents come first."""
    places = sorted(
        (row["date"] or "", row["id"], row["collection"], row["source"].rpartition("/")[2])
        for row in snapshot.select("document-places", source=documents)
        if not collection or row["collection"] == collection
    )
    table = snapshot.documents
    for n in range(0, len(places), _DOCUMENTS_A_BATCH):
        keys = [place[-1] for place in places[n : n + _DOCUMENTS_A_BATCH]]
        records = {record.document.key: record for record in table.records(table.with_keys(keys))}
        for key in keys:
            yield from sorted(_outlines(snapshot, records[key]))


def _outlines(snapshot: Snapshot, record: Record) -> Iterator[Outline]:
    annotations, published = record.annotations, record.document.date
    for node, fact in zip(fact_nodes(record), annotations.facts, strict=True):
        times = sorted((annotations.mentions[n] for n in fact.times), key=lambda time: time.start)
        own = ((time.period.earliest, time.period.latest) for time in times if time.period)
        yield Outline(
            annotations.sentences[fact.sentence].start,
            snapshot.iri(*node.split(":")),
            fact.action,
            fact.factuality,
            next(own, (published, published) if published else None),
            published,
        )
