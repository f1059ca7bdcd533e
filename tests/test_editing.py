"""`kg serve --edit`: who may write, the plain forms, and the whole journey in a browser."""

import re
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from starlette.testclient import TestClient

from kg.server import ServerOptions, create_app

OWN = "http://localhost:8123"
STORY = "Norvik Group bought Halden Marine. Ilse Marr joined Norvik Group."
FORMS = [
    "add",
    *(f"edit/{name}" for name in "undo remove fact forget rename merge split pair".split()),
]


@pytest.fixture
def app(graph):
    return create_app(graph, ServerOptions(token="t0ken", edit=True))


@pytest.fixture
def editor(app):
    with TestClient(app, OWN, headers={"Origin": OWN, "Accept": "text/html"}) as client:
        client.base_url = client.get("/edit?token=t0ken").url.join(".")
        yield client


def form_token(client):
    return re.search(r'name="form_token" value="(.+?)"', client.get("/add").text)[1]


def send(client, path, files=None, **fields):
    return client.post(f"/{path}", data={"form_token": form_token(client), **fields}, files=files)


def notice(response):
    return BeautifulSoup(response.text, "lxml").find(id="notice").span.text


def test_the_link_becomes_a_cookie_and_leaves_the_address(app):
    client = TestClient(app, OWN)
    for wrong in ("", "t0ke", "tøken"):
        refused = client.get("/edit", params={"token": wrong})
        assert refused.status_code == 403 and not refused.history and not client.cookies
    for link in ("/edit?token=t0ken", "/session/old/edit?token=t0ken"):
        opened = client.get(link)
        assert re.fullmatch(rf"{OWN}/session/[\w-]{{22}}/add", str(opened.url))
    cookie = opened.history[-1].headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie and "t0ken" not in cookie
    assert opened.headers["cache-control"] == "private"
    assert client.post("/api/documents", content=STORY).status_code == 401


def test_neither_the_cookie_nor_the_address_is_enough_alone(app, editor):
    sent, cookie = {"form_token": form_token(editor)}, dict(editor.cookies)
    key = editor.base_url.path.split("/")[2]
    for client in (
        TestClient(app, OWN, cookies=cookie),
        TestClient(app, f"{OWN}/session/other/", cookies=cookie),
        TestClient(app, str(editor.base_url)),
    ):
        page = client.get("documents")
        assert page.status_code == 200 and "editing.js" not in page.text and key not in page.text
        assert client.get("add").status_code == client.get("edit").status_code == 403
        assert client.post("edit/undo", data=sent, headers={"Origin": OWN}).status_code == 403


def test_a_token_alone_opens_no_editing_pages(app, graph):
    client = TestClient(create_app(graph, ServerOptions(token="t0ken")), OWN)
    assert client.get("/edit?token=t0ken").status_code == 403


def test_a_write_needs_the_cookie_the_origin_and_the_form_token(app, editor):
    sent = {"form_token": form_token(editor)}
    reader = TestClient(app, str(editor.base_url), headers={"Origin": OWN})
    foreign = [
        {"Origin": one} for one in ("http://localhost:8124", "https://a.example", "null", "")
    ]
    foreign.append({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"})
    for path in FORMS:
        answers = [
            reader.post(path, data=sent),
            editor.post(path),
            editor.post(path, data={"form_token": "x"}),
            *(editor.post(path, data=sent, headers=headers) for headers in foreign),
        ]
        assert {answer.status_code for answer in answers} == {403}, path
        assert editor.post(path, data=sent).status_code == 200, path


def test_readers_see_no_controls(app, editor, graph):
    send(editor, "add", [("file", ("a.txt", STORY))])
    reader = TestClient(app, OWN, headers={"Accept": "text/html"})
    iris = graph.lookup("Norvik Group").taken.iri, graph.documents()[0].iri
    for path in ("facts", "documents", *(iri.replace(graph.base(), "page/") for iri in iris)):
        assert 'class="edit' in editor.get(path).text, path
        assert not re.search(r'class="edit|form_token|/add"|/review"', reader.get(path).text), path
    for path in ("add", "review", "changes", "correct?entity=Norvik"):
        assert reader.get(path).status_code == 403


def test_the_plain_form_adds_files_and_tells_each_result(editor, graph):
    files = {"<b>a.txt": STORY, "f/talk.mp3": "x", "f/.hidden.txt": STORY, "t.csv": "a,b\n1,2"}
    page = send(editor, "add", [("file", file) for file in files.items()])
    rows = [
        li.get_text(" ", strip=True) for li in BeautifulSoup(page.text, "lxml").select(".rows li")
    ]
    assert [row.split()[:2] for row in rows] == [
        ["Added", "<b>a.txt"],
        ["Failed", "t.csv"],
        ["Skipped", "f/talk.mp3"],
    ]
    assert "under Options" in rows[1] and "--" not in rows[1]
    step = re.search(r'name="step" value="(.+?)"', page.text)[1]
    assert notice(send(editor, "edit/undo", step=step)) == "Undone: Added <b>a.txt."
    assert graph.documents() == []
    assert "undone already" in notice(send(editor, "edit/undo", step=step))


def test_the_plain_form_refuses_two_files_of_one_name_and_adds_the_rest(editor, graph):
    files = [("a.txt", STORY), ("a.txt", "Visby grew."), ("b.txt", "Riga grew.")]
    page = BeautifulSoup(send(editor, "add", [("file", file) for file in files]).text, "lxml")
    assert ["same name" in row.text for row in page.select("li.failed")] == [True, True]
    assert [document.id for document in graph.documents()] == ["b.txt"]


def test_another_file_of_a_known_name_needs_the_tick_and_a_new_edition_does_not(editor, graph):
    def outcome(text, **fields):
        page = send(editor, "add", [("file", ("report.txt", text))], **fields)
        return BeautifulSoup(page.text, "lxml").select_one(".rows li").get_text(" ", strip=True)

    other, edited = "The harbour of Visby froze in March.", f"{STORY} She left."
    assert outcome(STORY).startswith("Added")
    assert outcome(edited).startswith("Changed")
    assert outcome(other).startswith("Failed") and "tick “Overwrite”" in outcome(other)
    assert graph.search("Halden").total == 1
    assert outcome(other, replace="on").startswith("Changed")
    assert graph.search("Halden").total == 0


def test_a_page_that_a_script_fetches_leaves_the_notice_for_the_next_one(editor):
    send(editor, "add", [("file", ("a.txt", STORY))])
    fields = {"form_token": form_token(editor), "file": "a.txt", "collection": "uploads"}
    editor.post("/edit/remove", data=fields, follow_redirects=False)
    assert 'id="notice"' not in editor.get("/facts", headers={"Sec-Fetch-Mode": "cors"}).text
    assert notice(editor.get("/facts", headers={"Sec-Fetch-Mode": "navigate"})).startswith(
        "Removed"
    )


def test_an_archive_tells_what_it_passed_over(editor, graph, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/story.txt").write_text(STORY)
    (tmp_path / "in/talk.mp3").write_text("x")
    packed = Path(shutil.make_archive(tmp_path / "leak", "xztar", tmp_path / "in"))
    page = send(editor, "add", [("file", (packed.name, packed.read_bytes()))])
    assert "Passed over: talk.mp3." in page.text
    assert [document.id for document in graph.documents()] == ["leak.tar.xz/story.txt"]


def test_each_edit_can_be_reversed_without_undo(editor, graph):
    files = [("file", ("a.txt", STORY)), ("file", ("b.txt", "Ilse Marr won a marathon."))]

    def iri(name):
        return graph.lookup(name).taken.iri

    def state():
        return [(e.iri, e.label) for d in graph.documents() for e in graph.entities_in(d.iri)]

    send(editor, "add", files)
    before, halden, marr = state(), iri("Halden Marine"), iri("Ilse Marr")
    race = graph.documents()[1].iri
    for change, reverse in (
        ({"path": "edit/remove", "document": race}, lambda: {"path": "add", "files": files}),
        (
            {"path": "edit/rename", "entity": halden, "label": "Other"},
            lambda: {"path": "edit/rename", "entity": halden, "label": "Halden Marine"},
        ),
        (
            {"path": "edit/merge", "entity": halden, "into": iri("Norvik Group")},
            lambda: {"path": "edit/split", "entity": halden, "whole": "1"},
        ),
        (
            {"path": "edit/split", "entity": marr, "document": race, "label": "The runner"},
            lambda: {"path": "edit/merge", "entity": iri("The runner"), "into": marr},
        ),
    ):
        send(editor, **change)
        assert state() != before, change
        send(editor, **reverse())
        assert state() == before, change


def test_a_table_is_removed_by_its_name_and_a_wrong_name_is_explained(editor, graph):
    send(editor, "add", [("file", ("t.csv", "text\nVisby grew.\nRiga grew."))])
    assert notice(send(editor, "edit/remove", file="u.csv")) == "No document has the id 'u.csv'."
    no_document = graph.lookup("Visby").taken.iri
    assert "has no" in notice(send(editor, "edit/remove", document=no_document))
    assert notice(send(editor, "edit/remove", file="t.csv")) == "Removed t.csv (2 documents)."
    assert graph.documents() == []


def test_a_form_leads_back_only_to_this_server(editor):
    editor.follow_redirects = False
    for back in ("//a.example/", "https://a.example/", "\\\\a.example", "x\r\nSet-Cookie: a=b"):
        location = send(editor, "edit/undo", back=back).headers["location"]
        assert editor.base_url.join("/edit/undo").join(location).host == "localhost"
