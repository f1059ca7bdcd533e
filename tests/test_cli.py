import gzip
import json

import pytest
from conftest import kg

from kg import Graph
from kg.store.generations import Generations


def test_ingest_reads_standard_input_and_gzip_and_counts(graph, tmp_path):
    (tmp_path / "rows.jsonl.gz").write_bytes(gzip.compress(b'{"text": "Halden grew."}\nnot json\n'))
    done = kg(graph, "ingest", "-", tmp_path / "rows.jsonl.gz", input="Norvik grew.", status=1)
    assert "2 added, 0 changed, 0 unchanged, 1 failed" in done.stderr
    assert "rows.jsonl.gz, row 2: it is not valid JSON" in done.stderr
    assert done.stdout == ""
    assert json.loads(kg(graph, "status", "--format", "json").stdout)["documents"] == 2


def test_extract_prints_the_contract_and_stores_nothing(graph):
    text = "Bulgaria joined the European Union."
    found = json.loads(kg(graph, "extract", "-", "--format", "json", input=text).stdout)
    assert found["text"] == text
    assert found["mentions"][0] == {
        "start": 0,
        "end": 8,
        "entity": "Bulgaria",
        "type": "Location",
        "same_as": ["http://dbpedia.org/resource/Bulgaria"],
        "antecedent": None,
    }
    for view in ("facts", "triples"):
        (fact,) = found[view]
        assert (fact["subject"], fact["predicate"], fact["object"]) == (
            "Bulgaria",
            "joined",
            "the European Union",
        )
    assert not graph.folder.exists()


def test_entity_shows_facts_with_their_sources_and_speakers(examples):
    shown = kg(examples, "entity", "norvik", "--limit", "30", "--facts").stdout
    assert "Norvik Shipping (Organization)" in shown
    assert "ignored [according to Ilse Marr] → a damaged valve  (oil-spill.md, 2024-04-16)" in shown
    assert (
        "Did you mean: Ingrid Solberg" in kg(examples, "entity", "Ingrid Solburg", status=1).stderr
    )


def test_summarize_cites_and_draws_chains(examples):
    shown = kg(examples, "summarize", "leaked oil").stdout
    assert "oil near Visby on Monday. [1]" in shown
    assert "ferry → leaked → 40 tonnes of oil" in shown
    assert "oil-spill.md" in shown


def test_documents_lists_ids_and_titles(examples):
    listed = json.loads(kg(examples, "documents", "--format", "json").stdout)
    assert {row["id"]: row["title"] for row in listed}[
        "oil-spill.md"
    ] == "Ferry leaks oil near Visby"


@pytest.mark.parametrize("arguments", [("status",), ("entity", "x"), ("remove", "x"), ("export",)])
def test_a_missing_store_is_named_and_not_created(graph, arguments):
    assert "no store at" in kg(graph, *arguments, status=1).stderr
    assert not graph.folder.exists()


def test_a_folder_with_other_files_is_not_taken_for_a_store(tmp_path):
    (tmp_path / "a.txt").write_text("Norvik grew.")
    assert (
        "holds something else" in kg(Graph(tmp_path), "ingest", tmp_path / "a.txt", status=1).stderr
    )


def test_readers_go_on_while_a_writer_holds_the_store_and_a_second_writer_is_told(graph):
    graph.ingest([{"id": "a", "text": "Norvik grew."}])
    with Generations(graph.folder).locked():
        assert "Norvik" in kg(graph, "entity", "Norvik").stdout
        assert "is being written by process" in kg(graph, "remove", "a", status=1).stderr


def test_reading_commands_import_neither_spacy_nor_gensim(examples, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    for arguments in (("summarize", "takeover"), ("entity", "Norvik"), ("query", "links")):
        imported = kg(examples, *arguments).stderr
        assert "kg.store" in imported and "spacy" not in imported and "gensim" not in imported
