"""Topics: their labels, counts and examples."""

import json

import pytest
from conftest import kg as run

import kg
from kg.read.cache import CACHE_FOLDER
from kg.topics import lda

SUBJECTS = {
    "Ferry": "Norvik Shipping cleaned an oil spill. The oil spill came from a ferry in the harbour.",
    "Final": "Ilse Marr won the tennis final. Her serve decided the tennis final at the stadium.",
    "Harvest": "Farmers expect a large wheat harvest. Rain helped the wheat harvest in the valley.",
}
ENDINGS = ["People waited.", "People cheered.", "Nobody spoke.", "People left early."]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    graph = kg.Graph(tmp_path_factory.mktemp("topics") / "store")
    rows = [
        {"id": f"{subject}-{number}", "title": f"{subject} news", "text": f"{text} {ending}"}
        for count, (subject, text) in zip((5, 4, 3), SUBJECTS.items(), strict=True)
        for number, ending in enumerate([*ENDINGS, ""][:count])
    ]
    graph.ingest(rows, workers=1)
    return graph


def test_a_topic_has_its_own_names_and_whole_terms_a_count_and_a_title(mixed):
    topics, notes = mixed.topics()
    assert [(topic.documents, topic.example) for topic in topics] == [
        (5, "Ferry news"),
        (4, "Final news"),
        (3, "Harvest news"),
    ]
    ferry, final, harvest = (topic.label.split(", ") for topic in topics)
    assert {"oil spill", "Norvik Shipping"} <= set(ferry)
    assert {"tennis final", "Ilse Marr"} <= set(final)
    assert harvest[0] == "wheat harvest"
    assert (topics[0].names, notes) == (["Norvik Shipping"], [])


def test_topics_are_the_same_when_they_are_found_again(mixed):
    first = mixed.topics()
    for path in (mixed.folder / CACHE_FOLDER).glob("topics-*"):
        path.unlink()
    assert mixed.topics() == first


def test_counts_from_a_sample_are_scaled_to_the_store(mixed, monkeypatch):
    monkeypatch.setattr(lda, "SAMPLE", 6)
    assert sum(topic.documents for topic in mixed.topics()[0]) == 12


def test_the_command_keeps_its_columns_and_adds_to_them(mixed):
    mixed.topics()
    row = json.loads(run(mixed, "topics", "--format", "json").stdout)[0]
    assert list(row)[:4] == ["topic", "share", "label", "terms"]
    assert (row["documents"], row["example_id"].partition("-")[0]) == (5, "Ferry")


def test_a_publishers_notice_is_no_topic(graph):
    notice = "Subscribe to the Visby Gazette newsletter for exclusive vouchers."
    texts = [
        f"The ferry carried {n} lorries. It left the harbour at dawn. {notice}" for n in range(5)
    ]
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(texts)])
    for topic in graph.topics()[0]:
        assert "newsletter" not in [term.word for term in topic.terms]
        assert "Gazette" not in topic.label
