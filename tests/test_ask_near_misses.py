"""What reads like the answer and is not: another's words, a yardstick, a step on the way."""

import pytest
from conftest import write_rows

from kg import Graph
from kg.ask.periods import periods_in
from kg.ask.wording import Sought, sought_by, words_of

STORIES = {
    "envoy": "Ilse Marr met the Tarn League on Monday. "
    '"The Tarn League must lay down its arms," Ben Holt said after the talks with Ilse Marr.',
    "trust": "Edda Brill said she would face the issue of trust head on during the campaign.",
    "aide": "A neighbour of Ivo Chandra makes a cheap filter, but nobody listens to his ideas.",
    "mood": 'Mira Koval described the mayor as both "enraged" and "baffled" on Monday.',
    "bank": "Ostria Bank spokesmen said there are no plans for a news conference today.",
    "mill": "Lindqvist Paper has no plans for a share issue, though Vestra Cranes needs money.",
    "show": "Singer Jonas Ferrand said his family will not make any more episodes of "
    "reality show The Ferrands.",
    "claim": "Okker Oil rejected the allegation from Petrolux. Petrolux says it may be hiding data.",
    "venture": "Sellmark AB and Dutch group Datavik NV are forming a joint venture.",
    "owner": "Aurelle Holdings owns Datavik NV.",
    "memo": "US General Anton Weller authorised the use of dogs in prisons in Dravnia.",
    "successor": "Tomas Rell succeeded Anton Weller in May.",
    "rescue": "Mr Piet Dahl will run the Zulmar rescue.",
    "dam": "A dam was cracked on the Indonesian island of Tarnu.",
    "painter": "The Dutch painter Lotte Verhul won the Skarvik Prize.",
    "jets": "Tarn Air grounded half of its jets. It said 18 jets were grounded on Friday.",
    "well": "Pressure readings at the Kvit well were about 6,700 psi, Holm said, "
    "below the 7,500 psi that would show it was sound.",
    "sales": "Brill Mills had sales of $14m in 2023, against $11m in 2022.",
    "stock": "The Bank of France sold 11 billion francs of tap stock.",
    "rate": "Dravnia kept its interest rate at 3.25%.",
    "sinking": "The ferry Solvei sank on 20 April.",
    "sinking again": "The ferry Solvei sank on 22 April.",
    "loan": "Norvik Bank led the Halden loan. Fintan Bank was the other lead manager.",
}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("near")
    rows = [{"id": id, "date": "2024-11-04", "text": text} for id, text in STORIES.items()]
    graph = Graph(folder / "store")
    graph.ingest(write_rows(folder / "news.jsonl", rows), workers=1)
    return graph


@pytest.mark.parametrize("models", [True, False], ids=["models", "graph"])
@pytest.mark.parametrize(
    "question",
    [
        "What did Ilse Marr say about the Tarn League?",
        "What did Ivo Chandra say about his neighbour's ideas?",
        "Which company will run the Zulmar rescue?",
        "Does Vestra Cranes plan a share issue?",
        "Did Ostria Bank plan to hold a news conference on 20 November 2024?",
    ],
)
def test_what_is_so_of_another_is_no_answer(news, question, models):
    assert news.ask(question, models=models).answer is None


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What did Ben Holt say about the Tarn League?", "The Tarn League must lay down its arms"),
        (
            "What did Edda Brill say about trust?",
            "she would face the issue of trust head on during the campaign",
        ),
        ("How did Mira Koval describe the mayor?", '"enraged" and "baffled"'),
        ("How much tap stock did the Bank of France sell?", "11 billion francs"),
        ("What interest rate did Dravnia keep?", "3.25%"),
    ],
)
def test_an_answer_is_whole(news, question, answer):
    assert news.ask(question).answer == answer


@pytest.mark.parametrize(
    "question",
    [
        "Did Ostria Bank plan to hold a news conference on 4 November 2024?",
        "Does Lindqvist Paper plan a share issue?",
        "Will there be more episodes of The Ferrands?",
        "Did Okker Oil accept the allegation that it was hiding data?",
    ],
)
def test_a_denial_without_the_questions_verb_is_a_no(news, question):
    assert news.ask(question, models=False).answer == "no"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who owns the Dutch group that is forming a joint venture with Sellmark?",
         "Aurelle Holdings"),
        ("Who succeeded the US general who authorised the use of dogs in Dravnia?", "Tomas Rell"),
    ],
)  # fmt: skip
def test_it_does_not_stop_a_step_short(news, question, answer):
    assert news.ask(question).answer == answer


def test_what_a_step_finds_is_no_answer_where_the_rest_is_not_told(news):
    found = news.ask("Who married the US general who authorised the use of dogs in Dravnia?")
    assert found.answer is None


def test_an_adjective_is_no_place(news):
    assert "Tarnu" in news.ask("Where was a dam cracked?").answer
    assert news.ask("Which country is Lotte Verhul from?").answer == "Netherlands"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many jets did Tarn Air ground?", "18"),
        ("What pressure reading did Holm report at the Kvit well?", "6,700 psi"),
        ("What were the sales of Brill Mills?", "$14m"),
        ("What were the sales of Brill Mills in 2022?", "$11m"),
    ],
)
def test_a_near_figure_gives_way(news, question, answer):
    assert news.ask(question).answer.removeprefix("about ") == answer


@pytest.mark.parametrize(
    ("question", "is_sure"),
    [
        ("When did the ferry Solvei sink?", False),
        ("Which banks led the Halden loan?", False),
        ("Which bank led the Halden loan?", True),
    ],
)
def test_one_of_several_answers_is_not_sure(news, question, is_sure):
    found = news.ask(question)
    assert found.answer and found.is_sure is is_sure


def test_a_part_that_is_lost_need_not_be_money():
    assert sought_by(words_of("How much of the crop was lost?", [])) == Sought("amount")


@pytest.mark.parametrize(
    ("question", "day"),
    [("On 4 May 2024?", "2024-05-04"), ("On May 4, 2024?", "2024-05-04"), ("4 Mays 2024", None)],
)
def test_a_day_may_be_the_documents_date(question, day):
    assert periods_in(question).get("4") == day
    assert "31" not in periods_in("On 31 June 2024?")
