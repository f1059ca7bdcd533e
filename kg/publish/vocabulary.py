"""The ontology as triples, and as a list of terms for its page."""

from collections import defaultdict
from functools import cache
from typing import Any

from pyoxigraph import Triple, parse

from kg.rdf.terms import KG, PREFIXES, local_name
from kg.resources import ONTOLOGY

_HEADINGS = {"Class": "Classes", "NamedIndividual": "Values"}
_PART, _PARTS = KG + "part", (KG + "Entity", KG + "EntityContext")

# By subject, and then by the local name of the property.
Statements = dict[str, dict[str, list[str]]]


def ontology_triples() -> list[Triple]:
    return [quad.triple for quad in parse(path=ONTOLOGY / "kg.ttl")]


def ontology_terms() -> list[dict[str, Any]]:
    """Each of kg's terms, with lists of IRIs for `above`, `domain`, `range` and `matches`.

    Several classes in a domain or a range are alternatives.
    """
    domains, ranges = _allowed_by_shapes()
    terms = []
    for iri, said in _statements("kg.ttl").items():
        if not iri.startswith(KG) or iri == KG:
            continue
        (declared,) = (kind for kind in said["type"] if kind.startswith(PREFIXES["owl"]))
        types = [kind for kind in said["type"] if kind != declared]
        # A role's value is a party or the mention of an amount, unless its shape says which.
        is_role = _PART in (iri, *said["subPropertyOf"])
        terms.append(
            {
                "name": iri.removeprefix(KG),
                "comment": said["comment"][0],
                "kind": _HEADINGS.get(local_name(declared), "Properties"),
                "above": said["subClassOf"] + said["subPropertyOf"] + types,
                "domain": list(said["domain"] or domains[iri]),
                "range": list(said["range"] or ranges[iri] or (_PARTS if is_role else ())),
                "matches": list(said["closeMatch"]),
            }
        )
    return terms


def _allowed_by_shapes() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """OWL leaves a domain open where several classes have the property, and has no xsd:date."""
    shapes = _statements("shapes.ttl")
    domains: dict[str, list[str]] = defaultdict(list)
    ranges: dict[str, list[str]] = defaultdict(list)
    for shape in shapes.values():
        for rule in (shapes[name] for name in shape["property"]):
            path = rule["path"][0]
            domains[path] += shape["targetClass"]
            ranges[path] = list(dict.fromkeys(ranges[path] + rule["class"] + rule["datatype"]))
    return domains, ranges


@cache
def _statements(file_name: str) -> Statements:
    found: Statements = {}
    for quad in parse(path=ONTOLOGY / file_name):
        subject, value = (getattr(term, "value", "") for term in (quad.subject, quad.object))
        found.setdefault(subject, defaultdict(list))[local_name(quad.predicate.value)].append(value)
    return found
