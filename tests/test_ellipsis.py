"""Lists are paired and left-out verbs are put back, or nothing is told."""

import pytest
from statements import label, told

from kg import Graph


def statements(annotate, text):
    return {
        f"{words}{'' if fact.factuality == 'Asserted' else f' [{fact.factuality}]'}"
        for words, fact in told(annotate(text), text).items()
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Norvik and Halden Marine bought the yard and the mill, respectively.",
            {"Norvik | bought | the yard", "Halden Marine | bought | the mill"},
        ),
        (
            "Ilse Marr and Tomas Rell received $2 million and $5 million respectively.",
            {"Ilse Marr | received | $2 million", "Tomas Rell | received | $5 million"},
        ),
        (
            "The ferry and the tanker sailed to Visby and Tartu respectively.",
            {"The ferry | sailed | to Visby", "the tanker | sailed | to Tartu"},
        ),
        (
            "Shares in Brevik and Ostby rose 4% and 7% respectively.",
            {"Shares in Brevik | rose | 4%", "Shares in Ostby | rose | 7%"},
        ),
        (
            "Norvik and Brevik own 40% and 35% of the port respectively.",
            {"Norvik | own | 40% of the port", "Brevik | own | 35% of the port"},
        ),
        ("Norvik, Brevik and Ostby bought the yard and the mill respectively.", set()),
        (
            "The two firms earned $3 million and $4 million respectively.",
            {"The two firms | earned | $3 million and $4 million respectively"},
        ),
        (
            "Norvik bought the yard, and Halden Marine the mill.",
            {"Norvik | bought | the yard", "Halden Marine | bought | the mill"},
        ),
        (
            "Norvik hired the lawyer and Brevik the auditor.",
            {"Norvik | hired | the lawyer", "Brevik | hired | the auditor"},
        ),
        (
            "Ilse Marr chairs the board; Tomas Rell, the audit committee.",
            {"Ilse Marr | chairs | the board", "Tomas Rell | chairs | the audit committee"},
        ),
        ("Exports rose 4% and imports 6%.", {"Exports | rose | 4%", "imports | rose | 6%"}),
        (
            "Marr moved to Oslo and Rell to Tartu.",
            {"Marr | moved | to Oslo", "Rell | moved | to Tartu"},
        ),
        (
            "Norvik sold cranes to Ostby and tugs to Brevik.",
            {"Norvik | sold | cranes to Ostby", "Norvik | sold | tugs to Brevik"},
        ),
        (
            "Norvik invested in ports and railways in Europe.",
            {"Norvik | invested | in ports and railways in Europe"},
        ),
        (
            "Norvik paid the fine, but Halden Marine did not.",
            {"Norvik | paid | the fine", "Halden Marine | did not pay | the fine [Denied]"},
        ),
        (
            "Ilse Marr signed the lease, and so did Tomas Rell.",
            {"Ilse Marr | signed | the lease", "Tomas Rell | did sign | the lease"},
        ),
        (
            "Norvik did not bid for the yard, but Brevik did.",
            {"Norvik | did not bid | for the yard [Denied]", "Brevik | did bid | for the yard"},
        ),
        (
            "Brevik has not paid the fine, nor has Ostby.",
            {
                "Brevik | has not paid | the fine [Denied]",
                "Ostby | has not paid | the fine [Denied]",
            },
        ),
        (
            "Sales rose 4% in France and 9% in Spain.",
            {"Sales | rose | 4% in France", "Sales | rose | 9% in Spain"},
        ),
        (
            "Dravik did not sign the accord, and neither did Pellam.",
            {
                "Dravik | did not sign | the accord [Denied]",
                "Pellam | did not sign | the accord [Denied]",
            },
        ),
        (
            "Bram Tolley voted for the plan; Oda Fenwick didn't.",
            {
                "Bram Tolley | voted | for the plan",
                "Oda Fenwick | did not vote | for the plan [Denied]",
            },
        ),
        (
            "Dravik owns 60% of the venture and Pellam the rest.",
            {"Dravik | owns | 60% of the venture", "Pellam | owns | the rest"},
        ),
        (
            "Marr studied law and Tolley medicine.",
            {"Marr | studied | law", "Tolley | studied | medicine"},
        ),
        (
            "Mr Marr sold cranes and Ms Tolley boats.",
            {"Mr Marr | sold | cranes", "Ms Tolley | sold | boats"},
        ),
        (
            "The former offered $4 million and the latter $5 million.",
            {"The former | offered | $4 million", "the latter | offered | $5 million"},
        ),
        ("Dravik cut its dividend, as did Pellam.", {"Dravik | cut | its dividend"}),
        (
            "Marr has resigned, but Rell has not.",
            {"Marr | has resigned", "Rell | has not resigned [Denied]"},
        ),
        (
            "Norvik, not Brevik, bought the yard.",
            {"Norvik | bought | the yard", "Brevik | bought | the yard [Denied]"},
        ),
    ],
)
def test_what_is_left_out_is_put_in_its_right_place(annotate, text, expected):
    assert statements(annotate, text) == expected


def test_a_pair_has_only_its_own_participants(annotate):
    found = annotate("The ferry and the tanker sailed to Visby and Tartu respectively.")
    assert [[label(found, n) for n in fact.participants] for fact in found.facts] == [
        ["ferry", "Visby"],
        ["tanker", "Tartu"],
    ]


def test_each_pair_has_its_own_count(annotate):
    found = annotate("Dravik, Pellam and Sorrel hired 20, 35 and 60 workers, respectively.")
    counts = [found.mentions[fact.objects[0]].amount for fact in found.facts]
    assert [(c.value, c.unit) for c in counts] == [(n, "worker") for n in ("20", "35", "60")]
    assert sum(mention.amount is not None for mention in found.mentions) == 3


def test_triples_cross_no_pairs(tmp_path):
    text = "Norvik and Brevik opened depots in Visby and Tartu respectively."
    (found,) = Graph(tmp_path / "store").extract([{"id": "1", "text": text}])
    places = {(t.subject, t.object) for t in found.triples if "depots" not in t.object}
    assert places == {("Norvik", "Visby"), ("Brevik", "Tartu")}


def test_a_report_stays_though_what_it_reports_is_doubtful(annotate):
    text = "Mr Harkle said the police had said the cards could help them foil a plot."
    facts = told(annotate(text), text)
    assert "Mr Harkle | said | the police had said the cards could help them foil a plot" in facts
