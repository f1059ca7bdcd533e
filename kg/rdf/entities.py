"""A shared entity as Turtle under `turtle_header`."""

from kg.rdf.terms import class_of, literal
from kg.records import Profile


def profile_turtle(name: str, profile: Profile) -> str:
    text = (
        f"entity:{name} a kg:Entity,{class_of(profile.type)};rdfs:label {literal(profile.label)};"
        f"kg:canonical entity:{profile.canonical}"
    )
    for alias in profile.aliases:
        text += f";skos:altLabel {literal(alias)}"
    if profile.established:
        text += ";kg:established true"
    if link := profile.link:
        text += "".join(f";owl:sameAs <{iri}>" for iri in link.iris)
        text += f";kg:linkScore {link.score:.2f};kg:linkSource {literal(link.source)}"
        if link.description:
            text += f";dcterms:description {literal(link.description)}"
    return text + " .\n"


def class_turtle(entity_type: str) -> str:
    """Of one of the user's own types."""
    return (
        f"{class_of(entity_type)} a owl:Class;rdfs:subClassOf kg:Entity;"
        f"rdfs:label {literal(entity_type)}.\n"
    )
