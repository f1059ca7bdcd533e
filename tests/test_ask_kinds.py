"""Answers of the kind that is asked for: whole phrases, the right measure, a choice, yes or no."""

import pytest
from conftest import serving, write_rows
from tantivy import Query

from kg import Graph
from kg.ask.claims import claim_of
from kg.ask.from_facts import FactJudge
from kg.ask.idioms import idioms_in
from kg.ask.models.files import CHECKER, RANKER, READER
from kg.ask.models.networks import Checker
from kg.ask.phrases import completed
from kg.ask.solving import Solver
from kg.ask.spans import Span
from kg.ask.wording import Sought, sought_by, words_of

STORIES = {
    "profit": "The airline Aurelle returned to profit in 2024 after two years of losses.",
    "apology": "Tarnwerke apologised to its customers for the delays.",
    "field": "Okker Oil said that its Dravnian oilfield was larger than previously thought.",
    "plan": "Lindqvist Paper plans to hire Anton Weller.",
    "charge": "Jonas Ferrand allegedly stole a painting from the Skarvik Museum.",
    "denial": "Mira Koval denied that she had forged the Ostria contract.",
    "fruit": "Ostria has complained that Tarnland was blocking the export of fruit from Skarvik.",
    "deal": "Sellmark Corp bought Datavik Inc.",
    "films": "The number of films made in Dravnia fell 40% in 2023.",
    "output": "Ostria's steel output in February was 6 per cent higher than in January.",
    "forecast": "Ostria's wheat exports may rise in 2026.",
    "shares": "Shares in Vestra Cranes rose after the Skarvik order.",
    "voyage": "Ben Holt called the Skarvik crossing a voyage from hell.",
    "agency": "Edda Brill once ran the coastal protection agency.",
    "court": "The District Court for the county of Tarn heard the case of Brill Mills.",
    "quake": "An earthquake hit Tarn Island. The earthquake was 50 km underground.",
    "bond": "The coupon and conversion price of the Halden bond will be set on May 2.",
    "oil": "Petrolux runs the Zulmar coal project, Petrolux president Ivo Chandra said.",
    "jobs": "Halden Marine employs more than 300 welders.",
    "school": "A Skarvik school complained about the Rell video. "
    "The school, Fintan Academy, said that the Rell video showed its gates.",
    "pact": "Dravnia and Ostria signed the fishing pact in February 2024.",
    "toll": "The Tarn fever has infected 410 people.",
    "goal": "Ada Rell scored a goal for Tarn United in the match with Skarvik Rovers.",
}
FETCHED = "Did Tarnwerke say sorry to its customers?"


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    rows = [{"id": id, "date": "2024-11-04", "text": text} for id, text in STORIES.items()]
    graph = Graph(folder / "store")
    graph.ingest(write_rows(folder / "news.jsonl", rows), workers=1)
    return graph


@pytest.mark.parametrize(
    ("question", "answer", "document"),
    [
        ("Did Aurelle make money in 2024?", "yes", "profit"),
        (FETCHED, "yes", "apology"),
        ("Was Okker Oil's Dravnian oilfield smaller than expected?", "no", "field"),
        ("Were more films made in Dravnia in 2022 or in 2023?", "2022", "films"),
        ("Were fewer films made in Dravnia in 2022 or 2023?", "2023", "films"),
        ("Was Ostria's steel output higher in January or in February?", "February", "output"),
        ("Did shares in Vestra Cranes rise or fall after the Skarvik order?", "rise", "shares"),
    ],
)
def test_what_is_inferred_is_cited_and_never_sure(news, question, answer, document):
    found = news.ask(question)
    assert (found.answer, found.evidence[0].document, found.is_sure) == (answer, document, False)


@pytest.mark.parametrize(
    "question",
    [
        # A plan, an allegation and a denial are not the deed.
        "Did Lindqvist Paper recruit Anton Weller?",
        "Did Jonas Ferrand take a painting from the Skarvik Museum?",
        "Were Ostria's wheat exports higher in 2025 or 2026?",
        # Told the other way round, of another, or of another time.
        "Did Datavik snap up Sellmark?",
        "Did Okker Oil say sorry to its customers?",
        "Did Aurelle make money in 2019?",
        "Were more films made in Dravnia in 2010 or in 2023?",
        "Does Edda Brill have children?",
        # Only figures of another kind are there.
        "How strong was the earthquake that hit Tarn Island?",
        "What coupon was set on the Halden bond?",
    ],
)
def test_a_near_miss_is_no_answer(news, question):
    assert news.ask(question).answer is None


def test_a_denial_in_other_words_is_no_yes(news):
    assert news.ask("Did Mira Koval fake the Ostria contract?").answer in ("no", None)


@pytest.mark.parametrize("models", [True, False], ids=["models", "graph"])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many welders does Halden Marine employ?", "more than 300"),
        ("Who is the president of the firm that runs the Zulmar coal project?", "Ivo Chandra"),
    ],
)
def test_the_answer_is_what_was_asked_for(news, models, question, answer):
    assert news.ask(question, models=models).answer == answer


def test_a_bound_that_the_question_has_is_not_repeated(news):
    assert news.ask("Halden Marine employs more than how many welders?").answer == "300"


def test_someones_word_is_no_plain_yes(news):
    found = news.ask("Did Tarnland stop fruit leaving Skarvik?")
    assert found.answer is None or "according to Ostria" in found.headline


def test_the_town_of_a_school_is_not_its_name(news):
    found = news.ask("Which school complained about the Rell video?")
    assert found.answer == "Fintan Academy" or found.headline == "Perhaps: A Skarvik school"


@pytest.mark.parametrize(
    ("question", "document", "cut", "whole"),
    [
        ("What did Ben Holt call the crossing?", "voyage", "hell", "a voyage from hell"),
        ("Where was the voyage from?", "voyage", "hell", "hell"),
        ("Which agency did Edda Brill run?", "agency", "coastal", "coastal protection agency"),
        ("In which court did Brill Mills sue?", "court", "District Court",
         "District Court for the county of Tarn"),
    ],
)  # fmt: skip
def test_a_cut_phrase_is_completed(news, question, document, cut, whole):
    solver = Solver(news.snapshot(), Query.all_query(), FactJudge())
    sentence = solver.follower(solver.asked(STORIES[document])).passages[0].centre
    start = sentence.text.index(cut)
    span = Span(sentence, start, start + len(cut), 0.0)
    assert completed(span, solver.asked(question)).text == whole


@pytest.mark.parametrize(
    ("question", "is_sure"),
    [
        ("Who scored a goal for Tarn United?", True),
        ("Who scored the late goal for Tarn United in the match with Skarvik Rovers?", False),
        ("Who is the president of the state mining firm that runs the Zulmar project?", False),
        ("When did Dravnia and Ostria sign the fishing pact?", True),
        ("On what date did Dravnia and Ostria sign the fishing pact?", False),
        ("How many people has the Tarn fever infected as of 4 November 2024?", True),
        ("How many people has the Tarn fever infected as of 20 November 2024?", False),
    ],
)
def test_it_is_sure_only_of_an_answer_to_the_whole_question(news, question, is_sure):
    assert news.ask(question).is_sure is is_sure


@pytest.mark.parametrize(
    ("question", "sought"),
    [
        ("Which Norvik engineer wrote the memo?", Sought("person", "engineer")),
        ("Which Dutch arms company failed?", Sought("organisation", "company")),
        ("Who was the mayor of Skarvik?", Sought("person")),
        ("How deep is the well?", Sought("amount", "depth")),
        ("Why did the dam fail?", Sought("reason", "cause")),
    ],
)
def test_what_a_question_seeks(question, sought):
    assert sought_by(words_of(question, [])) == sought


def test_taking_over_an_office_is_no_takeover():
    assert "replac" in idioms_in("Who took over as chairman?")[0].phrases
    assert not idioms_in("Who took over Halden?")


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Was Ilse Marr charged with fraud?", "Ilse Marr was charged with fraud."),
        ("Is Ilse Marr a liberal?", "Ilse Marr is a liberal."),
        ("Do the yards make money?", "The yards make money."),
    ],
)
def test_a_question_as_a_claim(question, claim):
    assert claim_of(question, words_of(question, [])) == claim


def test_the_converted_checker_tells_the_three_apart():
    checker, text = Checker(CHECKER.folder()), "The ferry to Skarvik was full."
    assert checker.chances(text, "The ferry had passengers.")[0] > 0.8
    assert checker.chances(text, "The ferry was empty.")[1] > 0.8
    assert max(checker.chances(text, "The ferry was full of students.")) < 0.2
    assert sum(checker.chances("<s> " * 3000, "why " * 400)) <= 1


def test_only_a_question_that_needs_the_checker_fetches_it(news, tmp_path, monkeypatch):
    for folder in (RANKER.folder(), READER.folder()):
        (tmp_path / folder.name).symlink_to(folder)
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    with serving(lambda path, body: (503, {}, b"")) as (url, requests):
        monkeypatch.setenv("HF_ENDPOINT", url)
        assert news.ask("Did Sellmark buy Datavik?").answer == "yes"
        assert news.ask(FETCHED, models=False).answer is None and not requests
        found = news.ask(FETCHED)
        assert found.answer is None and "were not checked" in " ".join(found.notes)
        assert requests == [f"/{CHECKER.repository}/resolve/{CHECKER.revision}/tokenizer.json"]
