"""Questions, on the real store and the real models, and from the graph alone."""

import json
import random

import pytest
from conftest import kg, running_server, serving, write_rows
from hypothesis import given, settings
from hypothesis import strategies as st
from tantivy import Query

from kg import Graph, NotFoundError, UsageError
from kg.ask.candidates import is_same
from kg.ask.clues import Asked
from kg.ask.descriptions import descriptions_in
from kg.ask.models.files import RANKER, READER
from kg.ask.models.networks import Ranker, SpanReader

STORIES = [
    ("deal-1", "2024-02-05", "Tarnwerke agreed to buy Vestra Cranes for $40 million."),
    ("deal-2", "2024-05-20", "Tarnwerke bought Vestra Cranes Ltd for $40 million on Monday."),
    ("bid-1", "2024-03-01", "Okker Group agreed to buy Lindqvist Paper for $90 million."),
    ("bid-2", "2024-04-11", "Okker Group called off its takeover of Lindqvist Paper."),
    ("tarnwerke", "2023-11-02", "Tarnwerke is an engineering company. It was founded in 1921. "
     "Petra Oswin is the chief executive of Tarnwerke. The company employs 5,200 people."),
    ("okker", "2023-10-09", "Okker Group is a packaging company. It was founded in 1968. "
     "Jonas Ferrand is the chief executive of Okker Group. The company employs 800 people."),
    ("oswin", "2022-06-14", "Petra Oswin was born in Skarvik. She studied law."),
    ("skarvik", "2021-01-20", "Skarvik is a port town. The mayor of Skarvik is Edda Brill."),
    ("flood-1", "2024-08-01", "The flood in Dravnia has killed 12 people."),
    ("flood-2", "2024-08-03", "The flood in Dravnia has killed 57 people."),
    ("flood-3", "2024-08-09", "The flood in Dravnia has killed 140 people."),
    ("yard", "2024-09-03", "Vestra Cranes closed its foundry because orders had collapsed. "
     "The foundry shut its gates yesterday."),
    ("stake", "2024-06-02", "Okker Group bought 30 per cent of Brill Mills for an undisclosed sum."),
    ("price", "2024-06-20", "Lindqvist Paper raised its pulp price by $20 a tonne. "
     "The new pulp price is $640 a tonne."),
    ("cuts", "2024-07-01", "Sellmark Corp is cutting 300 jobs after the completion of its $2bn "
     "takeover of its smaller rival Datavik Inc."),
    ("trial", "2024-10-01", "Anton Weller was acquitted of fraud. Sellmark Corp does not expect a charge."),
    ("free", "2024-10-02", "Ada Rell was not arrested. Ben Holt was not arrested."),
    ("plan", "2024-09-10", "Mira Koval said that Lindqvist Paper plans to hire Anton Weller."),
    ("lease", "2024-01-08", "Brill Mills signed a lease on a wharf. The lease expires on 4 March 2031."),
    ("bread", "2024-07-15", "Dravnian bread prices rose 3 per cent in June."),
    ("denial", "2024-09-12", "Jonas Ferrand did not bribe Edda Brill."),
]  # fmt: skip
ROWS = [{"id": id, "date": date, "text": text} for id, date, text in STORIES]
BOTH_WAYS = pytest.mark.parametrize("models", [True, False], ids=["models", "graph"])


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """No document has a title."""
    folder = tmp_path_factory.mktemp("ask")
    graph = Graph(folder / "store")
    graph.ingest(write_rows(folder / "news.jsonl", ROWS), collection="news", workers=1)
    return graph


@BOTH_WAYS
@pytest.mark.parametrize(
    ("question", "answer", "document"),
    [
        ("Who bought Vestra Cranes?", "Tarnwerke", "deal-2"),
        ("Can you tell me who bought Vestra Cranes?", "Tarnwerke", "deal-2"),
        ("who acquired vestra cranes", "Tarnwerke", "deal-2"),
        ("Where was Petra Oswin born?", "Skarvik", "oswin"),
        ("In what year was Okker Group founded?", "1968", "okker"),
        ("Why did Vestra Cranes close its foundry?", "orders had collapsed", "yard"),
        ("When did the foundry shut its gates?", "2 September 2024", "yard"),
        ("Who is the mayor of Skarvik?", "Edda Brill", "skarvik"),
        ("Who was the mayor of Skarvik in 2021?", "Edda Brill", "skarvik"),
        ("In what year was Okker Group set up?", "1968", "okker"),
        ("When does Brill Mills' lease run out?", "4 March 2031", "lease"),
        ("Who bought Datavik in 2024?", "Sellmark Corp", "cuts"),
        ("How much did Dravnian bread prices go up in June 2024?", "3 per cent", "bread"),
        ("Who bought Datavik?", "Sellmark Corp", "cuts"),
        ("Who bought Vestra Cranes in May 2024?", "Tarnwerke", "deal-2"),
    ],
)
def test_a_plain_question_gets_its_answer_and_its_sentence(
    news, models, question, answer, document
):
    found = news.ask(question, models=models)
    assert (found.answer, found.evidence[0].document) == (answer, document)


@BOTH_WAYS
def test_each_step_is_cited(news, models):
    found = news.ask(
        "Who is the chief executive of the company that bought Vestra Cranes?", models=models
    )
    assert (found.answer, found.evidence[0].document) == ("Petra Oswin", "tarnwerke")
    assert [(step.answer, step.source.document) for step in found.steps] == [
        ("Tarnwerke", "deal-2")
    ]


@BOTH_WAYS
def test_another_firms_chief_is_no_answer(examples, models):
    found = examples.ask("Who is the chief executive of Norvik Shipping?", models=models)
    assert found.answer != "Jonas Berg" and not found.is_sure
    assert examples.ask("Who is Halden's chief executive?", models=models).answer == "Jonas Berg"


def test_a_misspelt_name_gets_a_suggestion(news):
    assert "Skarvik" in " ".join(news.ask("Who is the mayor of Skarvick?").notes)


def test_a_change_is_not_the_level(news):
    assert news.ask("What is Lindqvist Paper's pulp price?").answer == "$640 a tonne"
    assert news.ask("By how much did Lindqvist Paper raise its price?").answer == "$20 a tonne"


def test_a_later_figure_of_another_place_is_not_the_latest(graph):
    texts = {
        "2024-08-01": "The flood has killed 12 people in Dravnia.",
        "2024-08-09": "The flood began in Dravnia. It has killed seven more people in Ostria.",
    }
    graph.ingest([{"id": day, "date": day, "text": text} for day, text in texts.items()])
    assert graph.ask("How many people has the flood killed in Dravnia?").answer == "12"


def test_it_is_served(news):
    with running_server(news) as client:
        found = client.get("api/ask", params={"question": "Who bought Vestra Cranes?", "limit": 1})
        assert (found.json()["answer"], len(found.json()["evidence"])) == ("Tarnwerke", 1)
        assert client.get("api/ask", params={"question": " "}).status_code == 400


def test_a_question_of_four_steps(news):
    found = news.ask(
        "Who is the mayor of the birthplace of the chief executive of the company that bought "
        "Vestra Cranes?"
    )
    assert found.answer == "Edda Brill"
    assert [step.answer for step in found.steps] == ["Tarnwerke", "Petra Oswin", "Skarvik"]
    assert [one.document for one in found.evidence[:4]] == [
        "skarvik",
        "deal-2",
        "tarnwerke",
        "oswin",
    ]


@pytest.mark.parametrize(
    ("question", "answer", "values"),
    [
        ("Which was founded first, Okker Group or Tarnwerke?", "Tarnwerke", ["1968", "1921"]),
        ("Which company is younger, Okker Group or Tarnwerke?", "Okker Group", ["1968", "1921"]),
        (
            "Which employs more people, Okker Group or Tarnwerke?",
            "Tarnwerke",
            ["800", "5,200"],
        ),
        ("Which is a packaging company, Tarnwerke or Okker Group?", "Okker Group", []),
    ],
)
def test_two_things_are_compared(news, question, answer, values):
    found = news.ask(question)
    assert (found.answer, [step.answer for step in found.steps]) == (answer, values)


@BOTH_WAYS
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Did Tarnwerke buy Vestra Cranes?", "yes"),
        ("Did Okker Group buy Lindqvist Paper?", "no"),
        ("Did Jonas Ferrand bribe Edda Brill?", "no"),
        ("Was Anton Weller convicted of fraud?", "no"),
        ("Does Sellmark expect a charge?", "no"),
        ("Has Vestra Cranes been bought by Tarnwerke?", "yes"),
        ("Did Tarnwerke buy Vestra Cranes or not?", "yes"),
        ("Were Ada Rell and Ben Holt arrested?", "no"),
        ("Did Lindqvist Paper hire Anton Weller?", "not so far (planned)"),
        ("Are Tarnwerke and Okker Group both companies?", "yes"),
        # What is not told, or is told the other way round, is neither yes nor no.
        ("Did Vestra Cranes buy Tarnwerke?", None),
        ("Did Tarnwerke sell Vestra Cranes?", None),
        ("Has Tarnwerke been bought by Vestra Cranes?", None),
        ("Did Tarnwerke buy Vestra Cranes in 1950?", None),
        ("Did Tarnwerke not buy Vestra Cranes?", None),
        ("Didn't Tarnwerke buy Vestra Cranes?", None),
        ("Did Petra Oswin bribe Edda Brill?", None),
    ],
)
def test_yes_or_no(news, models, question, answer):
    assert news.ask(question, models=models).answer == answer


@BOTH_WAYS
def test_an_answer_carries_its_factuality_and_speaker(news, models):
    found = news.ask("Who will Lindqvist Paper hire?", models=models)
    assert (found.answer, found.factuality, found.speaker) == (
        "Anton Weller",
        "Planned",
        "Mira Koval",
    )
    assert found.headline.endswith("Anton Weller [planned, according to Mira Koval]")


@BOTH_WAYS
def test_what_is_denied_or_called_off_is_never_a_plain_answer(news, models):
    bribe = news.ask("Who bribed Edda Brill?", models=models)
    assert bribe.answer is None or "denied" in bribe.headline
    deal = news.ask("Who bought Lindqvist Paper?", models=models)
    assert deal.answer is None or deal.relation.status == "called off"


@BOTH_WAYS
def test_the_latest_figure_is_given_with_those_before_it(news, models):
    question = "How many people has the flood in Dravnia killed?"
    found = news.ask(question, models=models)
    assert [found.answer, *(one.answer for one in found.earlier)] == [
        "140",
        "57",
        "12",
    ]
    assert "57" in news.ask(f"{question[:-1]} as of 4 August 2024?", models=models).answer
    assert news.ask(question, until="2024-08-05", models=models).answer == "57"


@BOTH_WAYS
@pytest.mark.parametrize(
    "question",
    [
        "Who bought Quillon Motors?",
        "Who is Petra Oswin's dentist?",
        "How much did Okker Group pay for Brill Mills?",
        "When was Jonas Ferrand born?",
        "Who was the mayor of Skarvik in 1850?",
        "Which is older, Tarnwerke or Quillon Motors?",
        "Why?",
    ],
)
def test_it_says_when_the_documents_do_not(news, models, question):
    found = news.ask(question, models=models)
    assert (found.answer, found.headline) == (
        None,
        "The documents do not say, as far as kg can find.",
    )


@pytest.mark.parametrize(
    ("question", "description"),
    [
        ("Who runs the firm that bought Halden?", "the firm that bought Halden"),
        ("When did the town where Ilse Marr was born get a port?", "the town where Ilse Marr was born"),
        ("Who leads the party Ilse Marr belongs to?", "the party Ilse Marr belongs to"),
        ("Who is the mayor of Marr's city of birth?", "Marr's city of birth"),
        ('Where was the author of "Cold Harbour" born?', 'the author of "Cold Harbour"'),
        ("Who is the chairman of Norvik?", None),
        ("Who was the mayor of Skarvik during the flood?", None),
        ("Who is the mayor of Skarvik married to?", "the mayor of Skarvik"),
        ("Who directed the film Cold Harbour?", None),
        ("Which county shares a border with Tarn County?", None),
    ],
)  # fmt: skip
def test_the_part_that_is_answered_first(news, question, description):
    asked = Asked(news.snapshot(), question, Query.all_query())
    first = [asked.words_at(one.span) for one in descriptions_in(asked)[:1]]
    assert first == ([description] if description else [])


def test_answers_do_not_depend_on_the_stores_history(news, graph, tmp_path):
    rows = random.Random(1).sample(ROWS, len(ROWS))
    stray = {"id": "stray", "text": "Quillon Motors bought Vestra Cranes. The flood killed 9."}
    for n, some in enumerate((rows[:6], [stray], rows[6:])):
        graph.ingest(write_rows(tmp_path / f"{n}.jsonl", some), collection="news", workers=1)
    graph.remove("stray")
    for question in ("Who bought Vestra Cranes?", "Who leads the firm that makes packaging?"):
        assert graph.ask(question) == news.ask(question)


WORDS = (
    "who what when which how many did is are both same or and the of that where 's , ? \" ( - <s> "
    "[SEP] é 1968 older more bought company Tarnwerke Okker Group Skarvik Petra Oswin"
).split()


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), st.integers(1, 4))
def test_any_words_get_an_answer_whose_evidence_is_exact(news, words, limit):
    found = news.ask(" ".join(words), limit=limit, models=False)
    texts = {id: text for id, _, text in STORIES}
    assert len(found.evidence) <= limit and (found.answer is None or found.evidence)
    assert all(texts[one.document][one.start : one.end] == one.text for one in found.evidence)


@pytest.mark.parametrize("options", [{"question": " "}, {"question": "why " * 200}, {"limit": 0}])
def test_a_wrong_call_is_refused(news, options):
    with pytest.raises(UsageError):
        news.ask(**{"question": "Who?", **options})


def test_filters_hold_for_every_step(news):
    found = news.ask("Who bought Vestra Cranes?", documents=["okker", "yard"])
    assert found.answer is None and {one.document for one in found.evidence} <= {"okker", "yard"}
    with pytest.raises(NotFoundError):
        news.ask("Who bought Vestra Cranes?", documents=["nothing"])


def test_the_command_cites_each_step(news):
    question = "Who is the chief executive of the company that bought Vestra Cranes?"
    lines = kg(news, "ask", question, "--limit", 1).stdout.splitlines()
    assert lines[0] == "Petra Oswin"
    assert "  What is the company that bought Vestra Cranes? Tarnwerke [2]" in lines
    assert f"[2] {STORIES[1][2]}" in lines


def test_a_batch_goes_on_after_a_bad_question(news, tmp_path):
    questions = ["Who is the mayor of Skarvik?", "", "Who bought Quillon Motors?"]
    batch = write_rows(tmp_path / "b", [{"id": n, "question": q} for n, q in enumerate(questions)])
    done = kg(news, "ask", "--batch", batch, "--format", "json", status=1)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(one["id"], one["answer"]) for one in lines] == [
        (0, "Edda Brill"),
        (1, None),
        (2, None),
    ]
    assert lines[0]["evidence"][0].keys() >= {"text", "document", "start", "end"}
    assert "question 1" in done.stderr


@pytest.mark.parametrize("reply", [(503, {}, b""), (200, {}, b"{}")], ids=["down", "altered"])
def test_without_the_models_it_answers_from_the_graph(news, tmp_path, monkeypatch, reply):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    with serving(lambda path, body: reply) as (url, requests):
        monkeypatch.setenv("HF_ENDPOINT", url)
        found = news.ask("Who bought Vestra Cranes?")
        assert requests == [f"/{RANKER.repository}/resolve/{RANKER.revision}/tokenizer.json"]
        assert found.answer == "Tarnwerke" and "from the graph alone" in found.notes[0]
        assert not news.ask("Who bought Vestra Cranes?", models=False).notes
        assert news.ask("Who bought Datavik?").notes == found.notes
        monkeypatch.setenv("KG_CACHE", str(tmp_path / "other"))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        assert "HF_HUB_OFFLINE" in news.ask("Who bought Vestra Cranes?").notes[0]
        assert len(requests) == 1


def test_a_damaged_model_is_named(news, tmp_path, monkeypatch):
    for folder in (RANKER.folder(), READER.folder()):
        (tmp_path / folder.name).mkdir()
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    assert "is damaged" in kg(news, "ask", "Who bought Datavik?", status=1).stderr


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("Marr", "Ilse Marr", True), ("57", "57 people", True), ("500", "1,500", False),
     ("5 million", "1.5 million", False), ("20", "20 million", False)],
)  # fmt: skip
def test_which_answers_agree(one, other, expected):
    assert is_same(one, other) is expected


def test_the_converted_models_tell_an_answer_from_none():
    ranker, reader = Ranker(RANKER.folder()), SpanReader(READER.folder())
    told, other = "The ferry to Skarvik carries 420 cars.", "Skarvik has a fine old church."
    question = "How many cars does the ferry to Skarvik carry?"
    assert ranker.score(question, told) > 5 > 0 > ranker.score(question, other)
    best = reader.read(question, [other, told])[0]
    assert (best.text, told[best.start : best.end]) == (1, "420") and best.margin > 5
    assert reader.read(question, [other])[0].margin < -5
    # A text of any length is cut to what the models can take.
    assert reader.read("why " * 400, ["<s> " * 3000]) and ranker.score(question, "é" * 9000) < 0
