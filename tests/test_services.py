"""Linking through a real SPARQL server and a mock of Spotlight, both on loopback."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs

import httpx
import pytest
from conftest import DBR, REFERENCE, dump, free_port, kg, serving, wait_for

ROW = {"id": "a", "text": "🚢 Norvik Lines runs ferries from Visby."}


@pytest.fixture(scope="module")
def endpoint():
    port = free_port()
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        wait_for(port)
        headers = {"Content-Type": "text/turtle"}
        httpx.put(
            f"http://127.0.0.1:{port}/store?default", content=REFERENCE, headers=headers
        ).raise_for_status()
        yield f"http://127.0.0.1:{port}/query"
        server.terminate()


def relay(endpoint, body):
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": "application/sparql-results+json",
    }
    return httpx.post(endpoint, content=body, headers=headers).content


def test_an_endpoint_links_and_is_asked_once_for_each_name(graph, endpoint):
    with serving(lambda path, body: (200, {}, relay(endpoint, body))) as (url, requests):
        graph.add_endpoint(url)
        graph.ingest([ROW, ROW | {"id": "b"}])
        assert graph.entity("Norvik Lines").same_as[0] == DBR + "Norvik_Shipping"
        assert len(requests) == 2
        kg(graph, "link")
        assert len(requests) == 2
        assert "Visby" in graph.summarize("Norvik Lines").added_terms


def test_retry_after_is_honoured_and_a_cut_off_answer_is_asked_again_in_parts(graph, endpoint):
    troubles = [
        (200, {"X-SQL-State": "S1TAT"}, b'{"results": {"bindings": []}}'),
        (429, {"Retry-After": "1"}, b""),
    ]
    with serving(
        lambda path, body: troubles.pop() if troubles else (200, {}, relay(endpoint, body))
    ) as (url, _):
        graph.add_endpoint(url)
        assert graph.ingest([ROW]).seconds > 1
    assert graph.entity("Visby").same_as == [DBR + "Visby"]


def test_a_service_that_is_down_costs_no_document(graph, endpoint):
    is_down = [True]
    with serving(
        lambda path, body: (502, {}, b"") if is_down else (200, {}, relay(endpoint, body))
    ) as (url, _):
        graph.add_endpoint(url)
        done = kg(graph, "ingest", "-", input=json.dumps(ROW), status=1)
        assert "1 documents were stored unlinked" in done.stderr
        assert graph.entity("Visby").same_as == []
        assert graph.summarize("Visby").sentences
        is_down.clear()
        kg(graph, "link")
    assert graph.entity("Visby").same_as == [DBR + "Visby"]


def test_spotlight_counts_in_utf16_and_may_find_nothing(graph):
    def annotate(path, body):
        text = parse_qs(body.decode())["text"][0]
        offset = str(len(text.partition("Visby")[0].encode("utf-16-le")) // 2)
        found = {
            "@URI": DBR + "Visby",
            "@surfaceForm": "Visby",
            "@offset": offset,
            "@similarityScore": "0.99",
        }
        return 200, {}, json.dumps({"Resources": [found]} if "Visby" in text else {}).encode()

    with serving(annotate) as (url, requests):
        kg(graph, "reference", "add", "--spotlight", f"{url}/rest")
        assert not graph.ingest([ROW, {"text": "Ilse Marr resigned."}]).unlinked
    assert requests == ["/rest/annotate"] * 2
    assert graph.entity("Visby").same_as == [DBR + "Visby"]


@pytest.mark.parametrize("kind", ["endpoint", "spotlight"])
def test_credentials_reach_the_service_and_nothing_else(graph, endpoint, kind):
    found = {"@URI": DBR + "Visby", "@surfaceForm": "Visby", "@similarityScore": "0.99"}
    spotted = json.dumps({"Resources": [found | {"@offset": "0"}]}).encode()
    is_down = []

    def respond(path, body):
        assert path.endswith("?key=hunter3")
        answer = spotted if kind == "spotlight" else relay(endpoint, body)
        return (500, {}, b"") if is_down else (200, {}, answer)

    with serving(respond, login="reader:hunter2/x") as (url, _):
        secret_url = url.replace("//", "//reader:hunter2/x@") + "/rest?key=hunter3"
        kg(graph, "reference", "add", f"--{kind}", secret_url)
        graph.ingest(
            {"text": "Visby is a town.", "url": "https://me:hunter4@example.org/?token=hunter5"}
        )
        assert graph.entity("Visby").same_as == [DBR + "Visby"]
        is_down.append(True)
        shown = kg(graph, "ingest", "-", input="Norvik Lines left Kalmar.", status=1).stderr
    shown += kg(graph, "reference", "list").stdout + "".join(dump(graph))
    assert f"{url}/rest" in shown
    assert "hunter" not in shown
    graph.remove_reference(f"{url}/rest")
