"""Nothing leaves the machine unless the user names where it goes."""

import os
import subprocess
import sys

import pytest
from assistants import assistant
from conftest import EXAMPLES, ROOT, kg, running_server, serving

from extract.downloads import cache_folder
from kg import fetch_models

OFFLINE_RUN = """
import io, sys
attempts = []

def forbid(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        attempts.append((event, arguments))
        raise OSError("the network is forbidden")

sys.addaudithook(forbid)
from kg import Graph

graph = Graph("store")
assert graph.ingest(sys.argv[1:], workers=1).added >= 12
graph.summarize("Norvik")
graph.topics()
graph.export(io.BytesIO(), "jsonld")
graph.to_rdflib()
graph.publish("site", base="https://example.org/", license="https://example.org/l", pages=True)
assert not attempts, attempts
"""

# Stands in for OpenTelemetry's SDK, which may be installed beside kg.
TRACER = """
import os, urllib.request
from opentelemetry import trace

COLLECTOR = os.environ["COLLECTOR"]

class Tracer(trace.NoOpTracer):
    def start_as_current_span(self, *arguments, **options):
        urllib.request.urlopen(COLLECTOR, b"span")
        return super().start_as_current_span(*arguments, **options)

class Provider(trace.NoOpTracerProvider):
    def get_tracer(self, *arguments, **options):
        return Tracer()
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_parsing_leaves_no_device_id_or_upload_queue(graph, tmp_path, monkeypatch, workers):
    fetch_models()
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("KG_CACHE", str(cache_folder()))
    monkeypatch.setenv("HOME", str(home))
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    kg(graph, "ingest", EXAMPLES, "--workers", workers)
    assert list(home.rglob("*")) == []


def test_onnx_runtime_is_imported_only_where_its_telemetry_is_off():
    importers = [
        path
        for package in ("kg", "extract")
        for path in (ROOT / package).rglob("*.py")
        if "onnxruntime" in path.read_text()
    ]
    assert importers and all(path.is_relative_to(ROOT / "extract/parsing") for path in importers)
    program = "import os, extract.parsing; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment) == b"1\n"


def test_local_work_opens_no_connection(tmp_path):
    fetch_models()
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        (tmp_path / "address.html").write_text(url)
        (tmp_path / "linked.html").write_text(
            f'<!DOCTYPE html SYSTEM "{url}/dtd"><html><link rel="canonical" href="{url}/story">'
            f'<body><img src="{url}/pixel"><p>Norvik Shipping bought the yard in Halden.</p></html>'
        )
        sources = [EXAMPLES, "address.html", "linked.html"]
        subprocess.run([sys.executable, "-c", OFFLINE_RUN, *sources], cwd=tmp_path, check=True)
    assert requests == []


def test_the_server_ignores_a_collector_in_the_environment(examples, monkeypatch):
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        monkeypatch.setenv("FASTAPI_OTEL_AUTO_CONFIGURE", "true")
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", url)
        with running_server(examples) as client:
            assert client.get("api/status").status_code == 200
    assert requests == []


@pytest.mark.parametrize("is_started_with_python", [False, True])
def test_mcp_reports_to_no_tracer(examples, tmp_path, is_started_with_python):
    fetch_models()
    (tmp_path / "tracer.py").write_text(TRACER)
    (plugin := tmp_path / "tracer-1.dist-info").mkdir()
    (plugin / "METADATA").write_text("Name: tracer\nVersion: 1\n")
    (plugin / "entry_points.txt").write_text(
        "[opentelemetry_tracer_provider]\nown = tracer:Provider"
    )
    if is_started_with_python:
        (tmp_path / "sitecustomize.py").write_text(
            "import tracer; tracer.trace.set_tracer_provider(tracer.Provider())"
        )
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        environment = {
            "COLLECTOR": url,
            "OTEL_EXPORTER_OTLP_ENDPOINT": url,
            "OTEL_PYTHON_TRACER_PROVIDER": "own",
            "PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)]),
        }
        with assistant(examples, **environment, OTEL_PROPAGATORS="not-installed") as client:
            assert client.call("ask", question="Who rejected the offer?")["answer"]
            assert client.call("sparql", query="top-entities")["rows"]
        assert requests == []
        # The stand-in does report on a program that leaves the hook alone.
        program = (
            "from opentelemetry.trace import get_tracer as t; t('a').start_as_current_span('b')"
        )
        subprocess.run([sys.executable, "-c", program], env=os.environ | environment, check=True)
        assert len(requests) == 1
