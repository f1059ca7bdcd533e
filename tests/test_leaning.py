"""A summary quotes a sentence with those that it leans on, and glosses only when sure."""

from itertools import pairwise

import pytest

import kg
from kg.summarize.methods import BUILT_IN_METHODS

FEE = "The council doubled the mooring fee in May."
BID = "Brevik and Ostby both bid for the quay."
# The sentence before, one that leans on it, and a word that only the second has.
LEANING = [
    (FEE, "This angered the trawler owners.", "trawler"),
    (BID, "The latter won the pilotage licence.", "pilotage"),
    (BID, "The former had the larger dredger.", "dredger"),
    (BID, "Both were founded by whalers.", "whalers"),
    (FEE, "That decision ruined the chandler.", "chandler"),
    (FEE, "But this did not deter the yachtsmen.", "yachtsmen"),
    (FEE, "Such increases usually alarm the ferrymen.", "ferrymen"),
    (FEE, "As a result, the herring fleet left the port.", "herring"),
    (FEE, "Because of this, the regatta moved to Tartu.", "regatta"),
    (FEE, "Karin Holt said this would bankrupt the cannery.", "cannery"),
    (FEE, "Instead, the smokehouse wanted a rebate.", "smokehouse"),
    ("Ingrid Solberg met Peter Lund in Tartu.", "They signed the warehouse lease.", "warehouse"),
]
STANDING = [
    ("This week the tugboat returned to Visby.", "tugboat"),
    ("Those who own a dinghy must pay twice.", "dinghy"),
    ("The former minister bought a schooner.", "schooner"),
    ("That the icebreaker sank surprised nobody.", "icebreaker"),
    ("Norvik sold the barge and this pleased its bank.", "barge"),
    ("Both cranes at the boatyard need repairs.", "boatyard"),
    ("Instead of a buoy, the port built a tower.", "buoy"),
    ("Ships such as the frigate pay no toll.", "frigate"),
]
# A claim, the sentence that refutes it, and a word that only the claim has.
REFUTED = [
    ("The mayor stole the lighthouse fund.", "That claim is false, the court found.", "lighthouse"),
    ("The mayor sold the foghorn.", "This is not true.", "foghorn"),
    ("The mayor sank the lifeboat.", "She denied the allegation on Monday.", "lifeboat"),
    ("The mayor owns a submarine.", "The story turned out to be a hoax.", "submarine"),
    ("The mayor burned the boathouse.", "None of this is true.", "boathouse"),
    ("The mayor hid the anchor.", "It isn't true, the auditors said.", "anchor"),
]
BLOG = "A blog made a claim last week."
LIST = "The inquiry rejected these claims:\n\n- The pilot was drunk.\n- The rudder was broken."


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    graph = kg.Graph(tmp_path_factory.mktemp("leaning") / "store")
    texts = [
        *(f"{first} {second}" for first, second, _ in LEANING),
        *(f"{FEE} {sentence}" for sentence, _ in STANDING),
        *(f"{BLOG} {claim} {answer}" for claim, answer, _ in REFUTED),
        LIST,
        "Q. Did you move the bollard?\nA. I did not.",
        "Karin Holt wrote to Ingrid Solberg. She painted the figurehead.",
    ]
    graph.ingest([{"text": text, "date": "2024-03-07"} for text in texts], workers=1)
    return graph


def quoted(graph, query, **options):
    return [sentence.text for sentence in graph.summarize(query, **options).sentences]


@pytest.mark.parametrize(("first", "second", "word"), LEANING + REFUTED)
def test_a_sentence_comes_with_the_one_that_it_leans_on(harbour, first, second, word):
    assert quoted(harbour, word)[-2:] == [first, second]


@pytest.mark.parametrize(("sentence", "word"), STANDING)
def test_a_sentence_that_stands_alone_comes_alone(harbour, sentence, word):
    assert quoted(harbour, word) == [sentence]


@pytest.mark.parametrize("method", BUILT_IN_METHODS)
@pytest.mark.parametrize(("first", "second", "word"), [LEANING[0], REFUTED[0]])
def test_every_method_quotes_both_or_neither(harbour, method, first, second, word):
    length = len(f"{first} {second}".split())
    assert (first, second) in pairwise(quoted(harbour, word, method=method, words=length))
    assert word not in harbour.summarize(word, method=method, words=length - 1).summary


def test_a_summary_says_why_it_leaves_all_out(harbour):
    assert "leans on other sentences" in harbour.summarize("trawler", words=8).notes[-1]


def test_a_timeline_keeps_the_sentences_together(harbour):
    assert quoted(harbour, "lighthouse", timeline=True) == list(REFUTED[0][:2])


def test_a_method_that_selects_for_itself_gets_the_neighbours_added(harbour):
    kg.register_summary_method("the-last", lambda pool: kg.Choice(pool.sentences[-1:]))
    assert quoted(harbour, "trawler", method="the-last") == list(LEANING[0][:2])


def test_a_listed_claim_comes_with_its_lead_in(harbour):
    lead_in, item = quoted(harbour, "rudder")
    assert (lead_in, item.lstrip("- ")) == (LIST.split("\n")[0], "The rudder was broken.")


def test_an_unsure_pronoun_gets_its_context_and_no_name(harbour):
    assert [sentence.display for sentence in harbour.summarize("figurehead").sentences] == [
        "Karin Holt wrote to Ingrid Solberg.",
        "She painted the figurehead.",
    ]


def test_a_guessed_speaker_is_shown_as_a_guess(graph):
    sure = '"The quay is safe. The winch needs a new cable," said Karin Holt.'
    guess = 'Tomas Rell said the dock was shut.\n\n"The capstan has rusted through."'
    graph.ingest([{"text": sure}, {"text": guess}])
    assert graph.summarize("quay").sentences[0].display.endswith(" [said by Karin Holt]")
    assert graph.summarize("capstan").sentences[0].display.endswith("[probably said by Tomas Rell]")


def test_you_is_not_glossed_and_a_far_speaker_is_a_guess(graph):
    speech = " ".join(f"The port handled {n} ships that month." for n in range(20, 30))
    graph.ingest(
        [
            {
                "text": "Karin Holt: What is the rule?\n\n"
                f"Tomas Rell: You need a permit for a slipway. {speech} The ferry needs repairs.\n\n"
                "Karin Holt: Thank you.\n\nTomas Rell: Not at all."
            }
        ]
    )
    near, far = (graph.summarize(word).sentences[0].display for word in ("slipway", "ferry"))
    assert near == "You need a permit for a slipway. [said by Tomas Rell]"
    assert far == "The ferry needs repairs. [probably said by Tomas Rell]"


@pytest.mark.parametrize(
    "text",
    [
        '"The quay is safe. The winch needs a cable," said one docker.',
        'Karin Holt called the quay "a total disgrace. We must rebuild it," she said.',
    ],
)
def test_no_note_names_a_plain_noun_or_who_is_named_already(graph, text):
    graph.ingest([{"text": text}])
    (sentence,) = graph.summarize("quay").sentences
    assert sentence.display == sentence.text


def test_a_question_comes_with_its_short_answer(harbour):
    assert quoted(harbour, "bollard") == ["Did you move the bollard?", "I did not."]


@pytest.mark.parametrize(
    ("claim", "answer", "factuality"),
    [
        ("The mayor sold the foghorn.", "None of this is true.", "Possible"),
        ("The mayor sold the foghorn.", "The story turned out to be a hoax.", "Possible"),
        ("The mayor sold the foghorn.", "That was wrong, and she has apologised.", "Asserted"),
        ("The mayor sold the foghorn.", "Those fears were unfounded.", "Asserted"),
        ("The paper sold the story.", "That story was false.", "Asserted"),
    ],
)
def test_only_a_verdict_puts_a_claim_in_doubt(annotate, claim, answer, factuality):
    assert annotate(f"{claim} {answer}").facts[0].factuality == factuality
