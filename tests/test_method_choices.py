"""What each paper's method chooses, on texts small enough for the comment to do the sums."""

import pytest
from conftest import ROOT, kg

from kg.summarize.methods.patterns import NO_MATCH_NOTE
from kg.topics import lda

approx = pytest.approx


def summary_of(graph, sentences, method, query="", *, count=20, title="", **options):
    """With room for `count` sentences."""
    graph.ingest([{"id": "a", "title": title, "text": " ".join(sentences)}])
    words = count * max(len(sentence.split()) for sentence in sentences)
    return graph.summarize(query, method=method, words=words, explain=True, **options)


def scores(graph, sentences, *arguments, **options):
    """Of the sentences that are chosen, by their numbers."""
    summary = summary_of(graph, sentences, *arguments, **options)
    return approx({sentences.index(s.text): s.score for s in summary.sentences}, abs=0.006)


CRANES = [
    "Sailors painted the crane.",
    "It is the crane, as it was.",
    "The rusty crane lifted heavy boxes.",
    "The tall crane dropped wet ropes.",
    "A green crane crushed empty barrels.",
]


def test_patterns_ranks_by_the_score_of_the_pattern(graph):
    # As symbols: NNS VBD Q; Q; and three times JJ Q VBD JJ NNS. Of 19 symbols, 5 are Q.
    #   Q → VBD → JJ → NNS   5/19 × 3/5 × 3/4 × 3/6 = 0.0592
    #   NNS → VBD → JJ → Q   4/19 × 1/4 × 3/4 × 3/6 = 0.0197
    #   JJ → NNS → VBD → Q   6/19 × 3/6 × 1/4 × 1/4 = 0.00987
    # The first sentence has two of the last pattern's three steps: 0.00987 × 2/3 / 0.0592 = 0.11.
    summary = summary_of(graph, CRANES, "patterns", "crane")
    assert list(summary.explanation["patterns"].values()) == [0.0592, 0.0197, 0.00987]
    assert summary.sentences[1].pattern == '"crane" → VBD → JJ → NNS'
    assert scores(graph, CRANES, "patterns", "crane") == {0: 0.11, 2: 1, 3: 1, 4: 1}
    assert scores(graph, CRANES, "patterns", "crane", count=1) == {2: 1}


def test_the_query_that_is_shown_selects_the_sentences(graph, tmp_path):
    sentences = ["Ilse Marr lifted heavy boxes.", "She dropped wet ropes.", "That was Marr."]
    summary = summary_of(graph, sentences, "patterns", "Ilse Marr")
    # Only the graph knows who "She" is.
    assert [sentence.text for sentence in summary.sentences] == sentences[:2]
    rows = graph.query(summary.explanation["sparql"])
    assert {row["context"] for row in rows} == {sentence.iri for sentence in summary.sentences}
    shown = kg(graph, "summarize", "Ilse Marr", "--method", "patterns", "--explain").stdout
    assert summary.explanation["sparql"] in shown


def test_only_the_words_of_a_topic_make_a_pattern(graph, monkeypatch):
    # The first two have the same tags, but a topic of four words has only those that recur.
    monkeypatch.setattr(lda, "TOPIC_TERMS", 4)
    sentences = [
        "The crane dropped wet ropes.",
        "The crane lifted heavy boxes.",
        "Dockers lifted heavy boxes.",
    ]
    assert scores(graph, sentences, "patterns", "crane") == {1: 1.005}


@pytest.mark.parametrize("query", ['crane" } #', "crane (a|b) \\ $1", "İ crane ß"])
def test_no_query_can_break_the_sparql(graph, query):
    assert summary_of(graph, CRANES, "patterns", query).explanation["sparql"]


def test_patterns_says_when_none_is_matched(graph):
    summary = summary_of(graph, CRANES[1:2], "patterns", "crane")
    assert (summary.summary, summary.notes) == (CRANES[1], [NO_MATCH_NOTE])


LIFTS = ["Cranes lifted steel beams.", "Cranes lifted grain sacks.", "Bakers sold warm rye bread daily."]  # fmt: skip


def test_tfidf_adds_importance_and_likeness_to_the_most_important(graph):
    # A word weighs ln(1 + 3/1) = 1.39, or ln(1 + 3/2) = 0.92 if two sentences have it. The sums are
    # 4.61, 4.61 and 8.32, or 0.55, 0.55 and 1. The first two have a cosine of 0.30, so the likeness
    # is 1.30, 1.30 and 1, or 1, 1 and 0.77. With no query, all count a tenth.
    assert scores(graph, LIFTS, "tfidf") == {0: 0.155, 1: 0.155, 2: 0.177}
    assert scores(graph, LIFTS, "tfidf", count=1) == {2: 0.177}


def test_mmr_passes_over_an_echo(graph):
    # Relevance is half of that likeness: 0.5, 0.5 and 0.38. After the first, the second has
    # 0.7 × 0.5 - 0.3 × 0.30 = 0.259, and the third 0.7 × 0.38 = 0.268.
    assert scores(graph, LIFTS, "mmr", count=2) == {0: 0.35, 2: 0.268}


CARS = [
    "Gulls circled the mast.",
    "Tulips bloomed early.",
    "Bread sold well.",
    "The car skidded badly.",
    "Ilse Marr washed the car.",
    "The taxi waited outside.",
    "Snow fell overnight.",
]


def test_wordnet_multiplies_likeness_to_the_query_by_names(graph):
    # A car is an automobile, at depth 11, and a taxi one step below: 2 × 11 / (11 + 12) = 0.96.
    # All three have the same place and n(s), and a name doubles one: 1, 2 and 0.96.
    assert scores(graph, CARS, "wordnet", "automobile") == {3: 0.5, 4: 1, 5: 0.478}


def test_wordnet_scores_a_text_without_names(graph):
    # With no title and no query, n(s) P(s) is left: the two on cranes are alike, the fourth is inside.
    sentences = [*LIFTS[:2], "Tulips bloomed early.", "The kettle whistled loudly.", "Snow fell overnight."]  # fmt: skip
    assert scores(graph, sentences, "wordnet") == {0: 1, 1: 1, 2: 0.5, 3: 0.25, 4: 0.5}


@pytest.mark.parametrize("method", ["wordnet", "diversity", "concepts", "features"])
def test_a_search_finds_the_query_in_other_words(graph, method):
    texts = [
        "The car skidded into a ditch.",
        "Tulips bloomed early in the park.",
        "The machine printed the tickets.",
        "The firm hired Peter Carr and Anna Motorcar.",
    ]
    graph.ingest([{"text": text} for text in texts])
    summary = graph.summarize("automobile", method=method)
    assert (summary.summary, "car" in summary.added_terms) == (texts[0], True)
    assert not graph.summarize("automobile", method="tfidf").sentences


def test_a_synonym_counts_in_a_phrase_and_a_like_word_is_owned_up_to(graph):
    texts = [
        "Automobile sales rose in the north.",
        "A strike held back automobile sales.",
        "Dealers blamed the snow for weak car sales.",
        "The officer drew a pistol.",
    ]
    graph.ingest([{"text": text} for text in texts])
    assert len(graph.summarize("automobile sales", method="wordnet").sentences) == 3
    summary = graph.summarize("firearm", method="wordnet")
    assert summary.summary == texts[3] and "related terms" in summary.notes[0]


def test_diversity_prefers_the_opposite(graph):
    sentences = [
        "The harbour water was hot.",
        "The harbour water was salty.",
        "The harbour air was foggy.",
        "The harbour air was cold.",
    ]
    # Against the first, R is 2/3, 1/3 and 1/3, and D is 0, 0 and 1/3: 1 - (R - D) = 1/3, 2/3 and 1.
    assert scores(graph, sentences, "diversity", "harbour", count=2) == {0: 1, 3: 1}
    # Without antonyms, D is the share of words that match nothing: 1 - (1/3 - 2/3) for both of the last.
    assert scores(graph, sentences, "diversity", "harbour", count=2, antonyms=False) == {
        0: 1,
        2: 4 / 3,
    }


def test_concepts_goes_by_the_articles_that_the_query_shares(graph):
    graph.add_reference(ROOT / "tests/data/reference.ttl")
    sentences = ["The ship left late.", "Two passengers waved.", "Tulips bloomed early."]
    # In the articles Lifeboat and Ferry, "lifeboat" weighs 1.95 and 1.04, and "passengers" 1.09 and
    # 1.04: a cosine of 0.96. "Ship" has 0.20 and 0.19 there, and 0.34 and 0.20 in two others: 0.55.
    # The title is like nothing, and n(s) and P(s) are equal, so the cosines alone decide.
    assert scores(graph, sentences, "concepts", "lifeboat", title="Diary") == {
        0: 0.555 / 0.964,
        1: 1,
    }


NAMES = [
    "Norvik Ltd sold an old crane on Monday.",
    "Norvik Ltd met Halden Ltd in Oslo again.",
    "Halden Ltd sued Norvik Ltd in Oslo later.",
    "Norvik Ltd hired Ilse Marr in Bergen too.",
]


def test_entities_takes_the_commonest_names_and_then_new_ones(graph):
    # Halden and Oslo occur twice, Marr and Bergen once. A query word, Norvik and two names give
    # 1 + 1 + 0.5 × (2 + 2)/2 = 3. Then only the last has new names: 1 + 0.5 × (1 + 1)/2.
    assert scores(graph, NAMES, "entities", "Norvik", count=2) == {1: 3.005, 3: 1.5}


def test_the_steady_algorithm_wants_two_new_names_before_more_query_words(graph):
    sentences = [
        "Norvik Ltd sold Halden Ltd a crane there.",
        "Norvik Ltd painted its oldest crane bright red.",
        "Norvik Ltd hired Ilse Marr in Bergen too.",
    ]
    # By 3.1 they have 3.5, 3 and 3, so the first goes first. Then the second has two query words
    # and no new name, which scores nothing. The third has one and two: 1 + 1, and 1/4 for its rank.
    query = "What about the Norvik crane?"
    assert scores(graph, sentences, "entities-steady", query, count=2) == {0: 0.5, 2: 2.25}


def test_features_adds_up_six_features(graph):
    sentences = ["The car hit a wall.", "The old car hit a tree.", "A baker sold the car."]
    # The first is best in elements, focus and LexRank, and no chain is strong: 0.7 + 0.4 + 0.7.
    # The second has the same element among more, and the same word among more: 0.7 × 5/6 +
    # 0.4 × 10/11 + 0.7. It follows the first, at a cosine of 0.26: 0.4 × 1 + 0.4 × 0.26 more.
    assert scores(graph, sentences, "features", "car", count=2) == {0: 1.8, 1: 2.15}
