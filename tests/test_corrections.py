import pytest
from conftest import column, kg

from kg import NotFoundError, UsageError

ROWS = [
    {"id": "a", "text": "Ilse K. Marr joined Norvik Shipping. Ms Marr hired two auditors."},
    {"id": "b", "text": "Ilse Marr won the Tartu marathon."},
    {"id": "c", "text": "Nordic Ferries Ltd sold a crane."},
]


def redo(graph):
    graph.ingest([row | {"desk": "changed"} for row in ROWS])
    assert "3 changed" in kg(graph, "rebuild").stderr


def test_variants_are_one_entity_and_a_split_namesake_stays_apart(graph):
    graph.ingest(ROWS)
    assert graph.entity("Ilse Marr").sentences == 3
    runner = kg(
        graph, "entity", "split", "Ilse Marr", "--doc", "b", "--label", "Ilse Marr (runner)"
    )
    redo(graph)
    assert [fact.action for fact in graph.entity("Ilse K. Marr").did] == ["join", "hire"]
    assert graph.entity(runner.stdout.strip()).label == "Ilse Marr (runner)"
    assert [fact.action for fact in graph.entity("Ilse Marr (runner)").did] == ["win"]


def test_merge_rename_and_retype_last_and_keep_the_iris(graph):
    graph.ingest(ROWS)
    kept, merged = graph.entity("Norvik Shipping").iri, graph.entity("Nordic Ferries").iri
    kg(graph, "entity", "merge", "Nordic Ferries", "Norvik Shipping")
    kg(graph, "entity", "rename", "Norvik Shipping", "Norvik Line")
    kg(graph, "entity", "retype", "Norvik Line", "product")
    redo(graph)
    view = graph.entity("Nordic Ferries")
    assert (view.iri, view.label, view.types, view.sentences) == (
        kept,
        "Norvik Line",
        ["Product"],
        2,
    )
    assert column(graph, f"SELECT ?c {{ <{merged}> kg:canonical ?c }}") == [kept]
    graph.split("Nordic Ferries")
    assert graph.entity("Nordic Ferries").iri == merged


def test_a_merge_the_other_way_round_replaces_the_first(graph):
    graph.ingest(ROWS)
    graph.merge("Nordic Ferries", into="Norvik Shipping")
    graph.merge("Norvik Shipping", into="Nordic Ferries")
    assert graph.entity("Norvik Shipping").label == "Nordic Ferries Ltd"


def test_a_csv_of_aliases_also_covers_names_still_to_come(graph, tmp_path):
    graph.ingest(ROWS[:1])
    (tmp_path / "aliases.csv").write_bytes(
        "alias;name\r\nNordic Ferries;Norvik Shipping\r\n\r\n".encode("utf-8-sig")
    )
    kg(graph, "entity", "merge", "--csv", tmp_path / "aliases.csv")
    graph.ingest(ROWS)
    assert graph.entity("Nordic Ferries").label == "Norvik Shipping"


def test_a_wrong_correction_changes_nothing(graph):
    graph.ingest(ROWS)
    before = graph.snapshot().folder
    with pytest.raises(NotFoundError):
        graph.merge("Nordic Ferries", "Nobody At All", into="Norvik Shipping")
    with pytest.raises(NotFoundError, match="does not mention"):
        graph.split("Ilse Marr", documents=["b", "c"])
    with pytest.raises(UsageError, match="Choose a type"):
        graph.retype("Ilse Marr", "Wizard")
    assert graph.snapshot().folder == before


def test_a_surname_joins_the_one_full_name_that_the_corpus_gives_it(graph):
    graph.ingest(
        [
            {"text": "President Ronald Reagan vetoed the bill. Reagan then flew home."},
            {"text": "Ronald Reagan met the press. Reagan smiled."},
            {"text": "President Reagan signed the order."},
            {"text": "Trans World Airlines (TWA) hired pilots."},
            {"text": "TWA cut its fares."},
            {"text": "Mr Smith sold a crane."},
            {"text": "Mr Smith painted the bridge."},
        ]
    )
    assert (graph.entity("Reagan").label, graph.entity("Reagan").sentences) == ("Ronald Reagan", 5)
    assert graph.entity("TWA").label == "Trans World Airlines"
    assert (graph.entity("Smith").sentences, len(graph.entity("Smith").namesakes)) == (1, 1)


def test_a_term_is_established_by_three_documents(graph):
    rows = [{"id": n, "text": f"Lab {n} funded stem cell research."} for n in "ABC"]
    established = "SELECT ?l { ?e kg:established true ; a kg:iMisc ; rdfs:label ?l }"
    graph.ingest(rows)
    assert "stem cell research" in column(graph, established)
    top = graph.query("top-terms").rows[0]
    assert (top["label"], top["mentions"]) == ("stem cell research", 3)
    graph.remove("A")
    assert "stem cell research" not in column(graph, established)
