import os
import resource
import signal

import psutil
import pytest
from conftest import dump, serving
from faults import (
    assert_resumes,
    fresh_dump,
    kill_and_resume,
    start_ingest,
    wait_for_documents,
    write_corpus,
)

from extract.downloads import cached, download
from extract.errors import ModelError
from kg import Graph, StoreBusyError
from kg.ingest import work


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("faults") / "corpus.jsonl", 240)


@pytest.fixture(scope="module")
def expected(corpus):
    return fresh_dump(corpus)


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_ingest_resumes(graph, corpus, expected, seed):
    assert kill_and_resume(graph, corpus, expected, seed) > 0


def test_ctrl_c_stops_quietly_and_leaves_no_worker(graph, corpus, expected):
    with start_ingest(graph, corpus, "--workers", 2) as ingest:
        wait_for_documents(graph, ingest)
        children = psutil.Process(ingest.pid).children()
        os.killpg(ingest.pid, signal.SIGINT)
        assert "Traceback" not in ingest.stderr.read()
    assert ingest.returncode == 130
    _, left = psutil.wait_procs(children, 5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
    assert_resumes(graph, corpus, expected)


def test_a_workers_death_costs_nothing(graph, corpus, expected):
    with start_ingest(graph, corpus, "--workers", 2) as ingest:
        wait_for_documents(graph, ingest)
        max(psutil.Process(ingest.pid).children(), key=lambda p: p.memory_info().rss).kill()
        assert "240 added" in ingest.stderr.read()
    assert dump(graph) == expected


def test_a_disk_that_takes_no_more_is_named_and_loses_nothing(graph, corpus, expected):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    graph.ingest({"id": "first", "text": "Norvik sold a crane."}, collection="other")
    before = dump(graph)
    with start_ingest(graph, corpus, "--workers", 1, preexec_fn=small_files_only) as ingest:
        said = ingest.stderr.read()
    assert (ingest.returncode, "Cannot write" in said, "Traceback" in said) == (1, True, False)
    assert dump(graph) == before
    graph.remove("first")
    assert_resumes(graph, corpus, expected)


def test_during_an_ingest_a_second_writer_is_told_and_a_backup_is_whole(
    graph, corpus, expected, tmp_path
):
    with start_ingest(graph, corpus, "--workers", 1) as ingest:
        wait_for_documents(graph, ingest)
        with pytest.raises(StoreBusyError, match=f"process {ingest.pid}"):
            graph.remove("0")
        graph.backup(tmp_path / "copy")
        ingest.communicate()
    assert_resumes(Graph(tmp_path / "copy"), corpus, expected)
    assert dump(graph) == expected


def test_a_document_that_breaks_extraction_costs_only_itself(graph, monkeypatch):
    def breaking(documents, model, records_of=work.records_of):
        if any(document.id == "3" for document in documents):
            raise IndexError("broken")
        return records_of(documents, model)

    monkeypatch.setattr(work, "records_of", breaking)
    report = graph.ingest([{"id": n, "text": "Norvik sold a crane."} for n in range(10)])
    assert (report.added, [failure.place for failure in report.failures]) == (9, ["3"])


def test_an_interrupted_download_leaves_nothing_and_can_be_repeated(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    lengths = iter(("100", "5"))
    with serving(lambda *_: (200, {"Content-Length": next(lengths)}, b"model")) as (url, _):

        def fetch():
            return cached("model", lambda scratch: download(url, scratch / "model", None))

        with pytest.raises(ModelError, match="kg models fetch"):
            fetch()
        assert list(tmp_path.iterdir()) == []
        assert fetch().read_bytes() == b"model"
