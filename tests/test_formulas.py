"""Each paper's formulas, on examples small enough to check on paper."""

from collections import Counter
from itertools import pairwise, permutations
from math import log, prod
from random import Random

import numpy as np
import pytest
from conftest import DBR, ROOT, kg

from kg.evaluate.rouge import rouge
from kg.linking.backends.local_loading import thing_number
from kg.options import SummaryOptions
from kg.retrieve.candidates import fill, open_pool
from kg.summarize.methods import (
    diversity,
    entities,
    entities_neural,
    entities_steady,
    features,
    mmr,
    patterns,
)
from kg.summarize.methods.lexical_chains import chain_strength, lexical_chains
from kg.summarize.methods.vectors import TfIdf, cosines, likelihood_ratio, page_rank
from kg.topics.concepts import concept_table
from kg.topics.wordnet import Meanings, word, wu_palmer

approx = pytest.approx


def pool_of(graph, text, query):
    graph.ingest([{"id": "a", "text": text}])
    pool = open_pool(graph.snapshot(), SummaryOptions(query=query))
    fill(pool)
    return pool


def chosen(graph, sentences, method, query="", *, count=1, **options):
    """The numbers of the sentences that a method takes, given room for `count` of them."""
    graph.ingest([{"id": "a", "text": " ".join(sentences)}])
    words = count * max(len(sentence.split()) for sentence in sentences)
    summary = graph.summarize(query, method=method, words=words, documents="a", **options)
    return sorted(sentences.index(sentence.text) for sentence in summary.sentences)


ASIDE = "The weather stayed rather dull all week."
NAMES = [
    "Norvik Ltd sold an old crane on Monday.",
    "Norvik Ltd met Halden Ltd in Oslo again.",
    "Halden Ltd sued Norvik Ltd in Oslo later.",
    "Norvik Ltd hired Ilse Marr in Bergen too.",
]
CARS = [
    ASIDE,
    "A gardener planted tulips near the fence.",
    "The mechanic repaired an old automobile engine.",
    "Ilse Marr baked bread for the fair.",
]
SHARED_WORDS = [
    ASIDE,
    "Heavy cranes lifted steel onto waiting ships.",
    "Harbour workers loaded steel ships using cranes.",
    "Harbour workers demanded higher wages last spring.",
]
ECHO = [
    "Storms closed the harbour and damaged cranes.",
    "Storms closed the harbour, angering local fishermen.",
    "The harbour museum opened a new wing.",
]


def test_lead_takes_the_first_sentences(graph):
    assert chosen(graph, CARS, "lead", "Which mechanic repaired it?", count=2) == [0, 1]


@pytest.mark.parametrize("method", ["mmr", "diversity"])
def test_the_second_choice_does_not_echo_the_first(graph, method):
    first, second = chosen(graph, ECHO, method, "harbour", count=2)
    assert first in (0, 1) and second == 2


def test_the_network_picks_the_first_sentence(graph, monkeypatch):
    weights = [[0.0]] * (len(entities_neural.INPUTS) + 1)
    for sign, expected in ((1, 0), (-1, 3)):
        weights[entities_neural.INPUTS.index("early")] = [sign]
        network = {"hidden": weights, "hidden bias": [0.0], "output": [1.0]}
        monkeypatch.setattr(entities_neural, "fitted", {"entities-neural": network}.get)
        assert chosen(graph, NAMES, "entities-neural", "Norvik") == [expected]


@pytest.mark.parametrize("method", ["wordnet", "diversity"])
def test_wordnet_finds_the_query_in_other_words(graph, method):
    assert chosen(graph, CARS, method, "What about the car?") == [2]


@pytest.mark.parametrize("method", ["concepts", "features"])
def test_of_several_matches_one_on_their_common_theme_is_taken(graph, method):
    sentences = [
        "Two workers ate their lunch very slowly.",
        *SHARED_WORDS[1:],
        "Harbour workers loaded grain ships at night.",
    ]
    (number,) = chosen(graph, sentences, method, "workers")
    assert sentences[number].startswith("Harbour workers loaded")


def test_focus_moves_auto_from_the_lead_to_the_query(graph):
    sentences = [*ECHO, *SHARED_WORDS, *CARS[1:]]
    query = "Which mechanic repaired an automobile engine?"
    assert chosen(graph, sentences, "auto", query) == [8]
    assert chosen(graph, sentences, "auto", query, focus=0) == [0]


@pytest.mark.parametrize(
    ("sentence", "is_quotable"),
    [
        ("She pictured a new crane on the old quay.", True),
        ("The mayor was pictured leaving the old crane.", True),
        ("The crane (pictured in May) stands on the quay.", False),
        ("The mayor, pictured with the crane, opened the quay.", False),
        ("Pictured is the new crane on the old quay.", False),
        ("The crane (far left) stands on the old quay.", False),
    ],
)
def test_only_a_caption_is_unquotable(graph, sentence, is_quotable):
    assert pool_of(graph, sentence, "crane").background[0].is_quotable == is_quotable


def test_conditional_probabilities():
    priors, following = patterns.probabilities([["NN", "VB", "NN"], ["NN", "JJ"]])
    assert priors == {"NN": 0.6, "VB": 0.2, "JJ": 0.2}
    assert following == {"NN": {"VB": approx(1 / 3), "JJ": approx(1 / 3)}, "VB": {"NN": 1}}


@pytest.mark.parametrize("seed", range(20))
def test_best_first_search_finds_what_brute_force_does(seed):
    random, symbols = Random(seed), "abcdeQR"
    priors = {symbol: random.random() for symbol in symbols}
    following = {a: {b: random.random() for b in symbols if random.random() < 0.7} for a in symbols}
    paths = [p for size in (4, 5) for p in permutations(symbols, size) if {"Q", "R"} & set(p)]
    scored = [
        (priors[p[0]] * prod(following[a].get(b, 0) for a, b in pairwise(p)), p) for p in paths
    ]
    expected = [path for score, path in sorted(scored, reverse=True)[:10] if score]
    assert [path for _, path in patterns.best_patterns(priors, following, {"Q", "R"})] == expected


def test_a_partial_match_is_a_run_with_a_query_term():
    pieces = patterns.pieces_of({"first": (0.6, tuple("aQbc"))}, {"Q"})
    shares = {"".join(piece.symbols): round(3 * piece.share) for piece in pieces}
    assert shares == {"aQbc": 3, "aQb": 2, "Qbc": 2, "aQ": 1, "Qb": 1}


def test_tf_idf_and_cosine():
    weights = TfIdf([{"a": 2, "b": 1}, {"a": 1}]).weights
    assert weights == approx(np.array([[2 * log(2), log(3)], [log(2), 0]]))
    assert cosines(np.array([[3.0, 4.0]]), np.array([[1.0, 0.0]])) == approx(0.6)


def test_entity_coverage(graph):
    text = "Norvik Ltd sold a crane to Halden Ltd. Norvik Ltd met Halden Ltd in Oslo."
    pool = pool_of(graph, text, "Norvik crane")
    coverage, (first, second) = entities.Coverage(pool), pool.background
    assert coverage.score(first, set()) == 2 + 1 + 0.5 * 2 / 2
    assert coverage.score(second, first.names) == 1 + 0.5 * 1 / 2
    coverage.frequency = Counter(dict(zip("abcdefgh", range(8), strict=True)))
    assert entities_steady.topic_set(coverage, {"h"}) == {"norvik", *"gfedc"}


def test_the_network():
    network = {"hidden": [[1.0], [2.0]], "hidden bias": [-1.0], "output": [3.0]}
    assert entities_neural.forward(network, np.array([[1.0, 0.5]])) == approx(3 * np.tanh(1))


def test_wordnet_similarity():
    assert word("gees").path == word("goos").path
    shared, depths = 12, (len(word("wolf").path), len(word("lion").path))
    assert word("wolf").path[shared - 1] == word("lion").path[shared - 1]  # Both are carnivores.
    assert wu_palmer(["wolf", "xyz"], ["lion", "xyz"]) == approx(
        np.array([[2 * shared / sum(depths), 0], [0, 1]])
    )
    assert Meanings([["car", "xyz"]]).like(["automobil", "tulip"]) == approx([0.5])


def test_redundancy_and_diversity():
    meanings = Meanings([["car", "hot"], ["automobil", "cold", "xyz", "zyx"]])
    assert (
        diversity.redundancy(Meanings([["car", "abc"], ["automobil", "x", "xyz", "zyx"]]))[0, 1]
        == 1 / 4
    )
    assert diversity.diversity(meanings, antonyms=True)[0, 1] == (1 / 2 + 1 / 4) / 2
    assert (
        diversity.diversity(Meanings([["car", "abc"], ["car"]]), antonyms=False)[0, 1]
        == (1 / 2 + 0) / 2
    )


def test_marginal_relevance():
    rescore = mmr.marginal_relevance(np.array([1.0, 0.5]), np.array([[1.0, 0.2], [0.2, 1.0]]))
    assert rescore([0]) == approx([0.7 - 0.3, 0.35 - 0.06])


def test_likelihood_ratio_and_page_rank():
    assert likelihood_ratio(2, 2, 0, 2) == approx(8 * log(2))
    assert likelihood_ratio(1, 4, 2, 4) == 0
    assert page_rank(np.array([[0.0, 1.0], [0.0, 1.0]])) == approx([0.075, 0.925])


def test_the_features_of_chali_and_joty(graph):
    pool = pool_of(graph, "The old car hit a wall. A red car left. The car stopped there.", "car")
    first, _, third = pool.background
    assert features.basic_elements(first) == {
        ("car", "old", "amod"),
        ("hit", "car", "nsubj"),
        ("hit", "wall", "dobj"),
    }
    assert features.term_weights(pool) == {"car": 1.0, "auto": 0.7}
    assert (features.document_overlap(third, first), features.document_overlap(first, third)) == (
        0.5,
        0,
    )
    assert features.deletion_score({"a", "b"}, {"May"}, {"a"}, {"May"}) == 0.5 + 0.3
    assert features.backward_order(np.array([[1, 0, 0], [0, 1, 1], [0, 1, 1.0]]))[0] == 1
    chains = lexical_chains(["car", "automobil", "car", "tulip"])
    assert [(chain, chain_strength(chain)) for chain in chains] == [
        ({"car": 2, "automobil": 1}, 1),
        ({"tulip": 1}, 0),
    ]


def test_rouge():
    assert rouge("ROUGE-1", "x y", ["x z w v"]) == approx((50, 25, 100 / 3))
    assert rouge("ROUGE-2", "x y z", ["x y w", "q r"]).f1 == 25
    assert rouge("ROUGE-SU4", "x y z", ["x z"]) == approx((50, 100, 200 / 3))


@pytest.fixture
def with_concepts(graph):
    graph.add_reference(ROOT / "tests/data/reference.ttl")
    return graph


def test_a_title_boosts_a_term_and_relatedness_has_four_parts(with_concepts):
    table = concept_table(with_concepts.snapshot().settings, with_concepts.folder)
    ferry, lifeboat = (thing_number(DBR + name) for name in ("Ferry", "Lifeboat"))
    assert list(table.concepts_for("lifeboat")) == [lifeboat, ferry]
    # "Ferry" is in four articles and "lifeboat" in two of those. They link to each other, to nothing
    # else in common, and share their one category.
    assert table.relatedness(ferry, lifeboat) == approx((2 / 8**0.5 + 0.6 + 0 + 1) / 4)


def test_senses_labels_and_holes(with_concepts):
    for context, sense in (
        ("It built a nest in the marsh", "Crane (bird)"),
        ("It lifts cargo", "Crane (machine)"),
    ):
        assert with_concepts.concepts("crane", context=context).concepts[0].label == sense
    with_concepts.ingest(
        [{"id": "a", "text": "The ferry left the harbour. The ferry returned to the harbour."}]
    )
    hole = with_concepts.holes("a").concepts[0]
    assert (hole.label, sorted(hole.because)) == ("Lifeboat", ["Ferry", "Harbour"])
    assert with_concepts.topics(labels=True)[0][0].label in ("Ferry", "Harbour")


def test_without_a_reference_wordnet_stands_in_and_says_so(examples):
    done = kg(
        examples, "concepts", "bank", "--context", "We fished from the sloping land by the river"
    )
    assert "sloping land" in done.stdout.splitlines()[1] and "WordNet" in done.stderr
    assert "norvik" in kg(examples, "topics").stdout
    assert examples.holes("oil-spill.md").concepts
