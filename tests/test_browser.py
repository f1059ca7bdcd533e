"""The web interface in headless Chromium. `$KG_CHROMIUM` names the browser if it is not on PATH."""

import os
import shutil

import pytest
from conftest import EXAMPLES, running_server
from playwright.sync_api import expect, sync_playwright

from kg import Graph

CHROMIUM = (
    os.environ.get("KG_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
)
HOSTILE = "<img src=x onerror=alert(1)>"
pytestmark = pytest.mark.skipif(
    not CHROMIUM and "CI" not in os.environ, reason="Chromium is not installed"
)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("browser") / "store")
    graph.ingest(
        [
            EXAMPLES,
            {
                "id": HOSTILE,
                "title": HOSTILE,
                "text": f"Zork Ltd wrote {HOSTILE} on a wall.",
                "url": "javascript:alert(1)",
            },
        ]
    )
    graph.rename("Zork", HOSTILE)
    with running_server(graph) as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(base_url=str(client.base_url))
        troubles = []
        page.on("pageerror", troubles.append)
        page.on("dialog", troubles.append)
        page.on(
            "request",
            lambda r: (
                r.url.startswith((str(client.base_url), "data:", "blob:")) or troubles.append(r.url)
            ),
        )
        yield page
        browser.close()
        assert troubles == []


def test_a_search_leads_to_the_cited_sentence_and_on_to_an_entity(page):
    page.goto("/")
    page.get_by_label("Query").fill("damaged valve")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".summary .badge").first).to_have_text("according to Ilse Marr")
    page.get_by_role("link", name="[1]").click()
    expect(page.locator("mark")).to_have_text(
        "Ilse Marr, the port's lawyer, said Norvik had ignored a damaged valve."
    )
    page.locator("mark").get_by_role("link", name="Norvik").click()
    expect(page.locator("h1")).to_contain_text("Norvik Shipping")
    expect(page.locator(".over-time .bar").first).to_be_visible()
    assert page.locator("#connections li").count() > 4


PAGES = [
    "?q=Zork",
    "?q=" + HOSTILE,
    "facts?subject=Zork",
    "page/entity/zork",
    "documents",
    "paths?start=Zork&end=" + HOSTILE,
]


@pytest.mark.parametrize("path", [*PAGES, "?q=Norvik&view=timeline", "api/docs", "ontology"])
def test_text_stays_text_and_fits_a_phone(page, path):
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.goto(path).ok
    assert page.locator("main img, a[href^=javascript]").count() == 0
    assert path not in PAGES or HOSTILE in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
