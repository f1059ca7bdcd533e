import pytest
from conftest import dump

from kg import Graph
from kg.store import changes, writer

ROWS = [{"id": str(n), "text": f"Norvik bought {n} cranes from Anna Marr."} for n in range(2, 12)]


def triples_after_ingest(folder):
    graph = Graph(folder)
    graph.ingest(ROWS, workers=1)
    return dump(graph)


@pytest.mark.parametrize("most_bytes", [1, 6000])
def test_a_graph_that_is_loaded_in_parts_is_the_same(tmp_path, monkeypatch, most_bytes):
    whole, loads = triples_after_ingest(tmp_path / "whole"), []

    def load(graph, turtle, load=changes._load):
        loads.append(turtle)
        load(graph, turtle)

    monkeypatch.setattr(changes, "_load", load)
    monkeypatch.setattr(changes, "_BULK_BYTES", 0)
    monkeypatch.setattr(changes, "_MOST_BULK_BYTES", most_bytes)
    assert triples_after_ingest(tmp_path / "parts") == whole
    assert len(loads) > 2


def test_commits_grow_with_the_store_and_give_the_same_graph(tmp_path, monkeypatch):
    def commits(name, bytes_for_a_word):
        monkeypatch.setattr(writer, "_BYTES_FOR_A_WORD", bytes_for_a_word)
        graph = Graph(tmp_path / name)
        graph.ingest(ROWS)
        return int(graph.snapshot().folder.name), dump(graph)

    monkeypatch.setattr(writer, "COMMIT_WORDS", 14)
    (many, one_graph), (few, other_graph) = commits("steady", 10**9), commits("growing", 1000)
    assert few < many and one_graph == other_graph
