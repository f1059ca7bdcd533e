"""Relations as Turtle under `turtle_header`: a record's tellings, the rows, and their types."""

from collections.abc import Iterator

from extract.relations.definitions import PLACE, TIME, WORDS, RelationType, built_in_types
from kg.rdf.terms import literal
from kg.relations.row import Row

_SCHEMA = "https://schema.org/"
_KIND_NAMES = {WORDS: "plain words", "iMisc": "an entity of no standard type"}


def type_node(name: str) -> str:
    """A user's own type hangs under the store's base, in lower case unlike those of entities."""
    return f"kg:{name.capitalize()}" if name in built_in_types() else f"type:{name}"


def role_node(name: str, role: str) -> str:
    """Each type has its own properties, since a role's meaning elsewhere depends on its type."""
    return f"{'kg' if name in built_in_types() else 'type'}:{name}-{role}"


def row_triples(row: Row) -> Iterator[str]:
    """One a line, so that a commit writes only those that change."""
    if not row.status:
        return
    said = [
        "a kg:Relation",
        f"a {type_node(row.type)}",
        f"kg:relationType {literal(row.type)}",
        f"rdfs:label {literal(row.statement)}",
        f"kg:status {literal(row.status)}",
        f"kg:documents {row.documents}",
    ]
    if days := row.days:
        said += (f'kg:since "{days.earliest}"^^xsd:date', f'kg:until "{days.latest}"^^xsd:date')
    for part in row.parts:
        value = f"entity:{part.entity}" if part.entity else f"mention:{part.mention}"
        said.append(f"{role_node(row.type, part.role)} {value}")
    said += (f"kg:toldBy telling:{telling.slug}" for telling in row.tellings)
    said += (f"kg:step telling:{row.tellings[number].slug}" for number in row.history)
    at_odds = {number for disagreement in row.disagreements for number in disagreement.tellings}
    said += (f"kg:atOdds telling:{row.tellings[number].slug}" for number in at_odds)
    yield from (f"relation:{row.slug} {words} .\n" for words in said)


def type_turtle(name: str, kind: RelationType) -> str:
    """A type and its roles, tied to schema.org and Wikidata."""
    node = type_node(name)
    text = (
        f"{node} a owl:Class ; rdfs:subClassOf kg:Relation ;\n"
        f"    rdfs:label {literal(name)} ;\n"
        f"    rdfs:comment {literal(kind.about)}{_matches(kind.schema, kind.wikidata)} .\n"
    )
    for role_name in dict.fromkeys((*kind.roles, TIME, PLACE)):
        role = kind.role(role_name)
        kinds = " or ".join(_KIND_NAMES.get(one, one) for one in role.kinds)
        text += (
            f"{role_node(name, role_name)} a owl:ObjectProperty ; rdfs:subPropertyOf kg:part ;"
            f" rdfs:domain {node} ;\n"
            f"    rdfs:label {literal(role_name)} ;\n"
            f"    rdfs:comment {literal(f'A role in the relation {name}, filled by {kinds}.')}"
            f"{_matches(role.schema, role.wikidata)} .\n"
        )
    return text


def _matches(schema: str | None, wikidata: str | None) -> str:
    terms = [schema and f"<{_SCHEMA}{schema}>", wikidata and f"wd:{wikidata}"]
    return f" ;\n    skos:closeMatch {', '.join(filter(None, terms))}" if any(terms) else ""
