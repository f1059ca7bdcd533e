import csv
import io
import json
import re
import unicodedata

import pytest
from conftest import kg, write_rows
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from tantivy import Query

from kg import Graph, UsageError
from kg.index.documents import DocumentTable
from kg.server import create_app
from kg.stemming import stems

TABLE = """Quarter ended March 31

    Shr 42 cts vs 31 cts
    Net 2,317,000 vs 5,847,000
    Backlog 360.0 mln vs 282.4 mln
    Avg shrs 5,463,000 vs 4,829,000
"""
ROWS = [
    {
        "id": "deal-1",
        "title": "Q&R's take-over of Halden: what next?",
        "date": "2024-03-07",
        "text": "Q&R paid $4.5bn for Halden. The firm writes C++ and C. Its staff of 14.5 "
        "thousand fear new tariffs. It was the state of\nthe art.",
    },
    {
        "id": "deal-2",
        "title": "Tariff talks",
        "date": "2024-05-01",
        "text": "Ines Varzinho opened the Café Zürich. She fears a tariff on steel. "
        '"The harbour is dying," Varzinho said. Prices rose 5 percent. It’s a state of arts.',
    },
    {"id": "Results/7", "title": "Halden results", "text": TABLE},
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    graph = Graph(folder / "store")
    graph.ingest(write_rows(folder / "rows.jsonl", ROWS), workers=1)
    return graph


def matched(graph, query, **options):
    return [hit.pieces()[1::2] for hit in graph.search(query, **options).sentences]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("tariffs", [["tariffs"], ["Tariff"], ["tariff"]]),
        ('"tariffs"', [["tariffs"]]),
        ("steel, (fear)", [["fears", "steel"]]),
        ("die", [["dying"]]),
        ('"state of the art"', [["state of\nthe art"]]),
        ('"state of art"', []),
        ("“a tariff” steel", [["a tariff", "steel"]]),
        ("$4.5bn", [["$4.5bn"]]),
        ("4.5", []),
        ("5", [["5"]]),
        ("317", []),
        ("q&r", [["Q&R"], ["Q&R"]]),
        ("C++", [["C++"]]),
        ("cafe zurich", [["Café", "Zürich"]]),
        ("it's", [["It’s"]]),
        ("", []),
    ],
)
def test_what_a_query_matches(news, query, words):
    assert matched(news, query) == words


def test_the_flag_makes_a_phrase(news):
    assert matched(news, "steel on", exact=True) == []
    assert matched(news, '"on steel"', exact=True) == [["on steel"]]
    assert matched(news, 'dying," Varzinho', exact=True) == [['dying," Varzinho']]


def test_tables_are_searched(news):
    (hit,) = news.search("2,317,000").sentences
    assert (hit.kind, hit.text) == ("Table", TABLE[hit.start : hit.end])
    assert news.search("backlog steel").suggestion is None


def test_a_pronoun_is_found_only_as_an_entity(news):
    found = news.search("Varzinho steel")
    assert found.total == 0
    assert found.notes == ["The words are all in deal-2, but not in one sentence."]
    assert matched(news, "steel", entities="Ines Varzinho") == [["steel"]]


def test_filters(news):
    def documents(query, **options):
        return [hit.document for hit in news.search(query, **options).sentences]

    assert documents("tariff", since="2024-04") == ["deal-2", "deal-2"]
    assert documents("tariff", until="2024-04") == ["deal-1"]
    assert documents("tariff", documents="deal-1") == ["deal-1"]
    assert documents("tariff", collection="other") == []
    assert documents("the", speakers="Varzinho") == ["deal-2"]
    assert "1 undated" in news.search("tariff", since="2024").notes[0]
    assert news.search("deal-1", since="2024-04").documents == []


@pytest.mark.parametrize(
    ("query", "document"),
    [
        ("Q&R's take-over of Halden: what next?", "deal-1"),
        ("QRS TAKEOVER OF HALDEN - WHAT NEXT", "deal-1"),
        ("take over of Halden what next", "deal-1"),
        ('"tariff talks"', "deal-2"),
        ("results/7", "Results/7"),
    ],
)
def test_documents_by_title_and_id(news, query, document):
    assert [hit.document for hit in news.search(query).documents] == [document]


def test_a_word_of_a_title_is_not_the_title(news):
    assert news.search("Halden").documents == []


@pytest.mark.parametrize("query", ["the", "Tariff talks"])
def test_pages_make_up_the_whole(news, query):
    whole = news.search(query, limit=None)
    count = whole.total + whole.total_documents
    pages = [news.search(query, limit=1, offset=n) for n in range(count + 1)]
    assert {page.total for page in pages} == {len(whole.sentences)}
    assert [page.documents + page.sentences for page in pages] == [
        *([hit] for hit in whole.documents + whole.sentences),
        [],
    ]


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("tarifs", "tariffs"),
        ("Varzihno steel", "Varzinho steel"),
        ("Vorzinhu", "Varzinho"),
        ('"new tarriffs"', '"new tariffs"'),
        ("openned", None),
        ("xylophone", None),
    ],
)
def test_suggestions(news, query, meant):
    assert news.search(query).suggestion == meant


def test_a_slip_that_a_document_made_too(graph, tmp_path):
    text = " ".join(f"Ship {n} left the harbour." for n in range(120)) + " The harbuor closed."
    graph.ingest(write_rows(tmp_path / "rows.jsonl", [{"text": text}]), workers=1)
    found = graph.search("harbuor")
    assert (found.total, found.suggestion) == (1, "harbour")
    assert graph.search("Harbuor").suggestion is None
    assert graph.search("harbour").suggestion is None


def test_the_exact_phrase_comes_first(news):
    found = news.search("state of the art")
    assert (found.total, found.notes) == (1, [])
    assert [hit.document for hit in news.search("art").sentences] == ["deal-1", "deal-2"]
    assert news.search("of arts").notes == ["The exact phrase is in the first 1."]


def test_a_summary_suggests_too(news):
    assert "Did you mean: Varzinho?" in news.summarize("Varzihno").notes
    assert "Did you mean: Halden steel?" in news.summarize("Halden stele").notes
    assert news.summarize("Varzinho").notes == []


def test_a_removed_word_is_not_suggested(news, graph):
    news.backup(graph.folder)
    graph.remove("deal-2")
    for query in ("Varzihno", "Vorzinhu", "Varzinho"):
        found = graph.search(query)
        assert (found.total, found.suggestion) == (0, None)


def test_rows_with_only_a_record_are_searched(news, graph, tmp_path, monkeypatch):
    def row(fields, record):
        found = whole_row(fields, record).to_dict() | {"record": record}
        return type(whole_row(fields, record)).from_dict(found, DocumentTable.schema)

    whole_row = DocumentTable.row
    monkeypatch.setattr(DocumentTable, "row", row)
    graph.ingest(write_rows(tmp_path / "rows.jsonl", ROWS), workers=1)
    assert matched(graph, "vs") == matched(news, "vs") != []


@settings(max_examples=300)
@given(st.text() | st.text("\"'\\()[]*+?^$.:-~ \n\0\u0301\ud800İßaC5"), st.booleans())
def test_whatever_is_typed_is_text(news, query, exact):
    assert all(hit.marks for hit in news.search(query, exact=exact).sentences)


def test_a_wrong_call(news):
    with pytest.raises(UsageError):
        news.search("tariff", offset=-1)
    with pytest.raises(UsageError):
        news.search("tariff " * 1000)


def test_the_command(news):
    done = kg(news, "search", "fear", "tariff", "--limit", 1)
    assert done.stdout.startswith("She **fears** a **tariff** on steel.\n  Tariff talks: deal-2,")
    assert done.stderr.startswith("2 sentences in 2 documents. For more, use --offset 1")
    done = kg(news, "search", "--exact", "on steel", "--format", "csv")
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (row["text"], row["matched"]) == ("She fears a tariff on steel.", "on steel")
    assert "Did you mean: tariffs?" in kg(news, "search", "tarifs", "--format", "table").stderr


def test_odd_arguments(news):
    assert "No sentence matches" in kg(news, "search", "-5%").stderr
    assert "No sentence matches" in kg(news, "search", "--", "--limt").stderr
    assert "no option --limt" in kg(news, "search", "steel", "--limt", 5, status=2).stderr
    assert json.loads(kg(news, "search", "caf\udce9", "--format", "json").stdout)["total"] == 0


def test_the_api_gives_what_the_command_does(news):
    printed = kg(news, "search", "Q&R", "--doc", "deal-1", "--format", "json").stdout
    with TestClient(create_app(news), base_url="http://localhost") as client:
        answer = client.get("/api/search", params={"query": "Q&R", "doc": "deal-1"})
    assert answer.json() == json.loads(printed)
    assert answer.json()["total"] == 2


# Against a plain scan of the stored sentences

WORDS = (
    "the The of a ship ships shipping She Marr Q&R $4.5bn 4.5 5 C++ café sky skies lying".split()
)
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)
sentences = st.lists(st.sampled_from(WORDS), min_size=2, max_size=7).map(" ".join)
texts = st.lists(sentences, min_size=1, max_size=4).map(lambda some: ".\n\n".join(some) + ".")
changes = st.tuples(st.sampled_from("abcd"), st.none() | texts | texts.map(f"{TABLE}\n{{}}".format))


def tokens(text):
    plain = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().lower()
    return re.findall(r"\w+(?:[.,]\d\w*)*|\S", plain)


def has_run(text, phrase):
    return f" {' '.join(tokens(phrase))} " in f" {' '.join(tokens(text))} "


def has_word(text, word):
    return stems(word)[0] in stems(text) if word.isalpha() else has_run(text, word)


def assert_as_a_scan(graph, words):
    stored = [
        (record.document.id, sentence.start, record.document.words(sentence))
        for record in graph.snapshot().documents.records(Query.all_query())
        for sentence in record.annotations.sentences
    ]
    query = " ".join(words)
    for exact, expected in (
        (True, [one for one in stored if has_run(one[2], query)]),
        (False, [one for one in stored if all(has_word(one[2], word) for word in words)]),
    ):
        found = graph.search(query, exact=exact, limit=None)
        assert sorted((h.document, h.start, h.text) for h in found.sentences) == sorted(expected)
        assert found.total == len(expected)


@given(st.data())
def test_words_of_the_examples(examples, data):
    document = data.draw(st.sampled_from(list(examples.snapshot().texts.documents())))
    runs = re.findall(r"(?<!\S)[A-Za-z]+(?: [A-Za-z]+){0,2}(?!\S)", document.text)
    assert_as_a_scan(examples, data.draw(st.sampled_from(runs)).split())


@settings(max_examples=8)
@given(st.lists(changes, min_size=3, max_size=6), st.lists(phrases, min_size=8, max_size=8))
def test_after_edits_and_removals(tmp_path_factory, history, queries):
    folder = tmp_path_factory.mktemp("history")
    graph, fresh, rows = Graph(folder / "store"), Graph(folder / "fresh"), {}

    def ingest(graph, texts):
        source = write_rows(folder / "rows.jsonl", [{"id": n, "text": t} for n, t in texts])
        graph.ingest(source, collection="news", workers=1)

    for name, text in [("z", "The ship of Marr."), *history]:
        if text:
            rows[name] = text
            ingest(graph, [(name, text)])
        elif rows.pop(name, None):
            graph.remove(name)
    ingest(fresh, reversed(rows.items()))
    for words in queries:
        assert_as_a_scan(graph, words)
    for query in (*map(" ".join, queries), "shps", "skise", "Marrr"):
        assert graph.search(query) == fresh.search(query)
