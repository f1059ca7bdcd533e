import csv
import gzip
import io
import json
import zipfile
from datetime import datetime

import docx
import openpyxl
import pytest
from conftest import column, kg
from reading import read, saved
from scanning import pdf_of

STORY = "Zoë sold the café in Tartu; Norvik, a rival, bought the yard."
ROWS = [["ID", "Body", "Published"], ["a", STORY, "2024-03-25"]]


def table(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", STORY),
        ("a.csv", table(ROWS)),
        ("a.csv", table([["Press cuttings"], [], *ROWS, ["", "", ""]], delimiter=";")),
        ("a.csv", f"```csv\n{table(ROWS)}```\n"),
        ("a.tsv", table(ROWS, delimiter="\t")),
        ("a.jsonl", json.dumps({"Text": STORY}, ensure_ascii=False) + "\r\n\r\n"),
        ("a.json", json.dumps([{"content": STORY}], ensure_ascii=False)),
    ],
)
def test_a_file_gives_the_same_text_however_it_was_saved(tmp_path, name, content, encoding):
    (document,) = read(saved(tmp_path, name, content.encode(encoding)))
    assert document.text == STORY


def test_wrapped_lines_and_a_sentence_a_line_give_the_same_facts(graph):
    clean = "Norvik bought the old yard in Tartu from the town council. Halden sold two cranes."
    layouts = [clean, clean.replace("from the ", "from the\r\n"), clean.replace(". ", ".\n")]
    found = [
        [(f.subject, f.predicate, f.object) for f in extraction.facts]
        for extraction in graph.extract([{"text": text} for text in layouts])
    ]
    assert found[0] == found[1] == found[2]
    assert len(found[0]) >= 2


def test_an_ambiguous_date_names_the_flag_that_settles_it(tmp_path):
    path = saved(tmp_path, "a.csv", "text,date\nOne.,03/04/2024\nTwo.,25 March 2024\n")
    reason, document = read(path)
    assert "--date-order" in reason
    assert document.date == "2024-03-25"
    assert read(path, date_order="dmy")[0].date == "2024-04-03"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "who,what\na,b\n", "--text-field"),
        ("a.csv", 'id,text\na,"One\nb,Two\n', "never closed"),
        ("a.csv", "id,text\na,One, two\n", "more cells"),
        ("a.txt", b"\x00\x01\x02\xff", "not text"),
        ("a.docx", "no archive", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "locked"),
        ("a.pdf", "%PDF-1.4", "damaged"),
        ("a.pdf", pdf_of([[]]), "blank"),
        ("a.pdf", pdf_of([[(50, 50, "Secret.")]], "word"), "locked"),
        ("a.json", "[" * 100_000, "nested"),
        (
            "a.txt",
            "Die Werft wurde im Mai von der Stadt verkauft, und das ist nicht gut. " * 3,
            "English",
        ),
        ("a.txt", "Верфь была продана городом в мае, и это не очень хорошо. " * 3, "English"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, cause):
    (reason,) = read(saved(tmp_path, name, content))
    assert cause in reason


def test_bombs_are_refused_before_they_are_unpacked(tmp_path):
    zeros = gzip.compress(b"0" * 10**7, 1)
    assert "larger than 100 MB" in read(saved(tmp_path, "a.txt.gz", zeros * 200))[0]
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", "0")
        archive.infolist()[0].file_size = 10**9
    assert "unpacks to over" in read(tmp_path / "a.docx")[0]


def test_a_workbook_has_real_dates_a_title_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the cuttings"])
    sheet = book.create_sheet()
    for row in (["Cuttings"], [], ROWS[0], [7, STORY, datetime(2024, 3, 4)]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    (document,) = read(tmp_path / "a.xlsx")
    assert (document.id, document.text, document.date) == ("7", STORY, "2024-03-04")


def test_a_word_document_has_its_title_tables_and_tracked_changes_accepted(tmp_path):
    document = docx.Document()
    document.add_heading("The sale", 0)
    paragraph = document.add_paragraph("Norvik bought ")
    for change, words in (("del", "the crane."), ("ins", "the yard.")):
        tracked = docx.oxml.OxmlElement(f"w:{change}")
        tracked.append(paragraph.add_run(words).element)
        paragraph._p.append(tracked)
    for cell, words in zip(document.add_table(1, 2).rows[0].cells, ("Price", "40"), strict=True):
        cell.text = words
    document.save(tmp_path / "a.docx")
    (found,) = read(tmp_path / "a.docx")
    assert (found.title, found.text) == ("The sale", "Norvik bought the yard.\n\n| Price | 40 |")


@pytest.mark.parametrize(
    "body",
    [
        '<div id="cookie-box"><p>We and our partners store cookies on your device, and ask for '
        "your consent.</p></div><aside><p>Norvik bought the yard.</p><p>Halden objected.</p>"
        "<p>The town agreed.</p></aside>",
        "<article><h1>Sale</h1><p>Norvik bought the yard.</p><b>Halden</b> objected."
        "<p>The town agreed.</p></article>",
    ],
)
def test_a_page_gives_its_story_once_in_its_blocks(tmp_path, body):
    (document,) = read(saved(tmp_path, "a.html", f"<html><body>{body}</body></html>"))
    assert document.text == "Norvik bought the yard.\n\nHalden objected.\n\nThe town agreed."


def test_a_folder_goes_in_but_for_hidden_unsupported_and_bad_files(graph, tmp_path):
    files = {"a.txt": "Thanks!", "b.txt": "", ".c.txt": STORY, "d.mp3": "x", "e.txt": b"\0\1"}
    for name, content in files.items():
        saved(tmp_path, name, content)
    said = kg(graph, "ingest", tmp_path, status=1).stderr
    assert "e.txt: it is not text" in said
    assert "1 unsupported files" in said
    assert [document.id for document in graph.documents()] == ["a.txt", "b.txt"]
    assert column(graph, "SELECT ?s { ?s a kg:ActionContext }") == []


def in_format(folder, suffix, rows):
    """A header and its rows as a file."""
    objects = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    if suffix == "xlsx":
        book = openpyxl.Workbook()
        book.active.append(["Notes"])
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(folder / "a.xlsx")
        return folder / "a.xlsx"
    content = {
        "csv": table(rows),
        "tsv": table(rows, delimiter="\t"),
        "json": json.dumps({"items": objects}),
        "jsonl": "\n".join(map(json.dumps, objects)),
    }
    return saved(folder, f"a.{suffix}", content[suffix])


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "xlsx"])
@pytest.mark.parametrize("role", ["text", "id", "title", "date", "url"])
def test_a_mistyped_column_refuses_the_file_and_lists_the_columns(tmp_path, suffix, role):
    path = in_format(tmp_path, suffix, [*ROWS, ["b", STORY, "2024-03-26"]])
    (reason,) = read(path, **{f"{role}_field": "typo"})
    assert f"no column 'typo' (--{role}-field); its columns are 'ID', 'Body', 'Published'" in reason
    assert [d.id for d in read(path, id_field="published")] == ["2024-03-25", "2024-03-26"]


def test_a_named_column_may_be_missing_from_some_lines(tmp_path):
    rows = [{"text": STORY}] * 2000 + [{"text": STORY, "day": "2024-03-25"}, {"text": STORY}]
    found = read(saved(tmp_path, "a.jsonl", "\n".join(map(json.dumps, rows))), date_field="day")
    assert [d.date for d in found] == [None] * 2000 + ["2024-03-25", None]
    assert found[-1].id == "a.jsonl:2002"


def test_one_column_may_have_two_roles(tmp_path):
    (document,) = read(in_format(tmp_path, "csv", ROWS), title_field="id")
    assert (document.id, document.title) == ("a", "a")


def test_a_mistyped_column_changes_nothing_in_the_store(graph, tmp_path):
    path = in_format(tmp_path, "csv", ROWS)
    graph.ingest(path)
    assert "'ID', 'Body'" in kg(graph, "ingest", path, "--id-field", "di", status=1).stderr
    assert graph.ingest(path, id_field="di", prune=True).failed == 1
    assert [document.id for document in graph.documents()] == ["a"]


def test_a_mistyped_field_is_refused_for_a_programs_rows_too(graph):
    (failure,) = graph.ingest([{"ref": "a", "text": "Norvik grew."}], id_field="rfe").failures
    assert "'ref', 'text'" in failure.reason
