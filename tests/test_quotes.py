"""`kg quotes`: whole quotations and reported statements, verbatim, with the right speaker."""

import csv
import io
import json

import pytest
from conftest import kg
from starlette.testclient import TestClient
from statements import doing, speaker

from kg import Graph, NotFoundError, UsageError
from kg.server import create_app

SPEECH = (
    "“Bridge tolls will pay for the harbour. Nobody has shown me a better way.\n\n"
    "“I will not be moved on this,” she said."
)
SOUND_BITE = "Bridge tolls will ruin every shop on the island"
DOCUMENTS = {
    "launch": (
        "Transport minister Ilse Marr has announced plans for bridge tolls.\n\n"
        f"{SPEECH}\n\n"
        "Ms Marr said the plans would be debated in May.\n\n"
        f'Tomas Rell said: "{SOUND_BITE}. We will fight them."\n\n'
        "Mr Rell said Ms Marr had claimed that the scheme was free.\n\n"
        "Ms Marr said her daughter had won a chess prize."
    ),
    "reprint": f'"{SOUND_BITE}," said Tomas Rell.',
    "budget": (
        "The budget was passed on Monday. Schools get most of it. So do hospitals.\n\n"
        'Peter Berg was asked about bridge tolls. "It is too early to tell," Mr Berg said.\n\n'
        "The council also has plans for a stadium. Mr Berg said the plans were cheap."
    ),
    "guess": (
        'Anna Holt said the ferry was late.\n\n"The ferry has never once been on time."\n\n'
        'Ms Holt\'s spokesman said: "The ferry will be sold."'
    ),
    "two": (
        '"The crane is quite safe," said Nils Dahl, but Karin Lund said: "The crane will fall down."'
        '\n\nThe author of "Cranes Of The North", Eva Sand, said: "We built the crane to last."'
    ),
    "relayed": 'The Visby Post reports that Jon Ek told a magazine: "I want to win titles."',
    "spokesmen": (
        'Tarvik Corp said the mill would close. A Tarvik Corp spokesman said: "The mill is old."\n\n'
        'Tarvik Corp spokeswoman Lena Berg said: "We regret it."\n\n'
        'A Halden Inc spokesman said: "We may buy the mill."\n\n'
        'Former Tarvik Corp spokesman Per Lind said: "They gave up too soon."'
    ),
    "hearing": (
        'OLA VIK: I signed the lease. They called it "a bargain" then.\n'
        "SIRI MOE: You never read the lease.\nOLA VIK: That is false."
    ),
}


@pytest.fixture(scope="module")
def press(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("quotes") / "store")
    rows = [
        {"id": name, "text": text, "date": f"2024-03-0{day}"}
        for day, (name, text) in enumerate(DOCUMENTS.items(), 1)
    ]
    graph.ingest(rows, workers=1)
    return graph


def uttered(quotes):
    return [[part.text for part in quote.words] for quote in quotes]


def test_every_text_is_a_slice_of_its_document(press):
    found = press.quotes(limit=None)
    assert {quote.document for quote in found} == DOCUMENTS.keys() - {"reprint"}
    for quote in found:
        for part in filter(None, (quote, quote.context, *quote.words)):
            assert DOCUMENTS[quote.document][part.start : part.end] == part.text


def test_a_quotation_is_whole_and_has_its_context(press):
    (quote,) = press.quotes("bridge tolls", speakers="Marr", direct=True)
    assert (quote.text, quote.speaker, quote.date) == (SPEECH, "Ilse Marr", "2024-03-01")
    assert quote.role.lower() == "transport minister"
    assert quote.context.text.startswith("Transport minister Ilse Marr has announced")
    assert uttered([quote]) == [
        [
            "Bridge tolls will pay for the harbour. Nobody has shown me a better way.",
            "I will not be moved on this,",
        ]
    ]


def test_the_plans_stand_for_the_subject_and_other_matters_are_left_out(press):
    found = press.quotes("bridge tolls", speakers="Ilse Marr")
    assert [(q.text, q.match) for q in found if q.text.startswith("Ms")] == [
        ("Ms Marr said the plans would be debated in May.", "referred")
    ]


def test_it_stands_for_the_subject_but_other_plans_do_not(press):
    assert uttered(press.quotes("bridge tolls", speakers="Berg")) == [["It is too early to tell,"]]


def test_what_another_says_she_said_is_not_hers(press):
    def holders(name):
        return [q.speaker for q in press.quotes(speakers=name) if "was free" in q.text]

    assert (holders("Marr"), holders("Rell")) == ([], ["Tomas Rell"])


def test_repeats_fold_into_the_fullest(press):
    (quote,) = press.quotes(speakers="Rell", direct=True)
    assert (quote.document, quote.documents) == ("launch", 2)
    assert [copy.text for copy in quote.repeats] == [DOCUMENTS["reprint"]]


def test_a_guess_is_marked_and_a_spokesman_speaks_for_himself(press):
    found = press.quotes("ferry")
    assert [(q.attribution, q.kind) for q in found] == [
        ("Anna Holt", "reported"),
        ("probably Anna Holt", "quotation"),
        ("Ms Holt's spokesman", "quotation"),
    ]
    assert [q.kind for q in press.quotes(speakers="Holt", sure=True)] == ["reported"]


def test_an_organisation_speaks_through_its_own_spokesmen(press):
    found = press.quotes(speakers="Tarvik Corp")
    assert {q.speaker for q in found} == {"Tarvik Corp", "Tarvik Corp spokesman", "Lena Berg"}
    assert len(found) == 3


def test_nobody_gets_anothers_words_or_a_title(press):
    assert uttered(press.quotes(speakers="Dahl")) == [["The crane is quite safe,"]]
    assert uttered(press.quotes(speakers="Sand")) == [["We built the crane to last."]]


def test_words_that_a_paper_passes_on_are_not_the_papers(press):
    (quote,) = press.quotes("titles", direct=True)
    assert (quote.speaker, uttered([quote])) == ("Jon Ek", [["I want to win titles."]])


def test_a_turn_in_a_transcript_is_a_quotation(press):
    found = press.quotes("lease", speakers="Ola Vik")
    assert uttered(found) == [
        ['I signed the lease. They called it "a bargain" then.'],
        ["That is false."],
    ]


def test_filters_and_pages(press):
    def documents(**filters):
        return {quote.document for quote in press.quotes("bridge tolls", **filters)}

    assert documents(since="2024-03-02", until="2024-03-02") == {"reprint"}
    assert documents(documents="budget") == {"budget"}
    assert documents(collection="none") == set()
    assert {q.speaker for q in press.quotes(entities="Ilse Marr", speakers="Rell")} == {
        "Tomas Rell"
    }
    first = press.quotes(limit=2)
    assert first + press.quotes(limit=None, offset=2) == press.quotes(limit=None)
    assert first.notes == ["There are more. Raise the limit."]
    assert press.quotes("zeppelin") == press.quotes("?") == []


def test_wrong_calls(press):
    with pytest.raises(NotFoundError, match="No entity is named"):
        press.quotes(speakers="Zebedee Quux")
    with pytest.raises(UsageError, match="negative"):
        press.quotes(limit=-1)


def test_the_command_marks_a_guess(press):
    assert "probably Anna Holt\n  After: Anna Holt said" in kg(press, "quotes", "ferry").stdout
    output = kg(press, "quotes", "--speaker", "Holt", "--direct", "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(output))
    assert row["speaker"] == "probably Anna Holt"
    assert row["words"] == "“The ferry has never once been on time.”"


def test_the_api_gives_the_same(press):
    with TestClient(create_app(press), base_url="http://localhost") as client:
        response = client.get("/api/quotes", params={"speaker": "Rell", "direct": True})
    assert [quote["text"] for quote in response.json()] == [
        quote.text for quote in press.quotes(speakers="Rell", direct=True)
    ]
    assert list(json.loads(response.headers["Names-Taken"])) == ["Rell"]


@pytest.mark.parametrize(
    ("text", "who"),
    [
        (
            'Tomas Rell said he would not sell Nils Dahl. "The club needs goals," he said.',
            "Tomas Rell",
        ),
        (
            'Rell said he was glad to see the back of Mr Dahl. "The club needs calm," he added.',
            "Rell",
        ),
        (
            'Tomas Rell said Mr Dahl was wrong. "Why does the club need him?" he asked.',
            "Tomas Rell",
        ),
        ('Anna Holt said Ms Lund was wrong. She added: "The club needs money."', "Anna Holt"),
        ('Anna Holt said Tomas Rell had left. "The club needs money," he said.', "Tomas Rell"),
    ],
)
def test_he_said_goes_on_with_the_last_speaker(annotate, text, who):
    found = annotate(text)
    (fact,) = doing(found, "need")
    assert speaker(found, fact) == who
