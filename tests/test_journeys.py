"""Whole journeys in a browser, on the 300 real news articles that gensim installs."""

import csv
import re
from importlib.resources import files

import pytest
from browsing import DESKTOP, PHONE, barriers, browsing, fits, needs_chromium
from conftest import running_server
from playwright.sync_api import expect

from kg import Graph

pytestmark = needs_chromium
TOKEN = "journeys-through-real-news"
PATIENCE = 30_000
ARAFAT = "page/entity/yasser_arafat"


@pytest.fixture(scope="module")
def articles():
    corpus = files("gensim") / "test/test_data/lee_background.cor"
    lines = corpus.read_text("utf-8").splitlines()
    return {f"news-{number:03}": line.strip() for number, line in enumerate(lines, 1)}


@pytest.fixture(scope="module")
def graph(tmp_path_factory, articles):
    graph = Graph(tmp_path_factory.mktemp("journeys") / "store")
    report = graph.ingest([{"id": name, "text": text} for name, text in articles.items()])
    assert report.added == 300
    return graph


@pytest.fixture(scope="module")
def tab(graph):
    with (
        running_server(graph, "--edit", "--token", TOKEN) as client,
        browsing(client.base_url) as page,
    ):
        page.set_default_timeout(PATIENCE)
        yield page


@pytest.fixture
def page(tab):
    """A reader's, at a desk."""
    tab.context.clear_cookies()
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(color_scheme="light")
    return tab


def follow(page, target):
    """A link by its words, or any locator."""
    if isinstance(target, str):
        target = page.get_by_role("link", name=target, exact=True)
    with page.expect_navigation():
        target.first.click()


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def ask(page, text):
    page.goto("./")
    enter(page, "A question, a name or words", text)


def number_in(locator):
    return int(re.search(r"\d[\d,]*", locator.first.inner_text())[0].replace(",", ""))


def total(page):
    return number_in(page.locator(".total strong"))


def downloaded_rows(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as CSV").click()
    with open(download.value.path(), encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def press(page, name, says):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("#notice")).to_contain_text(says, timeout=PATIENCE)


def test_a_question_leads_to_its_sentence_and_the_answer_stays(page, articles):
    ask(page, "Who is the chief executive of Qantas?")
    answer, asked_at = page.locator("#answer"), page.url
    expect(answer).to_contain_text("Geoff Dixon")
    citation = answer.get_by_role("link", name="[1]")
    citation.click()
    sentence = page.locator("#cited").inner_text()
    assert "Geoff Dixon" in sentence and any(sentence in text for text in articles.values())
    expect(page.locator("#cited")).to_be_in_viewport()
    expect(answer).to_be_in_viewport()
    assert page.url == asked_at and barriers(page) == []
    page.keyboard.press("Escape")
    expect(citation).to_be_focused()


def test_a_question_on_what_someone_said_leads_to_all_of_it(page):
    ask(page, "What did Downer say about Hicks?")
    follow(page, "All that Alexander Downer said about Hicks")
    speakers = page.locator("td.speaker a").all_inner_texts()
    assert set(speakers) == {"Alexander Downer"} and len(speakers) == total(page) > 1


def test_a_misspelt_name_leads_to_the_dossier_and_through_its_picture(page):
    ask(page, "Arrafat")
    follow(page, page.locator("#near").get_by_role("link", name="Yasser Arafat"))
    follow(page, "Open the dossier")
    expect(page.locator("h1")).to_have_text("Yasser Arafat")
    expect(page.locator("#events li").first).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#quotations li").first).to_be_visible(timeout=PATIENCE)
    assert barriers(page) == []

    picture = page.locator("svg.fan")
    width = picture.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] > width
    page.get_by_role("button", name="Fit").click()
    label = picture.locator("text.label", has_text="together in").first
    together = int(re.search(r"\d+", label.text_content())[0])
    follow(page, label)
    assert page.locator("main li").count() == together
    page.go_back()
    follow(page, picture.locator("text.name", has_text="Hamas"))
    expect(page.locator("h1")).to_have_text("Hamas")


def test_a_filtered_table_pages_through_the_rows_of_its_csv(page):
    page.goto("facts")
    enter(page, "Action", "tell")
    facet = page.locator("[data-facet=factuality] .value", has_text="Asserted")
    promised = number_in(facet)
    follow(page, facet.get_by_role("link"))
    assert total(page) == promised > 50
    rows, shown = downloaded_rows(page), []
    while True:
        shown += page.locator("tbody tr").evaluate_all("rows => rows.map(row => row.id)")
        if not page.locator("[rel=next]").count():
            break
        follow(page, page.locator("[rel=next]"))
    assert shown == [f"fact-{row['id']}" for row in rows]
    assert len(set(shown)) == promised


@pytest.mark.parametrize("table", ["relations", "quotes?speaker=Downer", "entities", "documents"])
def test_a_csv_has_as_many_rows_as_its_table(page, table):
    page.goto(table)
    assert len(downloaded_rows(page)) == total(page) > 10


def test_documents_are_searched_sorted_and_read(page, articles):
    page.goto("documents")
    enter(page, "Title, id or words", "Qantas")
    follow(page, "Longest")
    names = page.locator("td.id").all_inner_texts()
    assert set(names) == {name for name, text in articles.items() if "Qantas" in text}
    lengths = [int(words) for words in page.locator("td.number").all_inner_texts()]
    assert lengths == sorted(lengths, reverse=True)
    follow(page, names[0])
    expect(page.locator("#source")).to_contain_text(articles[names[0]])
    follow(page, "Qantas")
    expect(page.locator("h1")).to_have_text("Qantas")


def test_a_count_is_the_same_on_every_page(page):
    page.goto("./")
    link = page.get_by_role("link", name=re.compile(r"\d entities"))
    entities = number_in(link)
    follow(page, link)
    assert total(page) == entities
    follow(page, "About this data set")
    assert number_in(page.locator("dd")) == entities

    ask(page, "US bombing")
    documents = number_in(page.locator(".names small"))
    follow(page, page.locator(".names a"))
    expect(page.locator("h1")).to_have_text("United States")
    follow(page, f"{documents} documents")
    assert total(page) == documents

    page.goto(ARAFAT)
    link = page.get_by_role("link", name=re.compile(r"^\d+ relations"))
    relations = number_in(link)
    follow(page, link)
    assert total(page) == relations


@pytest.mark.parametrize(
    "path",
    [
        "./",
        "./?q=Taliban",
        "facts?subject=Qantas",
        "relations?entity=Qantas",
        "quotes?speaker=Arafat",
        "entities?q=al",
        "documents?q=cricket",
        "paths?start=Arafat&end=Bush",
        ARAFAT,
        "page/entity/nobody",
    ],
)
def test_a_page_has_no_barrier_on_a_dark_phone(page, path):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(path)
    assert fits(page) and barriers(page) == []
    assert not re.search(r"iMisc|`kg |\s--[a-z]", page.inner_text("main"))


def test_an_editor_adds_corrects_and_takes_it_all_back(page, graph, tmp_path):
    page.goto("facts?subject=Qantas")
    assert page.get_by_role("button", name="Reject").count() == 0
    width, before = page.locator("table").bounding_box()["width"], graph.status()
    page.goto(f"edit?token={TOKEN}")

    follow(page, "Add")
    (tmp_path / "tips.csv").write_text(
        "text\nIlse Marr sued Qantas.\nThe airline Quantas Air hired Karl Moe."
    )
    page.get_by_label("Choose files").set_input_files(tmp_path / "tips.csv")
    expect(page.locator("#results li")).to_contain_text("tips.csv 2 documents", timeout=PATIENCE)

    follow(page, "Ask")
    enter(page, "A question, a name or words", "Quantas Air")
    follow(page, "Open the dossier")
    follow(page, "Rename, merge or split")
    enter(page, "The same as", "Qantas")
    press(page, "Merge into Qantas", "Merged Quantas Air into Qantas.")
    follow(page, "All that it did")
    enter(page, "Action", "hire")
    expect(page.locator("tbody")).to_contain_text("Karl Moe")
    assert page.locator("table").bounding_box()["width"] == width
    press(page, "Reject", "Rejected")
    assert graph.facts(subject="Qantas", action="hire") == []

    follow(page, "Review")
    waiting = number_in(page.get_by_text("of names to judge"))
    assert barriers(page) == []
    press(page, "Same", "are the same")
    assert number_in(page.get_by_text("of names to judge")) < waiting

    follow(page, "All changes")
    for _ in range(4):
        follow(page, page.get_by_role("button", name="Undo: "))
    after = graph.status()
    assert (after.documents, after.entities) == (before.documents, before.entities)
