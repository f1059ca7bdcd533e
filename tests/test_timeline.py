"""Timelines: which days get an entry, and which sentence tells each."""

import pytest

import kg

SANK = "The ferry Selma sank off Visby on Monday, killing nine passengers."
RAISED = "Salvage crews raised the wreck of the Selma on Thursday."
FINED = "A court in Tartu fined the owner of the Selma two million euros on Tuesday."
STORY = {
    "2021-03-02": [f"{SANK} Rescuers saved forty people from the water."],
    "2021-03-03": ["The ferry Selma sank off Visby, killing nine passengers, officials said."],
    "2021-03-10": ["Tomas Rell, a friend of the Selma's captain, played golf on Wednesday."],
    "2021-04-16": [f"{RAISED} The Selma sank on 1 March."],
    "2021-05-04": ["The trial over the Selma will open on 20 June, Ilse Marr said."],
    "2021-09-14": [
        f"{FINED} Divers began work after the wreck of the Selma was raised on 15 April.",
        "The Selma sank on 1 March, the judge recalled.",
    ],
    "2021-10-05": [
        "Norvik opened a hotel in Riga on Tuesday. It has ninety rooms. Guests praised the view. "
        "The bar closed on 3 October. The pool is heated. The chef once worked on the Selma."
    ],
}
NO_REPORTS = [
    "Crews clean a beach near Visby, March 4, 2022.",
    "A sailor looks at the damaged hull in Tartu on 4 March 2022.",
    "March 4: A tug makes its way through the ice.",
    "In this file photo, the Norvik terminal stands empty.",
    "The Norvik yard is seen from the air.",
    "Ilse Marr (left) thanked the rescuers on Friday.",
    "Ilse Marr, pictured, resigned on Friday.",
    "Karin Holt reports from the harbour at Visby.",
    "Our correspondent explains the Norvik takeover.",
    "Here are the main events in the Norvik affair.",
    "Below is a timeline of the Norvik disaster.",
    "This map shows where the Norvik ferry sank.",
    "Watch the path of the slick since Friday.",
    "Read the full statement from Norvik.",
    "Will Norvik survive the winter?",
    "Norvik chief quits over ferry deaths",
    "By Karin Holt, Baltic correspondent.",
    "I think Norvik got it wrong on Friday.",
    "We asked readers what Norvik should do.",
    '"Norvik has failed the people of Visby."',
    "Business | Norvik shares fell on Friday.",
    "Norvik boss quits over crash Ilse Marr has resigned from the board.",
]
REPORTS = [
    "Norvik closed its yard in Tartu on Friday.",
    "Norvik has closed its yard in Tartu, a spokesman says.",
    "Norvik says that it closed the yard on 4 March 2022.",
    'Ilse Marr said on Friday that "we will rebuild the yard".',
    "Norvik reported a loss of two million euros.",
    "Police released a photograph of the captain on Friday.",
    "The US fined Norvik two million dollars on Friday.",
    "Norvik is closing its yard in Tartu.",
    "Pop singer Karin Holt has sued Norvik.",
    "The storm hit the capital Tallinn before Norvik had warned its crews.",
]
CHRONICLE = "Key dates\n\nJanuary 10, 2022 - Norvik buys Halden Marine.\n\nFebruary 7, 2022 - Ilse Marr resigns."


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = kg.Graph(tmp_path_factory.mktemp("timeline") / "store")
    rows = [{"date": day, "text": text} for day, texts in STORY.items() for text in texts]
    rows += [
        {"id": f"line-{number}", "date": "2022-03-04", "text": text}
        for number, text in enumerate(NO_REPORTS + REPORTS)
    ]
    rows += [
        {"id": "chronicle", "date": "2022-03-04", "text": CHRONICLE},
        {"text": "The Brevik mill burned down on Monday. The mill employed ninety people."},
        {"text": "The Aurora lighthouse was lit on 4 June 1921. The Aurora lighthouse is red."},
    ]
    graph.ingest(rows, workers=1)
    return graph


def entries(graph, query="", **options):
    summary = graph.summarize(query, timeline=True, **options)
    return [(sentence.section, sentence.text) for sentence in summary.sentences]


def test_a_short_timeline_has_the_days_that_documents_look_back_to(news):
    assert entries(news, "Selma", words=45) == [
        ("2021-03-01", SANK),
        ("2021-04-15", RAISED),
        ("2021-09-14", FINED),
    ]


def test_a_day_is_told_by_what_its_reports_and_the_next_days_dwell_on(tmp_path):
    quit = "Ilse Marr resigned as the head of Norvik on Monday."
    raid = "Police raided the offices of Norvik in Tartu on Monday."
    rows = [
        ("2022-05-02", "Norvik sponsored a school choir from Visby at a festival on Monday."),
        ("2022-05-02", quit),
        ("2022-05-02", raid),
        ("2022-05-02", "Ilse Marr resigned from Norvik on Monday, a spokesman said."),
        (
            "2022-05-03",
            "Norvik has no head, after Ilse Marr resigned and police raided its offices.",
        ),
    ]
    graph = kg.Graph(tmp_path / "store")
    graph.ingest([{"date": day, "text": text} for day, text in rows], workers=1)
    day = {"since": "2022-05-02", "until": "2022-05-02"}
    assert [text for _, text in entries(graph, "Norvik", words=12, **day)] == [quit]
    assert [text for _, text in entries(graph, "Norvik", **day)] == [quit, raid]


def told(tmp_path, rows, day, **options):
    graph = kg.Graph(tmp_path / "store")
    graph.ingest([{"date": published, "text": text} for published, text in rows], workers=1)
    return [text for section, text in entries(graph, "Norvik", **options) if section == day]


HEADLINED = "Fire at Tartu yard Norvik has closed its yard in Tartu after a fire."
PLAIN = "Norvik has closed its yard in Tartu after a fire."


@pytest.mark.parametrize(("texts", "best"), [([HEADLINED, PLAIN], PLAIN), ([HEADLINED], HEADLINED)])
def test_a_lead_that_may_have_a_headline_in_it_is_a_last_resort(tmp_path, texts, best):
    rows = [("2022-05-02", text) for text in texts]
    assert told(tmp_path, rows, "2022-05-02") == [best]


def test_a_second_sentence_does_not_retell_the_first(tmp_path):
    texts = [
        "A storm wrecked the Norvik terminal in Tartu on Monday, and sank two tugs.",
        "The Norvik terminal in Tartu was hit by a fierce winter storm on Monday.",
    ]
    (only,) = told(tmp_path, [("2022-05-02", text) for text in texts], "2022-05-02")
    assert only in texts


@pytest.mark.parametrize(
    ("ending", "is_entry"), [(", when divers sealed the hull.", True), (".", False)]
)
def test_a_bound_is_an_entrys_day_if_the_sentence_tells_what_happened_then(
    tmp_path, ending, is_entry
):
    text = f"Oil leaked from the Norvik tanker until 3 May{ending}"
    assert told(tmp_path, [("2022-05-20", text)], "2022-05-03") == [text] * is_entry


def test_an_event_has_one_entry_and_what_is_only_expected_or_nearby_has_none(news):
    days = [day for day, _ in entries(news, "Selma")]
    assert days == ["2021-03-01", "2021-03-10", "2021-04-15", "2021-05-04", "2021-09-14"]


@pytest.mark.parametrize(
    ("period", "days"),
    [
        ({"since": "2021-04", "until": "2021-04"}, ["2021-04-15"]),
        ({"since": "2021-09"}, ["2021-09-14"]),
        ({"until": "2021-03-05"}, ["2021-03-01"]),
        ({"known_until": "2021-06"}, ["2021-09-14"]),
        ({"since": "2023"}, []),
    ],
)
def test_entries_keep_to_the_period(news, period, days):
    assert [day for day, _ in entries(news, "Selma", **period)] == days


def test_later_documents_vote_and_are_not_quoted(news):
    assert entries(news, "Selma", since="2021-03-05", until="2021-05", words=12) == [
        ("2021-04-15", RAISED)
    ]


@pytest.mark.parametrize("text", NO_REPORTS + REPORTS)
def test_only_a_report_is_an_entry(news, text):
    found = entries(news, documents=f"line-{(NO_REPORTS + REPORTS).index(text)}")
    assert found == ([("2022-03-04", text)] if text in REPORTS else [])


def test_a_chronicle_in_the_present_tense_is_no_caption(news):
    assert [day for day, _ in entries(news, documents="chronicle")] == ["2022-01-10", "2022-02-07"]


def test_undated_documents_give_only_whole_dates_and_a_note(news):
    assert [day for day, _ in entries(news, "Aurora lighthouse")] == ["1921-06-04"]
    summary = news.summarize("Brevik mill", timeline=True)
    assert not summary.sentences
    assert summary.notes[0].startswith("No document on this has a date")
    assert news.summarize("zeppelin", timeline=True).notes == ["No sentence matches."]


def test_another_method_chooses_among_a_days_sentences(news):
    found = dict(entries(news, "Selma", method="lead"))
    assert (found["2021-03-01"], found["2021-04-15"]) == (SANK, RAISED)


@pytest.mark.parametrize(
    ("head", "kind", "lead"),
    [
        ("4 March 2024 Last updated at 17:57 GMT Help", "Furniture", "Norvik has sold a ferry."),
        (
            "Page last updated at 08:14 GMT, Monday, 4 March 2024",
            "Furniture",
            "Norvik sold a ferry.",
        ),
        ("TARTU March 4 (Wire) -", "Furniture", "Norvik sold a ferry."),
        ("By Karin Holt Baltic News, Visby", "Furniture", "The trial of the captain has opened."),
        ("Troops arrive in Visby", "Prose", "A senior official has attacked the relief effort."),
        ("Delays fuel fears of unrest", "Prose", "Workers are leaving the yard in Tartu."),
        ("Minister makes ferry statement", "Prose", "Prime Minister Ilse Marr has promised help."),
        ("", "", "Norvik has sold its Class A shares to Halden."),
        ("", "", "By Tuesday Norvik had lost a ferry."),
        ("", "", "Crews remember the day Ilse Marr left the yard."),
        ("", "", "Doctors said that Vitamin A tablets had run out."),
    ],
)
def test_a_page_without_line_breaks_has_its_head_cut_off(annotate, head, kind, lead):
    text = f"{head} {lead}".strip() + " Most of the workers stayed at home." * 17
    found = [(text[s.start : s.end], s.kind) for s in annotate(text).sentences]
    expected = [(head, kind), (lead, "Prose")] if head else [(lead, "Prose")]
    assert found[: len(expected)] == expected
