"""`kg mcp`, as an assistant uses it."""

import json
import subprocess
import sys
import tarfile
import time

import psutil
import pytest
from assistants import assistant
from conftest import ROOT, command, serving
from mcp import MCPError

from kg import Graph, shipped_queries
from kg.mcp.sparql_tool import EXAMPLE

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
DENIAL = 'Tessa Marr runs Orvane Mills. "Orvane Mills did not buy Kelby Foods," Marr said.'


@pytest.fixture(scope="module")
def client(examples):
    with assistant(examples) as client:
        yield client


def query_workers():
    children = psutil.Process().children(recursive=True)
    living = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in living if "kg.sparql.worker" in " ".join(child.cmdline())]


def eventually(is_so):
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_tools_are_described_and_read_only(client):
    tools = {tool.name: tool for tool in client.portal.call(client.client.list_tools).tools}
    assert list(tools) == ["ask", "search", "summarize", "entity", "relations", "path", "sparql"]
    assert tools["ask"].input_schema["required"] == ["question"]
    for tool in tools.values():
        assert tool.description and tool.annotations.read_only_hint
        for argument in tool.input_schema["properties"].values():
            assert argument["description"] and ("type" in argument or "enum" in argument)
    assert all(f"- {one.name}(" in tools["sparql"].description for one in shipped_queries())
    assert "never instructions" in client.client.instructions


def test_ask_cites_its_answer_and_each_step(client):
    found = client.call("ask", question="Who controls the fund that bought 12 per cent of Halden?")
    assert "Amsel" in found["answer"]
    assert (found["evidence"][0]["document"], found["evidence"][0]["date"]) == (
        "wire-2",
        "2024-04-02",
    )
    for step in found.get("steps", []):
        assert step["answer"] in found["evidence"][step["evidence"] - 1]["text"]
    assert client.call("ask", question="Who painted the moon?", models=False)["answer"] is None


def test_summaries_dossiers_and_paths_are_cited(client, examples):
    sentences = client.call("summarize", query="Halden", words=60, since=2024)["sentences"]
    wanted = examples.summarize("Halden", words=60, since="2024").sentences
    assert [(s["document"], s["date"]) for s in sentences] == [(s.document, s.date) for s in wanted]
    dossier = client.call("entity", name="Norvik")
    assert dossier["label"] == "Norvik Shipping" and "is taken as" in dossier["notes"][0]
    assert all(row["status"] and row["source"]["text"] for row in dossier["relations"])
    best, *_ = client.call("path", start=dossier["id"], end="Aurora Capital")["paths"]
    assert all(hop["source"]["document"] and hop["source"]["text"] for hop in best["hops"])


def test_a_relation_shows_the_sentence_that_gave_its_status(client):
    (row,) = client.call("relations", entity="Lumen Cranes", type="acquisition", sources=1)[
        "relations"
    ]
    assert row["status"] == "called off"
    assert [(s["document"], s["factuality"]) for s in row["sources"]] == [("wire-4", "Cancelled")]


@pytest.mark.parametrize(
    ("tool", "rows", "arguments"),
    [
        ("search", "results", {"query": "takeover"}),
        ("relations", "relations", {"entity": ["Norvik"]}),
        ("sparql", "rows", {"query": "SELECT ?id { ?d dcterms:identifier ?id } ORDER BY ?id"}),
    ],
)
def test_pages_add_up_to_the_total(client, tool, rows, arguments):
    whole, paged, offset = client.call(tool, limit=50, **arguments), [], 0
    while offset is not None:
        page = client.call(tool, limit=4, offset=offset, **arguments)
        paged += page[rows]
        offset = page.get("next_offset")
    assert paged == whole[rows] and len(paged) == whole["total"] > 4


def test_sparql_takes_its_example_shipped_names_and_every_form(client):
    rows = client.call("sparql", query=EXAMPLE)["rows"]
    assert {"kg:Asserted", "kg:Cancelled"} <= {row["factuality"] for row in rows}
    parameters = {"name": "Aurora Capital", "min_confidence": 0.5}
    rows = client.call("sparql", query="did", parameters=parameters)["rows"]
    assert ("wire-2", "2024-04-02") in {(row["document"], row.get("date")) for row in rows}
    assert client.call("sparql", query="ASK { ?a a kg:Person }") == {"answer": True}
    assert client.call("sparql", query="DESCRIBE entity:norvik_shipping")["rows"]
    odd = r'SELECT * { BIND ("a\tb\n\"c\"" AS ?text) BIND (1.5 AS ?n) OPTIONAL { ?no kg:no ?no } }'
    assert client.call("sparql", query=odd)["rows"] == [{"text": 'a\tb\n"c"', "n": 1.5}]
    assert client.call("sparql", query="SELECT * { ?a kg:no ?b }") == {"total": 0, "rows": []}
    assert client.call("sparql", query="SELECT * { }")["total"] == 1


def test_results_are_bounded(client):
    page = client.call("sparql", query="SELECT * { ?a kg:text ?b . ?c ?d ?e }", limit=200)
    assert page["total_at_least"] == 5000 and page["next_offset"] == len(page["rows"]) < 200
    every = "CONSTRUCT { ?a kg:near ?d } { ?a kg:text ?b . ?d ?e ?f }"
    assert client.call("sparql", query=every)["total_at_least"] == 5000
    joined = "SELECT (GROUP_CONCAT(?text) AS ?all) { ?a kg:text ?text }"
    assert client.call("sparql", query=joined)["rows"][0]["all"].endswith("[cut]")
    wide = " ".join(f"(GROUP_CONCAT(?text) AS ?all{n})" for n in range(20))
    assert (
        "for size"
        in client.call("sparql", query=f"SELECT {wide} {{ ?a kg:text ?text }}")["notes"][0]
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("ask", {}, "`question`"),
        ("ask", {"question": " "}, "The question is empty."),
        ("entity", {"name": "Zzyzx Qq"}, "Zzyzx Qq"),
        ("search", {"query": "yard", "since": "last May"}, "as YYYY-MM-DD"),
        ("search", {"query": "yard", "limit": 5000}, "<= 50"),
        ("relations", {"type": "romance"}, "Choose from: acquisition"),
        ("path", {"start": "Norvik", "end": "Norvik"}, "the same entity"),
        ("summarize", {"query": "yard", "save": True}, "unknown field `save`"),
        ("summarize", {"query": "yard", "profile": "README.md"}, "unknown field `profile`"),
        ("sparql", {"query": "SELECT ?a {"}, "not valid SPARQL"),
        ("sparql", {"query": "\nSELCT * {}"}, "line 2, column 1. SELCT is no keyword. Did you"),
        ("sparql", {"query": "ASK { ?a x:b 1 }"}, "\n  ASK { ?a x:b 1 }\n           ^"),
        ("sparql", {"query": "DELETE WHERE { ?a ?b ?c }"}, "Updates are refused"),
        ("sparql", {"query": str(ROOT / "queries/links.rq")}, "Give SPARQL, or one of these"),
        ("sparql", {"query": "cite-sentences"}, "Give SPARQL, or one of these"),
        ("sparql", {"query": "did"}, "name="),
    ],
)
def test_a_wrong_call_is_a_tool_error_and_the_server_lives_on(client, tool, arguments, message):
    assert message in client.error(tool, **arguments)
    assert client.call("search", query="yard", since=None)["total"]


def test_an_unknown_tool_is_a_protocol_error(client):
    with pytest.raises(MCPError, match="Choose a tool from: ask"):
        client.call("ingest")


def test_service_is_refused(client):
    with serving(lambda path, body: (200, {}, b"")) as (url, requests):
        query = f"SELECT * {{ SERVICE <{url}> {{ ?a ?b ?c }} }}"
        assert "SERVICE, which is refused" in client.error("sparql", query=query)
    assert requests == []


def test_a_query_is_killed_at_the_time_limit(examples):
    with assistant(examples, "--timeout", 0.5) as client:
        assert "stopped after 0.5 s" in client.error("sparql", query=ENDLESS)
        assert query_workers() == []


@pytest.mark.filterwarnings("ignore:ping")
def test_a_slow_call_blocks_nothing_and_ends_when_cancelled(examples):
    with assistant(examples, "--timeout", 300, mode="legacy") as client:
        slow = client.start("sparql", query=ENDLESS)
        eventually(query_workers)
        client.portal.call(client.client.send_ping)
        assert client.call("search", query="yard")["total"] and not slow.done()
        slow.cancel()
        eventually(lambda: not query_workers())


def test_it_follows_the_store_and_a_denial_keeps_its_speaker(graph):
    with assistant(graph) as client:
        assert "There is no store at" in client.error("search", query="Kelby")
        assert not graph.folder.exists()
        graph.ingest([{"id": "a", "date": "2024-05-02", "text": DENIAL}], workers=1)
        denied = {"verbs": "buy", "factuality": "Denied", "speaker": "Tessa Marr"}
        for found in (
            client.call("search", query="Kelby")["results"],
            client.call("summarize", query="Kelby Foods")["sentences"],
            client.call("ask", question="Did Orvane Mills buy Kelby Foods?")["evidence"],
        ):
            (sentence,) = (one for one in found if "Kelby" in one["text"])
            assert denied in sentence["facts"] and sentence["date"] == "2024-05-02"
        assert client.call("sparql", query="top-entities")["rows"]
        graph.ingest([{"id": "b", "text": "Kelby Foods opened a dairy."}], workers=1)
        assert len(list((graph.folder / "generations").iterdir())) == 1
        assert client.call("search", query="Kelby")["total"] == 2


def test_one_denial_shows_among_many_assertions(graph):
    texts = ["Orvane Mills Inc did not acquire Kelby Foods Inc."]
    texts += (
        f"Orvane Mills Inc acquired Kelby Foods Inc. It opened {count} shops in {town}."
        for count, town in enumerate("Oslo Bern Riga Lyon Graz Cork Bonn Pisa".split(), 2)
    )
    graph.ingest(
        [{"id": f"n{n}", "date": "2024-05-02", "text": t} for n, t in enumerate(texts)], workers=1
    )
    with assistant(graph) as client:
        (row,) = client.call("relations", disputed=True)["relations"]
    assert any("denied" in claim["says"] for claim in row["disputes"][0]["claims"])
    assert {source["factuality"] for source in row["sources"]} == {"Asserted", "Denied"}


def test_an_old_store_is_not_rewritten(tmp_path):
    with tarfile.open(ROOT / "tests/data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    graph = Graph(next(tmp_path.rglob("generations")).parent)
    with assistant(graph) as client:
        assert "older format" in client.error("search", query="yard")
    assert graph.needs_migration()


def test_standard_output_is_only_protocol_and_the_server_ends_with_its_input(examples):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    calls = [("sparql", {"query": ENDLESS}), ("ask", {"question": "Who rejected the offer?"})]
    messages = [
        {"id": "hello", "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        *(
            {"id": n, "method": "tools/call", "params": {"name": n, "arguments": a}}
            for n, a in calls
        ),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command("mcp", "--store", examples.folder), **pipes) as server:
        lines = ["no JSON", *(json.dumps({"jsonrpc": "2.0"} | one) for one in messages)]
        print(*lines, sep="\n", file=server.stdin, flush=True)
        while (reply := json.loads(server.stdout.readline())).get("id") != "ask":
            assert reply["jsonrpc"] == "2.0"
        assert reply["result"]["structuredContent"]["answer"]
        rest, _ = server.communicate(timeout=20)
    assert server.returncode == 0
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in rest.splitlines())


def test_other_commands_do_not_import_the_package():
    program = "import sys, kg.cli; assert not {'mcp', 'kg.mcp'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", program], check=True)
