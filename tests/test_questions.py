"""Who did what to whom, when, and for how much."""

import csv
import io
import json
import re
from datetime import date, datetime

import pytest
from conftest import column, kg, running_server
from test_extraction import facts, label, mention

from extract.annotations import Amount, Period
from kg import NotFoundError, UsageError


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
        len(examples.facts(min_confidence=0))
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


def test_the_speaker_of_a_quotation_of_two_sentences(graph):
    text = 'Ilse Marr said: "Norvik bought the yard. Halden sold a crane. Lumen closed the port."'
    graph.ingest([{"text": text}])
    assert column(graph, "SELECT ?c { ?c a kg:Context ; kg:speaker ?s }")
    assert [fact.action for fact in graph.facts(speaker="Ilse Marr")] == ["buy", "sell", "close"]
    with pytest.raises(NotFoundError, match="no fact"):
        graph.fact(graph.facts()[0].source.iri)


def test_a_date_filter_is_taken_as_on_the_command_line(examples):
    march = examples.facts(since=date(2024, 3, 1), until=date(2024, 3, 31))
    assert march and march == examples.facts(since="2024-03", until="2024-03")
    assert march == examples.facts(since=datetime(2024, 3, 1, 9), until="2024-03-31")
    assert examples.facts(until="2024") == examples.facts(until=date(2024, 12, 31))
    for bad in ("", "March", "2024-13", ["2024"]):
        with pytest.raises(UsageError, match="YYYY-MM-DD"):
            examples.facts(since=bad)


def test_a_document_may_be_dated_with_a_date(graph):
    graph.ingest([{"id": "a", "text": "Norvik grew.", "date": datetime(2024, 3, 4, 9)}])
    graph.ingest([{"id": "b", "text": "Halden grew."}], metadata={"date": date(2024, 3, 5)})
    assert sorted(document.date for document in graph.documents()) == ["2024-03-04", "2024-03-05"]


@pytest.mark.parametrize(
    "filters",
    [{}, {"subject": "Norvik"}, {"action": "buy"}, {"factuality": "planned"}, {"since": "2009"}],
    ids=str,
)
def test_pages_of_facts_are_slices_of_one_order(examples, filters):
    whole = examples.facts(**filters)
    places = [(f.source.date or "", f.source.document, f.source.start) for f in whole]
    assert len(whole) > 3 and places == sorted(places)
    pages = [examples.facts(**filters, limit=3, offset=n) for n in range(0, len(whole), 3)]
    assert [fact for page in pages for fact in page] == whole
    assert {page.undated for page in pages} == {whole.undated}


def test_a_date_filter_goes_by_the_date_that_a_fact_shows(examples):
    shown = examples.facts()
    found = examples.facts(since="2009", until="2024-03")
    assert found == [
        f for f in shown if f.date and f.date.latest >= "2009" and f.date.earliest < "2024-04"
    ]
    assert found.undated == sum(not f.date for f in shown)


def test_a_date_filter_says_how_many_undated_facts_it_left_out(graph):
    graph.ingest(
        [{"id": f"{n:02}", "text": "Norvik bought a crane."} for n in range(1, 25)]
        + [
            {"id": "00", "text": "Norvik bought a yard in 2021. Halden sold a ship."},
            {"id": "dated", "date": "2024-01-01", "text": "Norvik bought a ferry."},
        ]
    )
    found = graph.facts(since="2020", limit=1)
    assert ([fact.source.document for fact in found], found.undated) == (["00"], 25)
    assert graph.facts(since="2020", action="sell").undated == 1
    assert graph.facts().undated == 0
    done = kg(graph, "facts", "--since", "2020", "--format", "json")
    assert len(json.loads(done.stdout)) == 2 and "25 undated facts" in done.stderr
    with pytest.raises(UsageError, match="negative"):
        graph.facts(limit=-1)


def test_negation_shows_wherever_a_fact_does(graph):
    graph.ingest([{"text": "Ilse Marr said Norvik Ltd may not buy Halden Ltd after all."}])
    for name, parameters in {
        "did": {"name": "Norvik Ltd"},
        "done-to": {"name": "Halden Ltd"},
        "said": {"name": "Ilse Marr"},
        "by-action": {"verb": "buy"},
    }.items():
        (row,) = graph.query(name, parameters)
        assert (row["action"], row["factuality"], row["negated"]) == ("not buy", "Possible", True)
    for arguments in (["facts"], *(["export", "--format", name] for name in ("csv", "graphml"))):
        assert "not buy" in kg(graph, *arguments).stdout
    for arguments in (["entity", "Norvik"], ["path", "Norvik", "Halden"]):
        assert "[not; possible; according to Ilse Marr]" in kg(graph, *arguments).stdout
    for arguments in (["entity", "Norvik", "--facts"], ["summarize", "Norvik"]):
        assert re.search(
            r"may not buy \[possible|buy \[not, possible: may", kg(graph, *arguments).stdout
        )
    (fact,) = graph.facts(action="buy")
    with running_server(graph) as client:
        assert "may not buy</a>" in client.get("facts").text
        pages = [f"page/{iri.split('/', 3)[3]}" for iri in (fact.iri, fact.subjects[0].entity)]
        for page in (*pages, "?q=Norvik", "paths?start=Norvik&end=Halden"):
            assert "may not buy" in client.get(page).text


def test_a_denial_is_not_negated_twice(graph):
    graph.ingest([{"text": "Norvik Ltd did not buy Halden Ltd. Norvik Ltd may sell a crane."}])
    rows = graph.query("did", {"name": "Norvik Ltd"})
    assert [(row["action"], row["factuality"], row["negated"]) for row in rows] == [
        ("buy", "Denied", True),
        ("sell", "Possible", False),
    ]
