"""Keep the commonest companions of each much-named entity in the graph.

An entity has all its pairings or none, and without them a query counts for itself.
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse
from tantivy import Query

from kg.index.companions import Companions
from kg.index.entities import EntityTable
from kg.index.sentences import SentenceTable
from kg.index.table import all_of, some_of
from kg.rdf.counts import pairing_turtle
from kg.rdf.terms import local_name, turtle_header
from kg.sparql.catalog import Value, select
from kg.store.snapshot import Snapshot

# With fewer mentions, a query counts an entity's companions in a third of a second.
PAIRED_FROM = 500
# As many as `named-with.rq` lists.
MOST_PAIRINGS = 50


def drop_pairings(old: Snapshot, graph: Store) -> None:
    """Before more commits, each of which would outdate nearly all of them."""
    for name in _entities(graph, "paired"):
        _replace(old, graph, name, _stored(old, name), {})


def renew_pairings(
    old: Snapshot, draft: Path, graph: Store, documents: Collection[str], altered: Collection[str]
) -> None:
    """`draft` is written but for its pairings. It differs from `old` in some `documents`.

    The stored names that are `altered` have another label, type or canonical entity.
    """
    paired, frequent = _entities(graph, "paired"), _entities(graph, "much-named", least=PAIRED_FROM)
    if not paired and not frequent:
        return
    entities = EntityTable(draft / EntityTable.folder_name)
    sentences = SentenceTable(draft / SentenceTable.folder_name)
    companions = Companions(entities, sentences, MOST_PAIRINGS)
    wanted = companions.eligible(frequent)
    for name in paired.difference(wanted):
        _replace(old, graph, name, _stored(old, name), {})
    changed = sentences.in_documents(list(documents))
    outdated = some_of([changed, _naming(entities, sentences, altered)])
    deserted = {one.canonical for one in old.entities.canonical_profiles(altered).values()}
    for name in wanted:
        own = companions.mentions(name)
        if name not in paired or name in deserted or old.sentences.count(all_of([own, outdated])):
            _replace(old, graph, name, _stored(old, name), companions.commonest(name))
        elif sentences.count(all_of([own, changed])):
            former = _stored(old, name)
            _replace(old, graph, name, former, companions.grown(name, former, changed))


def _naming(entities: EntityTable, sentences: SentenceTable, names: Collection[str]) -> Query:
    """The sentences with one of some names, or with one that is merged into them."""
    merged = (one.slug for one in entities.headings(entities.any_of("canonical", names)))
    return sentences.any_of("entity", {*names, *merged})


def _entities(graph: Store, query: str, **parameters: Value) -> set[str]:
    return {local_name(row["entity"]) for row in select(graph, query, **parameters)}


def _stored(old: Snapshot, name: str) -> dict[str, int]:
    rows = old.select("pairings", entity=NamedNode(old.iri("entity", name)))
    return {local_name(row["other"]): row["sentences"] for row in rows}


def _replace(
    old: Snapshot, graph: Store, name: str, before: Mapping[str, int], after: Mapping[str, int]
) -> None:
    def quads(pairings: Iterable[tuple[str, int]]) -> set[Quad]:
        turtle = "".join(pairing_turtle(name, *pairing) for pairing in pairings)
        return set(parse(turtle_header(old.settings.base) + turtle, RdfFormat.TURTLE))

    had, has = quads(before.items() - after.items()), quads(after.items() - before.items())
    for quad in had - has:
        graph.remove(quad)
    graph.extend(has - had)
