import os
import signal

import pytest
from conftest import REFERENCE, dump
from distributed import LocalCluster
from faults import fresh_dump, write_corpus

from kg import Graph
from kg.ingest import workers as pool


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        yield cluster


def test_references_link_though_the_workers_have_no_store(graph, cluster, tmp_path):
    (tmp_path / "reference.ttl").write_text(REFERENCE)
    corpus, local = write_corpus(tmp_path / "corpus.jsonl", 10), Graph(tmp_path / "local")
    for one, where in ((local, None), (graph, cluster.scheduler_address)):
        one.add_reference(tmp_path / "reference.ttl")
        assert one.ingest(corpus, cluster=where).added == 10
    assert dump(graph) == dump(local)


def test_the_graph_is_the_same_though_a_worker_is_killed(graph, cluster, tmp_path, monkeypatch):
    def kill_half_way(report):
        if report.added == 60:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)

    monkeypatch.setattr(pool, "BATCH_DOCUMENTS", 1)
    corpus = write_corpus(tmp_path / "corpus.jsonl")
    address = cluster.scheduler_address
    assert (
        graph.ingest(corpus, collection="c", cluster=address, progress=kill_half_way).added == 120
    )
    assert dump(graph) == fresh_dump(corpus)
