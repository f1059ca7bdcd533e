import gzip
import tarfile

import pytest
from conftest import ROOT, dump, kg
from pyoxigraph import NamedNode, Store

from kg import Graph, StoreBusyError, StoreError

SECRET = "Zqxjvwk"
ROWS = [
    {"id": "a", "text": "Norvik bought the yard in Tartu."},
    {"id": "b", "text": f"{SECRET} Holdings paid Norvik a bribe."},
]


def files_with_secret(graph):
    files = (file for file in graph.folder.rglob("*") if file.is_file())
    return [file for file in files if SECRET.lower().encode() in file.read_bytes().lower()]


def test_after_compact_no_file_holds_a_removed_document(graph):
    graph.ingest(ROWS)
    graph.summarize("Norvik", save=True)
    graph.topics()
    graph.remove("b")
    before = dump(graph)
    assert files_with_secret(graph)
    graph.close()
    kg(graph, "compact")
    assert files_with_secret(graph) == []
    assert (dump(graph), graph.check()) == (before, [])
    assert graph.summarize("yard").sentences[0].text == ROWS[0]["text"]


def test_compact_says_when_a_reader_keeps_the_old_files(graph):
    graph.ingest(ROWS)
    reader = Graph(graph.folder)
    reader.status()
    with pytest.raises(StoreBusyError, match="still holds"):
        graph.compact()


def test_check_finds_missing_triples(graph):
    graph.ingest(ROWS)
    assert "sound" in kg(graph, "check").stderr
    fact, folder = graph.facts(action="buy")[0].iri, graph.snapshot().folder
    graph.close()
    store = Store(folder / "graph")
    store.remove(next(store.quads_for_pattern(NamedNode(fact), None, None)))
    store.flush()
    del store
    assert "document 'a' lacks 1 triples" in kg(graph, "check", status=1).stdout


def test_backup_refuses_a_folder_in_use(examples, tmp_path):
    kg(examples, "backup", tmp_path / "copy")
    assert dump(Graph(tmp_path / "copy")) == dump(examples)
    assert "holds something" in kg(examples, "backup", tmp_path / "copy", status=2).stderr


def test_a_newer_format_is_refused(graph):
    graph.ingest(ROWS)
    (graph.folder / "format").write_text("2\n")
    for use in (graph.status, lambda: graph.ingest(ROWS)):
        with pytest.raises(StoreError, match="Upgrade kg"):
            use()


def test_a_store_of_format_1_opens_whole(tmp_path):
    with tarfile.open(ROOT / "tests/data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    graph = Graph(tmp_path / "store")
    triples = gzip.decompress((tmp_path / "dump.nt.gz").read_bytes()).decode().splitlines()
    assert (dump(graph), graph.check()) == (sorted(triples), [])
    assert graph.summarize("yard").sentences[0].text == "Norvik bought the yard in Tartu."
    graph.remove("a")
    assert graph.ingest({"id": "c", "text": "Halden sold a crane."}).added == 1
    assert graph.check() == []
