"""Journeys through the pages in headless Chromium, on a corpus that is big enough to page."""

import pytest
from browsing import DESKTOP, HOSTILE, PHONE, barriers, browsing, fits, needs_chromium
from conftest import EXAMPLES, running_server
from playwright.sync_api import expect

from kg import Graph

pytestmark = needs_chromium
QUESTION = "Who bid for Halden Marine?"
VALVE = "Ilse Marr, the port's lawyer, said Norvik had ignored a damaged valve."


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("browser") / "store")
    reports = [
        {
            "id": f"report-{n}",
            "date": f"2023-{n % 12 + 1:02}-09",
            "text": f"Teodor Maurinho inspected {n + 2} trawlers in Bergen.",
        }
        for n in range(50)
    ]
    log = {
        "title": "The long log",
        "text": "\n\n".join(f"The tide rose {n + 2} times." for n in range(230))
        + "\n\nThe lighthouse keeper rang the bell.",
    }
    hostile = {
        "id": HOSTILE,
        "title": HOSTILE,
        "text": f"Zork Ltd wrote {HOSTILE} on a wall.",
        "url": "javascript:alert(1)",
    }
    graph.ingest([EXAMPLES, *reports, log, hostile], workers=1)
    graph.rename("Zork", HOSTILE)
    return graph


@pytest.fixture(scope="module")
def browser_page(graph):
    with running_server(graph) as client, browsing(client.base_url) as page:
        page.set_default_timeout(20_000)
        yield page


@pytest.fixture
def page(browser_page):
    browser_page.set_viewport_size(DESKTOP)
    browser_page.emulate_media(color_scheme="light")
    return browser_page


def ask(page, query):
    page.goto("/")
    page.get_by_role("combobox").fill(query)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_search_leads_to_the_cited_sentence_and_on_to_an_entity(page):
    ask(page, "damaged valve")
    expect(page.locator(".summary .badge").first).to_have_text("according to Ilse Marr")
    page.get_by_role("link", name="[1]").click()
    expect(page.locator("#citation mark")).to_have_text(VALVE)
    page.locator("#citation mark").get_by_role("link", name="Norvik").click()
    expect(page.locator("h1")).to_contain_text("Norvik Shipping")
    expect(page.locator(".over-time .bar").first).to_be_visible()
    assert page.locator("#connections li").count() > 4


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_an_answer_stays_in_sight_beside_its_source(page, screen):
    page.set_viewport_size(screen)
    ask(page, QUESTION)
    expect(page.locator("#answer .headline")).to_contain_text("Norvik")
    address, citation = page.url, page.locator("#answer .citation").first
    citation.press("Enter")
    cited = page.locator("#citation mark")
    expect(cited).to_be_focused()
    expect(cited).to_be_in_viewport()
    citation.click(trial=True)
    assert (page.url, fits(page), barriers(page)) == (address, True, [])
    page.keyboard.press("Escape")
    expect(page.locator("#citation")).to_have_count(0)
    expect(citation).to_be_focused()


def test_a_citation_far_down_a_long_document_is_in_sight(page):
    page.goto("/?q=lighthouse&view=sentences")
    page.get_by_role("link", name="The long log").click()
    expect(page.locator("#citation mark")).to_be_in_viewport()
    page.locator("#citation").get_by_role("link", name="Previous").click()
    expect(page.locator("article")).to_contain_text("The tide rose 2 times.")


def test_a_citation_is_a_plain_link_without_script(page):
    with page.context.browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        page.goto("/?q=damaged+valve&view=summary")
        plain.goto(page.url)
        plain.get_by_role("link", name="[1]").click()
        expect(plain.locator("main mark")).to_have_text(VALVE)


def test_a_suggestion_is_chosen_by_keyboard(page):
    page.goto("/")
    box = page.get_by_role("combobox")
    box.press_sequentially("maur")
    expect(page.get_by_role("option")).to_have_text(["Teodor Maurinho person"])
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "suggestions-0-0")
    assert barriers(page) == []
    box.press("Enter")
    expect(page.locator("h1")).to_contain_text("Teodor Maurinho")

    page.goto("/paths")
    page.get_by_label("From").fill("ilse")
    page.get_by_role("option", name="Ilse Marr").click()
    page.get_by_label("To", exact=True).fill("norv")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_have_count(0)
    expect(page.get_by_label("From")).to_have_value("Ilse Marr")


def test_a_misspelt_name_leads_on_to_all_its_sentences(page):
    ask(page, "Murinho")
    page.locator("#near").get_by_role("link", name="Teodor Maurinho").click()
    expect(page.get_by_role("link", name="Open the dossier")).to_be_visible()
    page.get_by_role("link", name="All 50 sentences").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_have_text("← Previous Page 2")
    expect(page.locator(".sentences li")).to_have_count(25)


def test_the_start_page_leads_to_topics_and_to_a_months_documents(page):
    page.goto("/")
    expect(page.locator(".topics a").first).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="2023-01 5 documents").click()
    expect(page.locator("main tbody tr")).to_have_count(5)


WITH_HOSTILE_TEXT = [
    "?q=Zork",
    "?q=" + HOSTILE,
    "?q=wall&view=sentences",
    "facts?subject=Zork",
    "page/entity/zork",
    "documents?q=wall",
    "paths?start=Zork&end=" + HOSTILE,
]
OTHERS = [
    *("./", "topics", f"?q={QUESTION}", "?q=Norvik&view=timeline", "?q=Murinho"),
    *("relations", "quotes", "entities", "page/entity/norvik_shipping"),
    *("paths?start=Ilse Marr&end=Halden", "editor", "api/docs", "ontology", ".well-known/void"),
    *("{document}", "{fact}", "{relation}", "nowhere"),
]


@pytest.mark.parametrize("path", WITH_HOSTILE_TEXT + OTHERS)
def test_every_page_keeps_text_as_text_fits_a_phone_and_passes_axe(page, graph, path):
    fact, relation = graph.facts(subject="Norvik", limit=1)[0], graph.relations(limit=1)[0]
    iris = {"document": fact.source.document_iri, "fact": fact.iri, "relation": relation.iri}
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    response = page.goto(path.format_map(iris).removeprefix(graph.base()))
    assert response.status == (404 if path == "nowhere" else 200)
    assert barriers(page) == []
    assert fits(page)
    assert page.locator("main img, a[href^=javascript]").count() == 0
    assert path in OTHERS or HOSTILE in page.inner_text("main")
    assert path == "ontology" or "iMisc" not in page.inner_text("body")


@pytest.mark.parametrize("path", ["./", "?q=Halden", "page/entity/norvik_shipping"])
def test_the_light_colours_pass_axe_too(page, path):
    page.goto(path)
    assert barriers(page) == []
