"""A list's items take their lead-in's verb, speaker and factuality, in every format."""

import docx
import pytest
from statements import doing, label, speaker, told

FIRMS = ["Halden Marine", "Tarn Logistics", "Ostby Cranes"]


def factualities(found, text):
    return {statement: fact.factuality for statement, fact in told(found, text).items()}


@pytest.mark.parametrize(
    "text",
    [
        "Norvik has bought:\n\n- Halden Marine\n- Tarn Logistics\n- Ostby Cranes",
        "Norvik has bought:\n• Halden Marine\n• Tarn Logistics\n• Ostby Cranes\nThe end.",
        "Norvik has bought\n\n* Halden Marine\n\n* Tarn Logistics\n\n* Ostby Cranes",
        "Norvik has bought:\n(i) Halden Marine;\n(ii) Tarn Logistics; and\n(iii) Ostby Cranes.",
        "Norvik has bought:\nHalden Marine\nTarn Logistics\nOstby Cranes",
        "Norvik has bought:\n1. Halden Marine\n   - in Oslo\n2. Tarn Logistics\n3. Ostby Cranes",
        "Norvik has bought:\nA. Halden Marine\nB. Tarn Logistics\nC. Ostby Cranes",
        "Norvik has bought: (1) Halden Marine; (2) Tarn Logistics; and (3) Ostby Cranes.",
        "Firms that Norvik has bought:\n- Halden Marine\n- Tarn Logistics\n- Ostby Cranes",
        "Norvik has bought the firms listed below:\n- Halden Marine\n- Tarn Logistics\n- Ostby Cranes",
        "Norvik has bought the following:\n- Halden Marine\n- Tarn Logistics\n- Ostby Cranes",
    ],
)
def test_each_item_is_the_object_of_the_lead_in(annotate, text):
    expected = {f"Norvik | has bought | {firm}": "Asserted" for firm in FIRMS}
    assert factualities(annotate(text), text) == expected


@pytest.mark.parametrize(
    ("text", "factuality", "statements"),
    [
        ("Norvik will:\n\n- close the mill\n- sell the crane", "Planned", ["Norvik | will close | the mill", "Norvik | will sell | the crane"]),
        ("Ilse Marr owns the following companies:\n\n1. Brevik Marine\n2. Ostby Cranes", "Asserted", ["Ilse Marr | owns | Brevik Marine", "Ilse Marr | owns | Ostby Cranes"]),
        ("Norvik owns two firms:\n- Brevik Marine\n- Ostby Cranes", "Asserted", ["Norvik | owns | two firms", "Norvik | owns | Brevik Marine", "Norvik | owns | Ostby Cranes"]),
        ("The following people attended the meeting:\n- Ilse Marr\n- Tomas Rell", "Asserted", ["Ilse Marr | attended | the meeting", "Tomas Rell | attended | the meeting"]),
        ("The tenant shall not:\n(a) keep animals; or\n(b) alter the building.", "Denied", ["The tenant | shall not keep | animals", "The tenant | shall not alter | the building"]),
        ("Norvik has not bought:\n- Halden Marine\n- Ostby Cranes", "Denied", ["Norvik | has not bought | Halden Marine", "Norvik | has not bought | Ostby Cranes"]),
        ("Norvik will do the following:\n- close the mill\n- sell the crane", "Planned", ["Norvik | will close | the mill", "Norvik | will sell | the crane"]),
        ("Norvik will:\n(a) close the mill; and\n(b) sell:\n  (i) the crane;\n  (ii) the ferry.", "Planned", ["Norvik | will close | the mill", "Norvik | will sell | the crane", "Norvik | will sell | the ferry"]),
        ("Norvik will:\n- sell:\n  - the crane\n  - the ferry\n- close the mill", "Planned", ["Norvik | will close | the mill", "Norvik | will sell | the crane", "Norvik | will sell | the ferry"]),
        ("Norvik has offices in:\n- Oslo\n- Bergen", "Asserted", ["Norvik | has | offices in Oslo, Bergen"]),
        ("The lease ends if:\n\n(a) Norvik sells the yard; or\n(b) Norvik misses a payment.", "Possible", ["The lease | ends", "Norvik | sells | the yard", "Norvik | misses | a payment"]),
        ("Common myths\n\n- Cranes cause storms.\n- Ferries attract whales.", "Denied", ["Cranes | cause | storms", "Ferries | attract | whales"]),
        ("The inquiry found that:\n- Norvik dumped the oil.\n- Brevik hid the report.", "Asserted", ["Norvik | dumped | the oil", "Brevik | hid | the report"]),
    ],
)  # fmt: skip
def test_items_take_the_verb_and_the_factuality(annotate, text, factuality, statements):
    assert factualities(annotate(text), text) == dict.fromkeys(statements, factuality)


@pytest.mark.parametrize(
    ("lead_in", "factuality", "who"),
    [
        ("The inquiry rejected these claims:", "Denied", "inquiry"),
        ("Prosecutors allege that:", None, "prosecutors"),
        ("Anna Berg said:", "Asserted", "Anna Berg"),
        ("According to the auditors:", "Asserted", "auditors"),
        ("The union made the following allegations.", "Possible", "union"),
        ("Analysts believe that:", "Possible", "analysts"),
        ("There is no evidence that:", "Possible", None),
        ("Anna Berg denied the rumours in May.", "Asserted", None),
        ("The police allege:", None, "police"),
        ("The union accused the pair of the following:", "Possible", "union"),
        ("None of the following is true:", "Possible", None),
        ("Possible outcomes:", "Possible", None),
        ("Rumours circulating online:", "Possible", None),
        ("Highlights", "Asserted", None),
    ],
)
def test_listed_sentences_take_the_stance_of_the_lead_in(annotate, lead_in, factuality, who):
    items = "• Ilse Marr stole $2 million.\n• Tomas Rell destroyed the records."
    found = annotate(f"{lead_in}\n\n{items}\n\nNorvik closed the mill.")
    for fact in (*doing(found, "steal"), *doing(found, "destroy")):
        assert speaker(found, fact) == who
        assert factuality in (None, fact.factuality)
    assert len(doing(found, "steal") + doing(found, "destroy")) == 2
    (after,) = doing(found, "close")
    assert (after.factuality, after.speaker) == ("Asserted", None)


@pytest.mark.parametrize(
    "text",
    [
        "Prosecutors say that: (a) Marr stole the money; (b) Rell forged the permit. Norvik closed.",
        "Prosecutors say:\n1. That Marr stole the money.\n2. That Rell forged the permit.\n\nNorvik closed.",
    ],
)
def test_items_within_a_line_or_after_that(annotate, text):
    found = annotate(text)
    assert {statement: speaker(found, fact) for statement, fact in told(found, text).items()} == {
        "Marr | stole | the money": "prosecutors",
        "Rell | forged | the permit": "prosecutors",
        "Norvik | closed": None,
    }


def test_items_may_be_what_is_said_of_a_subject(annotate):
    found = annotate("Critics say Norvik:\n- Dumped the oil\n- Bribed the inspector")
    facts = doing(found, "dump") + doing(found, "bribe")
    assert [(label(found, f.subjects[0]), speaker(found, f)) for f in facts] == [
        ("Norvik", "critics")
    ] * 2


def test_who_rejects_a_claim_has_not_said_it(annotate):
    found = annotate("The inquiry rejected these claims:\n- Norvik bribed the inspector.")
    assert [sentence.speaker for sentence in found.sentences] == [None, None]


def test_a_price_in_one_item_is_not_that_of_another(annotate):
    text = "Norvik bought:\n- Halden Marine for $4 million\n- Tarn Logistics"
    assert set(told(annotate(text), text)) == {
        "Norvik | bought | Halden Marine for $4 million",
        "Norvik | bought | Tarn Logistics",
    }


def test_a_wrapped_line_that_begins_with_a_number_is_no_item(annotate):
    text = "The board of Norvik approved the sale of the yard under section\n7. Brevik objected."
    first = annotate(text).sentences[0]
    assert "section\n7." in text[first.start : first.end]


def test_a_wrapped_item_stays_one_item(annotate):
    text = (
        "a) The board of Norvik approved the sale of the yard under section\n   7. Brevik objected."
    )
    assert "section\n   7." in text[: annotate(text).sentences[0].end]


def test_a_clause_number_is_no_part_of_the_subject(annotate):
    text = "4.2 The buyer shall (a) pay the price, and (b) collect the goods."
    assert set(told(annotate(text), text)) == {
        "The buyer | shall pay | the price",
        "The buyer | shall collect | the goods",
    }


def write_docx(path):
    document = docx.Document()
    document.add_paragraph("Norvik has bought:")
    for firm in FIRMS:
        document.add_paragraph(firm, style="List Bullet")
    document.add_paragraph("Prosecutors allege that:")
    document.add_paragraph("Ilse Marr stole the money.", style="List Number")
    document.add_paragraph("Brevik closed the mill.")
    document.save(path)


PLAIN = (
    "Norvik has bought:\n\n"
    + "".join(f"- {firm}\n" for firm in FIRMS)
    + "\nProsecutors allege that:\n\n1. Ilse Marr stole the money.\n\nBrevik closed the mill.\n"
)
PAGE = (
    "<html><body><article><p>Norvik has bought:</p><ul>"
    + "".join(f"<li>{firm}</li>" for firm in FIRMS)
    + "</ul><p>Prosecutors allege that:</p><ol><li><p>Ilse Marr stole the money.</p></li></ol>"
    "<p>Brevik closed the mill.</p></article></body></html>"
)


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".docx"])
def test_lists_are_read_from_every_format(graph, tmp_path, suffix):
    path = tmp_path / f"news{suffix}"
    if suffix == ".docx":
        write_docx(path)
    else:
        path.write_text(PAGE if suffix == ".html" else PLAIN)
    graph.ingest(path, workers=1)
    bought = graph.facts(subject="Norvik", action="buy")
    assert sorted(fact.objects[0].label for fact in bought) == sorted(FIRMS)
    assert all(fact.source.text.startswith("Norvik has bought:") for fact in bought)
    assert all(fact.objects[0].label in fact.source.text for fact in bought)
    assert str(graph.facts(action="steal")[0].speaker).lower() == "prosecutors"
    assert graph.facts(action="close")[0].speaker is None


@pytest.mark.parametrize(
    ("lead_in", "factuality"),
    [
        ("Norvik cut costs by:", "Asserted"),
        ("Norvik denied:", "Denied"),
        ("Norvik has ruled out:", "Denied"),
        ("Norvik is accused of:", "Possible"),
        ("Norvik is considering the following:", "Possible"),
    ],
)
def test_gerunds_are_their_lead_ins_deeds(annotate, lead_in, factuality):
    found = annotate(f"{lead_in}\n- Dumping oil\n- Closing the yard\n- Freezing wages")
    facts = [fact for action in ("dump", "close", "freeze") for fact in doing(found, action)]
    assert [(label(found, f.subjects[0]), f.factuality) for f in facts] == [
        ("Norvik", factuality)
    ] * 3


@pytest.mark.parametrize("markers", ["A B C D E F G H I J".split(), "I II III IV V VI".split()])
def test_capital_markers_are_no_initials(annotate, markers):
    found = annotate(
        "The police allege:\n" + "\n".join(f"{m}. Rell sold a crane." for m in markers)
    )
    said = [(label(found, f.subjects[0]), f.speaker_is_guess) for f in doing(found, "sell")]
    assert said == [("Rell", False)] * len(markers)


def test_colour_codes_hide_no_list(annotate):
    found = annotate(
        "\x1b[32mNorvik\x1b[0m has bought:\n\x1b[33m-\x1b[m Halden\n\x1b[33m-\x1b[m Tarn"
    )
    assert [label(found, fact.objects[0]) for fact in doing(found, "buy")] == ["Halden", "Tarn"]


@pytest.mark.parametrize(
    ("text", "is_life"),
    [
        ("Ilse Marr (1901–1980) founded the yard.", True),
        ("It was drawn by Tomas Rell (1843-1872), a Swedish engineer.", True),
        ("Tomas Rell (1993–2001) signed the treaty.", False),
        ("Under Tomas Rell (1951–1999) the bank grew.", False),
        ("Queen Ingrid (1837–1901) opened the canal.", False),
        ("Gustav IV (1743–1815) opened the canal.", False),
    ],
)
def test_two_bare_years_are_a_life_only_if_they_can_be_nothing_else(annotate, text, is_life):
    assert bool(doing(annotate(text), "die")) == is_life


def test_initials_under_a_colon_are_no_markers(annotate):
    found = annotate("Winners:\nI. Marr won the cup.\nV. Rell won the shield.")
    assert [label(found, f.subjects[0]) for f in doing(found, "win")] == ["I. Marr", "V. Rell"]
