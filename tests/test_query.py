import json

import pytest
from conftest import EXAMPLES, column, kg, serving

from kg import Graph, QueryError, QueryLimitError, UsageError, shipped_queries

ARGUMENTS = {"name": "Norvik Shipping", "verb": "buy"}
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def parameters(query):
    return {p.name: ARGUMENTS[p.name] for p in query.parameters if not p.optional}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """The examples, with a saved summary and a term that three documents use."""
    graph = Graph(tmp_path_factory.mktemp("stocked") / "store")
    texts = [
        "The grain terminal closed.",
        "Storms hit the grain terminal.",
        "Ada repaired the grain terminal.",
    ]
    graph.ingest([EXAMPLES, *({"text": text} for text in texts)])
    graph.summarize("Norvik Shipping", save=True)
    return graph


@pytest.mark.parametrize("query", shipped_queries(), ids=lambda query: query.name)
def test_a_shipped_query_answers_and_shows_how_sure_a_fact_is(stocked, query):
    result = stocked.query(query.name, parameters(query))
    assert result.rows
    assert any(str(value).startswith(stocked.base()) for value in result.rows[0].values())
    if "action" in result.variables:
        assert {"factuality", "speaker"} <= set(result.variables)


def test_the_terms_and_the_saved_summaries_are_the_ones_stored(stocked):
    assert ("grain terminal", 3) in [
        (r["label"], r["mentions"]) for r in stocked.query("top-terms")
    ]
    saved = stocked.query("saved-summaries").rows
    assert {row["query"] for row in saved} == {"Norvik Shipping"}
    assert [row["rank"] for row in saved] == list(range(1, len(saved) + 1))
    naming = stocked.query("entity-in-summaries", {"name": "Norvik Shipping"}).rows
    assert {row["sentence"] for row in naming} <= {row["sentence"] for row in saved}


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
def test_the_command_tells_of_a_bad_query_in_the_librarys_words(examples, text, message):
    with pytest.raises(QueryError, match=message) as raised:
        examples.query(text)
    assert kg(examples, "query", text, status=2).stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    "form",
    [
        "SERVICE <URL> {}",
        "sErViCe<URL>{}",
        "SERVICESILENT<URL>{}",
        "SERVICE:a{}",
        r"SERVI\u0043E <URL> {}",
        "FILTER EXISTS { SERVICE <URL> {} }",
        "OPTIONAL { ?a ?b trueSERVICE:a{} } ",
    ],
)
@pytest.mark.parametrize("timeout", [None, 30])
def test_service_is_refused_however_it_is_spelt(examples, form, timeout):
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        lookalikes = "".join(f"PREFIX trueSERVI{letter}E: <{url}/> " for letter in "ABQ")
        pattern = form.replace("URL", url).replace("{}", "{ ?s ?p ?o }")
        with pytest.raises(QueryError):
            examples.query(f"PREFIX : <{url}/> {lookalikes} ASK {{ {pattern} }}", timeout=timeout)
    assert requests == []


def test_the_command_refuses_service(examples):
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        done = kg(examples, "query", f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}", status=2)
    assert "SERVICE, which is refused" in done.stderr and requests == []


def test_the_word_service_is_allowed(examples):
    query = 'SELECT ("SERVICE <x>" AS ?service) (1 AS ?Service) (2 AS ?serviae) {} # service'
    assert examples.query(query).rows == [{"service": "SERVICE <x>", "Service": 1, "serviae": 2}]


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
