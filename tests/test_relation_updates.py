"""Rows are exact under edits, removals, merges, splits and verdicts, in any order."""

import random
from contextlib import suppress

import msgspec
from conftest import dump

from kg import NotFoundError
from kg.index.relations import RelationTable
from kg.index.table import all_of

FIRMS = ["Norvik Shipping Ltd", "Orsk Lines Inc", "Halden Marine Ltd", "Halden", "Vanta Steel Corp"]
SENTENCES = [
    "{a} offered to buy {b} for ${n} million.",
    "{a} agreed to buy {b} for ${n} million.",
    "{a} agreed to merge with {b}.",
    "{a} completed the sale of {b}.",
    "{a} withdrew its offer for {b}.",
    "{a} denied that it plans to buy {b}.",
    "{a} paid {b} ${n} million.",
    "{a} was fined ${n} million.",
    "Ilse Marr, the chairman of {a}, sued {b}.",
    "Ilse Marr resigned from {a}.",
]


def document(number, chance):
    def sentence():
        a, b = chance.sample(FIRMS, 2)
        return chance.choice(SENTENCES).format(a=a, b=b, n=chance.choice((40, 45)))

    day = f"202{chance.choice('224')}-03-{chance.randint(10, 28)}"
    return {"id": str(number), "date": day, "text": " ".join(sentence() for _ in range(4))}


def state(graph):
    rows = graph.snapshot().relations.rows(all_of([]))
    return sorted(map(msgspec.json.encode, rows)), dump(graph)


def change_at_random(graph, chance, steps):
    for step in range(steps):
        one, other = chance.sample(FIRMS, 2)
        stored = [view.id for view in graph.documents()]
        with suppress(NotFoundError):
            match step % 8:
                case 0 | 3 | 6:
                    numbers = chance.sample(range(16), 2)
                    graph.ingest([document(n, chance) for n in numbers], workers=1)
                case 1:
                    graph.merge(graph.lookup(one).taken.iri, into=graph.lookup(other).taken.iri)
                case 2:
                    graph.reject(chance.choice(graph.facts(action="buy")).id)
                case 4:
                    graph.remove(chance.choice(stored))
                case 5:
                    graph.rename(graph.lookup(one).taken.iri, f"Firm {step}")
                case 7:
                    row = chance.choice(graph.relations(type="acquisition"))
                    graph.split(row.parts[0].entity, documents=[row.sources[0].document])


def test_any_changes_end_in_the_rows_that_one_commit_gives(graph):
    chance = random.Random(1)
    graph.ingest([document(n, chance) for n in range(12)], workers=1)
    change_at_random(graph, chance, 9)
    changed = state(graph)
    assert len(graph.relations()) > 15 and graph.check() == []
    graph.compact()
    assert state(graph) == changed


def test_a_merge_a_verdict_and_a_removal_show_at_once_and_can_be_undone(graph):
    texts = [
        "Norvik Shipping Ltd agreed to buy Halden Marine Ltd.",
        "Orsk Lines Inc bought Halden Marine Ltd.",
        "Jonas Berg, the chairman of Vanta Steel Corp, spoke.",
    ]
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(texts)], workers=1)

    def rows():
        return sorted((row.parts[0].label, row.status, row.documents) for row in graph.relations())

    graph.merge("Orsk Lines Inc", into="Norvik Shipping Ltd")
    merged = [("Jonas Berg", "asserted", 1), ("Norvik Shipping Ltd", "completed", 2)]
    assert rows() == merged
    facts = [*graph.facts(action="buy", factuality="asserted"), *graph.facts(action="be")]
    decisions = graph.reject(*(fact.id for fact in facts))
    assert rows() == [("Norvik Shipping Ltd", "agreed", 1)]
    graph.undo(*(decision.id for decision in decisions))
    assert rows() == merged
    graph.remove("0", "1", "2")
    assert rows() == [] and dump(graph) == []


def test_a_commit_reads_only_the_rows_of_its_own_parties(graph, monkeypatch):
    people = ["Ms Ilse Marr", "Mr Jonas Berg", "Ms Anna Lind", "Mr Peter Holm"]
    graph.ingest([{"text": f"{name} joined Vanta Steel Corp."} for name in people], workers=1)
    read, rows = [], RelationTable.rows
    monkeypatch.setattr(
        RelationTable, "rows", lambda *given: (read.append(r) or r for r in rows(*given))
    )
    graph.ingest([{"text": "Ms Ilse Marr left Vanta Steel Corp."}], workers=1)
    assert {row.parts[0].label for row in read} == {"Ilse Marr"}
    assert graph.relations(entity="Ilse Marr")[0].status == "departed"
