"""A fact's confidence follows its evidence, and listings leave doubtful facts out."""

import csv
import io
import re

import pytest
from conftest import column, kg, running_server

from extract.extractor import Extractor, Text
from extract.parsing import Parsed
from kg import UsageError, shipped_queries
from kg.options import DEFAULT_MIN_CONFIDENCE

WORDS = "Norvik sold the crane to Halden .".split()


class Unsure:
    """One parse, in which one token's arc is in doubt."""

    def __init__(self, token):
        self._arcs = [0.3 if word == token else 0.999 for word in WORDS]

    def parse(self, segments):
        tags, labels = (
            "NNP VBD DT NN IN NNP .".split(),
            "nsubj ROOT det dobj prep pobj punct".split(),
        )
        lemmas, names, sure = (
            ["norvik", "sell", *WORDS[2:]],
            [(0, 1, "ORG"), (5, 6, "ORG")],
            [0.999] * 7,
        )
        return [
            Parsed(
                WORDS, tags, lemmas, [1, 1, 3, 1, 1, 4, 1], labels, names, self._arcs, sure, sure
            )
        ]


def confidence_with_doubt_in(token):
    (found,) = Extractor(Unsure(token)).findings([Text(" ".join(WORDS))])
    (fact,) = found.annotations.facts
    return fact.confidence


def test_doubt_in_an_arc_counts_where_the_fact_rests_on_it():
    sure = confidence_with_doubt_in(None)
    assert sure >= 0.9
    for token in ("Norvik", "sold", "crane"):
        assert confidence_with_doubt_in(token) < confidence_with_doubt_in("the") <= sure


def test_a_guessed_antecedent_lowers_it(annotate):
    def confidence(text):
        return annotate(text).facts[-1].confidence

    opening = "The crane hit the ferry near the quay. "
    assert confidence(f"{opening}It damaged the roof.") < confidence(
        f"{opening}The crane damaged the roof."
    )


@pytest.fixture(scope="module")
def least(examples):
    """A bar that half of the listed facts pass."""
    levels = sorted(fact.confidence for fact in examples.facts())
    return levels[len(levels) // 2]


def test_the_graph_keeps_what_listings_leave_out(examples):
    assert min(fact.confidence for fact in examples.facts()) >= DEFAULT_MIN_CONFIDENCE
    levels = column(examples, "SELECT ?c { ?f kg:confidence ?c }")
    assert sorted(fact.confidence for fact in examples.facts(min_confidence=0)) == levels


def test_a_listing_says_how_many_it_left_out(examples, least):
    usual, strict = examples.facts(), examples.facts(min_confidence=least)
    assert 0 < len(strict) < len(usual)
    assert len(strict) + strict.doubtful == len(usual) + usual.doubtful
    for arguments in (["facts"], ["export", "--format", "csv"]):
        done = kg(examples, *arguments, "--min-confidence", least)
        assert f"{strict.doubtful} doubtful facts were left out" in done.stderr
    assert (
        min(float(edge["confidence"]) for edge in csv.DictReader(io.StringIO(done.stdout))) >= least
    )
    for arguments in (["entity", "Norvik"], ["summarize", "Norvik"]):
        assert "doubtful fact" in kg(examples, *arguments, "--min-confidence", 1).stderr


def test_every_reader_takes_the_bar(examples, least):
    did = {fact.iri for fact in examples.facts(subject="Norvik", min_confidence=least)}
    assert {f.iri for f in examples.entity("Norvik", limit=99, min_confidence=least).did} == did
    rows = examples.query("did", {"name": "Norvik", "min_confidence": least})
    assert {row["fact"] for row in rows} == did
    assert not any(s.chains for s in examples.summarize("Norvik", min_confidence=1).sentences)
    (connection, *_) = examples.path("Norvik", "Halden Marine", min_confidence=1)
    assert connection.hops[0].fact is None
    with running_server(examples) as client:
        response = client.get("api/facts", params={"subject": "Norvik", "min_confidence": least})
        assert {fact["iri"] for fact in response.json()} == did
        assert int(response.headers["Doubtful-Facts"]) > 0
        assert "doubtful" in client.get("facts", params={"min_confidence": least}).text
        assert "doubtful" in client.get("page/entity/norvik_shipping?min_confidence=1").text


def test_the_shipped_queries_have_the_same_default():
    bars = [
        bar for q in shipped_queries() for bar in re.findall(r"min_confidence \{ (\S+)", q.text)
    ]
    assert set(map(float, bars)) == {DEFAULT_MIN_CONFIDENCE}


@pytest.mark.parametrize("bar", [-0.1, 1.5, float("nan")])
def test_a_bar_outside_0_to_1_is_refused(examples, bar):
    with pytest.raises(UsageError, match="from 0 to 1"):
        examples.facts(min_confidence=bar)
