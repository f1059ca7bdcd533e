"""What the default summary takes from the graph, and what it leaves out."""

import pytest

from kg.options import SummaryOptions
from kg.retrieve.candidates import fill, open_pool
from kg.summarize.methods.affinity import Affinity
from kg.summarize.methods.legibility import legibility
from kg.summarize.methods.standing import part_played, support

OPENING = "Rain fell on the coast all week."


def pool_of(graph, texts, query, **options):
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(texts)], workers=1)
    pool = open_pool(graph.snapshot(), SummaryOptions(query=query, **options))
    fill(pool)
    return pool


def by_text(pool, values):
    return {sentence.text: value for sentence, value in zip(pool.background, values, strict=True)}


def test_a_party_to_the_main_clause_outranks_a_passing_mention(graph):
    texts = [
        "Norvik Ltd closed its shipyard in Visby.",
        "The harbour board fined Norvik Ltd on Monday.",
        "Ilse Marr opened a bakery near Norvik Ltd.",
    ]
    pool = pool_of(graph, [f"{OPENING} {text}" for text in texts], "Norvik")
    parts = by_text(pool, [part_played(s, pool.question) for s in pool.background])
    assert [parts[text] for text in texts] == [1, 0.7, 0]
    assert graph.summarize("Norvik", words=8).summary in texts[:2]


def test_the_fact_that_most_documents_tell_comes_first(graph):
    told = [
        "Norvik Ltd bought Halden Corp after long talks.",
        "Despite union protests, Norvik Ltd acquired Halden Corp.",
        "Norvik Ltd has bought Halden Corp, its rival.",
    ]
    alone = "Norvik Ltd painted its office in bright colours."
    pool = pool_of(graph, [alone, *told], "Norvik")
    documents = by_text(pool, support(pool.background))
    assert [documents[text] for text in (alone, *told)] == [1, 3, 3, 3]
    assert graph.summarize("Norvik", words=8).summary in told


@pytest.mark.parametrize(
    "faulty",
    ["Meanwhile Norvik Ltd closed a shipyard in Visby.", "Norvik Ltd rejected the plan on Monday."],
)
def test_a_sentence_that_reads_badly_alone_counts_less(graph, faulty):
    sound = "Norvik Ltd closed its shipyard in Visby."
    pool = pool_of(graph, [f"{OPENING} {text}" for text in (sound, faulty)], "Norvik")
    shares = by_text(pool, [legibility(s, pool.question) for s in pool.background])
    assert shares[faulty] < shares[sound] == 1


def test_a_word_of_like_meaning_bears_on_the_query(graph):
    text = "The baker sold warm bread. Two men were jailed on Monday."
    words = Affinity(pool_of(graph, [text], "Was anyone arrested?", documents=["0"])).words
    assert words["jail"] > 2 * words["bread"]


@pytest.mark.parametrize("focus", [0, 2, 1e300])
def test_any_focus_fills_the_summary(graph, focus):
    graph.ingest([{"id": "a", "text": f"{OPENING} Norvik Ltd closed its shipyard in Visby."}])
    summary = graph.summarize("Who closed a shipyard?", documents="a", focus=focus)
    assert len(summary.sentences) == 2
