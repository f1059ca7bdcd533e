"""The pages that are tables, on a corpus that is big enough to page."""

import csv
import io
import random
import re
import time
from html import unescape

import pytest
from browsing import HOSTILE, PHONE, barriers, browsing, fits, needs_chromium
from conftest import kg, running_server
from starlette.testclient import TestClient

from kg import DocumentFilter, EntityFilter, FactFilter, Graph, QuoteFilter
from kg.server import create_app, warming
from kg.tables import quotes

TABLES = ("facts", "relations", "quotes", "entities", "documents")
STEMS = "Nor Hal Vis Tor Bren Kal Sol Ask Dal Fen".split()
ENDINGS = "vik den mark stad lund holm berg dal heim sund".split()
FIRMS = [f"{stem}{ending} Marine Inc" for stem in STEMS for ending in ENDINGS]


def story(number, firm):
    deal = "bought" if number % 4 else "did not buy"
    return {
        "id": f"story-{number}",
        "title": f"Report {number}",
        "date": f"{2021 + number % 3}-03-{1 + number % 28:02}",
        "text": f"Quillon Corp {deal} {firm} for ${number + 1} million. "
        f'"We will hire {number + 2} welders," Ilse Marrowby said.' + " It rained." * (number % 5),
    }


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """The collection "wire" has exactly 100 documents."""
    graph = Graph(tmp_path_factory.mktemp("tables") / "store")
    graph.ingest([story(*one) for one in enumerate(FIRMS)], collection="wire", workers=1)
    odd = [
        {"id": "=sum", "title": HOSTILE, "text": "Oskar Brandvold will sell the ferry in 2030."},
        {
            "id": "denial",
            "date": "2024-01-05",
            "text": f"Quillon Corp denied that it had bought {FIRMS[1]}.",
        },
    ]
    graph.ingest(odd, collection="desk", workers=1)
    return graph


@pytest.fixture(scope="module")
def client(news):
    with TestClient(create_app(news), base_url="http://localhost:8000") as client:
        yield client


def total(page):
    return int(re.search(r'"total">\s*<strong>([\d,]+) ', page.text)[1].replace(",", ""))


def rows(page):
    return re.findall(r"<tr.*?</tr>", page.text.partition("<tbody>")[2], re.S)


def link(page, text):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>{re.escape(text)}', page.text)[1])


def sheet(client, address):
    return list(csv.DictReader(io.StringIO(client.get(address).text)))


@pytest.mark.parametrize("name", TABLES)
def test_the_total_is_of_the_pages_and_of_the_csv(client, name):
    page = client.get(f"/{name}")
    count, seen = total(page), rows(page)
    assert count == len(sheet(client, link(page, "Download all"))) > 50
    while 'rel="next"' in page.text:
        page = client.get(f"/{name}{link(page, 'Next')}")
        seen += rows(page)
    assert len(seen) == len(set(seen)) == count
    assert "iMisc" not in "".join(seen)


@pytest.mark.parametrize(
    ("address", "command"),
    [
        ("facts.csv", "facts"),
        (
            "facts.csv?action=bought&factuality=denied&since=2022&collection=wire",
            "facts --action bought --factuality denied --since 2022 --collection wire",
        ),
        (
            "facts.csv?subject=Quillon&min_confidence=0&until=2022-03",
            "facts --subject Quillon --min-confidence 0 --until 2022-03",
        ),
        ("relations.csv?type=acquisition", "relations --type acquisition"),
        ("quotes.csv?speaker=Marrowby&direct=1", "quotes --speaker Marrowby --direct --limit 0"),
    ],
)
def test_the_csv_is_the_command_lines(client, news, address, command):
    printed = kg(news, *command.split(), "--format", "csv").stdout.splitlines()
    assert client.get(address).text.splitlines() == printed
    assert len(printed) > 10


def test_the_csv_holds_no_formula(client):
    assert [row["id"] for row in sheet(client, "/documents.csv?q=ferry")] == ["'=sum"]


@pytest.mark.parametrize(
    "address", [*TABLES, "facts?since=2022-03-10&until=2030-06", "relations?factuality=Denied"]
)
def test_a_facet_leads_to_what_it_counts(client, address):
    offered = re.findall(
        r'"value"><a href="([^"]*)">[^<]*</a> <small>(\d+)', client.get(address).text
    )
    assert offered
    for target, count in offered:
        assert total(client.get(address.partition("?")[0] + unescape(target))) == int(count), target


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("number", ["0", "abc", "-1", "", "1.5"])
def test_what_is_no_page_number_gives_the_first_page(client, name, number):
    assert rows(client.get(f"/{name}?page={number}")) == rows(client.get(f"/{name}"))


@pytest.mark.parametrize("number", ["2", "3", "9" * 5000])
def test_exactly_100_rows_end_on_the_second_page(client, number):
    page = client.get(f"/documents?collection=wire&page={number}")
    assert (total(page), len(rows(page))) == (100, 50)
    assert "Page 2 of 2" in page.text
    assert "Next" not in page.text


@pytest.mark.parametrize(
    "address",
    ["facts?speaker=", "relations?speaker=", "quotes?speaker=", "documents?entity=", "entities?q="],
)
def test_an_unknown_name_links_to_near_ones(client, address):
    page = client.get(f"{address}Marowby")
    meant = client.get(address.partition("?")[0] + link(page, "Ilse Marrowby"))
    assert "Did you mean" in page.text
    assert "No entity" not in meant.text
    assert "Ilse Marrowby" in meant.text


@pytest.mark.parametrize("name", ["quotes", "documents"])
def test_a_misspelt_word_links_to_the_right_one(client, name):
    page = client.get(f"/{name}?q=weldres")
    assert total(client.get(f"/{name}{link(page, 'welders')}")) == 100


@pytest.mark.parametrize("name", TABLES)
def test_a_wrong_filter_comes_back_with_the_reason(client, name):
    page = client.get(f"/{name}?sort=hash")
    assert "is no order" in page.text
    assert "<form" in page.text
    assert client.get(f"/{name}.csv?sort=hash").status_code == 400
    fields = [*re.findall(r'<input[^>]* name="(\w+)"', page.text), "sort", "page", "count"]
    for field in fields:
        for value in ("\0", '"', "nan", "0000", "9999", "x" * 3000, "entity:", "²"):
            assert client.get(f"/{name}", params={field: value}).status_code == 200, (field, value)


def test_documents_are_searched_and_sorted(news):
    def ids(sort=None, **filters):
        return [view.id for view in news.table(DocumentFilter(**filters), sort=sort)]

    assert ids(query="report 99") == ["story-99", "story-98", "story-97"]
    assert ids(query="story-99") == ["story-99"]
    assert ids(query="ferry sell") == ["=sum"]
    assert ids("title", collection="wire") == [f"story-{n}" for n in range(100)]
    assert (ids()[0], ids()[-1], ids("oldest")[0]) == ("denial", "=sum", "story-0")
    assert (ids("longest")[0], ids("shortest")[0]) == ("story-4", "=sum")
    assert ids(entities=FIRMS[1]) == ["denial", "story-1"]


def test_entities_are_searched_filtered_and_sorted(news):
    def labels(sort=None, **filters):
        return [entity.label for entity in news.table(EntityFilter(**filters), sort=sort)]

    assert labels()[:2] == ["Quillon Corp", "Ilse Marrowby"]
    assert labels(query="marrow il") == ["Ilse Marrowby"]
    assert labels("name", type="Person") == ["Ilse Marrowby", "Oskar Brandvold"]
    assert labels(type="Organization") == labels(type="organisation")
    assert (labels(query="ferry"), labels(query="ferry", terms=True)) == ([], ["ferry"])


def test_many_quotations_are_counted_on_request(news, monkeypatch):
    monkeypatch.setattr(quotes, "_DOCUMENTS_COUNTED", 5)
    monkeypatch.setattr(quotes, "_FIRST_ROWS", 51)
    everything = news.quotes(limit=None)
    assert list(Graph(news.folder).table(QuoteFilter())) == everything
    with TestClient(create_app(Graph(news.folder)), base_url="http://localhost:8000") as client:
        page = client.get("/quotes")
        assert "At least" in page.text
        assert total(client.get(f"/quotes{link(page, 'Count them all')}")) == len(everything)
    with TestClient(create_app(Graph(news.folder)), base_url="http://localhost:8000") as client:
        assert "Next" not in client.get("/quotes?page=99").text


def test_prepared_quotations_are_those_that_are_read(news, tmp_path):
    news.backup(tmp_path / "store")
    graph, choose = Graph(tmp_path / "store"), random.Random(3).choice
    said = (
        '"The ferry will not sail before the spring," Ilse Marrowby said. "It is too cold." '
        "Her lawyer said the ferry was sound. A Quillon Corp spokesman said the fares would rise."
    )
    changes = [
        lambda: graph.ingest(
            [{"id": f"said-{n}", "text": said + " It rained." * n} for n in range(3)], workers=1
        ),
        lambda: graph.merge("Oskar Brandvold", into="Ilse Marrowby"),
        lambda: graph.rename("Ilse Marrowby", "Zelda Marrowby"),
        lambda: graph.remove("said-0"),
    ]
    for change in changes:
        change()
        graph.prepare_tables()
        assert max(quote.documents for quote in graph.table(QuoteFilter())) > 1
        for _ in range(12):
            wanted = QuoteFilter(
                query=choose(["", "", "ferry"]),
                speakers=choose([(), (), ["Quillon Corp"], ["Oskar Brandvold"]]),
                entities=choose([(), (), ["ferry"]]),
                direct=choose([False, False, True]),
                sure=choose([False, True]),
            )
            sort = choose([None, "newest", "oldest", "speaker", "documents"])
            prepared = graph.table(wanted, sort=sort)
            read = Graph(graph.folder).table(wanted, sort=sort, count_all=True)
            assert prepared.is_counted
            assert (list(prepared), prepared.facets) == (list(read), read.facets)


def test_a_warmed_server_counts_quotations_after_each_commit(news, tmp_path, monkeypatch):
    monkeypatch.setattr(quotes, "_DOCUMENTS_COUNTED", 5)
    monkeypatch.setattr(warming, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(warming, "_settle", lambda: None)
    news.backup(tmp_path / "store")
    graph = Graph(tmp_path / "store")
    with (
        warming.Warming(create_app(Graph(graph.folder))) as app,
        TestClient(app, base_url="http://localhost:8000") as client,
    ):
        for change in (lambda: None, lambda: graph.remove("story-5")):
            change()
            deadline = time.monotonic() + 60
            while app.generation != graph.generation() and time.monotonic() < deadline:
                time.sleep(0.01)
            page = client.get("/quotes")
            assert "At least" not in page.text
            assert total(page) == len(graph.quotes(limit=None))


def test_a_table_follows_each_commit(news, tmp_path):
    news.backup(tmp_path / "store")
    graph = Graph(tmp_path / "store")
    changes = [
        lambda: None,
        lambda: graph.reject(graph.facts(limit=1, offset=3)[0].id),
        lambda: graph.remove("story-5"),
        lambda: graph.ingest([story(6, "Ulvik Ltd")], collection="wire", workers=1, replace=True),
    ]
    for change in changes:
        change()
        assert list(graph.table(FactFilter())) == graph.facts()
    graph.merge("Ilse Marrowby", into="Quillon Corp")
    (first,) = graph.table(EntityFilter(query="Marrowby"))
    assert (first.label, first.documents) == ("Quillon Corp", 100)


@needs_chromium
def test_from_a_facet_to_a_dispute_and_a_download(news):
    with running_server(news) as client, browsing(client.base_url, viewport=PHONE) as page:
        for name in TABLES:
            page.goto(name)
            assert fits(page)
        page.goto("documents?collection=desk")
        assert HOSTILE in page.inner_text("main")
        page.goto("relations")
        page.locator("[data-facet=factuality]").get_by_role("link", name="Denied").click()
        page.get_by_label("Disputed only").check()
        page.get_by_role("button", name="Find").click()
        page.get_by_text("History, disputes").click()
        assert "denied that it had bought" in page.inner_text(".rows details")
        assert barriers(page) == []
        page.locator(".rows details a").first.click()
        page.locator("#citation mark").wait_for()
        assert "relations?" in page.url
        with page.expect_download() as download:
            page.get_by_role("link", name="Download all as CSV").press("Enter")
        assert len(download.value.path().read_text().splitlines()) == 2
