"""An entity's page: its counts lead to what they count, and its picture works by mouse, finger and key."""

import html
import re

import pytest
from browsing import DESKTOP, PHONE, barriers, browsing, fits, needs_chromium
from conftest import running_server
from playwright.sync_api import expect

from kg import Graph

TOWNS = ["Visby", "Bergen", "Oslo", "Hamburg"]
DOCUMENTS = [
    {
        "id": f"port-{n}",
        "date": f"2024-0{1 + n // 55}-{1 + n % 28:02d}",
        "text": f"The harbour of {TOWNS[n % 4]} was closed for {n + 2} hours. "
        f"A storm damaged {n + 2} ferries of Norvik Shipping in {TOWNS[n % 4]}.",
    }
    for n in range(60)
] + [
    {
        "id": "deal",
        "date": "2024-03-04",
        "text": "Norvik Shipping offered to buy Halden Marine Ltd for $40 million. "
        'Ilse Marr, chairman of Norvik Shipping, said: "We need more ships." '
        "Marr visited Bergen.",
    },
    {"id": "other", "text": "Jonas Marr, a baker, opened a shop in Oslo."},
]
NORVIK = "/page/entity/norvik_shipping"


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("entity-page") / "store")
    graph.ingest(DOCUMENTS, workers=1)
    return graph


@pytest.fixture(scope="module")
def client(graph):
    with running_server(graph) as client:
        yield client


def counts_in(page):
    """Each link to mentions that has a number, with that number."""
    for target, inner in re.findall(r'href="[./]*(/mentions\?[^"]*)">(.*?)</a>', page, re.S):
        yield html.unescape(target), int(re.search(r"(\d+) sentence", inner)[1])


def test_every_count_leads_to_as_many_sentences(client):
    counts = dict(counts_in(client.get(NORVIK).text))
    assert [n for target, n in counts.items() if "since" in target] == [55, 5, 2]
    assert len(counts) > 8
    for target, count in counts.items():
        pages = [client.get(f"{target}&page={n}").text for n in (1, 2)]
        assert re.search(rf'id="total">\s*{count} sentence', pages[0])
        listed = (page.partition('id="mentions"')[2].partition("</ul>")[0] for page in pages)
        assert sum(items.count("<li>") for items in listed) == count
        assert ('rel="next"' in pages[0]) == (count > 50)


def test_an_edge_says_its_relation_with_its_status_or_else_how_often(client):
    labels = set(re.findall(r'class="label[^>]*>([^<]*)', client.get(NORVIK).text))
    assert {"offered: acquisition (target)", "chairman", "together in 15 sentences"} <= labels


def test_the_events_of_a_much_named_entity_need_no_script(client, graph):
    first = graph.entity("Norvik Shipping").events[0].text
    assert 'href="?whole=1"' in client.get(NORVIK).text
    for path in (f"{NORVIK}?whole=1", "/events-of/entity/norvik_shipping"):
        assert first in client.get(path).text.partition('id="events"')[2]


def test_a_document_lists_its_entities_once_each(client, graph):
    (deal,) = (one for one in graph.documents() if one.id == "deal")
    named = {one.label: one.sentences for one in graph.entities_in(deal.iri)}
    assert named == {"Ilse Marr": 2, "Norvik Shipping": 2, "Bergen": 1, "Halden Marine Ltd": 1}
    page = client.get(f"/page/document/{deal.iri.rpartition('/')[2]}").text
    assert "page/entity/ilse_marr" in page.partition('id="named"')[2]


def test_an_amount_shows_where_it_is_stated(client, graph):
    (deal,) = graph.relations(type="acquisition")
    (row,) = client.get("/sparql", params={"query": "SELECT ?e { ?e a kg:Money }"}).json()[
        "results"
    ]["bindings"]
    page = client.get(f"/page/entity/{row['e']['value'].rpartition('/')[2]}").text
    assert "0 sentences" not in page
    assert deal.sources[0].text in page.partition('id="stated"')[2]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/mentions", 400),
        ("/mentions?entity=Norvik&since=soon", 400),
        ("/mentions?entity=Qqqq", 404),
        ("/events-of/entity/qqqq", 404),
        ("/quotes-of/entity/qqqq", 404),
    ],
)
def test_a_wrong_address_is_explained(client, path, status):
    assert client.get(path).status_code == status


def test_a_kept_page_follows_a_correction(graph, tmp_path):
    graph.backup(tmp_path / "copy")
    copy = Graph(tmp_path / "copy")
    with running_server(copy) as client:
        assert "<h1>Norvik Shipping" in client.get(NORVIK).text
        copy.rename("Norvik Shipping", "Norvik Lines")
        assert "<h1>Norvik Lines" in client.get(NORVIK).text


@needs_chromium
def test_the_picture_is_stable_zooms_and_opens_a_node_at_one_click(client):
    with browsing(client.base_url, viewport=DESKTOP, color_scheme="dark") as page:
        page.goto(NORVIK)
        fan = page.locator(".picture .fan")
        drawn, width = fan.inner_html(), fan.bounding_box()["width"]
        page.reload()
        assert fan.inner_html() == drawn
        expect(page.locator("#events li").first).to_be_visible()
        page.get_by_role("button", name="Zoom in").click()
        assert fan.bounding_box()["width"] > 1.4 * width and fits(page)
        page.get_by_role("button", name="Fit").click()
        assert fan.bounding_box()["width"] == width

        page.locator("#connections summary").press("Enter")
        targets = "links => links.map(link => link.getAttribute('href'))"
        listed = page.locator("#connections a").evaluate_all(targets)
        assert set(fan.locator("a").evaluate_all(targets)) <= set(listed)
        assert barriers(page) == []

        fan.locator("text", has_text="Ilse Marr").click()
        expect(page.locator("h1")).to_have_text("Ilse Marr")
        expect(page.locator("#quotations")).to_contain_text("We need more ships")


@needs_chromium
def test_a_phone_scrolls_past_the_picture_and_taps_a_bar(client):
    with browsing(client.base_url, viewport=PHONE, has_touch=True) as page:
        page.goto(NORVIK, wait_until="networkidle")
        page.get_by_role("button", name="Zoom in").tap()
        page.locator(".picture").hover(position={"x": 100, "y": 100})
        top = page.evaluate("scrollY")
        page.mouse.wheel(0, 200)
        page.wait_for_function("top => scrollY > top", arg=top)
        assert fits(page) and barriers(page) == []
        page.get_by_role("link", name="2024-02 5 sentences").tap()
        expect(page.locator("#mentions li")).to_have_count(5)
        assert fits(page) and barriers(page) == []
