import pyshacl
import pytest
import rdflib
from rdflib.namespace import OWL, RDF, RDFS, SH

from kg.resources import ONTOLOGY

KG = rdflib.Namespace("https://w3id.org/focused-kg/ns#")
XSD = rdflib.Namespace("http://www.w3.org/2001/XMLSchema#")
# The part of the OWL 2 datatype map that is of use here. It has no xsd:date.
OWL_DATATYPES = {XSD.string, XSD.boolean, XSD.integer, XSD.decimal, XSD.double, XSD.dateTime}
DECLARATIONS = {
    OWL.Ontology,
    OWL.Class,
    OWL.NamedIndividual,
    OWL.ObjectProperty,
    OWL.DatatypeProperty,
    OWL.AnnotationProperty,
}


@pytest.fixture(scope="module")
def ontology():
    return rdflib.Graph().parse(ONTOLOGY / "kg.ttl")


def declared_as(ontology, term):
    return DECLARATIONS.intersection(ontology.objects(term, RDF.type))


def is_built_in(term):
    return str(term).startswith((str(RDF), str(RDFS), str(OWL)))


def conforms(data):
    return pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(ONTOLOGY / "shapes.ttl"))


def test_every_term_in_use_is_defined_with_a_label_and_a_comment(ontology, examples):
    shapes = rdflib.Graph().parse(ONTOLOGY / "shapes.ttl")
    graphs = (ontology, shapes, examples.to_rdflib())
    terms = {t for graph in graphs for triple in graph for t in triple if t.startswith(KG)}
    assert len(terms) > 60
    for term in terms:
        assert ontology.value(term, RDFS.label) and ontology.value(term, RDFS.comment), term


def test_ranges_and_literals_are_in_the_datatype_map_of_owl_2(ontology):
    for term in ontology.subjects(RDF.type, OWL.DatatypeProperty):
        assert set(ontology.objects(term, RDFS.range)) <= OWL_DATATYPES, term
    literals = [value for value in ontology.objects() if isinstance(value, rdflib.Literal)]
    assert {literal.datatype or XSD.string for literal in literals} <= OWL_DATATYPES


def test_every_class_and_property_is_declared_as_one_thing(ontology, examples):
    data = examples.to_rdflib()
    terms = {
        *ontology.subjects(),
        *ontology.predicates(),
        *ontology.objects(None, RDFS.domain),
        *ontology.objects(None, RDFS.range),
        *ontology.objects(None, RDFS.subClassOf),
        *ontology.objects(None, RDF.type),
        *rdflib.Graph().parse(ONTOLOGY / "shapes.ttl").objects(None, SH.path),
        *data.predicates(),
        *data.objects(None, RDF.type),
    }
    for term in terms - OWL_DATATYPES:
        assert is_built_in(term) or len(declared_as(ontology, term)) == 1, term


def test_the_graph_uses_each_property_as_it_is_declared(ontology, examples):
    for _, predicate, value in examples.to_rdflib():
        wrong = OWL.ObjectProperty if isinstance(value, rdflib.Literal) else OWL.DatatypeProperty
        assert wrong not in declared_as(ontology, predicate), predicate


@pytest.mark.parametrize("bound", [KG.earliest, KG.latest])
def test_the_shapes_require_dates(examples, bound):
    data = examples.to_rdflib()
    data.set((next(data.subjects(bound)), bound, rdflib.Literal("May")))
    assert "DatatypeConstraintComponent" in conforms(data)[2]


def test_an_ingested_graph_conforms(examples):
    passed, _, report = conforms(examples.to_rdflib())
    assert passed, report


@pytest.mark.parametrize("missing", [KG.factuality, KG.canonical, KG.document])
def test_a_broken_graph_does_not(examples, missing):
    data = examples.to_rdflib()
    data.remove(next(data.triples((None, missing, None))))
    assert not conforms(data)[0]


def test_the_graph_has_no_blank_nodes_and_every_node_has_a_type(examples):
    data = examples.to_rdflib()
    assert not any(isinstance(term, rdflib.BNode) for triple in data for term in triple)
    assert all(data.value(subject, RDF.type) for subject in data.subjects())
