"""The JSON API's description is true, and a parameter that is not in it is refused."""

import re
from html import unescape

import pytest
from conftest import running_server
from jsonschema import Draft202012Validator


@pytest.fixture(scope="module")
def client(examples):
    with running_server(examples, "--token", "t0ken") as client:
        yield client


@pytest.fixture(scope="module")
def description(client):
    return client.get("api/openapi.json").json()


def readings(description):
    return {path: one["get"] for path, one in description["paths"].items() if "get" in one}


def example_links(client):
    links = re.findall(r'class="example" href="\.\.([^"]+)"', client.get("api/docs").text)
    return {link.partition("?")[0]: unescape(link) for link in links}


def test_every_example_is_answered_as_its_schema_says(client, description):
    links = example_links(client)
    assert links.keys() == readings(description).keys()
    named = {
        name: schema | {"additionalProperties": False}
        for name, schema in description["components"]["schemas"].items()
    }
    for path, operation in readings(description).items():
        response = client.get(links[path])
        assert response.status_code == 200 and response.json(), path
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        assert "$ref" in schema.get("items", schema)
        Draft202012Validator(schema | {"components": {"schemas": named}}).validate(response.json())


def test_the_page_gives_types_defaults_and_fields(client, description):
    page = client.get("api/docs").text
    words = " ".join(re.sub("<[^>]+>", " ", page).split())
    assert "limit integer, 1 to 1,000 · default 100 The most rows." in words
    assert "Such as 2024 , 2024-03 , 2024-03-07" in words
    assert "Gives: list of Fact" in words and "iMisc" not in words
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    for operation in readings(description).values():
        assert all(one.get("description") for one in operation.get("parameters", []))


def test_every_date_may_be_a_year_or_a_month(client, description):
    links = example_links(client)
    for path, operation in readings(description).items():
        if "since" in [one["name"] for one in operation.get("parameters", [])]:
            assert client.get(f"{links[path]}&since=2024&until=2024-12").status_code == 200, path


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("facts?subjct=Norvik", "Did you mean subject?"),
        ("facts?min-confidence=0", "Did you mean min_confidence?"),
        ("search?q=oil", "Did you mean query?"),
        ("summarize?documents=a", "Did you mean doc?"),
        ("summarize?profile=README.md", "This call takes: query, since"),
        ("status?x=1", "This call takes: none."),
    ],
)
def test_an_unknown_parameter_is_refused_with_the_nearest(client, call, words):
    response = client.get(f"api/{call}")
    assert response.status_code == 400 and words in response.json()["detail"]


def test_a_misspelt_parameter_removes_nothing(client):
    response = client.delete(
        "api/documents?id=none&colection=a", headers={"Authorization": "Bearer t0ken"}
    )
    assert response.status_code == 400 and "Did you mean collection?" in response.text
