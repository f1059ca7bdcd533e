import shutil

import pytest
from conftest import dump, kg, write_rows
from distributed import LocalCluster

from extract.downloads import cache_folder
from extract.models import find_model
from extract.parsing import cascade
from extract.parsing.large import files
from kg import Graph, KgError, UsageError
from kg.ingest import workers as pool

ROWS = [
    {"id": "a", "text": "The crane Norvik ordered sank off Bergen as talks with Halden stalled."},
    {"id": "b", "text": "Police help dog bite victim Ingrid Aas told the old man the boats."},
]


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """A cache with the small model alone, and no way to get the large one."""

    def fail(*_):
        raise OSError("no network")

    small = find_model().folder
    if small.is_relative_to(cache_folder()):
        (tmp_path / "cache").mkdir()
        (tmp_path / "cache" / small.name).symlink_to(small)
    monkeypatch.setattr(files, "fetch_pipeline", fail)
    return lambda: monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))


def test_the_store_remembers_it_and_it_is_another_extractor(graph):
    graph.ingest(ROWS)
    plain = dump(graph)
    assert graph.ingest(ROWS, accurate=True).changed == 2
    assert graph.ingest(ROWS).unchanged == 2
    graph.rebuild()
    assert graph.ingest(ROWS, accurate=True).unchanged == 2
    graph.rebuild(accurate=False)
    assert graph.ingest(ROWS).unchanged == 2
    assert dump(graph) == plain


def test_extract_follows_the_store(graph, monkeypatch):
    graph.ingest(ROWS, accurate=True)
    doubted = []
    monkeypatch.setattr(cascade, "doubt_of", lambda parsed: doubted.append(parsed) or 1)
    list(graph.extract(ROWS, accurate=False))
    assert not doubted
    assert all(found.facts for found in graph.extract(ROWS[0]))
    assert doubted


def test_workers_and_a_cluster_give_the_same_graph(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "BATCH_DOCUMENTS", 1)
    pooled, remote = Graph(tmp_path / "pooled"), Graph(tmp_path / "remote")
    graph.ingest(ROWS, collection="c", accurate=True, workers=1)
    pooled.ingest(ROWS, collection="c", accurate=True, workers=2)
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote.ingest(ROWS, collection="c", accurate=True, cluster=cluster.scheduler_address)
    assert dump(graph) == dump(pooled) == dump(remote)


def test_the_flags_reach_the_store(graph, tmp_path):
    write_rows(tmp_path / "rows.jsonl", ROWS)
    kg(graph, "ingest", tmp_path / "rows.jsonl", "--accurate")
    assert graph.ingest(tmp_path / "rows.jsonl", accurate=True, dry_run=True).unchanged == 2
    kg(graph, "rebuild", "--no-accurate")
    assert graph.ingest(tmp_path / "rows.jsonl", accurate=False, dry_run=True).unchanged == 2


def test_another_pipeline_is_refused(graph, tmp_path):
    other = str(shutil.copytree(find_model().folder, tmp_path / "model"))
    with pytest.raises(UsageError, match="only with the default model"):
        graph.ingest(ROWS, model=other, accurate=True)
    assert not (tmp_path / "store").exists()
    graph.ingest(ROWS, accurate=True)
    with pytest.raises(UsageError, match="--no-accurate"):
        graph.rebuild(model=other)
    with pytest.raises(UsageError, match="--no-accurate"):
        list(graph.extract(ROWS, model=other))


def test_nothing_is_fetched_until_there_is_text_to_parse(graph, offline, capsys):
    graph.ingest(ROWS[0], accurate=True)
    offline()
    assert graph.status().documents == 1 and graph.facts()
    assert graph.ingest(ROWS[0]).unchanged == 1
    assert graph.ingest(ROWS, dry_run=True).added == 1
    assert "451 MB" not in capsys.readouterr().err


def test_a_failed_download_changes_nothing(graph, offline, capsys):
    graph.ingest(ROWS)
    offline()
    for change in (graph.rebuild, lambda **options: graph.ingest(ROWS, **options)):
        with pytest.raises(KgError, match="kg models fetch --accurate"):
            change(accurate=True, workers=2)
        assert "451 MB" in capsys.readouterr().err
        assert graph.ingest(ROWS).unchanged == 2


def test_status_shows_it_and_tells_of_a_mix(graph, offline):
    graph.ingest(ROWS)
    assert not graph.status().accurate
    assert "1 of 2 documents" in graph.ingest(ROWS[0], accurate=True).notes[0]
    assert graph.ingest(ROWS).notes == []
    offline()
    assert graph.status().accurate and graph.status().notes == []
    assert "accurate   yes" in kg(graph, "status").stdout
