"""The counts in the graph are those that a query would work out, after any history."""

import gzip
import random
from contextlib import suppress
from itertools import groupby, islice
from operator import itemgetter

import pytest
from conftest import dump
from test_ontology import conforms

from kg import Graph, NotFoundError, UsageError

SENTENCES = [
    "Norvik Shipping hired Ilse Marr in Tartu.",
    "Norvik Shipping sued Halden Marine and Visby Lines.",
    "Halden Marine and Visby Lines paid Tom Reed $5m.",
    "Ilse Marr met Tom Reed in Oslo. Mr Reed left.",
    "Mr Reed thanked Norvik Shipping.",
    "The United States fined Halden Marine. The U.S. praised the cold war effort.",
    "Visby Lines left Oslo for Tartu and the U.S. in the cold war.",
]
NAMES = ["Norvik Shipping", "Halden Marine", "Visby Lines", "Ilse Marr", "Tom Reed", "Oslo"]
LIVE_MENTIONS = """SELECT ?entity (COUNT(*) AS ?n) { ?mention kg:entity/kg:canonical ?entity }
    GROUP BY ?entity HAVING (COUNT(*) >= 10)"""
LIVE_PAIRINGS = """SELECT ?entity ?other (COUNT(DISTINCT ?context) AS ?n) {
    ?entity kg:mentions ?many ; a ?own .
    ?mention kg:entity/kg:canonical ?entity ; kg:context ?context .
    ?beside kg:context ?context ; kg:entity/kg:canonical ?other .
    ?other a ?type ; rdfs:label ?label .
    FILTER (?own IN (kg:Person, kg:Organization, kg:Location) && ?other != ?entity)
    FILTER (?type IN (kg:Person, kg:Organization, kg:Location))
    } GROUP BY ?entity ?other ?label ORDER BY STR(?entity) DESC(?n) ?label STR(?other)"""
PAIRINGS = "SELECT ?e ?other ?n { ?p kg:named ?e ; kg:namedWith ?other ; kg:sentences ?n }"


@pytest.fixture(autouse=True)
def low_bounds(monkeypatch):
    """So that a few sentences cross them, in both directions."""
    monkeypatch.setattr("kg.store.pairings.PAIRED_FROM", 10)
    monkeypatch.setattr("kg.store.pairings.MOST_PAIRINGS", 3)
    monkeypatch.setattr("kg.index.companions._AT_ONCE", 2)


def pairs(graph, sparql):
    return sorted(tuple(row.values()) for row in graph.query(sparql))


def check_counts(graph):
    assert pairs(graph, "SELECT ?e ?n { ?e kg:mentions ?n }") == pairs(graph, LIVE_MENTIONS)
    live = groupby((tuple(row.values()) for row in graph.query(LIVE_PAIRINGS)), itemgetter(0))
    assert pairs(graph, PAIRINGS) == sorted(row for _, rows in live for row in islice(rows, 3))


def take_a_step(graph, chance):
    def text():
        runs = ([sentence] * chance.randint(1, 7) for sentence in chance.sample(SENTENCES, 3))
        return " ".join(sentence for run in runs for sentence in run)

    one, other = chance.sample(NAMES, 2)
    stored = [document.id for document in graph.documents()]
    match chance.choice(["add", "add", "add", "edit", "remove", "merge", "rename", "retype"]):
        case "add":
            graph.ingest([{"id": f"{chance.random()}", "text": text()}])
        case "edit":
            graph.ingest([{"id": chance.choice(stored), "text": text()}])
        case "remove" if len(stored) > 1:
            graph.remove(chance.choice(stored))
        case "merge":
            graph.merge(one, into=other)
        case "rename":
            graph.rename(one, chance.choice(["Aa ", "Zz "]) + one)
        case "retype":
            graph.retype(one, chance.choice(["Product", "Location"]))


@pytest.mark.parametrize("seed", range(4))
def test_any_history_keeps_the_counts_true(graph, seed):
    chance = random.Random(seed)
    graph.ingest([{"id": "first", "text": " ".join(SENTENCES * 4)}])
    for _ in range(12):
        with suppress(NotFoundError, UsageError):  # A name may have gone, or be merged already.
            take_a_step(graph, chance)
        check_counts(graph)
    lived = dump(graph)
    graph.compact()
    assert dump(graph) == lived


def test_the_leading_entities_are_the_same_with_and_without_counts(graph):
    often = " ".join([SENTENCES[0]] * 12 + ["The fee was $5m."] * 10)
    graph.ingest([{"id": "a", "text": often}, {"id": "b", "text": SENTENCES[1]}])
    check_counts(graph)
    assert [(row["label"], row["mentions"]) for row in graph.query("top-entities")] == [
        ("Norvik Shipping", 13),
        ("Ilse Marr", 12),
        ("Tartu", 12),
        ("Halden Marine", 1),
        ("Visby Lines", 1),
    ]
    (money,) = graph.query("top-entities", {"type": "https://w3id.org/focused-kg/ns#Money"})
    assert money["mentions"] == 10


@pytest.mark.parametrize("documents", [4, 5])
def test_a_run_of_commits_ends_in_the_counts_of_one(graph, tmp_path, monkeypatch, documents):
    rows = [{"id": str(n), "text": " ".join(SENTENCES[n:] * 5)} for n in range(documents + 1)]
    whole = Graph(tmp_path / "whole")
    whole.ingest(rows)
    graph.ingest(rows[:1])
    monkeypatch.setattr("kg.store.writer.COMMIT_DOCUMENTS", 2)
    graph.ingest(rows[1:])
    assert pairs(graph, PAIRINGS)
    assert dump(graph) == dump(whole)


def test_companions_are_the_same_whether_they_are_kept_or_counted(graph, tmp_path, monkeypatch):
    twice = "Norvik Shipping told Ilse Marr that Norvik Shipping needed Ilse Marr."
    text = " ".join([SENTENCES[0]] * 9 + [twice])
    rows = [{"id": "a", "title": "Norvik Shipping leaves Oslo", "text": text}]
    graph.ingest(rows)
    monkeypatch.setattr("kg.store.pairings.PAIRED_FROM", 500)
    plain = Graph(tmp_path / "plain")
    plain.ingest(rows)
    assert pairs(graph, PAIRINGS) and not pairs(plain, PAIRINGS)
    for one in (graph, plain):
        found = one.query("named-with", {"name": "Norvik Shipping"})
        counts = [(row["label"], row["sentences"]) for row in found]
        assert counts == [("Ilse Marr", 10), ("Tartu", 9), ("Oslo", 1)]
    passed, _, report = conforms(graph.to_rdflib())
    assert passed, report


def test_a_published_collection_counts_only_its_own_documents(graph, tmp_path):
    graph.ingest([{"id": "a", "text": " ".join([SENTENCES[0]] * 10)}], collection="open")
    graph.ingest([{"id": "b", "text": " ".join([SENTENCES[1]] * 11)}], collection="closed")
    where = {"base": "https://example.org/", "license": "https://example.org/licence"}
    graph.publish(tmp_path / "site", collection="open", **where)
    file = next((tmp_path / "site").rglob("graph.nt.gz"))
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    for term in ("#mentions>", "#sentences>"):
        assert {line.split('"')[1] for line in lines if term in line} == {"10"}
    assert not any("halden" in line for line in lines)
