"""Who did what to whom, when, and for how much."""

import csv
import io
import json
from datetime import date

import pytest
from conftest import column, kg
from test_extraction import facts, label, mention

from extract.annotations import Amount, Period
from kg import UsageError


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("£2.5bn", Amount("2500000000", "GBP")),
        ("$35 a share", Amount("35", "USD", "share")),
        ("12 per cent", Amount("12", "percent")),
        ("75 mln dlrs", Amount("75000000", "USD")),
        ("six mln Canadian dlrs", Amount("6000000", "CAD")),
        ("54 cts per share", Amount("0.54", "USD", "share")),
        ("7-1/2 pct", Amount("7.5", "percent")),
        ("1,200 Swiss francs", Amount("1200", "CHF")),
    ],
)
def test_amounts(annotate, words, expected):
    assert mention(annotate(f"Norvik offered {words} in cash."), words).amount == expected


@pytest.mark.parametrize(
    ("text", "earliest", "latest"),
    [
        ("Norvik sold it on Wednesday.", "2024-03-06", "2024-03-06"),
        ("Norvik will sell it on Wednesday.", "2024-03-13", "2024-03-13"),
        ("Norvik sold it last month.", "2024-02-01", "2024-02-29"),
        ("Norvik sold it on 20 April.", "2023-04-20", "2023-04-20"),
        ("Norvik will sell it on April 20.", "2024-04-20", "2024-04-20"),
        ("Norvik sold it two years ago.", "2022-01-01", "2022-12-31"),
        ("Norvik sold it in the third quarter of 1987.", "1987-07-01", "1987-09-30"),
        ("Norvik sold it in the 1990s.", "1990-01-01", "1999-12-31"),
    ],
)
def test_dates_follow_the_document_and_the_tense(annotate, text, earliest, latest):
    found = annotate(text)
    assert [found.mentions[n].period for n in found.facts[0].times] == [Period(earliest, latest)]


def test_unanchored_dates_and_bare_numbers_are_not_shared(graph):
    graph.ingest([{"id": n, "text": "Norvik sold 12 on Wednesday."} for n in "ab"])
    assert column(graph, "SELECT ?d { ?m kg:earliest ?d }") == []
    assert column(graph, "SELECT ?l { ?e a kg:Date ; rdfs:label ?l }") == ["Wednesday"] * 2
    assert column(graph, "SELECT ?l { ?e a kg:Number ; rdfs:label ?l }") == ["12"] * 2


def test_the_real_target_and_a_role(annotate):
    found = annotate("TWA chairman Carl Icahn bought 65 pct of Halden.")
    assert label(found, mention(found, "65 pct").of) == "Halden"
    icahn = mention(found, "Carl Icahn")
    assert (icahn.role, label(found, icahn.of)) == ("chairman", "TWA")


def test_a_governor_is_recorded(annotate):
    found = annotate("It terminated an agreement for Fujitsu to buy Fairchild.")
    purchase = facts(found)["Fujitsu | buy | Fairchild"]
    assert (purchase.factuality, found.facts[purchase.governor].action) == (
        "Cancelled",
        "terminate",
    )


@pytest.mark.parametrize(
    ("text", "fact", "factuality"),
    [
        ("Icahn's bid for USAir surprised the market.", "Icahn | bid | USAir", "Asserted"),
        (
            "Fares rose after the acquisition of Halden by Norvik.",
            "Norvik | acquire | Halden",
            "Asserted",
        ),
        (
            "The board approved the acquisition of Halden by Norvik.",
            "Norvik | acquire | Halden",
            "Planned",
        ),
        ("Norvik abandoned its takeover of Halden.", "Norvik | take over | Halden", "Cancelled"),
    ],
)
def test_events_in_nouns(annotate, text, fact, factuality):
    assert facts(annotate(text))[fact].factuality == factuality


def test_tables_and_furniture_give_nothing_and_a_title_in_capitals_does(annotate):
    body = "Norvik Corp <NRV> said it bought <Halden Inc>.\n\nShr 54 cts vs 44 cts\n\nNine mths\n\nAll rights reserved."
    found = annotate(body, title="NORVIK <NRV> TO BUY HALDEN")
    assert [s.kind for s in found.sentences] == ["Title", "Prose", "Table", "Table", "Furniture"]
    assert {m.sentence for m in found.mentions} == {0, 1}
    assert [(f.sentence, f.factuality) for f in found.facts if f.action == "buy"] == [
        (0, "Planned"),
        (1, "Asserted"),
    ]
    assert {e.label: e.forms for e in found.entities}["Norvik Corp"] == [
        "NRV",
        "Norvik",
        "Norvik Corp",
    ]


def test_facts_follow_of_and_show_the_price(examples):
    shown = kg(
        examples, "facts", "--action", "bought", "--object", "Halden Marine", "--format", "csv"
    )
    rows = {row["subject"]: row for row in csv.DictReader(io.StringIO(shown.stdout))}
    stake = rows["Aurora Capital"]
    assert (stake["object"], stake["object_entity"]) == (
        "12 per cent of Halden Marine",
        "Halden Marine",
    )
    assert (stake["value"], stake["unit"], stake["per"]) == ("9.5", "EUR", "share")
    assert (stake["date"], stake["document"]) == ("2024-03-25", "wire-2")
    assert rows["Norvik Shipping"]["factuality"] == "Planned"


def test_each_filter_narrows_the_facts(examples):
    def found(**filters):
        return {(fact.action, fact.source.document) for fact in examples.facts(**filters)}

    assert found(speaker="Ilse Marr") == {("ignore", "oil-spill.md")}
    assert ("buy", "wire-4") in found(factuality="cancelled")
    assert found(action="buy", since=date(2009, 6, 1), until=date(2009, 7, 1)) == {
        ("buy", "shipyard-history.txt")
    }
    assert {
        document for _, document in found(since=date(2024, 10, 1), until=date(2024, 12, 31))
    } == {"wire-6"}
    assert found(subject="Aurora Capital", collection="none") == set()
    assert (
        len(examples.facts())
        == column(examples, "SELECT (COUNT(*) AS ?n) { ?f a kg:ActionContext }")[0]
    )
    with pytest.raises(UsageError, match="no factuality"):
        examples.facts(factuality="true")


def test_a_path_goes_through_names_only_with_a_sentence_for_each_hop(examples, graph):
    (best, *_) = json.loads(
        kg(
            examples, "path", "Viktor Amsel", "Clara Duval", "--hops", "4", "--format", "json"
        ).stdout
    )
    assert "Halden Marine" in best["entities"]
    assert len(best["hops"]) == len(best["entities"]) - 1
    assert all(hop["source"]["text"] for hop in best["hops"])
    graph.ingest(
        [{"text": f"{name} Ltd bought a crane for $5 in 2020."} for name in ("Norvik", "Halden")]
    )
    assert graph.path("Norvik", "Halden") == []


def test_a_cell_that_starts_like_a_formula_stays_text(graph):
    graph.ingest([{"id": "=1+1", "text": "Norvik bought a crane."}])
    assert "'=1+1" in kg(graph, "facts", "--format", "csv").stdout
