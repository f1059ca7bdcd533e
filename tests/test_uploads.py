"""`POST /api/documents`, undo in the library, and the step after `make demo`."""

import os
import re
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from conftest import EXAMPLES, ROOT, command, free_port, wait_for
from starlette.testclient import TestClient

from kg import Upload, UsageError
from kg.server import ServerOptions, create_app
from kg.store.generations import Generations

ROWS = ["Norvik Group bought Halden Marine.", "Ilse Marr joined Lumen Ltd.", "Aurora Ltd sank."]


@pytest.fixture
def client(graph):
    graph.ingest([], workers=1)
    app = create_app(graph, ServerOptions(token="t0ken"))
    with TestClient(app, "http://localhost", headers={"Authorization": "Bearer t0ken"}) as client:
        yield client


def post(client, name, text, **params):
    return client.post("/api/documents", params={"name": name, **params}, content=text)


def table(rows):
    return "\n".join(["text", *rows])


def ids(graph):
    return [document.id for document in graph.documents()]


def test_a_form_is_read_as_files_and_their_ids_come_back(client, graph):
    files = [("file", ("a.txt", ROWS[0])), ("other", ("t.csv", table(ROWS[1:])))]
    answer = client.post("/api/documents", files=files).json()
    assert answer["ids"] == ids(graph) and answer["added"] == 3
    assert [file["outcome"] for file in answer["files"]] == ["added", "added"]
    assert graph.documents()[0].words == len(ROWS[0].split())
    again = client.post("/api/documents", files=files).json()
    assert again["ids"] == answer["ids"] and again["files"][1]["outcome"] == "unchanged"


def test_a_form_without_files_or_a_broken_one_stores_nothing(client, graph):
    assert client.post("/api/documents", files={"text": (None, ROWS[0])}).status_code == 400
    for kind in ("multipart/form-data", "multipart/form-data; boundary=x"):
        sent = client.post("/api/documents", content=ROWS[0], headers={"Content-Type": kind})
        assert sent.status_code == 400
    assert ids(graph) == []


def test_a_shorter_table_drops_its_old_rows_and_goes_by_its_name(client, graph):
    post(client, "t.csv", table(ROWS))
    post(client, "t.csv/inner.txt", "Visby grew.")
    post(client, "", "Tallinn grew.")
    post(client, "", "Riga grew.")
    answer = post(client, "t.csv", table(ROWS[2:])).json()
    assert (answer["removed"], len(answer["ids"]), len(ids(graph))) == (2, 1, 4)
    post(client, "t.csv", table(ROWS), collection="copy")
    assert client.delete("/api/documents?id=t.csv").status_code == 400
    assert client.delete("/api/documents?id=t.csv&collection=copy").json() == {"removed": 3}
    assert client.delete("/api/documents?id=t.csv").json() == {"removed": 1}
    assert len(ids(graph)) == 3


def test_an_empty_or_failing_file_leaves_its_earlier_rows(client, graph):
    post(client, "t.csv", table(ROWS))
    for text in ("a,b\n1,2", "", "text"):
        answer = post(client, "t.csv", text)
        assert (answer.status_code, answer.json()["ids"], len(ids(graph))) == (422, [], 3)
    assert post(client, "t.csv", "", replace=True).json()["removed"] == 3


def test_two_files_of_one_name_are_not_mixed_into_one(client, graph):
    post(client, "t.csv", table(ROWS))
    before = triples(graph)
    files = [("file", ("t.csv", table(rows))) for rows in (["Riga grew."], ["A grew.", "B grew."])]
    answer = client.post("/api/documents", files=[*files, ("file", ("a.txt", "Visby grew."))])
    assert answer.status_code == 400 and "'t.csv'" in answer.json()["detail"]
    assert triples(graph) == before


def test_an_empty_id_removes_nothing_and_an_empty_collection_is_the_default(client, graph):
    post(client, "", ROWS[0], collection="")
    assert client.delete("/api/documents?id=").status_code == 404
    assert [document.collection for document in graph.documents()] == ["uploads"]


def test_uploads_wait_for_each_other_and_for_another_writer(client, graph):
    with ThreadPoolExecutor(3) as pool:
        with Generations(graph.folder).locked():
            sent = [pool.submit(post, client, f"{n}.txt", row) for n, row in enumerate(ROWS)]
            time.sleep(0.4)
            assert not any(one.done() for one in sent)
        assert [one.result().status_code for one in sent] == [200] * 3
    assert len(ids(graph)) == 3


def triples(graph):
    return set(graph.to_rdflib())


def test_each_change_is_reverted_exactly(graph):
    graph.ingest([Upload("t.csv", table([*ROWS, "Ilse Marr left Oslo."]).encode())], workers=1)
    graph.reject(graph.facts(subject="Norvik")[0].id)
    before, settings = triples(graph), graph.snapshot().settings
    for edit in (
        lambda: graph.remove("t.csv"),
        lambda: graph.ingest(Upload("t.csv", table(["Visby grew.", ROWS[0]]).encode()), workers=1),
        lambda: graph.merge("Aurora Ltd", into="Lumen Ltd"),
        lambda: graph.split("Ilse Marr", documents=[ids(graph)[-1]], label="Ilse Marr II"),
        lambda: graph.rename("Oslo", "Christiania"),
        lambda: graph.accept(graph.facts(subject="Aurora")[0].id),
        lambda: graph.undo(graph.decisions()[0].id),
    ):
        with graph.undoable() as change:
            edit()
        assert change and triples(graph) != before
        graph.revert(change)
        assert triples(graph) == before and graph.snapshot().settings == settings
    assert graph.check() == []


def test_a_revert_keeps_later_changes_and_never_overwrites_one(graph):
    graph.ingest([{"id": "a", "text": ROWS[1]}], workers=1)
    with graph.undoable() as first:
        graph.rename("Lumen Ltd", "Lumen One")
    with graph.undoable() as second:
        graph.rename("Lumen One", "Lumen Two")
    graph.rename("Ilse Marr", "Ilse Holt")
    with pytest.raises(UsageError, match="changed again"):
        graph.revert(first)
    graph.revert(second)
    graph.revert(first)
    assert list(graph.snapshot().settings.labels.values()) == ["Ilse Holt"]


def test_a_correction_does_not_pass_to_the_next_row_of_a_reverted_one(graph):
    def upload(second):
        graph.ingest(Upload("t.csv", table([ROWS[1], second]).encode()), workers=1)

    def in_second_row():
        return [entity.label for entity in graph.entities_in(graph.documents()[1].iri)]

    graph.ingest([], workers=1)
    with graph.undoable() as change:
        upload("Ilse Marr won a marathon.")
    graph.split("Ilse Marr", documents=["t.csv:3"], label="The runner")
    graph.revert(change)
    upload("Ilse Marr chaired the board.")
    assert in_second_row() == ["Ilse Marr"]
    graph.remove("t.csv")
    upload("Ilse Marr won a marathon.")
    assert in_second_row() == ["The runner"]


def test_a_revert_never_puts_one_text_under_the_corrections_of_another(graph):
    graph.ingest(Upload("t.csv", table(ROWS[:2]).encode()), workers=1)
    with graph.undoable() as change:
        graph.ingest(Upload("t.csv", table([ROWS[0], "Ilse Marr won a race."]).encode()), workers=1)
    with graph.undoable() as split:
        graph.split("Ilse Marr", documents=["t.csv:3"], label="The runner")
    with pytest.raises(UsageError, match="changed again"):
        graph.revert(change)
    graph.revert(split)
    graph.revert(change)
    assert graph.facts(subject="Ilse Marr")[0].action == "join"


def test_kg_serve_finds_the_store_that_make_demo_made(tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    here = {"cwd": tmp_path, "env": {k: v for k, v in os.environ.items() if k != "KG_STORE"}}
    ingest = re.search(r"^demo:.*\n\t\$\(BIN\)/kg (.*)", (ROOT / "Makefile").read_text(), re.M)
    subprocess.run(command(*shlex.split(ingest[1]), "--workers", 1), check=True, **here)
    port = free_port()
    with subprocess.Popen(command("serve", "--port", port), **here) as server:
        try:
            wait_for(port)
            assert httpx.get(f"http://127.0.0.1:{port}/api/status").json()["documents"] == 12
        finally:
            server.terminate()
