from urllib.parse import quote

import httpx
import psutil
import pytest
import rdflib
from conftest import column, kg, running_server, serving
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from kg.rdf.terms import NODE_KINDS

COUNT = "SELECT (COUNT(*) AS ?n) { ?d a kg:Document }"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
BASE = "http://localhost:8000/"


@pytest.fixture(scope="module")
def client(examples):
    with running_server(examples, "--timeout", "3") as client:
        yield client


def test_real_clients_speak_the_protocol(client):
    url = str(client.base_url.join("sparql"))
    for method in ("GET", POST):
        wrapper = SPARQLWrapper(url, returnFormat=JSON)
        wrapper.setMethod(method)
        wrapper.setQuery(COUNT)
        assert wrapper.queryAndConvert()["results"]["bindings"][0]["n"]["value"] == "12"
    remote = rdflib.Graph(SPARQLStore(url, context_aware=False))
    assert remote.value(rdflib.URIRef(BASE + "entity/visby"), rdflib.RDFS.label) == rdflib.Literal(
        "Visby"
    )
    direct = client.post(
        "sparql", content=COUNT, headers={"Content-Type": "application/sparql-query"}
    )
    assert direct.json()["head"] == {"vars": ["n"]}
    elsewhere = client.get("sparql", params={"query": COUNT, "default-graph-uri": "urn:other"})
    assert elsewhere.json()["results"]["bindings"][0]["n"]["value"] == "0"
    assert "sd:SPARQL11Query" in client.get("sparql").text


@pytest.mark.parametrize(
    ("query", "accept", "status", "start"),
    [
        (COUNT, "text/csv", 200, "n\r\n12"),
        (COUNT, "text/tab-separated-values", 200, "?n\n12"),
        (COUNT, "text/csv;q=0.1, application/sparql-results+xml", 200, "<?xml"),
        ("ASK {}", "*/*", 200, '{"head"'),
        ("DESCRIBE entity:visby", "application/n-triples", 200, "<http"),
        (COUNT, "image/png", 406, "Accept one of"),
        ("SELECT {", "*/*", 400, "The query is not valid"),
        ("INSERT DATA { <a:a> <a:b> <a:c> }", "*/*", 400, "Updates are refused"),
        ('SELECT * { BIND ("SERVICE <x>" AS ?service) } # service', "text/csv", 200, "service"),
    ],
)
def test_formats_and_refusals(client, query, accept, status, start):
    response = client.post("sparql", data={"query": query}, headers={"Accept": accept})
    assert (response.status_code, response.text[: len(start)]) == (status, start)


@pytest.mark.parametrize(
    "form",
    [
        "SERVICE <URL> {}",
        "sErViCe<URL>{}",
        "SERVICESILENT<URL>{}",
        "SERVICE:a{}",
        r"SERVI\u0043E <URL> {}",
        "FILTER EXISTS { SERVICE <URL> {} }",
    ],
)
def test_service_is_refused_however_it_is_spelt(client, form):
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        query = f"PREFIX : <{url}/> SELECT * {{ {form.replace('URL', url).replace('{}', '{ ?s ?p ?o }')} }}"
        assert client.post("sparql", data={"query": query}).status_code == 400
    assert requests == []


@pytest.mark.parametrize("query", ["SELCT * {}", "ASK { ?a x:b 1 }", "ASK { FILTER kg:odd(1) }"])
def test_a_mistake_is_a_bad_request_that_shows_its_place(client, query):
    response = client.get("sparql", params={"query": query})
    assert response.status_code == 400 and f"\n  {query}\n" in response.text


@pytest.mark.parametrize("name", ["default-graph-uri", "named-graph-uri"])
def test_a_graph_that_is_left_blank_is_the_whole_graph(client, name):
    form = {"query": COUNT, name: ""}
    for response in (client.get("sparql", params=form), client.post("sparql", data=form)):
        assert response.json()["results"]["bindings"][0]["n"]["value"] == "12"
    assert "whole IRI" in client.get("sparql", params=form | {name: "news"}).text


def test_updates_are_refused(client):
    assert client.post("sparql", data={"update": "DROP ALL"}).status_code == 403
    assert (
        client.post(
            "sparql", content="DROP ALL", headers={"Content-Type": "application/sparql-update"}
        ).status_code
        == 403
    )


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (ENDLESS, "stopped after 3 s"),
        ("SELECT * " + "{" * 40_000 + "}" * 40_000, "too deeply nested"),
    ],
    ids=["time", "nesting"],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_is_answered(client, query, reason):
    response = client.post("sparql", data={"query": query})
    assert response.status_code == 503 and reason in response.text
    assert client.get("sparql", params={"query": COUNT}).status_code == 200


def test_a_query_is_stopped_at_the_memory_cap(examples):
    with running_server(examples, "--memory", "120") as client:
        response = client.post("sparql", data={"query": "SELECT * { ?a ?b ?c . ?d ?e ?f }"})
        assert response.status_code == 503 and "more than 120 MB" in response.text
        assert client.get("sparql", params={"query": COUNT}).status_code == 200


def test_a_query_does_not_outlive_its_client(examples):
    with running_server(examples) as client:
        with pytest.raises(httpx.ReadTimeout):
            client.get("sparql", params={"query": ENDLESS}, timeout=1)
        server = psutil.Process(client.server_pid)
        assert not psutil.wait_procs(server.children(), timeout=10)[1]


def test_every_kind_of_iri_resolves_to_rdf_and_to_a_page(client, examples):
    iris = column(examples, "SELECT (MIN(?s) AS ?iri) { ?s a ?type } GROUP BY ?type")
    assert len(iris) > 10 and all(iri.startswith(BASE) for iri in iris)
    for iri in iris:
        path = iri.removeprefix(BASE)
        redirect = client.get(path, headers={"Accept": "text/turtle"})
        assert (redirect.status_code, redirect.headers["location"]) == (303, f"../data/{path}")
        for accept in (
            "text/turtle",
            "application/ld+json",
            "application/n-triples",
            "application/rdf+xml",
        ):
            response = client.get(path, headers={"Accept": accept}, follow_redirects=True)
            assert (rdflib.URIRef(iri), rdflib.RDF.type, None) in rdflib.Graph().parse(
                data=response.text, format=accept
            )
        page = client.get(path, headers={"Accept": "text/html"}, follow_redirects=True)
        assert (page.status_code, page.headers["vary"]) == (200, "Accept"), iri
        assert client.head(path, follow_redirects=True).status_code == 200
    for missing in ("entity/nobody", "page/document/x", "page/context/%20", "page/fact/1", "x/y"):
        assert client.get(missing).status_code == 404
    assert client.get("entity/visby", headers={"Accept": "image/png"}).status_code == 406
    assert "kg:ActionContext" in client.get("ontology").text
    assert f"void:triples {examples.size()[0]}" in client.get(".well-known/void").text


def test_the_json_api(client):
    def get(path, **parameters):
        return client.get(f"api/{path}", params=parameters).json()

    assert get("summarize", query="warship")["summary"] == "The yard has never built a warship."
    assert get("entity", name="EU")["label"] == "European Union"
    assert {fact["factuality"] for fact in get("facts", object="Lumen Cranes")} == {"Cancelled"}
    assert get("path", start="Viktor Amsel", end="Jonas Berg")[0]["entities"][0] == "Viktor Amsel"
    assert [row["id"] for row in get("documents", limit=2)] == ["wire-6", "wire-5"]
    assert "Did you mean" in get("entity", name="Visbi")["detail"]
    assert "/api/summarize" in get("openapi.json")["paths"]
    assert client.post("api/documents", content="text").status_code == 403


def test_a_foreign_page_gets_nothing(client, examples):
    assert client.get("api/status", headers={"Host": "evil.example"}).status_code == 403
    origin = {"Origin": "https://site.example"}
    assert "access-control-allow-origin" not in client.get("api/status", headers=origin).headers
    fetched = origin | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "cors"}
    assert client.get("api/status", headers=fetched).status_code == 403
    with running_server(examples, "--cors", "https://site.example") as open_client:
        assert (
            open_client.get("api/status", headers=fetched).headers["access-control-allow-origin"]
            == origin["Origin"]
        )


def test_writes_need_the_token_and_new_facts_appear_with_no_restart(graph, tmp_path):
    graph.ingest([{"id": "a", "text": "Norvik grew."}])
    (tmp_path / "secret.txt").write_text("Halden sank.")
    with running_server(graph, "--token", "t0ken") as client:
        assert (
            client.post(
                "api/documents", content="x", headers={"Authorization": "Bearer no"}
            ).status_code
            == 401
        )
        client.headers["Authorization"] = "Bearer t0ken"
        assert (
            client.post(
                "api/documents", json={"id": "b", "text": "Lumen Ltd sold a crane."}
            ).json()["added"]
            == 1
        )
        assert client.post("api/documents", json=[str(tmp_path / "secret.txt")]).status_code == 422
        assert client.get(
            "sparql", params={"query": COUNT}, headers={"Accept": "text/csv"}
        ).text.split() == ["n", "2"]
        kg(graph, "ingest", "-", input="Aurora Ltd bought the yard.")
        assert client.get("api/entity", params={"name": "Aurora"}).status_code == 200
        assert client.delete("api/documents", params={"id": ["a", "b"]}).json() == {"removed": 2}
        assert client.get(
            "sparql", params={"query": COUNT}, headers={"Accept": "text/csv"}
        ).text.split() == ["n", "1"]
        assert client.post("api/documents", content=b"x" * 50_000_001).status_code == 413


@pytest.mark.parametrize(
    "request_",
    [
        "entity?name=",
        "entity?name=%20",
        "neighbours?name=",
        "path?start=&end=Visby",
        "facts?subject=",
        "facts?action=",
        "facts?since=soon",
        "summarize?entity=",
        "summarize?until=2024-13",
    ],
)
def test_an_empty_name_or_a_bad_date_is_a_bad_request(client, request_):
    response = client.get(f"api/{request_}")
    assert response.status_code == 400 and isinstance(response.json()["detail"], str)


def test_dates_are_taken_as_on_the_command_line_and_undated_facts_are_counted(client, examples):
    expected = examples.facts(since="2024-03", until="2024")
    response = client.get("api/facts?since=2024-03&until=2024&limit=1000")
    assert [fact["iri"] for fact in response.json()] == [fact.iri for fact in expected]
    assert int(response.headers["Undated-Facts"]) == expected.undated > 0
    assert f"{expected.undated} undated facts" in client.get("facts?since=2024-03&until=2024").text
    assert client.get("api/summarize?query=takeover&since=2024").json()["sentences"]


ODD_VALUES = [
    "", " ", "-1", "0", "1.5", "9" * 30, "x" * 3000, "a " * 900, "\x00", "...", "the", "²", "😀",
    '"<{(*\\', "0001", "9999", "entity:", f"{BASE}entity/", f"{BASE}entity/a b", f"{BASE}entity/x/visby",
    f"{BASE}entity/ /visby",
]  # fmt: skip
SOUND_VALUES = {
    "name": "Visby",
    "start": "Visby",
    "end": "Norvik",
    "query": "oil",
    "q": "oil",
    "id": "a",
}
PAGE_PARAMETERS = {
    "/": "q view method words since until",
    "/facts": "subject action object speaker factuality since until page",
    "/paths": "start end hops",
    "/documents": "page",
    "/editor": "query example page",
    "/editor.csv": "query",
    "/page/entity/visby": "page",
    "/data/entity/visby": "format",
}


def failures_among(client, method, path, names, **options):
    sound = {name: SOUND_VALUES[name] for name in names if name in SOUND_VALUES}
    return [
        (method, path, name, value[:40])
        for name in names
        for value in ODD_VALUES
        if client.request(
            method, path, params=sound | {name: value}, headers={"Connection": "close"}, **options
        ).status_code
        >= 500
    ]


def test_no_parameter_of_a_reading_route_gives_a_server_error(client, examples):
    routes = {path: names.split() for path, names in PAGE_PARAMETERS.items()} | {
        path: [parameter["name"] for parameter in methods["get"].get("parameters", [])]
        for path, methods in client.get("api/openapi.json").json()["paths"].items()
    }
    routes[f"/page/{examples.documents()[0].iri.removeprefix(BASE)}"] = ["page"]
    assert [f for route in routes.items() for f in failures_among(client, "GET", *route)] == []
    paths = [
        f"{folder}{kind}/{quote(value, safe='')}"
        for folder in ("", "page/", "data/")
        for kind in (*NODE_KINDS, "static")
        for value in ODD_VALUES
    ]
    closing = {"Connection": "close"}
    assert [p[:40] for p in paths if client.get(p, headers=closing).status_code >= 500] == []


def test_no_parameter_of_a_writing_route_gives_a_server_error(graph):
    graph.ingest([{"id": "a", "text": "Norvik grew."}])
    with running_server(graph, "--token", "t0ken") as client:
        client.headers["Authorization"] = "Bearer t0ken"
        path = "api/documents"
        assert (
            failures_among(client, "POST", path, ["name", "collection"], content="It grew.") == []
        )
        assert failures_among(client, "DELETE", path, ["id", "collection"]) == []


def test_a_page_explains_a_malformed_number(client):
    response = client.get("paths?hops=many", headers={"Accept": "text/html"})
    assert response.status_code == 400 and "<html" in response.text and "hops" in response.text
