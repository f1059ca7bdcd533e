import json
from datetime import date

import pytest
import rdflib
from conftest import EXAMPLES, column, dump, kg, serving, write_rows

from kg import BUILT_IN_METHODS, Graph, UsageError


def documents(summary):
    return {sentence.document for sentence in summary.sentences}


@pytest.mark.parametrize("method", BUILT_IN_METHODS)
def test_every_method_cites_exact_slices_within_the_budget(examples, method):
    summary = examples.summarize("Halden takeover", method=method, words=60, explain=True)
    table = examples.snapshot().documents
    assert 20 < len(summary.summary.split()) <= 60
    assert "takeover" in summary.summary and summary.explanation["terms"]
    assert len(set(summary.summary.split("\n"))) == len(summary.sentences)
    for sentence in summary.sentences:
        (document,) = table.documents(table.with_keys([table.named(sentence.document)]))
        assert document.text[sentence.start : sentence.end] == sentence.text
    assert any(sentence.chain for sentence in summary.sentences)
    assert examples.summarize("zebra", method=method).notes == ["No sentence matches."]
    assert examples.summarize(documents=["wire-1"], method=method).sentences


@pytest.mark.parametrize("method", ["auto", "patterns"])
def test_the_same_summary_in_every_process_whatever_the_history(examples, tmp_path, method):
    lived = Graph(examples.folder.with_name(f"lived-{method}"))
    lived.ingest([{"id": n, "text": f"The Halden takeover failed {n} times."} for n in range(30)])
    for path in sorted(EXAMPLES.iterdir(), reverse=True):
        lived.ingest(path)
    lived.remove(*map(str, range(30)))
    arguments = (
        "summarize",
        "Halden takeover",
        "--method",
        method,
        "--format",
        "json",
        "--explain",
    )
    assert (
        kg(lived, *arguments).stdout
        == kg(examples, *arguments).stdout
        == kg(examples, *arguments).stdout
    )


def test_a_short_text_gives_its_one_matching_sentence(graph):
    graph.ingest([{"id": "a", "text": "The ferry sailed to Visby. The crane lifted the cargo."}])
    for options in ({}, {"ratio": 0.1}, {"documents": ["a"]}, {"words": 2}):
        assert graph.summarize("crane", **options).summary == "The crane lifted the cargo."
    assert "No sentence matches" in kg(graph, "summarize", "zebra").stdout


def test_a_partial_match_does_not_pass_for_an_answer(examples):
    assert examples.summarize("valve warship").notes == [
        '"valve" and "warship" never occur together in a sentence. These are partial matches.'
    ]
    assert 'No sentence has "zebra"' in examples.summarize("valve zebra").notes[0]


def test_an_opening_pronoun_is_explained_and_captions_are_skipped(graph):
    text = "Ilse Marr runs the port. She sold the crane. The crane (pictured) is very old indeed."
    graph.ingest([{"text": text}])
    (sentence,) = graph.summarize("crane").sentences
    assert (sentence.text, sentence.display) == (
        "She sold the crane.",
        "She [Ilse Marr] sold the crane.",
    )


def test_the_same_fact_in_other_words_is_told_once(graph):
    texts = [
        "Norvik Ltd bought Halden Ltd in a surprise move.",
        "After long talks, Halden Ltd was bought by Norvik Ltd last spring.",
    ]
    graph.ingest([{"text": text} for text in texts])
    assert len(graph.summarize("Halden").sentences) == 1


def test_the_filters_are_hard(examples):
    assert documents(examples.summarize("takeover", entities="Viktor Amsel")) == {"wire-2"}
    assert documents(examples.summarize(speakers="Ilse Marr")) == {"oil-spill.md"}
    assert not examples.summarize("takeover", collection="none").sentences
    dated = examples.summarize("takeover", since=date(2024, 9, 1))
    assert documents(dated) == {"wire-5", "wire-6"}
    assert dated.notes == ["2 undated documents were left out by the date filter."]


def test_a_timeline_goes_by_the_events_own_days(examples):
    days = {
        s.section: s.document
        for s in examples.summarize("Norvik", timeline=True, words=300).sentences
    }
    assert list(days) == sorted(days)
    assert (days["2024-03-04"], days["2024-10-01"]) == ("norvik-bid.txt", "wire-6")


@pytest.mark.parametrize("method", ["auto", "mmr"])
def test_an_update_leaves_out_what_is_known(graph, method):
    old = "Norvik Ltd bought Halden Ltd."
    graph.ingest(
        [
            {"id": "old", "date": "2024-01-01", "text": old},
            {
                "id": "new",
                "date": "2024-02-01",
                "text": f"{old} Norvik Ltd now closes the Tartu yard.",
            },
        ]
    )
    for known in ({"known": ["old"]}, {"known_until": date(2024, 1, 15)}):
        assert (
            graph.summarize("Norvik", method=method, **known).summary
            == "Norvik Ltd now closes the Tartu yard."
        )


def test_opinions_have_sides_and_holders(examples, graph):
    texts = [
        "Ilse Marr welcomed the tax.",
        "Peter Berg said the tax was not fair.",
        "The tax starts in May.",
    ]
    graph.ingest([{"text": text} for text in texts])
    views = [(s.section, s.holder) for s in graph.summarize("tax", opinions=True).sentences]
    assert views == [("for", "Ilse Marr"), ("against", "Peter Berg")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.txt", "valve\n"),
        ("mine.ttl", '<urn:a> <http://www.w3.org/2004/02/skos/core#prefLabel> "valves" .'),
    ],
)
def test_a_profile_brings_its_interests_forward(examples, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert "valve" not in examples.summarize("Norvik", words=30).summary
    assert "valve" in examples.summarize("Norvik", words=30, profile=tmp_path / name).summary


def test_a_saved_summary_never_cites_what_is_gone(graph):
    rows = [
        {"id": "a", "text": "Norvik bought a crane. Norvik hired two auditors."},
        {"id": "b", "text": "Norvik closed the yard."},
    ]
    graph.ingest(rows)
    before = dump(graph)
    graph.summarize("Norvik", method="patterns")
    assert dump(graph) == before
    graph.summarize("Norvik", method="patterns", save=True)
    assert "Saved as" in kg(graph, "summarize", "yard", "--save").stderr
    graph.rebuild()
    assert {row["query"] for row in graph.query("entity-in-summaries", {"name": "Norvik"})} == {
        "Norvik",
        "yard",
    }
    graph.ingest([{"id": "a", "text": "Halden sank. Norvik hired two auditors."}])
    graph.remove("b")
    assert [row["sentence"] for row in graph.query("saved-summaries")] == [
        "Norvik hired two auditors."
    ]
    graph.remove("a")
    assert dump(graph) == []


def test_formats(graph):
    graph.ingest([{"id": "a", "text": "Norvik bought a <b>crane</b> [today]."}])
    assert (
        r"\<b\>crane\</b\> \[today\]"
        in kg(graph, "summarize", "Norvik", "--format", "markdown").stdout
    )
    turtle = rdflib.Graph().parse(
        data=kg(graph, "summarize", "Norvik", "--format", "turtle").stdout
    )
    assert rdflib.Literal("Norvik bought a <b>crane</b> [today].") in set(turtle.objects())
    assert column(graph, "SELECT ?s { ?s a kg:Summary }") == []


def test_a_batch_keeps_going_past_a_bad_query(examples, tmp_path):
    lines = [
        {"id": "x", "query": "oil", "documents": ["nope"]},
        {"id": "y", "query": "oil", "documents": None, "words": 9},
    ]
    done = kg(
        examples,
        "summarize",
        "--batch",
        write_rows(tmp_path / "q.jsonl", lines),
        "--format",
        "json",
        status=1,
    )
    assert "query x" in done.stderr
    assert (json.loads(done.stdout)["id"], json.loads(done.stdout)["summary"]) == (
        "y",
        "The oil reached two beaches on Gotland.",
    )


def test_from_a_url_follows_redirects_and_leaves_no_store(graph):
    page = (EXAMPLES / "commission-inquiry.html").read_bytes()

    def respond(path, body):
        return (
            (200, {"Content-Type": "text/html"}, page)
            if path == "/new"
            else (301, {"Location": "/new"}, b"")
        )

    with serving(respond) as (url, _):
        done = kg(
            graph, "summarize", "--from", f"{url}/old", "--method", "tfidf", "--format", "json"
        )
    first = json.loads(done.stdout)["sentences"][0]
    assert (first["title"], first["date"]) == (
        "Brussels opens inquiry into ferry takeover",
        "2024-05-21",
    )
    assert "Home" not in done.stdout and not graph.folder.exists()


def test_evaluate_scores_and_plots(examples, tmp_path):
    line = {"query": "warship", "words": 10, "references": ["The yard has never built a warship."]}
    queries = write_rows(tmp_path / "q.jsonl", [line])
    done = kg(
        examples,
        "evaluate",
        queries,
        "--method",
        "lead",
        "--plot",
        tmp_path / "a.png",
        "--format",
        "json",
    )
    assert [(row["measure"], row["f1"]) for row in json.loads(done.stdout)] == [
        ("ROUGE-1", 100),
        ("ROUGE-2", 100),
        ("ROUGE-SU4", 100),
    ]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "options", [{"method": "magic"}, {"words": 0}, {"ratio": 2}, {"narrative": "x" * 3000}]
)
def test_a_wrong_request_is_refused(examples, options):
    with pytest.raises(UsageError):
        examples.summarize("oil", **options)


DEAL = "Norvik Ltd {} Halden Ltd, the largest shipyard in Estonia"
BLAST = "The explosion at the Tartu refinery killed {} workers"
REVISIONS = {
    "acquired": (DEAL.format("has acquired"), DEAL.format("has not acquired")),
    "explosion": (BLAST.format(12), BLAST.format(140)),
    "ferry": (
        "The Visby ferry sank near the harbour on 3 March 2023",
        "The Visby ferry sank near the harbour on 9 March 2023",
    ),
}


@pytest.fixture(scope="module")
def revised(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("revised") / "store")
    graph.ingest(
        [
            {"id": f"{age}-{query}", "date": day, "text": f"{text}."}
            for query, texts in REVISIONS.items()
            for age, day, text in zip(
                ("old", "new"), ("2024-01-01", "2024-02-01"), texts, strict=True
            )
        ]
    )
    return graph


@pytest.mark.parametrize("method", BUILT_IN_METHODS)
@pytest.mark.parametrize("query", REVISIONS)
def test_a_correction_is_no_repeat(revised, method, query):
    def found(**options):
        return documents(revised.summarize(query, method=method, expand="none", **options))

    old, new = f"old-{query}", f"new-{query}"
    assert found() == found(timeline=True) == {old, new}
    assert found(known=old) == found(known_until="2024-01") == {new}
    assert found(known=new) == {old}


@pytest.mark.parametrize(
    ("old", "new", "is_news"),
    [
        (DEAL.format("may buy"), DEAL.format("may not buy"), True),
        (DEAL.format("may buy"), DEAL.format("may fail to buy"), True),
        (DEAL.format("will buy"), DEAL.format("bought"), True),
        (DEAL.format("may acquire"), DEAL.format("bought"), True),
        (DEAL.format("reportedly bought"), DEAL.format("bought"), True),
        (DEAL.format("denied buying"), DEAL.format("admitted buying"), True),
        ("Norvik bought the crane and did not buy the yard", "Norvik bought the yard and did not buy the crane", True),
        (BLAST.format("twelve"), BLAST.format("thirteen"), True),
        (BLAST.format("dozens of"), BLAST.format("hundreds of"), True),
        (BLAST.format("more than 100"), BLAST.format("fewer than 100"), True),
        (BLAST.format("some"), BLAST.format(140), True),
        ("Norvik paid $5 million for the yard", "Norvik paid £5 million for the yard", True),
        ("Norvik paid $5 million for the yard", "Norvik paid $5 billion for the yard", True),
        ("Norvik moved its fares from $5 to $7", "Norvik moved its fares from $7 to $5", True),
        ("Norvik reported sales growth of 3%", "Norvik reported sales growth of -3%", True),
        ("Norvik closed the Tartu yard on Monday", "Norvik closed the Tartu yard on Friday", True),
        ("Norvik closed the Tartu yard last spring", "Norvik closed the Tartu yard last winter", True),
        ("Norvik closed the yard on Sunday 27 February", "Norvik closed the yard on 27 February", False),
        (BLAST.format(12), BLAST.format("twelve"), False),
        (BLAST.format(12), BLAST.format("some"), False),
        ("Norvik paid $2.5bn for the Tartu yard", "Norvik paid $2.5 billion for the Tartu yard", False),
        (DEAL.format("has not acquired"), DEAL.format("hasn't acquired"), False),
    ],
)  # fmt: skip
def test_what_is_news_to_a_reader(graph, old, new, is_news):
    graph.ingest([{"id": "old", "text": f"{old}."}, {"id": "new", "text": f"{new}."}], workers=1)
    summary = graph.summarize(known="old")
    assert summary.notes == ([] if is_news else ["All that matches is already known."])
    assert len(summary.sentences) == is_news


@pytest.mark.parametrize("method", ["auto", "mmr", "diversity", "entities", "tfidf"])
def test_a_correction_is_not_crowded_out_for_its_likeness(graph, method):
    others = ["Norvik Ltd painted a small office.", "Norvik Ltd hired a new cook."]
    graph.ingest([{"text": text} for text in (*(f"{t}." for t in REVISIONS["acquired"]), *others)])
    summary = graph.summarize("Norvik", method=method, words=24).summary
    assert "has acquired" in summary and "has not acquired" in summary


def test_a_timeline_keeps_a_correction_of_the_same_day(graph):
    graph.ingest([{"date": "2024-01-01", "text": f"{text}."} for text in REVISIONS["explosion"]])
    summary = graph.summarize("explosion", timeline=True)
    assert [sentence.section for sentence in summary.sentences] == ["2024-01-01"] * 2


def test_dates_are_taken_as_on_the_command_line(revised):
    assert documents(revised.summarize("explosion", since="2024-02")) == {"new-explosion"}
    assert documents(revised.summarize("explosion", until="2024-01")) == {"old-explosion"}
    assert not revised.summarize("explosion", known_until="9999").sentences
    for name in ("since", "until", "known_until"):
        with pytest.raises(UsageError, match="YYYY-MM-DD"):
            revised.summarize("explosion", **{name: "last week"})
