"""Write the built-in types of relation into kg.ttl, from their data files.

Run it after changing a type's roles, its description or its ties: python ontology/write_relations.py
"""

from pathlib import Path

from extract.relations.definitions import built_in_types
from kg.rdf.relations import type_turtle

HEADING = "# Types of relation. write_relations.py writes all that follows.\n"

if __name__ == "__main__":
    path = Path(__file__).with_name("kg.ttl")
    own = path.read_text("utf-8").partition(HEADING)[0].rstrip()
    types = (type_turtle(name, kind) for name, kind in built_in_types().items())
    path.write_text("\n".join([f"{own}\n", HEADING, *types]), "utf-8")
