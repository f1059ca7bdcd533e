"""Namespaces, and the IRIs that names turn into."""

import re
from functools import lru_cache
from json.encoder import encode_basestring

from extract.annotations import ENTITY_TYPES, VALUE_TYPES
from kg.errors import UsageError
from kg.records import digest

KG = "https://w3id.org/focused-kg/ns#"
PREFIXES = {
    "kg": KG,
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "dbr": "http://dbpedia.org/resource/",
    "wd": "http://www.wikidata.org/entity/",
}
# Under a store's base, each kind of node has a folder, which is also its Turtle prefix.
NODE_KINDS = (
    "collection", "document", "text", "context", "entity", "action", "mention", "fact", "field",
    "summary", "type", "relation", "telling", "pairing",
)  # fmt: skip
# Two slugs and a suffix must fit a file name.
_LONGEST = 110
_UNSAFE = re.compile(r"[^a-z0-9 ]")

# A JSON string is a Turtle string and a SPARQL string too.
literal = encode_basestring


def class_of(entity_type: str) -> str:
    """The user's own types are no part of our ontology, so they hang under the store's base."""
    return f"{'kg' if entity_type in (*ENTITY_TYPES, *VALUE_TYPES) else 'type'}:{entity_type}"


def prefixes_under(base: str) -> dict[str, str]:
    return PREFIXES | {kind: f"{base}{kind}/" for kind in NODE_KINDS}


def turtle_header(base: str) -> str:
    return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes_under(base).items())


@lru_cache(maxsize=100_000)
def slug(key: str) -> str:
    """A key as the last part of an IRI. No two keys share a slug, and none has a hyphen.

    Other bytes than a-z and 0-9 become "X" and two digits, since clients and hosts rewrite "%".
    """
    text = _UNSAFE.sub(_escaped, key).replace(" ", "_") or "X"
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 16]}Z{digest(key)}"


def name_in(entity_slug: str) -> str:
    """The slug of an entity's name, without what sets it apart from others of that name."""
    return entity_slug.partition("-")[0]


def _escaped(match: re.Match[str]) -> str:
    return "".join(f"X{byte:02X}" for byte in match.group().encode("utf-8", "surrogatepass"))


def field_slug(name: str) -> str:
    """A column's name as an XML name, since RDF/XML cannot write other properties."""
    safe = slug(" ".join(name.lower().replace("_", " ").split()))
    return safe if safe[0].isalpha() else f"_{safe}"


def local_name(iri: str) -> str:
    return iri.rpartition("#" if "#" in iri else "/")[2]


def checked_base(base: str) -> str:
    """A base for data IRIs, with its closing slash."""
    if not re.fullmatch(
        r"https?://[\w.\-]+(?::\d+)?(?:/(?:[\w.~\-/]|%[0-9A-Fa-f]{2})*)?", base, re.A
    ):
        raise UsageError(f"The base {base!r} must be a URL such as https://example.org/kg/.")
    return base.rstrip("/") + "/"
