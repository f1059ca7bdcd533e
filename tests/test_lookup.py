"""A name means its most prominent bearer wherever it is typed, and a correction never guesses."""

import json
import os
import pty
import shlex
import subprocess

import pytest
from conftest import command, kg
from starlette.testclient import TestClient

from kg import Graph, NotFoundError, UsageError
from kg.read.wordings import spellings_of
from kg.server import create_app

TEXTS = [
    "Michael Harker opposed ID cards. Mr Harker visited Norvik Shipping Ltd.",
    "Michael Harker attacked ID cards in the US. The US economy grew.",
    "Michael Harker praised the defence budget. He met Gerhard Schröder.",
    "Michael Harker hired two advisers. Voters who trust us bought hearing aids.",
    "Susan Harker directed a film. Susan Harker thanked the children.",
    "Susan Harker won a prize. The woman who sold it bought a website.",
    "Harker Inc sold a crane.",
    "The World Health Organization (WHO) warned of malaria. The WHO studied AIDS.",
    "Norvik Shipping Ltd bought Halden Marine. Doctors in Kenya treat AIDS.",
    "Kenneth Oduya visited the Netherlands. Kenneth Oduya fights AIDS with foreign aid.",
    "Texas Instruments Inc sold chips. A man who knew it told us about the aid.",
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("news") / "store")
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(TEXTS)], workers=1)
    return graph


@pytest.fixture
def copy(news, tmp_path):
    news.backup(tmp_path / "copy")
    return Graph(tmp_path / "copy")


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("Michael Harker", "Harker|harker|HARKER|Mr Harker|Harker's|harker?|M. Harker|Mike Harker"),
        ("Michael Harker", "Harker, Michael|party leader Michael Harker|Sir Michael|“Harker”"),
        ("Susan Harker", "Mrs Harker|ms. harker|S Harker|susan harker’s|Dame Susan"),
        ("Harker Inc", "Harker Inc|harker inc."),
        ("Gerhard Schröder", "schroder|Schroeder|Chancellor Schröder"),
        ("Kenneth Oduya", "Ken Oduya|oduya|Kenneth Oduya, MP"),
        (
            "Norvik Shipping Ltd",
            "norvik|the Norvik Shipping Company|Norvik Shipping Group|Norvik's",
        ),
        ("World Health Organization", "WHO|who|the W.H.O.|world health organisation"),
        ("Netherlands", "Holland|the netherlands"),
        ("id cards", "ID cards|id card|ID Cards|I.D. card"),
        ("defence budget", "defense budgets|the Defence Budget"),
        ("children", "child|Children"),
        ("advisers", "advisor|advisors"),
        ("crane", "crane|cranes"),
        ("website", "web site|Web-sites"),
    ],
)
def test_a_name_is_found_as_people_type_it(news, label, names):
    taken = {name: news.lookup(name).taken.label.lower() for name in names.split("|")}
    assert taken == dict.fromkeys(taken, label.lower())


@pytest.mark.parametrize("name", ["Texas", "Oduyas", "Prince Michael", "John Harker", "?", "'s"])
def test_a_name_that_nothing_bears_finds_nothing(news, name):
    with pytest.raises(NotFoundError):
        news.lookup(name)


@pytest.mark.parametrize("name", ["Harkre", "Mr Harkor", "Micheal Harker"])
def test_a_misspelt_name_is_not_taken_but_answered(news, name):
    with pytest.raises(NotFoundError, match="Did you mean: Michael Harker"):
        news.entity(name)


def test_every_reader_takes_the_same_entity_and_lists_the_others(news):
    match = news.lookup("Harker")
    assert [other.label for other in match.others] == ["Susan Harker", "Harker Inc"]
    assert news.entity("Harker").match == match
    assert news.entity("Harker").namesakes == [other.iri for other in match.others]
    assert news.facts(subject="Harker") == news.facts(subject=match.taken.iri) != []
    assert news.facts(speaker="Harker").names == [match]
    assert news.path("Harker", "norvik").names[0] == match
    assert news.summarize("Harker").names == news.summarize(entities=["Harker"]).names == [match]
    result = news.query("sentences", {"name": "Harker"})
    assert result.notes == (match.note,)
    assert {row["document"] for row in result} == {"0", "1", "2", "3"}
    assert [fact.action for fact in news.facts(object="ID Card")] == ["oppose", "attack"]


def test_a_summary_keeps_to_one_bearer_and_to_one_in_its_documents(news):
    assert {s.document for s in news.summarize("harker").sentences} <= {"0", "1", "2", "3", "6"}
    assert news.summarize("Harker", documents=["4"]).names[0].taken.label == "Susan Harker"
    assert all("AIDS" in sentence.text for sentence in news.summarize("AIDS").sentences)


@pytest.mark.parametrize(
    ("name", "naming", "plain"),
    [
        (
            "who",
            "WHO|WHO malaria|what did the who study|What did the WHO say?",
            "Who bought Halden Marine?|who bought halden|Who warned|WHO BOUGHT HALDEN|"
            "Who Bought Halden Marine|WHO bought Halden?|the woman who sold it",
        ),
        (
            "us",
            "US|us economy|cards in the us|US ECONOMY",
            "tell us about aid|Tell Us More|trust us",
        ),
        ("aids", "AIDS|aids|aids in kenya|Aids doctors", "hearing aids|what aids growth|aid"),
    ],
)
def test_an_ordinary_word_is_no_acronym(news, name, naming, plain):
    iri = news.lookup(name.upper()).taken.iri
    queries = [*naming.split("|"), *plain.split("|")]
    assert [q for q in queries if iri in news.summarize(q).entities] == naming.split("|")


@pytest.mark.parametrize(
    "arguments",
    [
        "entity Harker",
        "facts --subject Harker",
        "path Harker Norvik",
        "query did --param name=Harker",
        "summarize Harker",
    ],
)
def test_a_command_says_what_it_took_on_standard_error(news, arguments):
    done = kg(news, *arguments.split(), "--format", "json")
    assert json.loads(done.stdout)
    assert done.stderr.startswith(
        '"Harker" is taken as Michael Harker (Person, 4 documents). Others: Susan Harker (Person, 2'
    )


def test_the_server_says_what_it_took(news):
    with TestClient(create_app(news), base_url="http://localhost:8000") as client:
        taken = client.get("/api/lookup?name=harker").json()["taken"]
        assert taken["label"] == "Michael Harker"
        for call in ("facts?subject=Harker", "path?start=Harker&end=Schröder"):
            names = json.loads(client.get(f"/api/{call}").headers["Names-Taken"])
            assert names["Harker"] == taken["iri"]
        assert "?subject=entity%3Asusan_harker" in client.get("/facts?subject=Harker").text
        for page in ("/paths?start=Harker&end=norvik", "/?q=Harker", "/page/entity/harker"):
            assert "Susan Harker</a> <small>(person, 2 documents)" in client.get(page).text


def test_a_correction_takes_no_guess(copy):
    before = copy.snapshot().folder
    for change in (
        lambda name: copy.merge(name, into="Kenneth Oduya"),
        lambda name: copy.merge("Kenneth Oduya", into=name),
        lambda name: copy.rename(name, "Someone"),
        lambda name: copy.retype(name, "Product"),
        lambda name: copy.set_link(name, "http://example.org/someone"),
        copy.split,
    ):
        with pytest.raises(UsageError, match=r"several entities.*Michael Harker.*Susan Harker"):
            change("Harker")
        with pytest.raises(NotFoundError, match="Did you mean: Susan Harker"):
            change("Mrs Harker")
    assert copy.snapshot().folder == before
    copy.retype("norvik shipping", "Product")
    assert copy.entity("Norvik").types == ["Product"]


def test_a_rename_onto_a_label_gives_a_script_the_command_to_merge(copy):
    advice = kg(copy, "entity", "rename", "Harker Inc", "Halden Marine").stderr
    assert len(copy.lookup("Halden Marine").others) == 1
    with pytest.raises(UsageError, match="entity:harker"):
        copy.retype("Halden Marine", "Product")
    kg(copy, *shlex.split(advice.partition("run: kg ")[2]))
    assert (copy.entity("Halden Marine").sentences, copy.lookup("Halden Marine").others) == (2, [])


def test_a_rename_onto_a_label_asks_at_a_terminal(copy):
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    rename = command("entity", "rename", "Harker Inc", "Halden Marine", "--store", copy.folder)
    subprocess.run(rename, stdin=theirs, stdout=theirs, stderr=theirs, check=True, timeout=60)
    os.close(theirs)
    os.close(ours)
    assert copy.entity("Halden Marine").sentences == 2


def test_a_very_long_word_is_not_respelt_at_each_of_its_letters(news):
    assert list(spellings_of("a" * 1000)) == []
    with pytest.raises(NotFoundError):
        news.lookup("a" * 100_000)
