import io
import tempfile

import pytest
import rdflib
from conftest import column, dump
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from kg import Graph
from kg.rdf.terms import slug

SYNTAXES = {"ntriples": "nt", "turtle": "turtle", "jsonld": "json-ld", "rdfxml": "xml"}


def exported(graph, name):
    output = io.BytesIO()
    graph.export(output, name)
    return rdflib.Graph().parse(data=output.getvalue(), format=SYNTAXES[name])


@pytest.mark.parametrize("name", SYNTAXES)
def test_rdflib_reads_the_same_graph_from_every_syntax(examples, name):
    assert set(exported(examples, name)) == set(examples.to_rdflib())
    assert len(examples.to_rdflib()) == len(dump(examples))


def test_odd_names_and_control_characters_export(graph):
    text = 'Marr & Sons "North" joined the 50% Club.\x0c Norvik\x01 uses C#.'
    graph.ingest([{"text": text, "2nd column (€)": "x"}], collection="a b/#c")
    assert {len(exported(graph, name)) for name in SYNTAXES} == {len(dump(graph))}


@given(st.lists(st.text(min_size=1), unique=True))
def test_different_keys_have_different_valid_iris(keys):
    assert len({NamedNode(f"http://localhost/{slug(key)}") for key in keys}) == len(keys)


WORDS = st.sampled_from(
    ["Norvik", "bought", "the", "Mr Marr", "said", '"', ".", "$5", "\n", "and", "<X>"]
)
ANY_TEXT = st.lists(WORDS | st.text(max_size=6), max_size=25).map(" ".join)


@settings(max_examples=8)
@given(st.lists(st.tuples(ANY_TEXT, ANY_TEXT), min_size=10, max_size=10))
def test_any_text_survives_and_every_span_equals_its_slice(pairs):
    with tempfile.TemporaryDirectory() as folder:
        graph = Graph(f"{folder}/store")
        rows = [{"id": n, "text": text, "title": title} for n, (text, title) in enumerate(pairs)]
        assert graph.ingest(rows).failures == []
        for row in graph.query(
            """SELECT * { ?s kg:text ?text ; nif:beginIndex ?start ; nif:endIndex ?end ;
               kg:document/dcterms:identifier ?id OPTIONAL { ?s kg:kind ?kind } }"""
        ):
            text, title = pairs[int(row["id"])]
            source = title.strip() if str(row["kind"]).endswith("Title") else text
            assert source[row["start"] : row["end"]] == row["text"]
        outside = """SELECT ?m { ?m a kg:EntityContext ; nif:beginIndex ?a ; nif:endIndex ?b ;
            kg:context [ nif:beginIndex ?c ; nif:endIndex ?d ] FILTER (?a < ?c || ?b > ?d || ?a >= ?b) }"""
        assert column(graph, outside) == []
        assert {len(exported(graph, name)) for name in SYNTAXES} == {len(dump(graph))}
        for text, _ in pairs[:3]:
            assert graph.query("did", {"name": text.strip() or "x"}).variables
            assert graph.summarize(text).query == text
