import os
import signal
from collections import Counter

import pytest
from conftest import REFERENCE, dump
from distributed import Client, LocalCluster, get_task_stream
from faults import fresh_dump, write_corpus

from kg import Graph, KgError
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


def test_settings_are_sent_once_and_reach_every_worker(graph, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "BATCH_DOCUMENTS", 1)
    address = cluster.scheduler_address
    with Client(address, set_as_default=False) as client, get_task_stream(client) as stream:
        graph.ingest(write_corpus(tmp_path / "corpus.jsonl", 12), cluster=address)
    tasks = Counter(task["key"].partition("-")[0] for task in stream.data)
    assert tasks == {"_job_from": 1, "contributions": 12}


# It is the last, since it leaves the cluster empty.
def test_an_ingest_ends_when_all_workers_have_left(graph, cluster, tmp_path, monkeypatch):
    def leave(report):
        if report.added == 5:
            cluster.scale(0)

    monkeypatch.setattr(pool, "BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(pool, "_IN_FLIGHT", 1)
    monkeypatch.setattr("kg.store.writer.COMMIT_DOCUMENTS", 2)
    monkeypatch.setattr("kg.ingest.cluster.PATIENCE_SECONDS", 1)
    corpus = write_corpus(tmp_path / "corpus.jsonl")
    with pytest.raises(KgError, match="lost all its workers"):
        graph.ingest(corpus, collection="c", cluster=cluster.scheduler_address, progress=leave)
    assert graph.ingest(corpus, collection="c", dry_run=True).unchanged >= 4
