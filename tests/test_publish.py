import csv
import gzip
import hashlib
import io
import json
import shutil
import signal
import subprocess

import networkx
import pytest
import rdflib
from conftest import ROOT, command, dump, kg
from rdflib import DCAT, DCTERMS, OWL, VOID
from test_ontology import KG, conforms
from test_query import parameters

from kg import Graph, KgError, UsageError, shipped_queries

BASE = "https://example.org/ferries/"
TERMS = {"base": BASE, "license": "https://creativecommons.org/licenses/by/4.0/"}
FLAGS = ("--base", BASE, "--license", TERMS["license"])
PRIVATE = ("ola@example", "THE CFO", "full abstract", "<p>Norvik", "Deep Throat", "Ghost Writer")


def dumped(folder, ending="nt"):
    data = rdflib.Graph()
    for path in folder.glob(f"*.{ending}.gz"):
        data.parse(data=gzip.decompress(path.read_bytes()), format=ending)
    return data


def files_in(folder):
    return {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def all_text(folder):
    """Every file's name and content, hidden and compressed ones too."""
    return "".join(
        f"{path.relative_to(folder)}\n"
        + (gzip.decompress(content) if path.suffix == ".gz" else content).decode()
        for path, content in files_in(folder).items()
    )


@pytest.fixture(scope="module")
def newsroom(tmp_path_factory):
    """Private columns and a saved summary in one collection, and another collection."""
    graph = Graph(tmp_path_factory.mktemp("newsroom") / "store")
    graph.ingest(ROOT / "tests/data/private-columns.csv", collection="open")
    graph.summarize("Norvik zebrawood", save=True)
    row = {
        "text": "Zork Ltd sold a crane.",
        "url": "https://example.org/zork",
        "source": "Deep Throat",
        "Author": "Ghost Writer",
        "rights": "All reserved",
    }
    graph.ingest([row], collection="closed")
    graph.summarize("Zork Norvik takeover", save=True)
    return graph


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


def test_the_description_has_true_counts_and_checksums(site, examples):
    void, data = rdflib.Graph().parse(site / "void.ttl"), dumped(site)
    node = rdflib.URIRef(BASE + "void.ttl#dataset")
    assert void.value(node, VOID.triples).value == len(data)
    assert void.value(node, VOID.entities).value == examples.status().entities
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
        return sorted(
            tuple("" if cell is None else str(cell).rpartition("/fact/")[2] for cell in row)
            for row in table
        )

    theirs = dumped(site).query(query.bind(**parameters(query)))
    typed = (rdflib.XSD.decimal, rdflib.XSD.boolean)
    numbers = [
        [
            (float(c) if c.datatype == typed[0] else c.toPython())
            if getattr(c, "datatype", None) in typed
            else c
            for c in row
        ]
        for row in theirs
    ]
    ours = [
        [
            c.replace(examples.base(), TERMS["base"]) if isinstance(c, str) else c
            for c in row.values()
        ]
        for row in examples.query(query.name, parameters(query))
    ]
    assert rows(numbers) == rows(ours)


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
    content = all_text(tmp_path / "site")
    assert "Ilse Marr" in content
    assert not any(secret in content for secret in ("quietly", "Zork", "Ilse K.", "closed"))
    assert conforms(dumped(tmp_path / "site"))[0]


def test_a_folder_that_holds_something_else_is_refused(examples, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(KgError, match="holds something else"):
        examples.publish(tmp_path, **TERMS)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


@pytest.mark.parametrize("text", ["--text", "--no-text"])
def test_own_columns_and_saved_summaries_stay_unless_named(newsroom, tmp_path, text):
    told = kg(newsroom, "publish", tmp_path, *FLAGS, "--pages", text).stderr.splitlines()
    content = all_text(tmp_path)
    secrets = (*PRIVATE, "zebrawood", "takeover", "internal_note", "reporter_email")
    assert [secret for secret in secrets if secret in content] == []
    assert "https://example.org/zork" in content and "All reserved" in content
    assert told[0].startswith("Goes out") and "columns rights, url" in told[0]
    assert "Author, content, internal_note, reporter_email, source, summary" in told[1]
    assert told[1].startswith("Stays") and "2 saved summaries" in told[1]
    assert conforms(dumped(tmp_path))[0]


def test_what_is_named_goes_out(newsroom, tmp_path):
    named = ("--column", "Internal Note", "--column", "author", "--summaries")
    kg(newsroom, "publish", tmp_path, *FLAGS, *named)
    content = all_text(tmp_path)
    assert [secret for secret in PRIVATE if secret in content] == ["THE CFO", "Ghost Writer"]
    assert "zebrawood" in content and conforms(dumped(tmp_path))[0]
    rest = ["content", "internal_note", "reporter_email", "summary", "source", "author"]
    assert newsroom.publish(tmp_path, columns=rest)[0].triples == len(dump(newsroom))


def test_a_summary_that_cites_another_collection_stays(newsroom, tmp_path):
    newsroom.publish(tmp_path, collection="open", summaries=True, **TERMS)
    assert "takeover" not in all_text(tmp_path)


def test_a_url_with_a_password_or_a_path_is_no_attribution(graph, tmp_path):
    urls = ["https://ola:hunter2@example.org/a", "/home/ola/b.txt", "https://example.org/@c"]
    graph.ingest([{"id": url[-1], "text": "Halden sank.", "url": url} for url in urls])
    graph.publish(tmp_path / "site", **TERMS)
    content = all_text(tmp_path / "site")
    assert "hunter2" not in content and "/home/ola" not in content and urls[2] in content


def test_an_unknown_column_lists_the_columns_and_writes_nothing(newsroom, tmp_path):
    done = kg(newsroom, "publish", tmp_path / "site", *FLAGS, "--column", "note", status=2)
    assert "'note'" in done.stderr and "'internal_note', 'reporter_email'" in done.stderr
    with pytest.raises(TypeError, match="colums"):
        newsroom.publish(tmp_path / "site", colums=["summary"], **TERMS)
    with pytest.raises(UsageError, match="needs --license"):
        newsroom.publish(tmp_path / "site", base=BASE)
    assert not (tmp_path / "site").exists()


def test_an_edition_keeps_the_last_ones_options_until_each_is_undone(newsroom, tmp_path):
    chosen = ("--pages", "--no-text", "--summaries", "--column", "summary", "--collection", "open")
    kg(newsroom, "publish", tmp_path, *FLAGS, *chosen, "--title", "Yards", "--publisher", "Port")
    before = files_in(tmp_path)
    kg(newsroom, "publish", tmp_path, *FLAGS)
    newsroom.publish(tmp_path)
    assert files_in(tmp_path) == before

    undone = ("--no-pages", "--text", "--no-summaries", "--no-columns", "--all-collections")
    done = kg(newsroom, "publish", tmp_path, *undone, "--title", "", "--publisher", "")
    assert "it does have the column summary" in done.stderr
    assert not (tmp_path / "entity").exists()
    new, _ = newsroom.publish(tmp_path)
    (fresh,) = newsroom.publish(tmp_path / "fresh", **TERMS)
    assert (new.options, new.dumps) == (fresh.options, fresh.dumps)


def test_a_named_column_may_go_with_its_documents(graph, tmp_path):
    graph.ingest([{"id": "a", "text": "Halden sank.", "desk": "sea"}, {"id": "b", "text": "Oh."}])
    graph.publish(tmp_path / "site", columns=["desk"], **TERMS)
    graph.remove("a")
    assert graph.publish(tmp_path / "site")[0].documents == 1


@pytest.mark.parametrize(("collection", "pages"), [("open", True), (None, False)])
def test_options_are_recovered_from_a_history_without_them(newsroom, tmp_path, collection, pages):
    chosen = {"collection": collection, "pages": pages, "text": False, "title": "Yards"}
    (old,) = newsroom.publish(tmp_path, columns="internal_note", summaries=True, **chosen, **TERMS)
    (entry,) = json.loads((tmp_path / ".editions.json").read_text())
    for key in ("options", "own_properties", "summaries"):
        del entry[key]
    (tmp_path / ".editions.json").write_text(json.dumps([entry]))

    told = []
    new, _ = newsroom.publish(tmp_path, notify=told.append)
    assert {name: getattr(new.options, name) for name in chosen} == chosen
    assert (tmp_path / "entity").exists() == pages
    assert f"{old.name} stays, and it does have the column internal_note" in told[-1]

    shutil.rmtree(tmp_path / "editions" / old.name)
    assert newsroom.publish(tmp_path) == [new]
    assert "THE CFO" not in all_text(tmp_path) and "zebrawood" not in all_text(tmp_path)
    assert old.name not in (tmp_path / "index.html").read_text()


def test_a_corrected_title_leaves_no_trace(newsroom, tmp_path):
    newsroom.publish(tmp_path, title="Project Falcon", **TERMS)
    newsroom.publish(tmp_path, title="Yards")
    assert "Falcon" not in all_text(tmp_path)


def test_a_second_run_is_told_and_a_killed_one_is_cleared(examples, tmp_path):
    examples.publish(tmp_path, text=False, **TERMS)
    before = files_in(tmp_path)
    arguments = command("publish", tmp_path, "--store", examples.folder, "--pages", "--text")
    with subprocess.Popen(arguments) as first:
        try:
            while not any(tmp_path.glob(".staging-*/edition/*")):
                assert first.poll() is None
            first.send_signal(signal.SIGSTOP)
            assert "Another `kg publish`" in kg(examples, "publish", tmp_path, status=1).stderr
            assert any(tmp_path.glob(".staging-*/edition/*"))
        finally:
            first.kill()
    assert before.items() <= files_in(tmp_path).items()
    examples.publish(tmp_path)
    assert files_in(tmp_path) == before


def test_an_empty_or_unrelated_store_does_not_replace_an_edition(newsroom, graph, tmp_path):
    site = tmp_path / "site"
    newsroom.publish(site, pages=True, **TERMS)
    before = files_in(site)
    graph.ingest([{"id": "diary", "text": "Ilse Marr met Karl Moe."}])
    assert "--replace" in kg(graph, "publish", site, status=1).stderr
    graph.remove("diary")
    with pytest.raises(KgError, match="none of the documents"):
        graph.publish(site)
    assert files_in(site) == before
    kg(graph, "publish", site, "--replace")
    assert len(dumped(site)) == 0


def test_the_store_and_the_folder_must_be_apart(tmp_path):
    hidden = Graph(tmp_path / "site/.store")
    hidden.ingest([{"text": "Halden sank."}])
    (tmp_path / "link").symlink_to(hidden.folder)
    for folder in ("site", "site/.store", "site/.store/generations/public", "link/public"):
        with pytest.raises(UsageError, match="the store"):
            hidden.publish(tmp_path / folder, **TERMS)
    assert hidden.check() == []


def test_the_users_files_in_a_publication_stay(newsroom, tmp_path):
    (tmp_path / ".staging-notes").mkdir()
    (tmp_path / ".staging-notes/mine").write_text("mine")
    newsroom.publish(tmp_path, pages=True, **TERMS)
    names = ["CNAME", "links-mine.tar.gz", "entity/.htaccess", "entity/anna_berg/photo.jpg"]
    for name in names:
        (tmp_path / name).write_text("mine")
    for pages in (True, False):
        newsroom.publish(tmp_path, pages=pages)
        assert {(tmp_path / name).read_text() for name in [*names, ".staging-notes/mine"]} == {
            "mine"
        }
        assert (tmp_path / "entity/anna_berg/index.html").exists() == pages


def test_a_damaged_history_is_one_line_and_changes_nothing(newsroom, tmp_path):
    newsroom.publish(tmp_path, text=False, **TERMS)
    (tmp_path / ".editions.json").write_text('[{"name"')
    before = files_in(tmp_path)
    assert "is damaged" in kg(newsroom, "publish", tmp_path, *FLAGS, status=1).stderr
    assert files_in(tmp_path) == before


def test_edge_lists_carry_factuality_speaker_and_source(graph):
    graph.ingest(
        [
            {
                "id": "=cmd",
                "text": "Ilse Marr denied that Norvik Ltd bought 5 pct of Halden Ltd\x01 in May.",
            }
        ]
    )
    edges = csv.DictReader(io.StringIO(kg(graph, "export", "--format", "csv").stdout))
    (edge,) = (edge for edge in edges if edge["Target"] == "Halden Ltd")
    assert list(edge.values())[:5] == [
        "Norvik Ltd",
        "Halden Ltd",
        "buy 5 pct of",
        "Denied",
        "Ilse Marr",
    ]
    assert edge["document"] == "'=cmd"
    (_, _, data), *_ = networkx.parse_graphml(
        kg(graph, "export", "--format", "graphml").stdout
    ).edges(data=True)
    assert (data["factuality"], data["speaker"], data["document"]) == (
        "Denied",
        "Ilse Marr",
        "=cmd",
    )
