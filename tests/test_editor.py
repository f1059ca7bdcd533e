"""The SPARQL editor in a real browser, on a server whose port is not that of the store's IRIs."""

import csv
from urllib.parse import urlencode

import pytest
from browsing import DESKTOP, HOSTILE, PHONE, barriers, browsing, fits, needs_chromium
from conftest import running_server
from playwright.sync_api import expect

from kg import shipped_queries

pytestmark = needs_chromium
PEOPLE = "SELECT ?who {\n  ?who a kg:Person .\n} ORDER BY ?who"
COUNT = "SELECT (COUNT(*) AS ?n) { ?d a kg:Document }"


@pytest.fixture(scope="module")
def client(examples):
    with running_server(examples, "--timeout", "2") as client:
        yield client


@pytest.fixture(scope="module")
def page(client):
    with browsing(client.base_url, viewport=DESKTOP) as page:
        yield page


def address(query):
    return f"editor?{urlencode({'query': query})}"


def write(page, text):
    page.locator(".CodeMirror").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def run(page, text=None):
    if text:
        write(page, text)
    # Keeping the draft in the history would already count as a navigation.
    with page.expect_event("load"):
        page.get_by_role("button", name="Run").click()


def holds(page, text):
    page.wait_for_load_state()
    return page.evaluate("editor.getValue()") == text


def test_an_example_runs_and_its_iris_open_on_this_server(page, client):
    page.goto("editor")
    run(page)
    expect(page.locator(".results")).to_contain_text("factuality")
    page.get_by_text("Examples").click()
    page.get_by_role("link", name="top-entities").click()
    page.wait_for_load_state()
    run(page)
    page.locator(".results a").first.click()
    expect(page.locator("h1")).to_contain_text("Norvik")
    assert page.url.startswith(str(client.base_url))


def test_reload_and_back_keep_the_query_and_its_results(page):
    page.goto("editor")
    write(page, "# not yet run")
    page.reload()
    assert holds(page, "# not yet run")
    run(page, PEOPLE)
    page.locator(".results a").first.click()
    page.wait_for_url("**/page/entity/*")
    page.go_back()
    assert holds(page, PEOPLE)
    run(page, COUNT)
    page.reload()
    assert holds(page, COUNT)
    expect(page.locator(".results td")).to_have_text("12")
    page.go_back()
    assert holds(page, PEOPLE)
    expect(page.locator(".results th")).to_have_text("who")
    write(page, "# a draft")
    expect(page.get_by_text("has changed since")).to_be_visible()
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="SPARQL").click()
    assert holds(page, "# a draft")


def test_a_shared_link_opens_that_query_for_another_reader(page):
    text = f"\n# é & + {HOSTILE}</textarea>\n{COUNT}"
    page.goto(address(PEOPLE))
    write(page, text)
    page.get_by_role("button", name="Share").click()
    other = page.context.browser.new_page()
    other.goto(page.get_by_label("Link to this query").input_value())
    assert holds(other, text)
    expect(other.locator(".results td")).to_have_text("12")
    other.close()


def test_the_editor_knows_the_prefixes_and_completes_terms(page):
    page.goto(address(PEOPLE), wait_until="networkidle")
    assert page.evaluate("editor.queryValid") and page.locator(".parseErrorIcon").count() == 0
    write(page, "SELECT ?fact { ?fact ")
    page.keyboard.type("kg:factu")
    expect(page.get_by_role("option")).to_contain_text(["kg:factuality"])
    page.keyboard.press("Enter")
    page.keyboard.type(" kg:Denied")
    page.keyboard.press("Enter")
    page.keyboard.type("}")
    with page.expect_event("load"):
        page.keyboard.press("Control+Enter")
    expect(page.locator(".results a").first).to_contain_text("fact:")
    write(page, "ASK { ?a nope:b ?c }")
    expect(page.locator(".parseErrorIcon")).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run")).to_be_focused()


def test_a_mistake_is_shown_at_its_line(page):
    assert page.goto(address("SELECT * {\n  ?s a kg:Person\n  ?s ?p ?o\n}")).status == 400
    expect(page.get_by_role("alert")).to_contain_text("line 2, column 17. A dot is missing")
    assert page.evaluate("[editor.getCursor().line, editor.getCursor().ch]") == [1, 16]
    expect(page.locator(".mistaken")).to_have_count(1)


def test_numbers_are_numbers_and_text_stays_text(page):
    values = (
        f'1987 2500000 0.75 1.5e9 "2024-03-07"^^xsd:date "{HOSTILE}" <javascript:go()> kg:Denied'
    )
    page.goto(address(f"SELECT ?x {{ VALUES ?x {{ {values} }} }}"))
    expect(page.locator("td.number")).to_have_text(["1987", "2,500,000", "0.75", "1,500,000,000"])
    expect(page.locator("td:not(.number)")).to_have_text(
        ["2024-03-07", HOSTILE, "javascript:go()", "kg:Denied"]
    )
    page.locator(".results a").click()
    expect(page.locator(":target")).to_contain_text("Denied")


def test_results_come_in_pages_and_download_whole(client):
    query = "SELECT ?s ('=1' AS ?sum) { ?s ?p ?o } LIMIT 200"
    first, last = (client.get(f"{address(query)}&page={n}").text for n in (1, 2))
    assert "200 rows" in first and 'rel="next"' in first and 'rel="next"' not in last
    rows = list(csv.reader(client.get("editor.csv", params={"query": query}).text.splitlines()))
    assert len(rows) == 201 and not rows[1][1].startswith("=")
    assert "More than 5,000 rows" in client.get(address("SELECT * { ?a ?b ?c . ?d ?e ?f }")).text
    assert ">Yes<" in client.get(address("ASK {}")).text
    assert "triples" in client.get(address("DESCRIBE entity:visby")).text


def test_the_longest_example_fits_in_an_address(client):
    longest = max((query.text for query in shipped_queries()), key=len)
    assert "Norvik" in client.get(address(longest)).text.partition("<tbody>")[2]


def test_a_query_past_the_time_limit_is_kept_with_advice_for_the_web(client):
    response = client.get(address("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"))
    assert response.status_code == 503 and "?g ?h ?i }</textarea>" in response.text
    assert "2 s. Narrow it." in response.text and "--timeout" not in response.text


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "path", [address(PEOPLE), address('SELCT "a" # b' + "\n" * 40)], ids=["rows", "mistake"]
)
def test_it_suits_a_phone_and_has_no_barriers(page, path, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.goto(path)
    assert fits(page) and barriers(page) == []
