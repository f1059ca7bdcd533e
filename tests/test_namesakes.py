"""Firms, clubs, towns and people that share a name across documents."""

import random

import pytest
from conftest import dump
from test_identity import entity_at, entries

from kg import Graph
from kg.identity.guises import namesakes

REPORT = "The striker scored a goal in the match, and the coach praised the team."
TEXTS = [
    "The Baltic Freight Association (BFA) fined Norvik in Tartu.",
    "The Baltic Freight Association (BFA) warned Norvik in Tartu.",
    "The BFA sued Norvik in Tartu.",
    "BFA Inc said that it bought a bakery from Quillon Foods.",
    "Zentrix Inc hired a chemist.",
    "Zentrix Corp sold a laboratory.",
    "Zentrix Plc opened a depot.",
    "Zentrix Ltd closed a plant.",
    f"Leeds beat Arsenal and Everton. {REPORT}",
    f"Leeds lost to Arsenal and Everton. {REPORT}",
    f"Leeds United signed a defender from Arsenal and Everton. {REPORT}",
    "A library opened in Leeds on Monday.",
    f"Ireland won the rugby match after a late try. {REPORT}",
    "Ireland raised its taxes.",
    "The Department of the Marine closed the quay.",
    "The Marine Department opened the quay.",
    "QuillonMarine Inc opened a refinery in Norway with Norvik.",
    "Quillon Marine Inc shut a refinery in Chile with Norvik.",
    "The Tarn Rowing Union (TRU) met in Narva.",
    "The Tarn Rowing Union (TRU) elected Ilse Voss.",
    "The TRU banned Piet Okker in Lima.",
    "The Harbour Cargo Agency (HCA) fined Vestra in Riga.",
    "HCA Inc sued Vestra in Riga.",
]
ROWS = [{"id": n, "text": text} for n, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("namesakes") / "store")
    graph.ingest(ROWS)
    return graph


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("BFA sued", "Baltic Freight Association (BFA) fined"),
        ("Zentrix Inc", "Zentrix Corp"),
        ("Zentrix Inc", "Zentrix Ltd"),
        ("Leeds beat", "Leeds United"),
        ("QuillonMarine", "Quillon Marine"),
        ("TRU banned", "Tarn Rowing Union (TRU) met"),
        ("Department of the Marine", "Marine Department"),
    ],
)
def test_one_thing(news, one, other):
    assert entity_at(news, one) == entity_at(news, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("BFA Inc", "BFA sued"),
        ("HCA Inc", "Harbour Cargo Agency"),
        ("Zentrix Inc", "Zentrix Plc"),
        ("Leeds beat", "Leeds on Monday"),
        ("Ireland won", "Ireland raised"),
    ],
)
def test_two_things(news, one, other):
    assert entity_at(news, one)[0] != entity_at(news, other)[0]


@pytest.mark.parametrize(
    ("guises", "parted"),
    [
        ({"as_town": 9, "|||female": 1, "||": 1}, {"|||female": "tarn-as_person"}),
        ({"||senator": 5, "as_setting": 1, "as_town": 1}, {"as_setting": "tarn-as_town"}),
        ({"firm_inc": 1, "||": 2}, {}),
        ({"firm_inc": 1, "as_setting": 3}, {"firm_inc": "tarn-as_firm"}),
        ({"firm_inc": 1, "as_short": 3}, {}),
        ({"firm_plc": 3, "firm_corp": 1, "firm_co": 1}, {}),
        ({"firm_ag": 3, "firm_corp": 1}, {"firm_corp": "tarn-as_inc"}),
    ],
)
def test_a_name_is_parted_only_on_a_sure_sign(guises, parted):
    assert namesakes("tarn", guises) == parted


def test_order_and_removals_make_no_difference(news, graph):
    rows = random.Random(17).sample(ROWS, len(ROWS))
    for start in range(0, len(rows), 4):
        graph.ingest(rows[start : start + 4])
    graph.remove("0", "1", "8")
    graph.ingest([ROWS[0], ROWS[1], ROWS[8]])
    assert entries(graph) == entries(news)
    assert dump(graph) == dump(news)
