"""The graph describes the user's own types that it uses, since no ontology of ours does."""

from extract.relations.definitions import built_in_types
from kg.index.entities import EntityTable
from kg.index.relations import RelationTable
from kg.rdf.entities import class_turtle
from kg.rdf.relations import type_turtle
from kg.settings import Settings


def own_types_in_use(
    settings: Settings, entities: EntityTable, relations: RelationTable
) -> set[str]:
    """As statements in Turtle."""
    return set(map(class_turtle, entities.own_types())) | {
        type_turtle(name, kind)
        for name, kind in settings.relation_types().items()
        if name not in built_in_types() and relations.count(relations.term("shown", name))
    }
