"""Write the built-in types of relation into kg.ttl and shapes.ttl, from their data files.

Run it after changing a type's roles, its description or its ties: python ontology/write_relations.py
"""

from collections.abc import Callable
from pathlib import Path

from extract.relations.definitions import DESCRIBED, RelationType, built_in_types
from kg.rdf.relations import role_node, type_node, type_turtle
from kg.relations.plan import plan_of

_HEADING = "# Types of relation. write_relations.py writes all that follows.\n"


def _shape_turtle(name: str, kind: RelationType) -> str:
    plan = plan_of(kind)
    # A unit that is only described is a mention, and no entity.
    entities = [role for role in plan.parties if role != DESCRIBED]
    properties = ",\n".join(
        f"        [ sh:path {role_node(name, role)} ; "
        + ("sh:class kg:Entity" if role in entities else "sh:nodeKind sh:IRI")
        + (" ; sh:minCount 1 ]" if role in plan.parties and role in kind.needs else " ]")
        for role in plan.roles
    )
    return (
        f"shape:{name.capitalize()} a sh:NodeShape ; sh:targetClass {type_node(name)} ;\n"
        f"    sh:property\n{properties} .\n"
    )


def _text(path: Path, turtle_of: Callable[[str, RelationType], str]) -> str:
    own = path.read_text("utf-8").partition(_HEADING)[0].rstrip()
    types = (turtle_of(name, kind) for name, kind in built_in_types().items())
    return "\n".join([f"{own}\n", _HEADING, *types])


def texts() -> dict[Path, str]:
    """Each file as it should be."""
    ontology, shapes = (Path(__file__).with_name(name) for name in ("kg.ttl", "shapes.ttl"))
    return {ontology: _text(ontology, type_turtle), shapes: _text(shapes, _shape_turtle)}


if __name__ == "__main__":
    for path, text in texts().items():
        path.write_text(text, "utf-8")
