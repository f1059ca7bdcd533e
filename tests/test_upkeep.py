import pytest
from conftest import dump, kg
from pyoxigraph import NamedNode, Store

from kg import Graph, StoreBusyError, StoreError
from kg.store import writer
from kg.store.manifest import seal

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


def test_compact_forgets_the_corrections_of_what_has_gone_and_keeps_the_others(graph, tmp_path):
    others = [{"id": "c", "text": "Osmo Bank grew."}, {"id": "d", "text": "Tarn Group shrank."}]
    graph.ingest([*ROWS, *others, {"id": "e", "text": f"Ilse {SECRET} met Anna Berg."}])
    (tmp_path / "aliases.csv").write_text("Halden Works,Norvik\n")
    graph.merge_from(tmp_path / "aliases.csv")
    graph.merge("Osmo Bank", "Tarn Group", into=f"{SECRET} Holdings")
    graph.rename("Osmo Bank", f"{SECRET} Trust")
    graph.retype("Osmo Bank", "Product")
    graph.split("Anna Berg", documents=["e"], label=f"{SECRET}'s friend")
    graph.merge(f"Ilse {SECRET}", into="Norvik")
    graph.remove("b", "e")
    before = dump(graph)
    assert graph.compact() > 0
    assert (files_with_secret(graph), dump(graph)) == ([], before)
    assert SECRET.lower() not in str(list(graph.snapshot().entities.all())).lower()
    graph.ingest({"text": "Halden Works sold a crane."})
    assert graph.entity("Halden Works").label == "Norvik"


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
    seal(folder, None, [])
    assert "document 'a' lacks 1 triples" in kg(graph, "check", status=1).stdout


def test_backup_refuses_a_folder_in_use(examples, tmp_path):
    kg(examples, "backup", tmp_path / "copy")
    assert dump(Graph(tmp_path / "copy")) == dump(examples)
    assert "holds something" in kg(examples, "backup", tmp_path / "copy", status=2).stderr


def test_a_newer_format_is_refused(graph):
    graph.ingest(ROWS)
    (graph.folder / "format").write_text("3\n")
    for use in (graph.status, lambda: graph.ingest(ROWS)):
        with pytest.raises(StoreError, match="Upgrade kg"):
            use()


def test_a_graph_that_has_grown_large_is_optimized_once(graph, monkeypatch):
    def commits():
        return int(graph.snapshot().folder.name)

    monkeypatch.setattr(writer, "COMPRESSIBLE_BYTES", 0)
    graph.ingest([{"id": n, "text": f"Norvik bought yard {n} from Osmo Bank."} for n in range(300)])
    assert (commits(), graph.check()) == (3, [])
    graph.rename("Norvik", "Norvik Line")
    assert commits() == 4
