"""What ties an entity to each of those around it: a typed relation, or shared sentences."""

from collections.abc import Sequence

from msgspec import Struct

from kg.index.table import all_of
from kg.read.candidate import profile_in
from kg.read.hops import Hops
from kg.read.listing import Listing
from kg.read.neighbours import Company, Neighbour
from kg.read.reader import Reader
from kg.read.relation_lines import RelationLine, line_of
from kg.store.snapshot import Snapshot

_MOST_EDGES = 12


class Edge(Struct):
    """`relation` is the best attested one that has both as parties, if there is any."""

    other: Neighbour
    relation: RelationLine | None


def edges_of(
    snapshot: Snapshot, iri: str, relations: Sequence[RelationLine], named_with: Sequence[Neighbour]
) -> list[Edge]:
    """The parties to some relations of a canonical entity fill half, and its neighbours the rest."""
    company, reader, own = Company(snapshot), Reader(snapshot), _slug(iri)
    lines: dict[str, RelationLine] = {}
    for line in relations:
        for part in line.parts:
            if part.entity and part.entity != iri:
                lines.setdefault(_slug(part.entity), line)
    room = max(_MOST_EDGES // 2, _MOST_EDGES - len(named_with))
    others = {slug: _beside(snapshot, company, own, slug) for slug in company.things(lines)[:room]}
    others |= {_slug(one.iri): one for one in named_with}
    hops, edges = Hops(snapshot, company, Listing(None)), []
    for slug, other in list(others.items())[:_MOST_EDGES]:
        if slug not in lines and (row := hops.relation(own, slug)):
            lines[slug] = line_of(snapshot, reader, row)
        edges.append(Edge(other, lines.get(slug)))
    return sorted(edges, key=lambda e: (e.relation is None, -e.other.sentences, e.other.iri))


def _beside(snapshot: Snapshot, company: Company, own: str, slug: str) -> Neighbour:
    profile = profile_in(company.entry(slug))
    both = snapshot.sentences.count(all_of([company.mentions(own), company.mentions(slug)]))
    return Neighbour(snapshot.iri("entity", slug), profile.label, profile.type, both)


def _slug(iri: str) -> str:
    return iri.rpartition("/")[2]
