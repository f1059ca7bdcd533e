"""`queries/summary.rq`, on the real model and store."""

import json

import pytest
from conftest import kg

from kg import Graph

BID = "Tessel Mining agreed to buy Orrin Metals for 90 million euros."
STRIKE = "Tessel Mining closed two copper mines in Chile after a strike over wages."
FINE = "A court in Lima fined Tessel Mining for polluting a river with copper waste."
DENIAL = "Tessel Mining did not bribe the governor of Arequipa, Ilse Marr said."
SECOND = "Tessel Mining opened an office in Quito for its engineers and surveyors."
FLAWED = [
    "Tessel Mining chief Ilse Marr (left) greets the workers at the gate of the mine.",
    "Tessel Mining digs deeper into the hills of southern Peru",
    "This angered Tessel Mining and the other owners of mines in the valley.",
    "They sued Tessel Mining over the dust that lay on the fields all summer.",
]
TEXTS = {
    "bid": f"{BID} {SECOND}",
    "reprint": BID,
    "retold": "Tessel Mining has acquired Orrin Metals for 90 million euros in cash.",
    "strike": STRIKE,
    "fine": FINE,
    "denial": DENIAL,
    "aside": "Copper rose on Monday. Traders blamed the weather. Some mentioned Tessel Mining.",
} | {f"flawed-{n}": text for n, text in enumerate(FLAWED)}
DOCUMENTS = [
    {"id": name, "title": f"Tessel Mining wins {n}", "date": f"2024-{n:02}-05", "text": text}
    for n, (name, text) in enumerate(TEXTS.items(), 1)
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("news") / "store")
    graph.ingest(DOCUMENTS)
    return graph


def summary(graph, narrowing=None):
    parameters = {"name": "Tessel Mining"} | ({"with": narrowing} if narrowing else {})
    return graph.query("summary", parameters).rows


def sentences(graph, narrowing=None):
    return [row["sentence"] for row in summary(graph, narrowing)]


def test_each_story_is_told_once_and_the_best_supported_comes_first(news):
    found = sentences(news)
    assert "Orrin Metals" in found[0]
    assert sorted(found[1:]) == sorted([STRIKE, FINE, DENIAL])


def test_rows_are_ranked_and_cited(news):
    rows = summary(news)
    scores = [row["score"] for row in rows]
    assert scores == sorted(scores, reverse=True)
    for row in rows:
        (source,) = (one for one in DOCUMENTS if one["id"] == row["document"])
        assert source["text"][row["start"] : row["end"]] == row["sentence"]
        assert (row["title"], row["date"]) == (source["title"], source["date"])
    (denial,) = (row for row in rows if row["sentence"] == DENIAL)
    assert (denial["action"], denial["factuality"]) == ("bribe", "Denied")
    assert denial["speaker"] == "Ilse Marr"


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ("Chile", {STRIKE}),
        ("copper", {STRIKE, FINE}),
        ("Copper", set()),
        ("wage", {STRIKE}),
        ("copper waste", {FINE}),
        ("cop", set()),
        ('(.*" }', set()),
    ],
)
def test_whole_words_narrow_it(news, narrowing, expected):
    assert set(sentences(news, narrowing)) == expected


def test_a_second_entity_narrows_it_under_any_name(graph):
    short = "Tessel Mining has hired Marr as an adviser on its mines in Peru."
    graph.ingest([{"text": f"Ilse Marr left the ministry in May. {short} {SECOND}"}])
    assert sentences(graph, "Ilse Marr") == [short]


def test_poor_sentences_only_make_up_three_rows(graph):
    graph.ingest([{"text": text} for text in (STRIKE, *FLAWED)])
    rows = summary(graph)
    assert rows[0]["sentence"] == STRIKE
    assert [row["score"] >= 0 for row in rows] == [True, False, False]


def test_one_document_gives_several_rows(graph):
    graph.ingest([{"text": " ".join([BID, STRIKE, FINE, SECOND])}])
    assert sorted(sentences(graph)) == sorted([BID, STRIKE, FINE, SECOND])


def test_the_order_of_ingests_makes_no_difference(news, graph):
    for part in (DOCUMENTS[:3:-1], DOCUMENTS[3::-1]):
        graph.ingest(part)
    assert summary(graph) == summary(news)


def test_the_query_that_is_shown_gives_the_same_rows_under_any_base(news):
    call = ("query", "summary", "-p", "name=tessel mining", "-p", "with=copper")
    shown = kg(news, *call, "--show").stdout
    assert news.base() not in shown
    assert news.query(shown).rows == summary(news, "copper")
    assert len(json.loads(kg(news, *call, "--format", "json").stdout)["results"]["bindings"]) == 2
