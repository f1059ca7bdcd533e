"""One row for one thing: gathering, status, history, disputes and every way to read them."""

import csv
import gzip
import io
import json
import runpy

import pytest
from conftest import ROOT, kg
from fastapi.testclient import TestClient

from kg import Graph, NotFoundError, UsageError
from kg.server import create_app

STORY = (
    "Kestrel Foods Inc said it agreed to buy Tarn Dairies Ltd for $12 million. The dairy employs 300 "
    "people in two plants, and sells cheese in eleven countries. Its shares were suspended at noon."
)
# Each entry is a document's id, its date and its text.
NEWS = [
    ("n1", "2024-01-10", "Norvik Shipping Ltd offered to buy Halden Marine Ltd for $40 million."),
    ("n2", "2024-02-01", "Norvik Shipping Ltd raised its bid for Halden Marine Ltd to $45 million."),
    ("n3", "2024-03-05", "Halden Marine Ltd agreed to merge with Norvik Shipping Ltd."),
    ("n4", "2024-05-02", "Norvik Shipping Ltd completed its acquisition of Halden Marine Ltd."),
    ("n5", "2024-09-09", "Analysts praised Norvik Shipping Ltd's bid for Halden Marine Ltd."),
    ("n6", "2024-01-20", "Orsk Lines Inc offered to buy Halden Marine Ltd for $42 million."),
    ("n7", "2024-02-20", "Orsk Lines Inc withdrew its offer for Halden Marine Ltd."),
    ("n8", "2024-06-01", "Orsk Lines Inc, which had offered to buy Halden Marine Ltd, cut jobs."),
    ("e1", "2023-03-01", "Dunlop Corp agreed to sell Eton Glass Ltd to Firth Inc for $9 million."),
    ("e2", "2023-04-01", "The sale of Eton Glass Ltd to Firth Inc fell through."),
    ("e3", "2023-05-01", "Dunlop Corp agreed to sell Eton Glass Ltd to Grant Corp."),
    ("e4", "2023-06-01", "Dunlop Corp completed the sale of Eton Glass Ltd."),
    ("j1", "2023-03-01", "Joyce Corp offered $20 million for Keel Boats Ltd."),
    ("j2", "2023-03-20", "Joyce Corp withdrew its offer for Keel Boats Ltd."),
    ("j3", "2023-09-20", "Joyce Corp made a new offer for Keel Boats Ltd."),
    ("r1", "2024-04-01", "Vanta Steel Corp may buy Lumo Wire Inc, traders said."),
    ("r2", "2024-04-02", "Vanta Steel Corp denied that it plans to buy Lumo Wire Inc."),
    ("r3", "2024-04-02", "Vanta Steel Corp may buy Pico Tubes Inc."),
    ("k1", "2024-04-03", STORY),
    ("k2", "2024-04-04", f"LONDON (Wire) - {STORY}"),
    ("k3", "2024-04-04", "Kestrel Foods Inc agreed to buy Tarn Dairies Ltd for $15 million, bankers said."),
    ("s1", "2024-02-02", "Delmar Oil Corp agreed to buy Brill Gas Inc from Ostro Energy Corp for $1.94 billion."),
    ("s2", "2024-02-03", "Delmar Oil Corp agreed to buy Brill Gas Inc for $1.9 billion."),
    ("s3", "2024-02-03", "Delmar Oil Corp agreed to buy Brill Gas Inc for $31 a share."),
    ("s4", "2024-07-01", "Ostro Energy Corp completed the sale of Brill Gas Inc."),
    ("u1", "2024-01-05", "Wexley Corp agreed to sell its spirits division to Yarrow Inc for $8 million."),
    ("u2", "2024-03-05", "Yarrow Inc completed the purchase of Wexley Corp's spirits business."),
    ("u3", "2024-03-06", "Yarrow Inc offered to buy the packaging unit of Wexley Corp."),
    ("t1", "2024-01-05", "Arden Bank Corp bought 10 percent of Quill Press Inc in 2015."),
    ("t2", "2024-01-06", "Arden Bank Corp bought 30 percent of Quill Press Inc in 2021."),
    ("p1", "2024-03-01", "Arden Bank Corp paid Sorel Mining Inc $2 million in 2019."),
    ("p2", "2024-03-02", "Arden Bank Corp paid Sorel Mining Inc $3 million in 2022."),
    ("p3", "2024-03-09", "Sorel Mining Inc received $3 million from Arden Bank Corp."),
    ("o1", "2020-06-01", "Norvik Shipping Ltd appointed Ilse Marr as chief executive."),
    ("o2", "2021-06-01", "Ilse Marr, the CEO of Norvik Shipping Ltd, opened a yard."),
    ("o3", "2023-06-01", "Ilse Marr resigned as chief executive of Norvik Shipping Ltd."),
    ("o4", "2023-06-20", "Norvik Shipping Ltd chief executive Ilse Marr sold her house."),
    ("o5", "2023-08-01", "Ilse Marr is the chairman of Norvik Shipping Ltd."),
    ("b1", "2024-01-01", "Jonas Berg was born in 1961."),
    ("b2", "2024-01-02", "Jonas Berg was born in Oslo in 1964."),
    ("m1", "2024-01-01", "Jonas Berg married Anna Lind."),
    ("m2", "2024-01-02", "Anna Lind married Jonas Berg in 1990."),
]  # fmt: skip


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("rows") / "store")
    graph.ingest([{"id": id, "date": day, "text": text} for id, day, text in NEWS], workers=1)
    return graph


def sources(row):
    return " ".join(dict.fromkeys(source.document for source in row.sources))


def told_by(graph, document, kind="acquisition"):
    (row,) = (row for row in graph.relations(type=kind) if document in sources(row).split())
    return row


def labels(row, role):
    return [part.label for part in row.parts if part.role == role]


def test_a_deal_is_one_row_from_its_offer_to_its_completion(news):
    row = told_by(news, "n1")
    assert (sources(row), row.status, row.documents) == ("n1 n2 n3 n4 n5", "completed", 5)
    assert row.statement == (
        "buyer: Norvik Shipping Ltd; target: Halden Marine Ltd; price: $45 million"
    )
    assert [(step.says, step.date) for step in row.history] == [
        ("offered, $40 million", "2024-01-10"),
        ("raised, $45 million", "2024-02-01"),
        ("agreed", "2024-03-05"),
        ("completed", "2024-05-02"),
    ]
    assert not row.disputed and not row.mutual


def test_a_unit_with_no_name_is_labelled_by_its_owner_and_is_no_entity(news):
    row = told_by(news, "u1")
    assert (sources(row), row.status) == ("u1 u2", "completed")
    assert row.statement == (
        "buyer: Yarrow Inc; target: Wexley Corp's spirits division; seller: Wexley Corp; "
        "price: $8 million"
    )
    assert [part.entity for part in row.parts if part.role == "target"] == [None]
    assert labels(told_by(news, "u3"), "target") == ["Wexley Corp's packaging unit"]


def test_a_rival_bid_is_another_row_and_background_does_not_revive_it(news):
    row = told_by(news, "n6")
    assert (sources(row), row.status, row.disputed) == ("n6 n7 n8", "called off", False)


def test_a_failed_deal_is_neither_completed_by_another_nor_closed_for_ever(news):
    rows = [told_by(news, id) for id in ("e1", "e3", "j1")]
    assert [(sources(row), row.status) for row in rows] == [
        ("e1 e2", "called off"),
        ("e3 e4", "completed"),
        ("j1 j2 j3", "offered"),
    ]


def test_a_rumour_or_a_denial_is_no_deal(news):
    assert told_by(news, "r3").status == "possible"
    row = told_by(news, "r1")
    (dispute,) = row.disputes
    assert (row.status, dispute.about) == ("denied", "denial")
    assert [(claim.says, claim.speaker, claim.date) for claim in dispute.claims] == [
        ("possible", "traders", "2024-04-01"),
        ("denied", "Vanta Steel Corp", "2024-04-02"),
    ]


def test_reprints_count_once_and_another_figure_is_a_dispute(news):
    row = told_by(news, "k1")
    assert (sources(row), row.documents) == ("k1 k2 k3", 2)
    (dispute,) = row.disputes
    assert dispute.about == "price"
    assert {(claim.says, claim.speaker) for claim in dispute.claims} == {
        ("agreed, $12 million", "Kestrel Foods Inc"),
        ("agreed, $15 million", "bankers"),
    }


def test_a_telling_without_the_buyer_joins_and_neither_rounding_nor_a_share_price_disputes(news):
    row = told_by(news, "s1")
    assert (sources(row), row.status, row.disputed) == ("s1 s2 s3 s4", "completed", False)
    assert labels(row, "seller") == ["Ostro Energy Corp"]
    assert [(p.value, p.per) for p in row.parts if p.value] == [(1.94e9, None), (31, "share")]


def test_two_deals_payments_or_offices_stay_two(news):
    assert [sources(told_by(news, id)) for id in ("t1", "t2")] == ["t1", "t2"]
    assert [sources(told_by(news, id, "payment")) for id in ("p1", "p2")] == ["p1", "p2 p3"]
    chief, chair = (told_by(news, id, "affiliation") for id in ("o1", "o5"))
    assert (sources(chief), chief.status) == ("o1 o2 o3 o4", "departed")
    assert [step.stage for step in chief.history] == ["appointed", "departed"]
    assert (sources(chair), chair.status, labels(chair, "position")) == (
        "o5",
        "asserted",
        ["chairman"],
    )


def test_a_birth_and_a_marriage_are_one_row_each(news):
    assert sources(told_by(news, "m1", "marriage")) == "m1 m2"
    birth = told_by(news, "b1", "birth")
    assert [claim.says for claim in birth.disputes[0].claims] == ["1961", "1964"]


@pytest.mark.parametrize(
    ("filters", "first_sources"),
    [
        ({"disputed": True}, {"r1", "k1", "b1"}),
        ({"entity": "Halden Marine"}, {"n1", "n6"}),
        ({"entity": "Ostro Energy", "type": "acquisition"}, {"s1"}),
        ({"status": "Called off"}, {"n6", "e1"}),
        ({"subject": "Orsk Lines"}, {"n6"}),
        ({"object": "Orsk Lines"}, set()),
        ({"speaker": "Kestrel Foods"}, {"k1"}),
        ({"action": "paid"}, {"p1", "p2"}),
        ({"factuality": "denied"}, {"r1"}),
        ({"since": "2024-07"}, {"n1", "s1"}),
        ({"until": "2015", "type": ["acquisition", "payment"]}, {"t1"}),
        ({"collection": "another"}, set()),
        ({"confirmed": True}, set()),
    ],
)
def test_filters(news, filters, first_sources):
    assert {row.sources[0].document for row in news.relations(**filters)} == first_sources


@pytest.mark.parametrize(
    "filters", [{"type": "merger"}, {"status": "done"}, {"min_confidence": 2}, {"limit": -1}]
)
def test_a_wrong_filter_is_refused(news, filters):
    with pytest.raises(UsageError):
        news.relations(**filters)


def test_the_shipped_query_gives_the_same_rows(news):
    rows = news.relations()
    assert [tuple(row.values()) for row in news.query("relations")] == [
        (r.type, r.statement, r.status, r.documents, r.disputed, r.since, r.until, r.iri)
        for r in rows
    ]
    assert len(news.query("relations", {"type": "payment"}).rows) == 2
    assert news.relations(limit=2, offset=1) == rows[1:3]
    assert news.relation(rows[0].iri) == rows[0]
    with pytest.raises(NotFoundError):
        news.relation(rows[0].iri + "0")


def test_the_command_and_the_server(news):
    (row,) = json.loads(kg(news, "relations", "--limit", 1, "--format", "json").stdout)
    assert row["parts"][0]["entity"] == "http://localhost:8000/entity/norvik_shipping"
    assert row["sources"][0]["parts"][2] == {"role": "price", "words": "$40 million"}
    with TestClient(create_app(news), base_url="http://localhost") as client:
        assert client.get("/api/relations?limit=1").json() == [row]
    sheet = kg(news, "relations", "--subject", "Orsk Lines", "--format", "csv").stdout
    (cells,) = csv.DictReader(io.StringIO(sheet.lstrip("\ufeff")))
    assert (cells["status"], float(cells["price_value"]), cells["document"]) == (
        "called off",
        42e6,
        "n7",
    )
    table = kg(news, "relations", "--disputed", "--type", "acquisition").stdout
    assert "agreed, $15 million (2024-04-04, bankers, k3)" in table


def test_a_publication_without_text_has_the_rows_and_no_sentence(news, tmp_path):
    terms = {"base": "https://example.org/kg/", "license": "https://example.org/licence"}
    news.publish(tmp_path, text=False, pages=True, **terms)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    content = b"".join(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for path in files
    ).decode()
    assert "#acquisition-buyer> <https://example.org/kg/entity/orsk_lines>" in content
    assert [text for _, _, text in NEWS if text in content] == []


def test_the_ontology_has_the_types_as_their_files_define_them():
    texts = runpy.run_path(str(ROOT / "ontology/write_relations.py"))["texts"]()
    stale = [path.name for path, text in texts.items() if path.read_text("utf-8") != text]
    assert stale == [], "Run python ontology/write_relations.py"


OPENING = "Shares fell on Monday. Trading was thin. Dealers blamed the weather. "
ASIDES = [
    ("a1", "2024-01-05", OPENING + "Rudd Corp might buy Sable Inks Inc."),
    ("a2", "2024-01-06", OPENING + "Rudd Corp might buy Tovey Glue Inc."),
    ("a3", "2024-01-07", "Prices rose. Banks led. Oil was flat. Rudd Corp could acquire Tovey Glue Inc."),
    ("c1", "2024-01-05", "Carrow Group Inc agreed to buy Pellmark Labs Inc."),
    ("c2", "2024-01-06", "Carrow Group Inc completed its acquisition of Pellmark Labs Inc."),
    ("c3", "2024-01-04", "Carrow Group Inc offered to buy Pelmark Labs Inc."),
    ("d1", "2024-01-05", "UKJet Group Inc agreed to buy Moor Aviation Inc."),
    ("d2", "2024-01-04", "U.K. Jet Corp offered to buy Moor Aviation Inc."),
    ("w1", "2024-01-05", "Wick Corp said it may buy Yeo Mills Inc."),
    ("w2", "2024-02-05", "Wick Corp said it does not plan to buy Yeo Mills Inc."),
    ("v1", "2024-01-05", "Analysts said Vane Corp paid a premium for Usk Soft Inc."),
    ("v2", "2024-01-06", "Vane Corp plans to acquire Usk Soft Inc."),
    ("x1", "2024-01-05", "Axe Corp offered to buy Lawn Care Inc for $35 a share."),
    ("x2", "2024-01-09", "Axe Corp ended its tender offer to buy shares of Lawn Care Inc at $35 a share."),
    ("h1", "2024-01-05", "Abney Corp sold 9,000 shares of Weald Tools Inc."),
    ("h2", "2024-02-05", "Corby Holdings Inc cut its stake in Weald Tools Inc."),
    ("g1", "2024-01-05", "Gale Corp sued over Ludd Inc's 2021 acquisition of Fenn Oil Co."),
    ("g2", "2024-02-05", "A court ruled on Ludd Inc's proposed purchase of Fenn Oil Co."),
    ("g3", "2024-03-05", "Gale Corp was fined for spoiling Ludd Inc's plan to acquire Fenn Oil Co."),
]  # fmt: skip


@pytest.fixture(scope="module")
def asides(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("asides") / "store")
    graph.ingest([{"id": id, "date": day, "text": text} for id, day, text in ASIDES], workers=1)
    return graph


def test_a_guess_in_passing_is_a_row_only_once_another_document_tells_of_it(asides):
    rows = asides.relations(type="acquisition", entity="Rudd Corp")
    assert [(sources(row), row.status) for row in rows] == [("a2 a3", "possible")]


def test_a_misprinted_or_respelled_party_makes_no_second_row(asides):
    assert sources(told_by(asides, "c1")) == "c3 c1 c2"
    assert sources(told_by(asides, "d1")) == "d2 d1"


def test_each_holder_who_sells_shares_has_a_partial_row(asides, news):
    rows = [told_by(asides, document) for document in ("h1", "h2")]
    assert [(sources(row), row.partial) for row in rows] == [("h1", True), ("h2", True)]
    assert not told_by(news, "n1").partial


def test_an_aside_completes_no_deal_that_more_documents_call_a_plan(asides):
    assert told_by(asides, "g1").status == "planned"
    assert told_by(asides, "v1").status == "planned"


def test_a_party_that_drops_its_own_idea_is_in_no_dispute(asides):
    row = told_by(asides, "w1")
    assert (row.status, row.disputed) == ("denied", False)


def test_the_end_of_an_offer_for_shares_ends_the_bid_of_that_price(asides):
    row = told_by(asides, "x1")
    assert (row.status, row.partial, row.history[-1].stage) == ("called off", False, "called off")


@pytest.mark.parametrize(("year", "rows"), [(1982, 2), (2010, 1)])
def test_joining_a_firm_dates_an_office_only_if_it_was_held_by_then(graph, year, rows):
    text = f"Norvik Corp chief executive Tom Berg spoke. Berg joined Norvik Corp in {year}."
    graph.ingest({"text": text, "date": "2010-06-01"})
    found = graph.relations(type="affiliation")
    (office,) = (row for row in found if labels(row, "position"))
    assert (len(found), len(office.history)) == (rows, 2 - rows)
