"""Long listings: they come row by row, and a short one reads only the documents that it needs."""

import csv
import io
import json
import subprocess
import sys
from datetime import date

import pytest
from conftest import kg

from kg import FactFilter, Graph, RelationFilter, UsageError
from kg.cli.output import print_rows
from kg.display import relation_sheet
from kg.index import documents, sentences
from kg.index.documents import DocumentTable

ROWS = [
    {
        "id": "b",
        "date": "2001-05-02",
        "text": "Norvik will open a yard in 2030. Norvik sold a tug.",
    },
    {"id": "a", "date": "2001-05-02", "text": "Halden closed a mill in March 1987."},
    {"id": "c", "date": "2010-01-01", "text": "Tarn leased a crane from 1990 to 1995."},
    {"id": "d", "date": "1999-12-31", "text": "Tarn hired a welder on 4 June 1975."},
    {"id": "f", "text": "Norvik bought a ferry in 2005. Norvik hired an auditor."},
    {"id": "e", "text": "Halden bought a barge. Halden may buy a dock."},
]


@pytest.fixture(scope="module")
def dated(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("streams") / "store")
    graph.ingest(ROWS)
    return graph


@pytest.fixture
def unpacked(monkeypatch):
    """The ids of the documents whose records are read."""
    ids, decode = [], documents._decode

    def noting(packed):
        record = decode(packed)
        ids.append(record.document.id)
        return record

    monkeypatch.setattr(documents, "_decode", noting)
    return ids


@pytest.mark.parametrize(
    ("since", "until", "expected"),
    [
        ("2030-12-31", None, "b"),
        ("2031-01-01", None, ""),
        ("1987-03-31", "1987-04-30", "a"),
        ("1987-04-01", "1987-04-30", ""),
        (None, "1987-03-01", "da"),
        ("1975-06-04", "1975-06-04", "d"),
        ("1990-02-01", "1990-02-02", "c"),
        ("2005-06-01", "2005-06-01", "f"),
    ],
)
def test_a_date_filter_reads_only_documents_with_such_a_day(
    dated, unpacked, since, until, expected
):
    found = dated.facts(since=since, until=until)
    assert [fact.source.document for fact in found] == list(expected)
    assert sorted(unpacked) == sorted(expected)


@pytest.mark.parametrize("filters", [{}, {"subject": "Halden"}, {"min_confidence": 0}], ids=str)
def test_undated_facts_are_counted_alike_by_a_list_and_a_table(dated, filters):
    count = sum(not fact.date for fact in dated.facts(**filters))
    assert dated.facts(since="2031", **filters).undated == count > 1
    table = dated.table(FactFilter(since=date(2031, 1, 1), **filters))
    assert table.notes[0].startswith(f"{count} undated")


def test_undated_facts_are_counted_in_rows_that_hold_only_their_record(dated, graph, monkeypatch):
    row = DocumentTable.row

    def with_the_record_alone(fields, packed_record):
        indexed = row(fields, packed_record).to_dict() | {"record": [packed_record]}
        return documents.Row.from_dict(indexed, DocumentTable.schema)

    monkeypatch.setattr(DocumentTable, "row", with_the_record_alone)
    graph.ingest(ROWS)
    assert graph.facts(since="2031").undated == dated.facts(since="2031").undated


def test_more_documents_than_the_index_counts_are_all_found(dated, monkeypatch):
    whole = dated.facts(factuality="asserted")
    monkeypatch.setattr(sentences, "_MOST_COUNTED", 2)
    assert dated.facts(factuality="asserted") == whole


def test_a_stream_gives_what_the_list_does_and_reads_nothing_before(examples, unpacked):
    stream = examples.stream(FactFilter(since=date(2009, 1, 1)))
    assert (stream.count, unpacked) == (0, [])
    whole = examples.facts(since="2009")
    assert (list(stream), stream.count, stream.notes) == (whole, len(whole), whole.notes)
    assert list(examples.stream(RelationFilter(), limit=2)) == examples.relations(limit=2)
    with pytest.raises(UsageError, match="negative"):
        examples.stream(FactFilter(), limit=-1)


def test_a_stream_keeps_to_its_commit(graph):
    graph.ingest(ROWS)
    whole, stream = graph.facts(), graph.stream(FactFilter())
    graph.remove("a")
    assert list(stream) == whole != graph.facts()


def test_streamed_relations_have_the_columns_of_all_rows(examples):
    columns, rows = relation_sheet(examples.relations())
    header, *printed = csv.reader(io.StringIO(kg(examples, "relations", "--format", "csv").stdout))
    assert (header, len(printed)) == (columns, len(rows))


@pytest.mark.parametrize("count", [0, 1, 1000, 2001])
def test_rows_that_are_printed_in_batches_make_one_whole(capfd, count):
    print_rows(["n", "text"], ([n, "a\n {b}"] for n in range(count)), "json")
    assert json.loads(capfd.readouterr().out) == [{"n": n, "text": "a\n {b}"} for n in range(count)]
    print_rows(["n", "text"], ([n, "a\n {b}"] for n in range(count)), "table")
    lines = [line.split() for line in capfd.readouterr().out.splitlines()]
    assert lines == [["n", "text"], *([str(n), "a", "{b}"] for n in range(count))]


def test_a_wrong_filter_prints_no_start_of_a_listing(dated):
    for format in ("table", "csv", "json"):
        assert not kg(dated, "facts", "--factuality", "odd", "--format", format, status=2).stdout


def test_the_command_line_starts_without_what_only_some_commands_need():
    heavy = {"kg.sources", "kg.retrieve.sentence", "numpy", "spacy", "dateutil"}
    program = "import sys, kg.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert heavy.isdisjoint(loaded)
