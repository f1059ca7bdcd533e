import pyshacl
import pytest
import rdflib
from rdflib.namespace import RDF, RDFS

from kg.resources import ONTOLOGY

KG = rdflib.Namespace("https://w3id.org/focused-kg/ns#")


def conforms(data):
    return pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(ONTOLOGY / "shapes.ttl"))


def test_every_term_in_use_is_defined_with_a_label_and_a_comment(examples):
    ontology = rdflib.Graph().parse(ONTOLOGY / "kg.ttl")
    shapes = rdflib.Graph().parse(ONTOLOGY / "shapes.ttl")
    graphs = (ontology, shapes, examples.to_rdflib())
    terms = {t for graph in graphs for triple in graph for t in triple if t.startswith(KG)}
    assert len(terms) > 60
    for term in terms:
        assert ontology.value(term, RDFS.label) and ontology.value(term, RDFS.comment), term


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
