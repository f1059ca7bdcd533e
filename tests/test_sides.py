"""`--opinions` names a side only where the words plainly take one on the subject."""

import json
import subprocess
import sys

import pytest
from conftest import ROOT

from kg import Graph

MARR = "Ilse Marr"
STORY = "Ministers have published plans to introduce bridge tolls. "
FOR_TOLLS = [
    "Ilse Marr welcomed the bridge tolls.",
    "Ilse Marr said she was in favour of bridge tolls.",
    '"I support bridge tolls," said Ilse Marr.',
    "Ilse Marr has backed plans to introduce bridge tolls.",
    "Ilse Marr called for bridge tolls on Monday.",
    "Ilse Marr voiced her support for the bridge toll scheme.",
    "Ilse Marr said bridge tolls were a sensible idea.",
    "Ilse Marr, a supporter of bridge tolls, lost her seat.",
    "Ilse Marr opposed plans to scrap the bridge tolls.",
    "Ilse Marr condemned the abolition of bridge tolls.",
    "Ilse Marr urged the council to impose bridge tolls.",
    "The bridge tolls were defended by Ilse Marr.",
    "Ilse Marr voted for bridge tolls last year.",
    "Ilse Marr said bridge tolls would help fight pollution.",
    '"The time has come for bridge tolls," said Ilse Marr.',
    "Ilse Marr called for bridge tolls to cut traffic.",
    "Ilse Marr called for modest bridge tolls.",
    "Ilse Marr testified in favour of bridge tolls.",
    STORY + "Ilse Marr welcomed the proposals.",
]
AGAINST_TOLLS = [
    "Ilse Marr opposes bridge tolls.",
    "Ilse Marr said she would not support bridge tolls.",
    "Ilse Marr refused to back the bridge tolls.",
    '"Bridge tolls are a waste of money," Ilse Marr said.',
    '"I do not think bridge tolls are fair," said Ilse Marr.',
    "Ilse Marr described the bridge tolls as a disaster.",
    "Ilse Marr called the bridge tolls unfair.",
    "Ilse Marr said the bridge tolls should be scrapped.",
    "Ilse Marr has pledged to abolish bridge tolls.",
    "Ilse Marr promised not to introduce bridge tolls.",
    "Ilse Marr welcomed the ban on bridge tolls.",
    "Ilse Marr rejected calls for bridge tolls.",
    "Ilse Marr is opposed to the bridge tolls.",
    "Ilse Marr, who campaigned against bridge tolls, won the seat.",
    "Ilse Marr warned that bridge tolls would damage trade.",
    "Ilse Marr's opposition to bridge tolls cost her the post.",
    "Ilse Marr wants to do away with bridge tolls.",
    "Ilse Marr wants the bridge tolls abolished.",
    '"The bridge tolls will have to be lifted," said Ilse Marr.',
    "Ilse Marr called for an end to bridge tolls.",
    "Ilse Marr ruled out bridge tolls.",
    "Ilse Marr said she was against bridge tolls.",
    "Ilse Marr called for the bridge tolls to be dropped.",
    "Ilse Marr used her speech to denounce the bridge tolls.",
    "Ilse Marr said she could not support bridge tolls.",
    "Ilse Marr has launched a legal challenge to the bridge tolls.",
    "Ilse Marr hopes to win because of her stand against bridge tolls.",
    "Ilse Marr said the bridge tolls should be allowed to lapse.",
    "Ilse Marr said she would oppose any bridge tolls.",
    "Ilse Marr opposes new bridge tolls.",
    STORY + "Ilse Marr said the scheme was unworkable.",
]
NO_SIDE = [
    "Ilse Marr criticised the handling of the bridge tolls.",
    "Ilse Marr rejected calls for an inquiry into the bridge tolls.",
    "Ilse Marr said drivers who dodge bridge tolls are a disgrace.",
    "Ilse Marr may support bridge tolls.",
    "Ilse Marr would support bridge tolls if buses were exempt.",
    "Ilse Marr does not oppose bridge tolls.",
    "Ilse Marr denied that the bridge tolls were a mistake, or a success.",
    "Ilse Marr is expected to vote against bridge tolls.",
    "Ilse Marr asked whether bridge tolls were fair.",
    "Ilse Marr said that Tomas Rell supports bridge tolls.",
    "Ilse Marr said most drivers think bridge tolls are unfair.",
    "Ilse Marr said critics had claimed that bridge tolls were illegal.",
    "Ilse Marr welcomed the report on bridge tolls.",
    "Ilse Marr withdrew her support for bridge tolls.",
    "Ilse Marr said the bridge tolls were not entirely fair.",
    "Ilse Marr was urged to oppose bridge tolls.",
    "Ilse Marr opposed plans to raise bridge tolls.",
    "Ilse Marr called for lower bridge tolls.",
    "Ilse Marr said bridge tolls would benefit Norvik.",
    "Ilse Marr's support for bridge tolls is waning.",
    "Ilse Marr praised the staff who collect bridge tolls.",
    "Ilse Marr attacked opponents of bridge tolls.",
    "Ilse Marr said bridge tolls would start in May.",
    "Ilse Marr did not say that bridge tolls were unfair.",
    "Ilse Marr used to support bridge tolls.",
    "Ilse Marr neither supports nor opposes bridge tolls.",
    "Ilse Marr said it was wrong to say that bridge tolls are unfair.",
    "Ilse Marr rejected claims that bridge tolls are unfair.",
    "Ilse Marr never called the bridge tolls a success.",
    "Ilse Marr said bridge tolls were good for smugglers.",
    "Nobody supports bridge tolls, Ilse Marr said.",
    "Ilse Marr said the bridge tolls were not the best, but would do.",
    "Ilse Marr said the bridge tolls were not perfect.",
    '"I would never have recommended bridge tolls," said Ilse Marr.',
    "Ilse Marr called for bridge tolls to go to schools.",
    "Ilse Marr partly welcomed the bridge tolls.",
    "Ilse Marr supports higher fares, but not bridge tolls.",
    "Ilse Marr, a supporter of bridge tolls when they began, wants a review.",
    "Ilse Marr supports bridge tolls, provided buses are exempt.",
    "The farmers around Ilse Marr who oppose bridge tolls met on Monday.",
    "Ilse Marr has not proposed bridge tolls.",
    "Ilse Marr said bridge tolls were sometimes necessary.",
    "Ilse Marr favours bridge tolls as long as buses are exempt.",
    "Ilse Marr wants lower fares and bridge tolls.",
    '"However much I dislike bridge tolls, we must be practical," said Ilse Marr.',
    '"Where a bridge is new, the council must impose bridge tolls," said Ilse Marr.',
    "Ilse Marr ruled out steep bridge tolls.",
    "Ilse Marr opposes bridge tolls that hit the poor.",
    "Opponents of the ferry argue in favour of bridge tolls.",
    "The Visby Times says they will oppose bridge tolls.",
    STORY + "The council has separate plans for a stadium. Ilse Marr welcomed the plans.",
]
BANS = {
    "Ilse Marr backs a ban on racing.": "for",
    "Ilse Marr supports plans to ban racing.": "for",
    "Ilse Marr said the racing ban was unenforceable.": "against",
    "Ilse Marr vowed to overturn the ban on racing.": "against",
    "The racing ban began on Friday. Ilse Marr called the ban ridiculous.": "against",
    "Ilse Marr said that breaking the racing ban was illegal and cruel.": None,
    "Ilse Marr condemned illegal racing after the ban.": None,
}
HOLDERS = {
    "Ilse Marr and Tomas Rell oppose bridge tolls.": "Ilse Marr and Tomas Rell",
    "Norway, Sweden and Finland oppose bridge tolls.": "Norway, Sweden and Finland",
    "Ilse Marr and Tomas Rell said bridge tolls were unfair.": "Ilse Marr and Tomas Rell",
    "Ilse Marr, who opposed bridge tolls, and Tomas Rell left early.": "Ilse Marr",
    "Ilse Marr said her party opposed bridge tolls.": "Ilse Marr's party",
}
OTHER_SENSES = {
    "war": "Norway fought the war for six years.",
    "parking plans": "Ilse Marr opposed the park bench plans.",
    "trade law": "The tax measures broke the trade law. Ilse Marr criticised the measures.",
    "quotas": "Norway rejected its quota.",
    "lawsuits": "Norvik Corp is fighting two lawsuits.",
    "the play": "Ilse Marr had her back to the play.",
    "regulation": "Ilse Marr criticised the regulators.",
}
REVIEW = "The battery is excellent. The battery came on Monday. The battery is useless in the cold."
TEXTS = [*FOR_TOLLS, *AGAINST_TOLLS, *NO_SIDE, *BANS, *HOLDERS, *OTHER_SENSES.values(), REVIEW]


@pytest.fixture(scope="module")
def debate(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("sides") / "store")
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(TEXTS)], workers=1)
    return graph


def views(graph, subject, text):
    summary = graph.summarize(subject, opinions=True, documents=[str(TEXTS.index(text))])
    return [(s.section, s.holder) for s in summary.sentences if s.holder]


def sides(graph, subject, text):
    return [
        side
        for side, holder in views(graph, subject, text)
        if side != "statements" and MARR in holder
    ]


@pytest.mark.parametrize("text", FOR_TOLLS)
def test_words_for_a_subject(debate, text):
    assert sides(debate, "bridge tolls", text) == ["for"]


@pytest.mark.parametrize("text", AGAINST_TOLLS)
def test_words_against_a_subject(debate, text):
    assert sides(debate, "bridge tolls", text) == ["against"]


@pytest.mark.parametrize("text", NO_SIDE)
def test_words_that_take_no_side(debate, text):
    assert {section for section, _ in views(debate, "bridge tolls", text)} <= {"statements"}


@pytest.mark.parametrize(("text", "side"), BANS.items())
def test_a_side_on_a_ban(debate, text, side):
    assert sides(debate, "racing ban", text) == ([side] if side else [])


def test_who_is_for_a_ban_is_against_the_thing_banned(debate):
    assert sides(debate, "racing", "Ilse Marr backs a ban on racing.") == ["against"]
    assert sides(debate, "racing", "Ilse Marr vowed to overturn the ban on racing.") == ["for"]


@pytest.mark.parametrize(("text", "holder"), HOLDERS.items())
def test_all_who_hold_a_view_are_named(debate, text, holder):
    assert views(debate, "bridge tolls", text) == [("against", holder)]


@pytest.mark.parametrize(("subject", "text"), OTHER_SENSES.items())
def test_a_word_in_another_sense_takes_no_side(debate, subject, text):
    assert {section for section, _ in views(debate, subject, text)} <= {"statements"}


def test_who_is_against_a_thing_is_for_scrapping_it(debate):
    assert sides(debate, "scrapping the bridge tolls", AGAINST_TOLLS[0]) == ["for"]
    assert sides(debate, "scrapping bridge tolls", FOR_TOLLS[0]) == ["against"]


def test_the_rest_are_statements(debate):
    text = "Ilse Marr said bridge tolls would start in May."
    assert views(debate, "bridge tolls", text) == [("statements", MARR)]


def test_a_question_finds_the_same_sides(debate):
    assert sides(debate, "What do people think of bridge tolls?", FOR_TOLLS[0]) == ["for"]


def test_a_speakers_side_is_found_though_another_names_the_subject(debate):
    document = str(TEXTS.index(AGAINST_TOLLS[-1]))
    summary = debate.summarize("bridge tolls", opinions=True, speakers=MARR, documents=document)
    assert [(s.section, s.holder) for s in summary.sentences] == [("against", MARR)]


def test_a_review_is_its_authors_view(debate):
    assert views(debate, "battery", REVIEW) == [("for", "the author"), ("against", "the author")]


def test_the_length_and_the_filters_hold(debate):
    summary = debate.summarize("bridge tolls", opinions=True, words=40)
    assert {"for", "against"} <= {sentence.section for sentence in summary.sentences}
    assert len(summary.summary.split()) <= 40
    assert len(debate.summarize("bridge tolls", opinions=True, words=1).sentences) == 2
    assert debate.summarize("bridge tolls", opinions=True, since="2020").sentences == []


def test_the_benchmark_draws_named_sides_with_their_context(debate):
    command = ["-m", "benchmarks.sides", debate.folder, "racing ban", "--seed", "1", "--sides", "3"]
    output = subprocess.check_output([sys.executable, *command], cwd=ROOT)
    rows = [json.loads(line) for line in output.splitlines()]
    assert len(rows) == 3
    for row in rows:
        assert BANS[row["before"] + row["sentence"]] == row["side"]
