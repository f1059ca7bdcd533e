"""The facts of sentences that were found some other way, as by a search."""

from collections.abc import Sequence

from kg.rdf.terms import local_name
from kg.read.facts import Citation, Fact
from kg.read.listing import Listing
from kg.read.reader import FactPlace, Reader, places_in
from kg.store.snapshot import Snapshot


def facts_in(snapshot: Snapshot, sentences: Sequence[Citation]) -> list[list[Fact]]:
    """A sentence that is no longer in the store has none."""
    table, reader, listing = snapshot.documents, Reader(snapshot), Listing()
    keys = {local_name(sentence.document_iri) for sentence in sentences}
    records = {record.document.key: record for record in table.records(table.with_keys(keys))}

    def places(sentence: Citation) -> list[FactPlace]:
        record, slug = records.get(local_name(sentence.document_iri)), local_name(sentence.iri)
        if record is None or slug not in record.contexts:
            return []
        found = places_in(record, record.contexts.index(slug))
        return [place for place in found if _is_qualified(place) or listing.admits(place.stored)]

    return [reader.facts(places(sentence)) for sentence in sentences]


def _is_qualified(place: FactPlace) -> bool:
    return place.stored.factuality != "Asserted" or place.stored.speaker is not None
