"""Break off ingests, and hold the store to what a fresh ingest gives.

python tests/faults.py 50    kills 50 ingests at seeded moments
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from conftest import dump, write_rows

from kg import Graph, NotFoundError

FIRMS = ("Norvik", "Halden", "Marr", "Tamm", "Visby Lines", "Kalda")
# The real command, with small batches and commits so that a small corpus has many of each.
SMALL_STEPS = """
import signal
# A test run in the background of a shell would pass an ignored SIGINT on.
signal.signal(signal.SIGINT, signal.default_int_handler)
import kg.cli, kg.ingest.workers, kg.store.writer
kg.ingest.workers.BATCH_DOCUMENTS, kg.store.writer.COMMIT_DOCUMENTS = 3, 6
kg.cli.main()
"""


def write_corpus(path, size=120):
    choose = random.Random(0).choice
    sentence = "{} bought {} cranes from {} in Tartu. It sold them later. ".format
    texts = (sentence(choose(FIRMS), n + 2, choose(FIRMS)) * 3 for n in range(size))
    return write_rows(path, [{"id": n, "text": text} for n, text in enumerate(texts)])


def fresh_dump(corpus):
    graph = Graph(corpus.with_name("fresh"))
    graph.ingest(corpus, collection="c", workers=1)
    return dump(graph)


def start_ingest(graph, corpus, *options, **how):
    arguments = ["ingest", corpus, "--collection", "c", "--store", graph.folder, *options]
    return subprocess.Popen(
        [sys.executable, "-c", SMALL_STEPS, *map(str, arguments)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **how,
    )


def wait_for_documents(graph, ingest):
    while ingest.poll() is None:
        try:
            if graph.documents(limit=1):
                break
        except NotFoundError:
            pass
        time.sleep(0.01)
    graph.close()


def assert_resumes(graph, corpus, expected):
    assert graph.check() == []
    assert graph.ingest(corpus, collection="c", workers=1).failed == 0
    assert dump(graph) == expected
    assert len(list((graph.folder / "generations").iterdir())) == 1


def kill_and_resume(graph, corpus, expected, seed):
    """Returns how many documents the killed ingest had stored."""
    with start_ingest(graph, corpus, "--workers", 1) as ingest:
        wait_for_documents(graph, ingest)
        time.sleep(random.Random(seed).uniform(0, 0.8))
        ingest.kill()
    stored = len(graph.documents())
    assert_resumes(graph, corpus, expected)
    return stored


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        corpus = write_corpus(Path(folder, "corpus.jsonl"))
        expected = fresh_dump(corpus)
        for seed in range(int(sys.argv[1])):
            stored = kill_and_resume(Graph(Path(folder, str(seed))), corpus, expected, seed)
            print(f"seed {seed}: killed with {stored} documents stored, resumed", flush=True)
