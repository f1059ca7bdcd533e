"""Which names are one entity across documents."""

import json
import random
import sys

import pytest
from conftest import column, dump

from benchmarks import entities as benchmark
from kg import Graph
from kg.identity.guises import namesakes
from kg.identity.pairs import automatic_merges, likely_duplicates
from kg.index.entities import EntityTable

UNDATED = [
    "Zentrix hired Ilse Marr in Tartu.",
    "Zentrix sued Norvik in Tartu.",
    "Zentrix raised its prices.",
    "Users of the Zentrix Office application sued Norvik in Tartu.",
    "Zentrix sold Zentrix Imaging Co Ltd to Norvik.",
    "The Baltic Freight Association (BFA) fined Norvik.",
    "The Baltic Freight Association met in Tartu.",
    "The BFA sued Norvik.",
    "The Western Harbour Office (WHO) fined Norvik.",
    "The WHO warned of cholera.",
    "The Vestra Party won in Narva. Vestra thanked Ilse Marr.",
    "The Vestra Party lost in Narva. Vestra blamed Ilse Marr.",
    "New Vestra is not what Vestra was.",
    "Vestra hired Ilse Marr in Narva.",
    "Chancellor Kenneth Tarvik praised Norvik.",
    "Chancellor Ken Tarvik visited Norvik.",
    "Chancellor Kenneth Tarvik resigned. Tarvik blamed Norvik.",
    "Chancellor Tarvik thanked Norvik.",
    "Mr Tarvik sold a boat.",
    "Mrs Tarvik sold a crane.",
    "Jürgen Möhler bought the yard.",
    "Juergen Moehler sold the mill.",
    "Halden Marine Corp bought a ferry.",
    "Halden Marine Corporation sold a ferry.",
    "The Department of Fisheries closed the quay.",
    "The Fisheries Department opened the quay.",
    "Ingrid Voss, also known as Ingrid Dahlin, founded the yard.",
    "Ingrid Dahlin studied law.",
    "Senator Bob Smith visited Tartu, Narva and Norvik.",
    "Professor Robert Smith visited Lima, Cusco and Quito.",
    "The storm hit Austin, Dallas and Texas.",
    "The storm hit Houston, Dallas and Texas.",
    "Japan's Finance Ministry sold bonds.",
    "France's Finance Ministry raised taxes.",
    "The French Finance Ministry cut taxes.",
    "The Japanese Finance Ministry bought dollars.",
]
DATED = [
    ("1987-03-02", "Vice President Gil Marsh visited Oslo."),
    ("2005-01-10", "President Gil W. Marsh signed the treaty."),
    ("2005-02-10", "President Gil Marsh vetoed the bill."),
    ("1987-04-02", "Prime Minister Jacques Verlo visited Oslo."),
    ("2005-03-10", "President Jacques Verlo signed the treaty."),
]
ROWS = [{"id": f"u{n}", "text": text} for n, text in enumerate(UNDATED)]
ROWS += [{"id": f"d{n}", "text": text, "date": day} for n, (day, text) in enumerate(DATED)]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("identity") / "store")
    graph.ingest(ROWS)
    return graph


def entity_at(graph, words):
    """The IRI and the label of the entity that is mentioned where some words of a sentence begin."""
    (found,) = [
        (row["c"], row["label"])
        for row in graph.query(
            f"""SELECT * {{ ?s kg:text ?text FILTER CONTAINS(?text, {json.dumps(words)})
            ?s nif:beginIndex ?first . ?m kg:context ?s ; kg:entity/kg:canonical ?c ;
            nif:beginIndex ?begin ; nif:endIndex ?end . ?c rdfs:label ?label }}"""
        )
        if row["begin"] <= row["first"] + row["text"].index(words) < row["end"]
    ]
    return found


@pytest.mark.parametrize(
    ("one", "other", "label"),
    [
        ("BFA sued", "Baltic Freight Association met", "Baltic Freight Association"),
        ("Vestra hired", "Vestra Party won", "Vestra Party"),
        ("Ken Tarvik", "Kenneth Tarvik praised", "Kenneth Tarvik"),
        ("Tarvik thanked", "Kenneth Tarvik praised", "Kenneth Tarvik"),
        ("Tarvik sold a boat", "Kenneth Tarvik praised", "Kenneth Tarvik"),
        ("Juergen Moehler", "Jürgen Möhler", "Jürgen Möhler"),
        ("Halden Marine Corp bought", "Halden Marine Corporation", "Halden Marine Corp"),
        ("Department of Fisheries", "Fisheries Department", "Department of Fisheries"),
        ("Ingrid Dahlin studied", "Ingrid Voss", "Ingrid Voss"),
        ("Gil Marsh vetoed", "Gil W. Marsh", "Gil W. Marsh"),
        ("Jacques Verlo visited", "Jacques Verlo signed", "Jacques Verlo"),
        ("Finance Ministry raised", "Finance Ministry cut", "French Finance Ministry"),
    ],
)
def test_names_of_one_thing_are_joined_under_the_expected_label(news, one, other, label):
    assert entity_at(news, one) == entity_at(news, other)
    assert entity_at(news, one)[1] == label


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zentrix hired", "Zentrix Office"),
        ("Zentrix hired", "Zentrix Imaging"),
        ("WHO warned", "Western Harbour Office"),
        ("Tarvik sold a crane", "Tarvik sold a boat"),
        ("Bob Smith", "Robert Smith"),
        ("Austin", "Houston"),
        ("Gil Marsh visited", "Gil Marsh vetoed"),
        ("Finance Ministry sold", "Finance Ministry raised"),
    ],
)
def test_other_things_stay_apart(news, one, other):
    assert entity_at(news, one)[0] != entity_at(news, other)[0]


@pytest.mark.parametrize(
    ("name", "guises", "parted"),
    [
        ("tom_reed", {"||striker": 3, "||bishop": 1, "||": 2}, ["||bishop"]),
        ("arno_selk", {"||actor": 3, "||governor": 1}, []),
        ("tom_reed", {"||striker": 3, "||minister,striker": 1, "||minister": 1}, []),
        ("tom_reed", {"|a|": 3, "|b|": 1, "||": 5}, ["|b|"]),
        ("arno_selk", {"1900||": 1, "2010||": 2}, ["1900||"]),
        ("arno_selk", {"1985||chairman": 4, "2010||chairman": 1}, []),
        ("senate", {"=italy": 1, "=mexico": 9, "?italy": 2}, ["=italy"]),
    ],
)
def test_namesakes_are_parted_only_on_evidence(name, guises, parted):
    assert sorted(namesakes(name, guises)) == parted


def test_merges_and_near_misses_come_with_reasons(news):
    snapshot = news.snapshot()
    merged, doubted = (
        {
            frozenset((p.entry.slug, p.other.slug)): p
            for p in find(snapshot.entities, snapshot.settings)
        }
        for find in (automatic_merges, likely_duplicates)
    )
    acronym = merged[frozenset(("bfa", "baltic_freight_association"))]
    assert acronym.reason == "BFA is defined as Baltic Freight Association in 1 document."
    assert doubted[frozenset(("bob_smith", "robert_smith"))].sureness < acronym.sureness
    assert not merged.keys() & doubted.keys()


def entries(graph):
    return sorted(graph.snapshot().entities.all(), key=lambda entry: entry.slug)


def test_any_order_of_adds_and_removals_gives_the_same_entities(news, graph):
    chance, held = random.Random(17), []
    for _ in range(3):
        absent = [row for row in ROWS if row not in held]
        arriving = chance.sample(absent, len(absent) * 2 // 3)
        graph.ingest(arriving)
        held += arriving
        leaving = chance.sample(held, len(held) // 3)
        graph.remove(*(row["id"] for row in leaving))
        held = [row for row in held if row not in leaving]
    graph.ingest([row for row in ROWS if row not in held])
    assert entries(graph) == entries(news)
    assert dump(graph) == dump(news)


def test_a_namesake_takes_the_plain_name_back_when_the_other_goes(graph):
    marshes = 'SELECT ?e { ?e a kg:Person ; rdfs:label ?l FILTER CONTAINS(?l, "Marsh") }'
    graph.ingest([ROWS[-5]])
    (plain,) = column(graph, marshes)
    graph.ingest(ROWS[-4:-2])
    assert column(graph, marshes) == [plain, f"{plain}-from_1985"]
    graph.remove("d1", "d2")
    assert entity_at(graph, "Gil Marsh") == (plain, "Gil Marsh")


def test_a_commit_does_not_read_every_bearer_of_a_surname(graph, monkeypatch):
    rows = [{"id": n, "text": f"Mr Tarvik sold {n + 2} boats."} for n in range(30)]
    graph.ingest(rows + [row for row in ROWS if "Kenneth" in row["text"]])
    read, addresses = [], EntityTable.addresses

    def counted(table, *arguments):
        read.extend(found := addresses(table, *arguments))
        return found

    monkeypatch.setattr(EntityTable, "addresses", counted)
    graph.ingest([{"id": "new", "text": "Mr Tarvik thanked Kenneth Tarvik's staff."}])
    assert 0 < len(read) < 20


def test_the_benchmark_prints_entities_and_merges(news, monkeypatch, capsys):
    def printed(*options):
        monkeypatch.setattr(sys, "argv", ["entities", str(news.folder), *options])
        benchmark.main()
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    top = [row["label"] for row in news.query("top-entities")]
    assert [row["label"] for row in printed("--ranks", "2", "6")] == top[1:6]
    assert all(row["name"]["sentences"] for row in printed("--merges", "5"))
