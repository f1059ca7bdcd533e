import csv
import gzip
import hashlib
import io

import networkx
import pytest
import rdflib
from conftest import dump, kg
from rdflib import DCAT, DCTERMS, OWL, VOID
from test_ontology import KG, conforms
from test_query import parameters

from kg import KgError, shipped_queries

BASE = "https://example.org/ferries/"
TERMS = {"base": BASE, "license": "https://creativecommons.org/licenses/by/4.0/"}


def dumped(folder, ending="nt"):
    data = rdflib.Graph()
    for path in folder.glob(f"*.{ending}.gz"):
        data.parse(data=gzip.decompress(path.read_bytes()), format=ending)
    return data


@pytest.fixture(scope="module")
def site(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    kg(
        examples,
        "publish",
        folder,
        "--base",
        BASE,
        "--license",
        TERMS["license"],
        "--pages",
        "--publisher",
        "The <Port>",
    )
    return folder


def test_the_dumps_are_the_graph_under_the_new_base_and_pass_the_shapes(site, examples):
    data = dumped(site)
    assert len(data) == len(dump(examples)) and set(data) == set(dumped(site, "ttl"))
    assert all(subject.startswith(BASE) for subject in data.subjects())
    assert conforms(data)[0]
    assert str(OWL.sameAs).encode() not in gzip.decompress((site / "graph.nt.gz").read_bytes())


def test_the_description_has_true_counts_and_checksums(site):
    void, data = rdflib.Graph().parse(site / "void.ttl"), dumped(site)
    node = rdflib.URIRef(BASE + "void.ttl#dataset")
    assert void.value(node, VOID.triples).value == len(data)
    assert void.value(node, VOID.entities).value == len(
        set(data.subjects(rdflib.RDF.type, KG.Entity))
    )
    assert void.value(void.value(node, VOID.subset), VOID.triples).value == len(
        set(data.subject_objects(OWL.sameAs))
    )
    assert void.value(node, DCTERMS.license) == rdflib.URIRef(TERMS["license"])
    for distribution in void.objects(node, DCAT.distribution):
        content = (
            site / void.value(distribution, DCAT.downloadURL).removeprefix(BASE)
        ).read_bytes()
        assert void.value(distribution, DCAT.byteSize).value == len(content)
        assert hashlib.sha256(content).hexdigest() in (site / "void.ttl").read_text()
    assert "The &lt;Port&gt;" in (site / "index.html").read_text()


def test_each_entity_has_a_page_and_turtle(site):
    for entity in dumped(site).subjects(rdflib.RDF.type, KG.Entity):
        path = site / entity.removeprefix(BASE)
        assert (entity, KG.canonical, None) in rdflib.Graph().parse(f"{path}.ttl")
        assert "localhost" not in (path / "index.html").read_text()


@pytest.mark.parametrize("query", shipped_queries(), ids=lambda query: query.name)
def test_a_shipped_query_gives_the_same_rows_in_rdflib(site, examples, query):
    def rows(table):
        return sorted(tuple("" if cell is None else str(cell) for cell in row) for row in table)

    theirs = dumped(site).query(query.bind(**parameters(query)))
    numbers = [
        [
            float(c) if c is not None and getattr(c, "datatype", None) == rdflib.XSD.decimal else c
            for c in row
        ]
        for row in theirs
    ]
    assert rows(numbers) == rows(
        row.values() for row in examples.query(query.name, parameters(query))
    )


def test_editions_repeat_exactly_and_earlier_ones_stay(graph, tmp_path):
    quoting = "Norvik wrote <http://localhost:8000/entity/x> down."
    graph.ingest([{"id": "a", "text": quoting}, {"id": "b", "text": "Halden sank in Oslo."}])
    (first,) = graph.publish(tmp_path / "site", **TERMS)
    assert rdflib.Literal(quoting) in set(dumped(tmp_path / "site").objects())
    graph.remove("b")
    second, kept = graph.publish(tmp_path / "site", **TERMS)
    assert kept == first and (tmp_path / "site/editions" / first.name / "graph.nt.gz").exists()
    assert (None, DCAT.previousVersion, None) in rdflib.Graph().parse(tmp_path / "site/void.ttl")
    assert len(dumped(tmp_path / "site")) == second.triples
    graph.ingest([{"id": "b", "text": "Halden sank in Oslo."}])
    assert graph.publish(tmp_path / "again", **TERMS)[0].dumps == first.dumps


def test_no_text_and_a_collection_leave_nothing_else_behind(graph, tmp_path):
    graph.ingest([{"text": "Ilse Marr quietly sold the crane."}], collection="open")
    graph.ingest([{"text": "Ilse K. Marr met Zork Ltd."}], collection="closed")
    graph.publish(tmp_path / "site", collection="open", text=False, pages=True, **TERMS)
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    content = b"".join(
        gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in files
    )
    assert b"Ilse Marr" in content
    assert not any(secret in content for secret in (b"quietly", b"Zork", b"Ilse K.", b"closed"))
    assert conforms(dumped(tmp_path / "site"))[0]


def test_a_folder_that_holds_something_else_is_refused(examples, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(KgError, match="holds something else"):
        examples.publish(tmp_path, **TERMS)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_edge_lists_carry_factuality_speaker_and_source(graph):
    graph.ingest(
        [
            {
                "id": "=cmd",
                "text": "Ilse Marr denied that Norvik Ltd bought 5 pct of Halden Ltd\x01 in May.",
            }
        ]
    )
    edge, _ = csv.DictReader(io.StringIO(kg(graph, "export", "--format", "csv").stdout))
    assert list(edge.values())[:5] == [
        "Norvik Ltd",
        "Halden Ltd",
        "buy 5 pct of",
        "Denied",
        "Ilse Marr",
    ]
    assert edge["document"] == "'=cmd"
    (_, _, data), _ = networkx.parse_graphml(
        kg(graph, "export", "--format", "graphml").stdout
    ).edges(data=True)
    assert (data["factuality"], data["speaker"], data["document"]) == (
        "Denied",
        "Ilse Marr",
        "=cmd",
    )
