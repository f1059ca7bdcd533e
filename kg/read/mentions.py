"""From entities to the sentences that name them, and from a document to the entities it names."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import islice

from msgspec import Struct
from pyoxigraph import NamedNode

from kg.errors import NotFoundError, UsageError
from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.options import check_slice
from kg.rdf.terms import KG
from kg.read.facts import Citation, is_name_type
from kg.read.matches import NameMatch
from kg.read.names import match_name, members_of
from kg.read.reader import Reader
from kg.store.snapshot import Snapshot


class Mentions(Struct):
    """A page of the `total` sentences. `names` says which entity each name was taken for."""

    total: int
    sentences: list[Citation]
    names: list[NameMatch]


class NamedEntity(Struct):
    """`sentences` counts those of one document that mention it."""

    iri: str
    label: str
    type: str
    sentences: int


def find_mentions(
    snapshot: Snapshot,
    names: Sequence[str],
    since: date | None,
    until: date | None,
    limit: int | None,
    offset: int,
) -> Mentions:
    check_slice(limit, offset)
    if not names:
        raise UsageError("Name at least one entity.")
    index, reader = snapshot.sentences, Reader(snapshot)
    naming = [index.any_of("entity", (e.slug for e in members_of(snapshot, n))) for n in names]
    found = index.days(all_of([*naming, *scope_filters(index, None, since, until)]))
    hits = [hit for _, hit in sorted((published or date.max, hit) for hit, _, published in found)]
    page = hits[offset:][:limit]
    records = reader.records(page)
    return Mentions(
        len(hits),
        [reader.citation(records[key], number) for key, number in page],
        [match_name(snapshot, name) for name in names],
    )


def sentences_stating(snapshot: Snapshot, iri: str, limit: int) -> list[Citation]:
    """By way of the graph: the index of sentences has no amounts, and no cells of tables."""
    quads, reader = snapshot.graph.quads_for_pattern, Reader(snapshot)
    mentions = islice(quads(None, NamedNode(KG + "entity"), NamedNode(iri)), limit)
    linked = {str(link.object)[1:-1] for one in mentions for link in quads(one.subject, None, None)}
    contexts = sorted(one for one in linked if one.startswith(snapshot.iri("context", "")))
    found = []
    for row in snapshot.select("cite-sentences", iri=contexts) if contexts else []:
        key = row["document_iri"].rpartition("/")[2]
        record = reader.records([Hit(key, 0)])[key]
        found.append(reader.citation(record, record.contexts.index(row["iri"].rpartition("/")[2])))
    return sorted(found, key=lambda one: (one.document, one.start))


def entities_in(snapshot: Snapshot, iri: str) -> list[NamedEntity]:
    """Those in the most sentences first. Names that are merged count as one."""
    key = iri.removeprefix(snapshot.iri("document", ""))
    if not key.isalnum() or not snapshot.select("describe-nodes", node=[iri]):
        raise NotFoundError(f"The graph has no document {iri}.")
    (record,) = snapshot.documents.records(snapshot.documents.with_keys([key]))
    profiles = snapshot.entities.canonical_profiles(record.slugs)
    sentences: dict[str, set[int]] = defaultdict(set)
    for mention in record.annotations.mentions:
        profile = None if mention.entity is None else profiles.get(record.slugs[mention.entity])
        if profile and is_name_type(profile.type):
            sentences[profile.canonical].add(mention.sentence)
    leaders = {profile.canonical: profile for profile in profiles.values()}
    found = [
        NamedEntity(snapshot.iri("entity", slug), leaders[slug].label, leaders[slug].type, len(own))
        for slug, own in sentences.items()
    ]
    return sorted(found, key=lambda one: (-one.sentences, one.label, one.iri))
