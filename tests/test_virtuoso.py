"""Virtuoso, which serves DBpedia, as a reference and as a home for our dumps."""

import shutil
import subprocess

import httpx
import pytest
from conftest import DBR, EXAMPLES, REFERENCE, ROOT, dump, free_port, wait_for
from pyoxigraph import Literal, QueryResultsFormat, RdfFormat, Store, parse_query_results

from kg import Graph
from kg.linking.backends.endpoint import Endpoint
from kg.sparql.catalog import shipped_queries

pytestmark = pytest.mark.skipif(
    not shutil.which("virtuoso-t"), reason="needs Debian's virtuoso-opensource-7-bin"
)
SETTINGS = """[Database]
DatabaseFile = graph.db
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = .
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerThreads = 2
"""
OURS, PAIRED = "urn:graph:ours", "urn:graph:paired"


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    """The examples, with a saved summary and the pairings that only a much larger store has."""
    graph = Graph(tmp_path_factory.mktemp("paired") / "store")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kg.store.pairings.PAIRED_FROM", 10)
        graph.ingest(EXAMPLES)
        graph.summarize("Norvik Shipping", save=True)
    return graph


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory, examples, paired):
    folder, sql_port, http_port = tmp_path_factory.mktemp("virtuoso"), free_port(), free_port()
    (folder / "virtuoso.ini").write_text(SETTINGS.format(sql_port=sql_port, http_port=http_port))
    (folder / "ours.nt").write_text("\n".join(dump(examples)))
    (folder / "paired.nt").write_text("\n".join(dump(paired)))
    (folder / "reference.ttl").write_text(
        REFERENCE + (ROOT / "tests/data/wikidata.ttl").read_text()
    )
    load = (
        f"ld_dir('.', 'ours.nt', '{OURS}'); ld_dir('.', 'paired.nt', '{PAIRED}'); "
        "ld_dir('.', '*.ttl', 'urn:graph:reference'); rdf_loader_run();"
    )
    command = ["virtuoso-t", "+foreground"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(http_port)
            wait_for(sql_port)
            client = shutil.which("isql-vt") or "isql"
            # A new database has this login.
            subprocess.run(
                [client, f"127.0.0.1:{sql_port}", "dba", "dba", f"exec={load}"], check=True
            )
            yield f"http://127.0.0.1:{http_port}/sparql"
        finally:
            server.kill()


def ask(virtuoso, query, graph=OURS):
    form = {"query": query, "default-graph-uri": graph}
    response = httpx.post(
        virtuoso, data=form, headers={"Accept": "application/sparql-results+json"}, timeout=60
    )
    assert response.is_success, response.text[:200]
    return parse_query_results(response.content, QueryResultsFormat.JSON)


def rows(solutions):
    return sorted(rows_in_order(solutions))


def rows_in_order(solutions):
    """Virtuoso writes a boolean as 0 or 1, and a number to six digits."""

    def plain(term):
        if isinstance(term, Literal) and not term.datatype.value.endswith(("tring", "date")):
            return f"{float({'true': 1, 'false': 0}.get(term.value, term.value)):.4g}"
        return term.value if term else ""

    return [[plain(term) for term in solution] for solution in solutions]


@pytest.mark.parametrize(
    ("name", "iri"),
    [
        ("Visby University", DBR + "Visby_University"),
        ("Norvik Lines", DBR + "Norvik_Shipping"),
        ("Halden Verft", "http://www.wikidata.org/entity/Q901"),
    ],
)
def test_a_lone_name_is_found(virtuoso, tmp_path, name, iri):
    endpoint = Endpoint(f"{virtuoso}?default-graph-uri=urn:graph:reference", tmp_path)
    (candidate,) = endpoint.candidates([name])[name]
    assert (candidate.thing.iri, candidate.thing.type) == (iri, "Organization")


@pytest.mark.parametrize(("fixture", "graph"), [("examples", OURS), ("paired", PAIRED)])
def test_our_dump_loads_and_the_shipped_queries_give_the_same_rows(
    virtuoso, request, fixture, graph
):
    store = Store()
    store.load("\n".join(dump(request.getfixturevalue(fixture))), RdfFormat.N_TRIPLES)
    count = next(ask(virtuoso, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", graph))["n"].value
    assert int(count) == len(store)
    values = {"name": "Norvik Shipping", "verb": "buy"}
    for query in shipped_queries():
        text = query.bind(**{p.name: values[p.name] for p in query.parameters if not p.optional})
        assert rows(ask(virtuoso, text, graph)) == rows(store.query(text)), query.name


def test_pairings_give_the_rows_that_counting_gives(virtuoso, examples, paired):
    assert paired.query("ASK { ?p kg:named/rdfs:label 'Norvik Shipping' }").rows[0]["answer"]
    text = examples.query_text("named-with", {"name": "Norvik Shipping"})
    ours = parse_query_results(examples.query(text).content, QueryResultsFormat.JSON)
    assert rows(ask(virtuoso, text, PAIRED)) == rows(ours) != []


@pytest.mark.parametrize("narrowing", ["", "Halden Marine", "job"])
def test_a_shown_summary_gives_the_same_rows_in_the_same_order(virtuoso, examples, narrowing):
    text = examples.query_text("summary", {"name": "Norvik", "with": narrowing})
    ours = parse_query_results(examples.query(text).content, QueryResultsFormat.JSON)
    assert rows_in_order(ask(virtuoso, text)) == rows_in_order(ours) != []
