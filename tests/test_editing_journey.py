"""An editor's whole journey in a browser, from `kg serve --edit` with no store."""

import subprocess
from contextlib import contextmanager
from urllib.parse import urljoin

from browsing import PHONE, barriers, browsing, fits, needs_chromium
from conftest import command
from playwright.sync_api import expect

pytestmark = needs_chromium
FILES = {
    "deal.txt": "Norvik Shipping bought Halden Marine. Ilse Marr joined Norvik Shipping.",
    "sport/race.txt": "Ilse Marr won a marathon. Lumen Ltd paid the prize.",
    "wires.csv": "text\nTartu Steel Corp closed a mill.\nTartu Steel Group Inc paid a fine.",
    "numbers.csv": "a,b\n1,2",
    "talk.mp3": "",
}


@contextmanager
def printed_link(graph):
    serve = command("serve", "--edit", "--port", 0, "--store", graph.folder)
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stderr if "To edit" in line).split()[-1]
        finally:
            server.terminate()


def drop(page, folder):
    """As the desktop would: a script cannot make a folder's drop."""
    box, browser = page.locator("#drop").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


def press(page, name, says):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("#notice")).to_contain_text(says, timeout=30_000)


def visit(page, path):
    page.goto(urljoin(page.locator(".brand").evaluate("link => link.href"), path))


def correct(page, graph, name):
    visit(page, graph.lookup(name).taken.iri.replace(graph.base(), "page/"))
    page.get_by_role("link", name="Rename, merge or split").click()


def test_an_editor_adds_corrects_reviews_and_removes(graph, tmp_path):
    for name, text in FILES.items():
        (tmp_path / "news" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "news" / name).write_text(text)
    with printed_link(graph) as link, browsing(link.partition("edit?")[0], viewport=PHONE) as page:
        page.goto(link)
        assert page.url.endswith("/add") and page.evaluate("document.cookie") == ""
        assert len(page.context.cookies(page.url)) == 1
        assert page.context.cookies("http://127.0.0.1:1/session/other/") == []

        drop(page, tmp_path / "news")
        expect(page.locator("#progress")).to_contain_text("Done: 5 of 5 files", timeout=60_000)
        expect(page.locator("#notice")).to_contain_text("Added 3 files.")
        outcomes = sorted(page.locator(".outcome").all_inner_texts())
        assert outcomes == ["Added", "Added", "Added", "Failed", "Skipped"]
        assert fits(page) and barriers(page) == []
        press(page, "Undo", "Undone: Added 3 files.")
        assert graph.documents() == []
        twins = [
            {"name": "a.txt", "mimeType": "text/plain", "buffer": t} for t in (b"One.", b"Two.")
        ]
        page.get_by_label("Choose files").set_input_files(twins)
        expect(page.get_by_text("has the same name")).to_have_count(2)
        page.get_by_label("Choose a folder").set_input_files(tmp_path / "news")
        expect(page.locator("#notice")).to_contain_text("Added 3 files.", timeout=60_000)
        assert "news/sport/race.txt" in [document.id for document in graph.documents()]

        page.get_by_label("Sections").get_by_role("link", name="Review").click()
        assert fits(page) and barriers(page) == []
        press(page, "Same", "are the same")
        expect(page.locator(".pair")).to_have_count(0)
        press(page, "Undo", "Undone")
        press(page, "Different", "are different")

        correct(page, graph, "Ilse Marr")
        assert fits(page) and barriers(page) == []
        page.get_by_label("won a marathon").check()
        page.get_by_label("The other's name").fill("Ilse Marr, runner")
        press(page, "Split off", "Split Ilse Marr, runner off from Ilse Marr.")
        correct(page, graph, "Lumen Ltd")
        page.get_by_label("The same as").fill("Halden Marine")
        page.get_by_role("button", name="Find").click()
        press(page, "Merge into Halden Marine", "Merged Lumen Ltd into Halden Marine.")
        correct(page, graph, "Halden Marine")
        press(page, "Take out Lumen Ltd", "Split Lumen Ltd off")
        correct(page, graph, "Norvik Shipping")
        page.get_by_label("New name").fill("Norvik <ASA>")
        press(page, "Rename", "Renamed Norvik Shipping to Norvik <ASA>.")
        expect(page.locator("h1")).to_contain_text("Norvik <ASA>")

        visit(page, "facts?action=buy")
        press(page, "Confirm", "Confirmed")
        assert len(graph.facts(confirmed=True)) == 1
        press(page, "Reject", "Rejected")
        assert graph.facts(action="buy") == []
        press(page, "Undo", "Undone")

        visit(page, "documents")
        press(page, "Remove news/deal.txt", "Removed")
        assert graph.facts(action="buy") == []
        page.get_by_role("link", name="All changes").click()
        assert fits(page) and barriers(page) == []
        press(page, "Undo: Removed", "Undone")
        assert len(graph.facts(action="buy", confirmed=True)) == 1
        press(page, "Take back: Tartu", "Took back")
        assert len(graph.review()) == 1

        visit(page, "editor")
        page.locator("#share").click()
        assert page.locator("#shared input").input_value().startswith(urljoin(link, "editor?"))
