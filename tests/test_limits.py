import resource

import pytest
from conftest import kg


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (240, 240))
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9, 3 * 10**9))


@pytest.mark.parametrize(
    "text",
    [
        "the ferry sailed past Visby and " * 17_000,
        "Norvik bought " + ", ".join(f"crane{n}" for n in range(500)) + " and a yard.",
    ],
    ids=["a line with no full stop", "500 conjuncts"],
)
def test_unusual_text_goes_in_under_a_cap_and_its_graph_is_linear(graph, tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    kg(graph, "ingest", tmp_path / "a.txt", preexec_fn=capped)
    assert 0 < graph.size()[0] < 15 * len(text.split())


def test_offsets_past_a_million_characters_count_from_the_start(graph):
    text = "Norvik sold a crane." + (" " * 999 + "\n") * 3000 + "Halden bought the yard."
    graph.ingest({"text": text})
    source = graph.facts(action="buy")[0].source
    assert text[source.start : source.end] == "Halden bought the yard."


def test_a_document_past_the_limit_is_refused(graph):
    report = graph.ingest([{"text": "a " * 10_000_001}, {"text": "Norvik sold a crane."}])
    assert report.added == 1
    assert "20,000,000 characters" in report.failures[0].reason
