import json

import pytest
from conftest import column, kg

from kg import QueryError, QueryLimitError, UsageError, shipped_queries

ARGUMENTS = {"name": "Norvik Shipping", "verb": "buy"}
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def parameters(query):
    return {p.name: ARGUMENTS[p.name] for p in query.parameters if not p.optional}


@pytest.mark.parametrize("query", shipped_queries(), ids=lambda query: query.name)
def test_a_shipped_query_answers_and_shows_how_sure_a_fact_is(examples, query):
    result = examples.query(query.name, parameters(query))
    assert result.rows or "summar" in query.name or query.name == "top-terms"
    if "action" in result.variables:
        assert {"factuality", "speaker"} <= set(result.variables)


def test_a_parameter_cannot_change_the_query(examples):
    hostile = '" } ?s ?p ?o . VALUES ?verb { "\\'
    assert examples.query("did", {"name": hostile}).rows == []
    with pytest.raises(UsageError, match="needs --param name"):
        examples.query("did")


def test_a_timeout_stops_the_query_and_the_next_is_answered(examples):
    with pytest.raises(QueryLimitError, match="stopped after"):
        examples.query(ENDLESS, timeout=0.5)
    assert examples.query("ASK { ?s a kg:Document }", timeout=30).rows == [{"answer": True}]


@pytest.mark.parametrize(("text", "message"), [("SELECT {", "not valid"), ("DROP ALL", "refused")])
def test_a_bad_query_is_one_line(examples, text, message):
    with pytest.raises(QueryError, match=message):
        examples.query(text)
    assert len(kg(examples, "query", text, status=2).stderr.splitlines()) == 1


def test_the_command_takes_text_a_file_or_a_name(examples, tmp_path):
    sparql = "SELECT (COUNT(*) AS ?n) { ?d a kg:Document }"
    (tmp_path / "count.rq").write_text(sparql)
    result = json.loads(kg(examples, "query", tmp_path / "count.rq", "--format", "json").stdout)
    assert result["results"]["bindings"][0]["n"]["value"] == "12"
    assert kg(examples, "query", sparql, "--format", "csv").stdout.split() == ["n", "12"]
    assert "Denied" in kg(examples, "query", "denials", "-p", "name=Norvik").stdout
    assert "top-entities" in kg(examples, "query", "--list").stdout


def test_places_and_bodies_link_under_their_aliases_and_only_whole_names(graph):
    graph.ingest(
        [
            {"text": "The U.S. and Britain signed a treaty with the EU in Paris."},
            {"text": "The United States fined Michael Jordan. The US praised the European Union."},
        ]
    )
    linked = column(graph, "SELECT DISTINCT ?iri { ?entity owl:sameAs ?iri }")
    names = ["European_Union", "Paris", "United_Kingdom", "United_States"]
    assert linked == [f"http://dbpedia.org/resource/{name}" for name in names]
    assert graph.entity("U.S.").label == "United States"
    assert graph.entity("U.S.").sentences == 3
