"""What an IRI resolves to, and the entities that stand out."""

from itertools import islice

from pyoxigraph import Literal, NamedNode, Triple

from kg.errors import NotFoundError
from kg.rdf.terms import PREFIXES
from kg.read.names import ranked
from kg.read.neighbours import Neighbour, neighbours_of
from kg.store.snapshot import Snapshot

MOST_INCOMING = 200
_LABEL, _COMMENT = (NamedNode(PREFIXES["rdfs"] + name) for name in ("label", "comment"))


def describe(snapshot: Snapshot, iri: str) -> list[Triple]:
    """A node's triples, the labels of what they point at, and some of the links into it."""
    graph = snapshot.graph
    try:
        node = NamedNode(iri)
    except ValueError:
        raise NotFoundError(f"{iri!r} is no IRI.") from None
    own = [quad.triple for quad in graph.quads_for_pattern(node, None, None)]
    if not own and any(graph.quads_for_pattern(None, node, None)):
        return [Triple(node, _COMMENT, Literal("A column of the source documents."))]
    if not own:
        raise NotFoundError(f"The graph has no {iri}.")
    targets = dict.fromkeys(t.object for t in own if isinstance(t.object, NamedNode))
    labels = [
        quad.triple for target in targets for quad in graph.quads_for_pattern(target, _LABEL, None)
    ]
    incoming = [
        quad.triple for quad in islice(graph.quads_for_pattern(None, None, node), MOST_INCOMING + 1)
    ]
    if len(incoming) > MOST_INCOMING:
        incoming[-1] = Triple(
            node, _COMMENT, Literal(f"Only {MOST_INCOMING} of the links to this are listed.")
        )
    return list(dict.fromkeys(own + labels + incoming))


def neighbourhood(snapshot: Snapshot, name: str, limit: int) -> list[Neighbour]:
    """The entity itself, then those most often named with it."""
    entity = ranked(snapshot, name)[0]
    iri, profile = snapshot.iri("entity", entity.leader.slug), entity.profile
    return [
        Neighbour(iri, profile.label, profile.type, 0),
        *neighbours_of(snapshot, entity.leader.slug, limit),
    ]


def prominent_entities(snapshot: Snapshot, limit: int) -> list[tuple[str, str]]:
    """The IRIs and labels of the people, organisations and places in the most documents."""
    table = snapshot.entities
    entries = table.commonest(
        table.any_of("type", ("Person", "Organization", "Location")), 2 * limit
    )
    slugs = list(dict.fromkeys(entry.profile.canonical for entry in entries if entry.profile))[
        :limit
    ]
    labels = {
        entry.slug: entry.profile.label for entry in table.entries("slug", slugs) if entry.profile
    }
    return [(snapshot.iri("entity", slug), labels[slug]) for slug in slugs]
