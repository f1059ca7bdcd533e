"""The start page, its results and the error pages, as HTML."""

import re
from html import unescape

import pytest
from starlette.testclient import TestClient

from kg import Graph
from kg.pages.wording import for_web, type_name
from kg.server.app import create_app


def client_of(graph, **options):
    return TestClient(
        create_app(graph), "http://localhost", headers={"Accept": "text/html"}, **options
    )


@pytest.fixture(scope="module")
def client(examples):
    with client_of(examples) as client:
        yield client


def words_of(response):
    return " ".join(unescape(re.sub("<[^>]+>", "", response.text)).split())


def links_of(response):
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>([^<]*)', response.text)
    return {text.strip(): unescape(target) for target, text in found}


@pytest.mark.parametrize(
    ("query", "view", "has_dossier"),
    [
        ("Who bid for Halden Marine?", "Answer", False),
        ("who bid for Halden Marine", "Answer", False),
        ("Norvik", "Summary", True),
        ("valve", "Summary", False),
        ("damaged valve", "Summary", False),
    ],
)
def test_the_box_tells_questions_names_and_words_apart(client, query, view, has_dossier):
    page = client.get("/", params={"q": query})
    assert f'aria-current="page">{view}<' in page.text
    assert ("Open the dossier" in page.text) == has_dossier


def test_an_answer_keeps_its_qualification(graph):
    graph.ingest([{"text": "Tarvik Ltd plans to buy Osterby Ltd for $5 million."}])
    with client_of(graph) as client:
        page = client.get("/?q=Who is buying Osterby Ltd?")
    assert re.search(r'class="headline">[^[]*Tarvik[^[]*class="badge planned"', page.text)


def test_the_start_page_does_not_wait_for_topics(examples, monkeypatch):
    with client_of(examples) as client:
        with monkeypatch.context() as patch:
            patch.setattr(Graph, "topics", None)
            assert "Find the topics" in links_of(client.get("/"))
        assert client.get("/topics").status_code == 200
        assert 'class="topics"' in client.get("/").text


def test_an_overview_counts_every_document_once(examples):
    overview = examples.overview(limit=3)
    assert sum(overview.periods.values()) + overview.undated == 12
    assert "Norvik Shipping" in [one.label for one in overview.organisations]
    assert {one.type for one in overview.people} == {"Person"}


@pytest.mark.parametrize("typed", ["norv", "Norvik Sh", "shipp", "Norvick"])
def test_a_name_is_suggested_from_its_beginning_or_a_misspelling(examples, typed):
    assert examples.suggest(typed)[0].label == "Norvik Shipping"


@pytest.mark.parametrize("typed", ["", " ", "(", "\ud800", "qqqq", "a " * 5000])
def test_nothing_is_suggested_for_nonsense(examples, typed):
    assert examples.suggest(typed) == []


@pytest.mark.parametrize(
    "path",
    [
        "/?q=Norvick",
        "/?q=Norvick&view=sentences",
        "/paths?start=Norvick&end=Visby",
        "/page/entity/norvick",
    ],
)
def test_a_misspelt_name_gets_a_link_to_the_right_one(client, path):
    page = client.get(path)
    meant = client.get(page.url.join(links_of(page)["Norvik Shipping"]))
    assert meant.status_code == 200
    assert "Did you mean" not in meant.text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nowhere", 404),
        ("/page/document/none", 404),
        ("/?q=oil&page=0", 400),
        ("/?q=oil&page=abc", 400),
        ("/paths?hops=many", 400),
        ("/?q=oil&since=soon", 200),
        ("/?q=oil&method=none", 200),
        ("/paths?start=Qqqq&end=Visby", 200),
    ],
)
def test_a_mistake_gets_a_page_without_advice_for_the_command_line(client, path, status):
    page = client.get(path)
    assert (page.status_code, page.headers["content-type"]) == (status, "text/html; charset=utf-8")
    assert "<h1" in page.text
    assert not re.search(r"`|--[a-z]|iMisc", words_of(page))


def test_an_unexpected_failure_is_a_page_that_keeps_its_details(examples, monkeypatch):
    monkeypatch.setattr(Graph, "overview", None)
    with client_of(examples, raise_server_exceptions=False) as client:
        page = client.get("/")
    assert page.status_code == 500
    assert "Something went wrong" in page.text
    assert "overview" not in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]


def test_an_empty_store_says_what_to_do_and_notes_are_for_the_web(graph):
    graph.ingest([])
    with client_of(graph) as client:
        assert "There are no documents yet" in client.get("/").text
        for path in (
            "/?q=oil",
            "/?q=Who won?",
            "/?q=oil&view=sentences",
            "/topics",
            "/suggest?q=oi",
        ):
            assert client.get(path).status_code == 200
        graph.ingest([{"text": "Tarvik Ltd bought a crane."}])
        words = words_of(client.get("/?q=Tarvik&view=timeline"))
    assert "No document on this has a date" in words
    assert "--" not in words


def test_the_librarys_words_are_put_plainly():
    assert for_web("It was stopped. Narrow it, or raise --timeout.") == "It was stopped. Narrow it."
    assert for_web("No entity is named '--x'. Try `kg query top`.") == "No entity is named '--x'."
    assert list(map(type_name, ("iMisc", "Location", "OilField"))) == [
        "other",
        "place",
        "oil field",
    ]


@pytest.fixture
def two_names(graph):
    """One document has both names of a firm."""
    texts = ["Tarvik Ltd hired Ilse Marr. Osterby Ltd paid a fine.", "Osterby Ltd closed a mill."]
    others = [f"Lumen Ltd sold {n} cranes." for n in (2, 3, 4)]
    graph.ingest([{"text": text} for text in (*texts, *others)])
    entities = graph.status().entities
    graph.merge("Tarvik Ltd", into="Osterby Ltd")
    assert graph.status().entities == entities - 1
    return graph


def test_merged_names_count_as_one_entity_and_their_document_once(two_names):
    assert two_names.lookup("Tarvik Ltd").taken.documents == 2
    assert two_names.suggest("Oster")[0].documents == 2
    counted = [(one.label, one.documents) for one in two_names.overview().organisations]
    assert counted == [("Lumen Ltd", 3), ("Osterby Ltd", 2)]


def test_a_headline_leads_to_its_document_before_anything_else(client):
    page = client.get("/", params={"q": "norvik drops crane deal"}).text
    target = re.search(r'href="(page/document/\w+)">Norvik drops crane deal<', page)
    assert target.start() < page.index('class="summary"')
    assert "Lumen Cranes" in client.get(target[1]).text


def test_a_relation_is_cited_by_its_documents_title(client, examples):
    deal = examples.relations(type="acquisition")[0].iri.replace(examples.base(), "/page/")
    for links in (links_of(client.get(path)) for path in ("/relations?type=acquisition", deal)):
        assert "/context/" in links["Norvik completes Halden purchase"] and "wire-6" not in links


def test_a_dossier_has_no_empty_list_and_calls_no_person_it(graph):
    graph.ingest([{"text": "Ilse Marr, chairman of Tarvik Ltd, opened a mill."}])
    with client_of(graph) as client:
        page = client.get("/page/entity/ilse_marr")
    assert not re.search(r"<ul[^>]*>\s*</ul>", page.text)
    assert {"1 relation", "All that Ilse Marr did"} <= set(links_of(page))


def test_the_vocabulary_explains_itself_in_plain_words(client):
    assert re.findall(r"\S*iMisc", words_of(client.get("/ontology"))) == ["kg:iMisc"]
