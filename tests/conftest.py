import io
import json
import os
import socket
import subprocess
import sys
import threading
import time
from base64 import b64encode
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, settings

from extract.downloads import cache_folder
from extract.extractor import Extractor, Text
from kg import Graph

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DBR = "http://dbpedia.org/resource/"
REFERENCE = (ROOT / "tests/data/reference.ttl").read_text()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """The examples, ingested. Tests only read it."""
    graph = Graph(tmp_path_factory.mktemp("examples") / "store")
    report = graph.ingest(EXAMPLES)
    assert (report.added, report.failed) == (12, 0)
    return graph


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "store")


@pytest.fixture(scope="session")
def annotate():
    extractor = Extractor()

    def annotate(text, title="", published=date(2024, 3, 7)):
        (found,) = extractor.findings([Text(text, title, published)])
        return found.annotations

    return annotate


def dump(graph):
    """The graph's triples, sorted."""
    output = io.BytesIO()
    graph.export(output)
    return sorted(output.getvalue().decode().split("\n")[:-1])


def column(graph, sparql):
    return sorted(next(iter(row.values())) for row in graph.query(sparql))


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def command(*arguments):
    return [sys.executable, "-m", "kg", *map(str, arguments)]


def kg(graph, *arguments, status=0, prefix=(), **options):
    """Run the real command on a graph's store."""
    environment = os.environ | {"KG_STORE": str(graph.folder)}
    done = subprocess.run(
        [*prefix, *command(*arguments)], env=environment, capture_output=True, text=True, **options
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def make_read_only(folder):
    for path in [folder, *folder.rglob("*")]:
        path.chmod(path.stat().st_mode & 0o555)


def as_other_user():
    """The start of a command that file permissions bind, as they do not bind root."""
    return ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """A cache folder of the test's own, with the downloads in it."""
    (tmp_path / "cache").mkdir()
    for entry in cache_folder().iterdir():
        if entry.name != "stores":
            (tmp_path / "cache" / entry.name).symlink_to(entry)
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(port):
    for _ in range(600):
        with socket.socket() as client:
            if not client.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def serving(respond, login=None, heard=None, tls=None):
    """A server on loopback. `respond(path, body)` gives a status, headers and content."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if heard is not None:
                heard.append(self.headers)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, content = respond(self.path, body)
            if (
                login
                and self.headers["Authorization"] != f"Basic {b64encode(login.encode()).decode()}"
            ):
                status = 401
            self.send_response(status)
            for header in ({"Content-Length": str(len(content))} | headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


@contextmanager
def running_server(graph, *options):
    """The real `kg serve`, and a client for it."""
    port = free_port()
    with subprocess.Popen(
        command("serve", "--store", graph.folder, "--port", port, *options)
    ) as server:
        try:
            wait_for(port)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}/", timeout=60) as client:
                client.server_pid = server.pid
                yield client
        finally:
            server.terminate()
