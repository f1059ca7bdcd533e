"""What real services do wrong, on servers on loopback: limits, time-outs and redirects."""

import json
import re
import sqlite3
import subprocess
import sys
import threading
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from email.utils import formatdate
from types import SimpleNamespace
from urllib.parse import parse_qs

import httpx
import pytest
from conftest import DBR, REFERENCE, ROOT, serving
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from kg.linking.backends import answers, transport
from kg.linking.backends.endpoint import Endpoint
from kg.linking.backends.remote import CACHE_FILE
from kg.linking.backends.spotlight import Spotlight
from kg.linking.reference import ReferenceUnavailableError
from kg.records import digest

WD = "http://www.wikidata.org/entity/"
NAMES = ["Visby", "Ferry", "Harbour", "Marsh"]
NOTHING = b'{"results": {"bindings": []}}'
STORE = Store()
STORE.load(REFERENCE, RdfFormat.TURTLE)
STORE.load(path=ROOT / "tests/data/wikidata.ttl")
STORE.load(
    """<urn:own:quay> <http://www.w3.org/2004/02/skos/core#prefLabel> "Quay" .
    <http://dbpedia.org/resource/"Visby"> <http://www.w3.org/2000/01/rdf-schema#label> "Visby"@en .
    <http://dbpedia.org/property/visby> <http://www.w3.org/2000/01/rdf-schema#label> "Visby"@en .
    <http://dbpedia.org/resource/Visby> <http://www.w3.org/2002/07/owl#sameAs>
        <http://www.wikidata.org/entity/Q1000>, <http://www.wikidata.org/entity/Q64> .""",
    RdfFormat.TURTLE,
    lenient=True,
)


def answer(request):
    """As an endpoint or as Spotlight."""
    if "query" in request.form:
        return 200, {}, STORE.query(request.form["query"]).serialize(format=QueryResultsFormat.JSON)
    found = {"@URI": DBR + "Visby", "@surfaceForm": "Visby", "@offset": 0, "@similarityScore": 1}
    return 200, {}, json.dumps({"Resources": [found] * ("text" in request.form)}).encode()


@contextmanager
def service(respond=answer):
    """`serving`, with each request kept whole, and its time."""
    requests, headers = [], []

    def record(path, body):
        form = {name: values[0] for name, values in parse_qs(body.decode()).items()}
        request = SimpleNamespace(path=path, headers=headers[-1], form=form, time=time.time())
        requests.append(request)
        return respond(request)

    with serving(record, heard=headers) as (url, _):
        yield url, requests


def first(*troubles):
    waiting = list(troubles)
    return lambda request: waiting.pop(0) if waiting else answer(request)


def iris(endpoint, *names):
    return [c.thing.iri for found in endpoint.candidates(names).values() for c in found]


def visby(kind, url, folder):
    if kind == "endpoint":
        return iris(Endpoint(url, folder), "Visby")
    return [iri for _, _, iri, _ in Spotlight(url, folder)._annotate("Visby is a town.")]


def test_an_endpoint_is_read_as_a_dump_is(tmp_path):
    with service() as (url, _):
        endpoint = Endpoint(url, tmp_path)
        found = endpoint.candidates(["Ilse Marr", "Halden Verft", "Kalmar Bank", "Quay", "Visby"])
        assert "Halden Yards" in [thing.label for thing in endpoint.neighbours(WD + "Q900")]
    things = {name: [candidate.thing for candidate in found[name]] for name in found}
    assert [(t.iri, t.type, t.curated) for t in things["Ilse Marr"]] == [
        (WD + "Q900", "Person", False)
    ]
    assert [t.label for t in things["Halden Verft"]] == ["Halden Yards"]
    assert things["Kalmar Bank"] == []
    assert [t.curated for t in things["Quay"]] == [True]
    assert [(t.iri, t.same_as) for t in things["Visby"]] == [(DBR + "Visby", [WD + "Q64"])]


def test_a_lone_name_is_found_though_virtuoso_drops_its_language(tmp_path):
    def virtuoso(request):
        query = re.sub(r'(VALUES \?\w+ \{ "[^"]*")@\w+ \}', r"\1 }", request.form["query"])
        return answer(SimpleNamespace(form={"query": query}))

    with service(virtuoso) as (url, _):
        assert visby("endpoint", url, tmp_path) == [DBR + "Visby"]


def test_an_empty_answer_is_kept_for_a_week(tmp_path, monkeypatch):
    with service(first((200, {}, NOTHING))) as (url, requests):
        assert visby("endpoint", url, tmp_path) == visby("endpoint", url, tmp_path) == []
        assert len(requests) == 1
        later = time.time() + 8 * 24 * 3600
        monkeypatch.setattr(answers, "time", SimpleNamespace(time=lambda: later))
        assert visby("endpoint", url, tmp_path) == [DBR + "Visby"]


@pytest.mark.parametrize(
    ("kind", "question"), [("endpoint", "endpoint-names Visby"), ("spotlight", "Visby is a town.")]
)
def test_an_empty_answer_of_the_released_version_is_asked_again(tmp_path, kind, question):
    with service() as (url, _):
        url += "/annotate"
        with closing(sqlite3.connect(tmp_path / CACHE_FILE)) as cache, cache:
            cache.execute("CREATE TABLE answers (question TEXT PRIMARY KEY, answer TEXT)")
            cache.execute("INSERT INTO answers VALUES (?, '[]')", [digest(url, question)])
        assert visby(kind, url, tmp_path) == [DBR + "Visby"]


def test_workers_rest_together_and_then_take_turns(tmp_path):
    troubles = first((429, {"Retry-After": "1"}, b""))

    def slow(request):
        time.sleep(0.03)
        return troubles(request)

    with service(slow) as (url, requests), ThreadPoolExecutor() as pool:
        workers = [Endpoint(url, tmp_path) for _ in NAMES]
        asked = [pool.submit(iris, workers[0], NAMES[0])]
        while not answers.Answers(url, tmp_path / CACHE_FILE).resting_until():
            time.sleep(0.01)
        asked += [pool.submit(iris, *pair) for pair in zip(workers[1:], NAMES[1:], strict=True)]
        assert [future.result() for future in asked] == [[DBR + name] for name in NAMES]
    times = [request.time for request in requests]
    assert times[1] - times[0] > 1
    assert min(b - a for a, b in zip(times, times[1:], strict=False)) >= 0.03


OTHER_PROCESS = """
import pathlib, sys
from kg.linking.backends.endpoint import Endpoint
Endpoint(sys.argv[1], pathlib.Path(sys.argv[2])).candidates(["Visby"])
"""


def test_a_long_rest_binds_other_processes_and_other_addresses_of_the_host(tmp_path):
    with service(first((429, {"Retry-After": "600"}, b""))) as (url, requests):
        with pytest.raises(ReferenceUnavailableError, match="busy until"):
            visby("spotlight", url, tmp_path)
        command = [sys.executable, "-c", OTHER_PROCESS, f"{url}/sparql", tmp_path]
        assert "busy until" in subprocess.run(command, capture_output=True, text=True).stderr
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [(429, None, 60), (429, "soon", 60), (503, "date", 300), (403, "9" * 30, 24 * 3600)],
)
def test_how_long_a_rest_lasts(tmp_path, monkeypatch, status, header, seconds):
    monkeypatch.setattr("kg.linking.backends.remote._LONGEST_WAIT", 1)
    header = formatdate(time.time() + seconds, usegmt=True) if header == "date" else header
    busy = first((status, {"Retry-After": header} if header else {}, b""))
    with service(busy) as (url, _), pytest.raises(ReferenceUnavailableError, match="busy"):
        visby("endpoint", url, tmp_path)
    until = answers.Answers(url, tmp_path / CACHE_FILE).resting_until()
    assert until - time.time() == pytest.approx(seconds, abs=10)


TRACE = b"SPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException"
TIME_OUTS = {
    "wikidata": (500, {}, TRACE),
    "wikidata in mid-answer": (200, {}, b'{"results": {"bindings": [{"name": ' + TRACE),
    "virtuoso": (500, {}, b"Virtuoso S1T00 Error SR171: Transaction timed out"),
    "proxy": (504, {}, b"<html>Gateway Time-out</html>"),
    "closed connection": (200, {"Content-Length": "900"}, b'{"results": {'),
}


@pytest.mark.parametrize("kind", TIME_OUTS)
def test_a_time_out_halves_the_batch(tmp_path, kind):
    def two_at_most(request):
        return TIME_OUTS[kind] if request.form["query"].count('"@mul') > 3 else answer(request)

    with service(two_at_most) as (url, requests):
        assert iris(Endpoint(url, tmp_path), *NAMES) == sorted(DBR + name for name in NAMES)
    assert [request.form["query"].count('"@mul') for request in requests[:3]] == [4, 2, 2]


def test_silence_halves_the_batch_once_and_then_is_an_outage(tmp_path, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.2)
    released = threading.Event()
    with service(lambda request: released.wait(5) and (200, {}, b"")) as (url, requests):
        with pytest.raises(ReferenceUnavailableError, match="timed out"):
            iris(Endpoint(url, tmp_path), *NAMES)
        released.set()
    assert [request.form["query"].count('"@mul') for request in requests] == [4, 2]


@pytest.mark.parametrize(
    ("trouble", "asked"), [((500, {}, b""), 3), ((200, {}, b"<html>"), 1), ((404, {}, b""), 1)]
)
def test_a_broken_endpoint_is_soon_left_alone_and_nothing_is_cached(tmp_path, trouble, asked):
    with service(first(*[trouble] * asked)) as (url, requests):
        endpoint = Endpoint(url, tmp_path)
        for _ in range(2):
            with pytest.raises(ReferenceUnavailableError):
                iris(endpoint, *NAMES)
        assert len(requests) == asked
        assert len(iris(Endpoint(url, tmp_path), *NAMES)) == 4


@pytest.mark.parametrize("kind", ["endpoint", "spotlight"])
@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_redirects_keep_the_question_and_take_no_secret_elsewhere(tmp_path, kind, status):
    with service() as (elsewhere, strangers):

        def moved(request):
            is_moved = request.path.startswith("/moved")
            target = elsewhere + request.path if is_moved else "/moved"
            return status, {"Location": target}, b""

        with service(moved) as (url, requests):
            url = url.replace("//", "//me:hunter2@") + "/old?key=hunter3&default-graph-uri=g"
            assert visby(kind, url, tmp_path) == [DBR + "Visby"]
    for request in requests:
        assert request.headers["Authorization"] == "Basic " + b64encode(b"me:hunter2").decode()
        assert "key=hunter3" in request.path
    assert {(r.path, r.headers["Authorization"]) for r in strangers} == {
        ("/moved?default-graph-uri=g", None)
    }


def test_see_other_fetches_the_answer_and_a_circle_ends(tmp_path):
    with service(first((303, {"Location": "/answer"}, b""), (200, {}, NOTHING))) as (url, requests):
        assert visby("endpoint", url, tmp_path) == []
    assert (requests[1].path, requests[1].form) == ("/answer", {})
    circle = service(lambda request: (302, {"Location": request.path}, b""))
    with circle as (url, _), pytest.raises(ReferenceUnavailableError, match="circle"):
        visby("endpoint", url, tmp_path / "other")


@pytest.mark.parametrize(
    ("home", "target", "outcome"),
    [
        ("http://a.example/", "https://a.example/", "with login"),
        ("https://a.example/", "https://b.example/", "without"),
        ("https://a.example/", "https://a.example:8443/", "without"),
        ("https://a.example/", "http://a.example/", "not secure"),
        ("http://localhost/", "https://a.example/", "add yourself"),
        ("https://a.example/", "https://localhost/", "add yourself"),
    ],
)
def test_which_redirects_are_followed(home, target, outcome):
    """Only addresses are compared here: nothing is asked."""
    home, target = httpx.URL(home), httpx.URL(target)
    if outcome.startswith("with"):
        assert transport.redirected(home, target) == target
        assert transport.is_same_site(home, target) == (outcome == "with login")
    else:
        with pytest.raises(transport.RedirectError, match=outcome):
            transport.redirected(home, target)


@pytest.mark.parametrize("kind", ["endpoint", "spotlight"])
def test_the_user_agent_gives_the_users_contact(tmp_path, monkeypatch, kind):
    monkeypatch.setenv("KG_CONTACT", "Åsa\n asa@example.org")
    with service() as (url, requests):
        visby(kind, url, tmp_path)
    agent = requests[0].headers["User-Agent"]
    assert re.fullmatch(r"focused-kg/\S+ \(%C3%85sa asa@example.org\) httpx/\S+", agent)
