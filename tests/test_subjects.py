"""Whose action a verb tells, where it has no subject of its own, and how its statement reads."""

import random
from itertools import islice

import pytest
from statements import doing, label, told

from extract.tree import Token


@pytest.mark.parametrize(
    ("text", "action", "actors"),
    [
        ("Marr left Miami to teach biology in Oslo.", "teach", ["Marr"]),
        ("Norvik asked Marr to teach biology in Oslo.", "teach", ["Marr"]),
        ("Norvik gave Marr a chance to run the yard.", "run", ["Marr"]),
        ("Norvik reported a drop in profits citing low prices.", "cite", ["Norvik"]),
        ("Costs were kept low by sharing a platform with Brevik.", "share", []),
        ("Brevik, which owns the yard, paid a bribe.", "own", ["Brevik"]),
        ("Asked if she knew, Ms Marr said no.", "ask", []),
        (
            "Dorran, who heads Norvale Airlines Inc, made the admission in a filing Norvale was "
            "required to make with the SEC disclosing its 14.8 pct stake in Kestrel Group.",
            "disclose",
            ["Norvale Airlines Inc"],
        ),
        ("The ministers gave Germany a go-ahead to ban petrol.", "ban", ["Germany"]),
        ("Norvik sells a tool for finding photos.", "find", []),
        ("High prices made farmers reluctant to buy sorghum.", "buy", ["farmers"]),
        ("The panel was appointed by Marr to investigate the spill.", "investigate", ["panel"]),
        ("Marr knows how to sell cranes.", "sell", []),
        ("Norvik's goal is to buy Halden.", "buy", ["Norvik"]),
        ("The aim of the ministry was to protect Tarn.", "protect", ["ministry"]),
        ("The idea is to sell cranes in Oslo.", "sell", []),
        ("All Marr has to do is sign the lease.", "sign", ["Marr"]),
        ("The cranes are hard to sell in Oslo.", "sell", []),
        ("The only reason to visit the town is the mill.", "visit", []),
        ("Ms Marr defended President Berg for lending money to farmers.", "lend", ["Berg"]),
        ("Marr has hit out at the council for closing the quay.", "close", ["council"]),
        ("Doctors have warned against eating mussels.", "eat", []),
        ("Marr nominated Berg as judge, replacing John Tolley.", "replace", ["Berg"]),
        ("Marr said the levy was a mistake and accepted the blame for it.", "accept", ["Marr"]),
        ("The toll is high, Marr told reporters, and could rise in May.", "rise", ["toll"]),
        ("Tarnart is a community of painters who can sell their work.", "sell", ["painters"]),
        ("Norvik turned to Marr to run the yard.", "run", ["Marr"]),
        ("Tarn lost the match, illustrating the cost of injuries.", "illustrate", []),
        ("The lease ends in May, as provided by law.", "provide", []),
        (
            "Entry may be refused when the cargo harms the quay or violates the rules of the port.",
            "violate",
            ["cargo"],
        ),
        ("Marr asked Berg about methods for keeping oil off Tarn.", "keep", []),
        ("The gas was not burning, leading some chemists to suspect a leak.", "lead", []),
        ("God forbid the council closes the quay.", "forbid", []),
        ("It seems that Norvik owns the quay.", "seem", []),
        ("It was the collapse of the bank that ruined Norvik.", "ruin", ["collapse"]),
        (
            "Marr will run in the trials at Wollaton Park, which take place in May.",
            "take",
            ["trials"],
        ),
    ],
)
def test_who_acts(annotate, text, action, actors):
    found = annotate(text)
    assert doing(found, action) or not actors
    assert [label(found, n) for fact in doing(found, action) for n in fact.subjects] == actors


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Marr lives in Tartu, where she runs a mill.", "Marr | runs | a mill in Tartu"),
        ("Asked if she knew, Ms Marr said no.", "Ms Marr | was asked | if she knew"),
        ("In 2020, Norvik bought Halden and sold Tarn.", "Norvik | sold | Tarn in 2020"),
        ("Not far from Oslo, Norvik built a yard.", "Norvik | built | a yard not far from Oslo"),
        (
            "Norvik posted a result of $(0.15) a share.",
            "Norvik | posted | a result of $(0.15) a share",
        ),
        ("Berg will play Marr or Rell in May.", "Berg | will play | Marr or Rell in May"),
        ("Norvik and Brevik were the only bidders.", "Norvik and Brevik | were | the only bidders"),
        ("Norvik and Brevik paid $4 million.", "Norvik and Brevik | paid | $4 million"),
        ("Norvik and Brevik paid $4 million each.", "Brevik | paid | $4 million each"),
        ("A week after the ferry sank, Marr resigned.", "the ferry | sank"),
        (
            "Marr is no longer willing to sell the yard.",
            "Marr | is no longer willing to sell | the yard",
        ),
        ("Dravik has yet to pay the contractor.", "Dravik | has yet to pay | the contractor"),
        ("Dravik, a firm based in Ghent, employs 900 people.", "Dravik | was based | in Ghent"),
        (
            "John Sorrel hired Mark Tolley. He later stole the fund.",
            "He (perhaps John Sorrel) | later stole | the fund",
        ),
        ("There are three cranes at the yard.", "there | are | three cranes at the yard"),
        ("The issue was dealt with in May.", "The issue | was dealt with | in May"),
        ("Norvik sold the yard, the firm had lost money.", "Norvik | sold | the yard"),
        (
            "What Marr doesn't want is a strike at the yard.",
            "What Marr doesn't want | is | a strike at the yard",
        ),
        ("The levy takes away your freedom to sell Halden.", "you | to sell | Halden"),
        ("Marr is hardly likely to sell Halden.", "Marr | is hardly likely to sell | Halden"),
        ("Both Marr and Berg signed the lease.", "Marr | signed | the lease"),
        (
            "Another sailor who has failed to win the cup - Ilse Marr - has admitted cheating.",
            "Another sailor (Ilse Marr) | has failed to win | the cup",
        ),
        (
            "A police chief in the Norwegian capital, Oslo, has appealed for help.",
            "Oslo | is | the Norwegian capital",
        ),
        (
            "Marr told the Tarn Courier changes have been made to the rota.",
            "changes | have been made | to the rota",
        ),
        (
            "The mill shut after a sharp rise in timber prices caused by drought.",
            "a sharp rise in timber prices | was caused | by drought",
        ),
        ("The plan is seen as unfair.", "The plan | is seen | as unfair"),
        (
            "Norvik weighed the costs and benefits of the plan.",
            "Norvik | weighed | the benefits of the plan",
        ),
        (
            "The buyers were Norvik and Halden Marine.",
            "The buyers | were | Norvik and Halden Marine",
        ),
        (
            "The price is raised by five percent or by a fixed sum.",
            "The price | is raised | by five percent or by a fixed sum",
        ),
    ],
)
def test_a_statement_reads_whole(annotate, text, statement):
    assert statement in told(annotate(text), text)


@pytest.mark.parametrize("verdict", ["false", "untrue", "a lie"])
def test_a_clause_that_is_called_false_is_denied(annotate, verdict):
    (fact,) = doing(annotate(f"That Norvik dumped the oil is {verdict}."), "dump")
    assert fact.factuality == "Denied"


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("The council shut schools to avoid children catching the virus.", "catch"),
        ("Marr called for laws governing the sale of debt.", "govern"),
        ("Norvik will raise prices while leaving wages intact.", "leave"),
        ("The plant leaks mercury into the lake. That is untrue, inspectors found.", "leak"),
        ("Assuming the well flowed all week, the loss is 4,000 barrels.", "be"),
        ("Marr answered criticism that Norvik responded too slowly.", "respond"),
        ("The levy would apply to lorries, with new limits imposed for vans.", "impose"),
        ("Voters would rather have cash spent on schools.", "spend"),
        ("Marr rejected calls from creditors that the council talk to Norvik.", "talk"),
        ("Holders who accept the offer will get cash.", "accept"),
        ("It makes sense for Norvik to sell the yard.", "sell"),
        ("Marr was not fired for stealing the crane.", "steal"),
        ("If the box holds a notice stating a fee, Norvik pays it.", "state"),
    ],
)
def test_what_hangs_on_something_unreal_is_not_asserted(annotate, text, action):
    assert "Asserted" not in [fact.factuality for fact in doing(annotate(text), action)]


def test_not_only_denies_nothing(annotate):
    found = annotate("Racial profiling is not only unacceptable and abhorrent but unlawful.")
    assert {fact.factuality for fact in found.facts} == {"Asserted"}


@pytest.mark.parametrize(
    "text",
    [
        "Nobody disputes that Dravik built the bridge.",
        "Dravik did not disclose that it built a bridge.",
    ],
)
def test_what_is_taken_for_granted_is_asserted(annotate, text):
    assert [fact.factuality for fact in doing(annotate(text), "build")] == ["Asserted"]


@pytest.mark.parametrize(
    ("text", "factuality"),
    [
        ("Tarn held out to win the cup.", "Asserted"),
        ("Marr fought back to win the cup.", "Asserted"),
        ("Marr has done much to win the cup.", "Asserted"),
        ("Marr concentrated instead on winning the cup.", "Possible"),
        ("Marr needs to train or Berg will win the cup.", "Possible"),
        ("Should Marr retire, Berg will win the cup.", "Possible"),
    ],
)
def test_an_outcome_is_so_and_a_threat_is_not(annotate, text, factuality):
    assert [fact.factuality for fact in doing(annotate(text), "win")] == [factuality]


def test_one_of_a_group_is_not_the_group(annotate):
    found = annotate("One of the directors leaked the report.")
    (fact,) = doing(found, "leak")
    one = found.mentions[fact.subjects[0]]
    assert (one.entity, one.quantifier, label(found, one.of)) == (None, "one", "directors")


@pytest.mark.parametrize("seed", range(20))
def test_no_repair_can_tie_a_tree_into_a_loop(seed):
    chance = random.Random(seed)
    tokens = [Token(i, i, "a", "a", "NN", "ROOT") for i in range(8)]
    for _ in range(40):
        chance.choice(tokens).attach(chance.choice(tokens), "dep")
    assert all(len(list(islice(token.ancestors(), 9))) < 8 for token in tokens)
