"""The rules on parses that are built by hand, so that no change of model can break these tests.

A token is written word/tag/label/head, where the head is a token's number. A lemma may follow.
"""

import pytest

from extract.derived.wording import wording_of
from extract.extractor import Extractor, Text
from extract.parsing import Parsed


class GivenParse:
    def __init__(self, parsed):
        self._parsed = parsed

    def parse(self, segments):
        return [self._parsed for _ in segments]


def facts_of(parse):
    rows = [token.split("/") for token in parse.split()]
    words, tags, labels, heads = ([row[n] for row in rows] for n in range(4))
    lemmas = [row[4] if len(row) > 4 else row[0] for row in rows]
    names = [(n, n + 1, "ORG") for n, tag in enumerate(tags) if tag == "NNP"]
    parser = GivenParse(Parsed(words, tags, lemmas, list(map(int, heads)), labels, names))
    text = " ".join(words)
    (found,) = Extractor(parser).findings([Text(text)])
    return [(fact, wording_of(text, fact.spans())) for fact in found.annotations.facts]


def told(parse):
    return [
        (" | ".join(filter(None, (w.subject, w.predicate, w.object, *w.arguments))), f.factuality)
        for f, w in facts_of(parse)
        if f.standing == "Telling"
    ]


@pytest.mark.parametrize(
    ("parse", "expected"),
    [
        (
            "Norvik/NNP/nsubj/1 sold/VBD/ROOT/1/sell cranes/NNS/dobj/1 and/CC/cc/2 tugs/NNS/conj/2 "
            "././punct/1",
            [("Norvik | sold | cranes", "Asserted"), ("Norvik | sold | tugs", "Asserted")],
        ),
        (
            "Norvik/NNP/nsubj/3 did/VBD/aux/3/do not/RB/neg/3 buy/VB/ROOT/3 Halden/NNP/dobj/3 "
            "././punct/3",
            [("Norvik | did not buy | Halden", "Denied")],
        ),
        (
            "Norvik/NNP/nsubj/1 agreed/VBD/ROOT/1/agree to/TO/aux/3 buy/VB/xcomp/1 "
            "Halden/NNP/dobj/3 ././punct/1",
            [("Norvik | agreed to buy | Halden", "Planned")],
        ),
        (
            "Norvik/NNP/nsubj/1 said/VBD/ROOT/1/say that/IN/mark/4 Halden/NNP/nsubj/4 "
            "sank/VBD/ccomp/1/sink ././punct/1",
            [("Norvik | said | that Halden sank", "Asserted"), ("Halden | sank", "Asserted")],
        ),
        (
            "Norvik/NNP/nsubj/1 hired/VBD/ROOT/1/hire auditors/NNS/dobj/1 who/WP/nsubj/4 "
            "sued/VBD/relcl/2/sue Halden/NNP/dobj/4 ././punct/1",
            [
                ("Norvik | hired | auditors who sued Halden", "Asserted"),
                ("auditors | sued | Halden", "Asserted"),
            ],
        ),
        (
            "The/DT/det/1 ferry/NN/nsubj/2 sailed/VBD/ROOT/2/sail to/IN/prep/2 Halden/NNP/pobj/3 "
            "././punct/2",
            [("The ferry | sailed to | Halden", "Asserted")],
        ),
        ("It/PRP/nsubj/1 is/VBZ/ROOT/1/be unclear/JJ/acomp/1 ././punct/1", []),
    ],
)
def test_what_a_parse_tells(parse, expected):
    assert told(parse) == expected


def test_in_a_passive_the_agent_acts():
    ((fact, wording),) = facts_of(
        "Halden/NNP/nsubjpass/2 was/VBD/auxpass/2/be bought/VBN/ROOT/2/buy by/IN/agent/2 "
        "Norvik/NNP/pobj/3 ././punct/2"
    )
    assert (wording.subject, wording.predicate) == ("Halden", "was bought by")
    assert (fact.subjects, fact.objects, fact.is_passive) == ((1,), (0,), True)


def test_a_hedged_failure_is_negated():
    *_, (fact, _) = facts_of(
        "Norvik/NNP/nsubj/2 may/MD/aux/2 fail/VB/ROOT/2 to/TO/aux/4 buy/VB/xcomp/2 "
        "Halden/NNP/dobj/4 ././punct/2"
    )
    assert (fact.action, fact.factuality, fact.negated) == ("buy", "Possible", True)
