"""Files with a document in each row: CSV, TSV, workbooks and Parquet."""

import csv
import gzip
import io
import json
import random
import sys
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from reading import converted, found_in, read, saved

from kg.sources import Failure, Item, ReadOptions, Sources
from kg.sources.readers.csv import looks_like_table

STORY = "Zoë sold the café in Tartu; Norvik, a rival, bought the yard."


def texts(path, **options):
    return [getattr(found, "text", found) for found in read(path, **options)]


def remarks(path):
    return [str(found) for found in found_in(path) if not isinstance(found, Item)]


@pytest.mark.parametrize(
    "rows",
    [
        "Yards,Norvik bought a yard.,Article\nSuits,Tarn sued Norvik.,Article\n",
        "Suits,Tarn sued Norvik.,Review\nYards,Norvik bought a yard.,Story\n",
        "Yards,Sold,Article\nSuits,Sued,Review\n",
        "Yards,2024,Article\nSuits,2023,Letter to the editor\n",
    ],
)
def test_a_value_such_as_article_does_not_make_its_row_the_header(tmp_path, rows):
    path = saved(tmp_path, "a.csv", f"Title,Abstract,Type\n{rows}")
    (reason,) = read(path)
    assert "among 'Title', 'Abstract', 'Type'; name it with --text-field" in reason
    assert texts(path, text_field="abstract") == [row.split(",")[1] for row in rows.splitlines()]


@pytest.mark.parametrize("above", ["Story", "Exported,2024-03-07", "Content:,Cuttings", "sep=,"])
@pytest.mark.parametrize("header", ["id,text,2024", "score,body,date"])
def test_lines_above_the_header_are_not_taken_for_it(tmp_path, above, header):
    assert texts(saved(tmp_path, "a.csv", f'{above}\n{header}\n1,"{STORY}",\n')) == [STORY]


@pytest.mark.parametrize(
    "cells",
    [
        ['"We will not sell, Anna said.', "Karl left.", 'Osmo bought a 12" pipe.', "Tarn sued."],
        ['"We will not sell, Anna said.', "Karl left.", 'The pipe measures 12"', "Tarn sued."],
        ['"No," Anna said.', "Karl left."],
        ['"No, Anna said.', "Karl left."],
    ],
)
def test_quotation_marks_in_an_unquoted_tsv_are_text(tmp_path, cells):
    rows = "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells))
    assert texts(saved(tmp_path, "a.tsv", f"id\ttext\n{rows}")) == cells


def test_stray_quotation_marks_in_a_csv_neither_vanish_nor_join_rows_unnoticed(tmp_path):
    rows = (
        'id,text\n1,"We stay.\n2,A 12" pipe.\n3,"No" he said.\n4,"He said "no" twice."\n5,"A, b" \n'
    )
    joined, *rest = texts(saved(tmp_path, "a.csv", rows))
    assert "joins lines 2 to 3" in joined
    assert rest == ['"No" he said.', 'He said "no" twice.', "A, b"]
    escaped = saved(tmp_path, "b.csv", 'id,text\n1,"\\"No,\\" he said."\n')
    assert texts(escaped) == ['"No," he said.']


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (
            '<p>Norvik paid <a href="https://example.org">Tarn</a>\n&#36;40.</p><p>Berg &amp; Co sued.</p>',
            "Norvik paid Tarn $40.\n\nBerg & Co sued.",
        ),
        ("Tarn <b>grew</b>.\n\nAsk <anna@example.org>.", "Tarn grew.\n\nAsk <anna@example.org>."),
        ("<!-- wp:paragraph --><P>Tarn <del>never </del>grew.<o:p></o:p></P>", "Tarn grew."),
        ("Berg &amp; Co sued AT&T &copyright;.", "Berg & Co sued AT&T &copyright;."),
        ("Brill <BR> and <Halden Corp> said\n  that a < b.", None),
    ],
)
def test_html_in_a_cell_gives_what_a_reader_sees(tmp_path, suffix, cell, text):
    quoted = cell.replace('"', '""')
    content = {"csv": f'id,text\n1,"{quoted}"\n', "jsonl": json.dumps({"text": cell})}
    assert texts(saved(tmp_path, f"a.{suffix}", content[suffix])) == [text or cell]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text,price\n,,(EUR)\n1,One.,3\n2,Two.,4\nTotal,,7\n"),
        ("a.json", '```json\n[{"text": "One."}, {"text": "Two."}]\n```\n'),
        ("a.jsonl", '```\n{"text": "One."}\n{"text": "Two."}\n```\n'),
        ("a.jsonl", '{"text": "One."}\r{"text": "Two."}\r'),
        ("a.jsonl", '[\n{"text": "One."},\n{"text": "Two."}\n]'),
    ],
)
def test_what_surrounds_the_rows_is_no_document(tmp_path, name, content):
    assert texts(saved(tmp_path, name, content)) == ["One.", "Two."]


def piped(monkeypatch, folder, content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    found = Sources(["-"], folder, ReadOptions(**options))
    return [item.reason if isinstance(item, Failure) else item.document.text for item in found]


@pytest.mark.parametrize(
    "content",
    [
        "id,text\n1,One.\n2,Two.\n",
        "Cuttings\n\nid, text\n1, One.\n2, Two.\n",
        "body;score\r\nOne.;1\r\nTwo.;2",
        "id\ttext\n1\tOne.\n2\tTwo.\n".encode("utf-16"),
        "text\nOne.\nTwo.\n",
    ],
)
def test_a_table_on_standard_input_is_read_by_rows(monkeypatch, tmp_path, content):
    assert piped(monkeypatch, tmp_path, content) == ["One.", "Two."]


def test_a_piped_table_with_no_text_column_names_the_flag(monkeypatch, tmp_path):
    content = "who,what\nAnna,One.\nKarl,Two.\n"
    assert "--text-field" in piped(monkeypatch, tmp_path, content)[0]
    assert piped(monkeypatch, tmp_path, content, text_field="what") == ["One.", "Two."]


@pytest.mark.parametrize(
    "content",
    [
        "Content, however, was king\nNorvik, a rival, grew.\n",
        "Story\nNorvik grew.\n",
        "Norvik sent a letter.\nIt had a\ntitle, text, and no date.\nTarn, a rival, objected.\n",
        "anna\thello\nkarl\tI sold it\nanna\twhy\n",
        "Norvik grew.\n\n| Title | Story |\n| Yard | Sold |\n",
    ],
)
def test_prose_on_standard_input_stays_one_text(monkeypatch, tmp_path, content):
    assert piped(monkeypatch, tmp_path, content) == [content]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Drafts" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """As openpyxl writes them, with no values for formulas, and as LibreOffice saves them in .xls."""
    folder = tmp_path_factory.mktemp("books")
    sheets = workbook(
        folder / "sheets.xlsx",
        Notes=[["The cuttings were made in March."]],
        Jan=[["Cuttings"], ["text", "date", "n", "ok"], [STORY, datetime(2024, 3, 7, 9), 7, True]],
        Feb=[["id", "Remarks"], [2, "Tarn sued Norvik."]],
        Drafts=[["text"], ["Osmo may fall."]],
        Empty=[],
        Mar=[["body", "date"], ["Karl resigned.", 45358]],
    )
    formulas = workbook(
        folder / "formulas.xlsx",
        Sheet=[["text", "n"], ['="Tarn "&"grew."'], ["Osmo fell.", "=1+1"], ["=1/0", 3]],
    )
    converted([sheets, formulas], "xls")
    return folder


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_every_sheet_is_read_or_named(books, suffix):
    path = books / f"sheets.{suffix}"
    first, second, loss = read(path)
    assert (first.id, first.text, first.date) == (f"{path.name}:3", STORY, "2024-03-07")
    assert (first.fields["n"], first.fields["ok"]) == (["7"], ["True"])
    assert (second.id, second.date) == (f"{path.name}:5", "2024-03-07")
    assert "no text column among 'id', 'Remarks'" in loss
    assert [remark.split("'")[1] for remark in remarks(path)] == ["Notes", "Feb", "Drafts"]


def test_a_formula_gives_its_stored_value_or_says_that_it_has_none(books):
    assert texts(books / "formulas.xls")[:2] == ["Tarn grew.", "Osmo fell."]
    assert "cell A4 of the sheet 'Sheet' has the error #" in texts(books / "formulas.xls")[2]
    first, second, _ = read(books / "formulas.xlsx")
    assert "cell A2 of the sheet 'Sheet' is a formula with no stored value" in first
    assert (second.text, second.fields) == ("Osmo fell.", {})
    assert "cell B3 of the sheet 'Sheet': it is a formula" in remarks(books / "formulas.xlsx")[-1]


def test_a_file_named_xls_is_read_as_what_it_holds(books, tmp_path):
    assert texts(saved(tmp_path, "a.xls", (books / "sheets.xlsx").read_bytes()))[0] == STORY
    assert texts(saved(tmp_path, "b.xls", f"id\ttext\n1\t{STORY}\n")) == [STORY]
    assert "web page" in read(saved(tmp_path, "c.xls", "<html><table></table></html>"))[0]
    assert "damaged" in read(saved(tmp_path, "d.xls", (books / "sheets.xls").read_bytes()[:900]))[0]


def parquet(columns, **options):
    output = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), output, **options)
    return output.getvalue()


@pytest.mark.parametrize("compression", ["none", "snappy", "zstd", "gzip", "brotli", "lz4"])
def test_parquet_gives_typed_columns_as_text(tmp_path, compression):
    columns = {
        "id": [7],
        "Body": [STORY.encode()],
        "published": pyarrow.array([1709767800000000], pyarrow.timestamp("us", "Asia/Tokyo")),
        "tags": [["ships", "sales"]],
        "price": [Decimal("1.50")],
        "score": [float("nan")],
        "sale": [{"on": date(2024, 1, 2)}],
        "photo": [{"bytes": b"\xff\xd8"}],
    }
    item, notice = found_in(saved(tmp_path, "a.parquet", parquet(columns, compression=compression)))
    assert (item.document.id, item.document.text, item.document.date) == ("7", STORY, "2024-03-07")
    assert item.document.fields == {
        "tags": ["ships", "sales"],
        "price": ["1.50"],
        "sale": ['{"on": "2024-01-02"}'],
    }
    assert notice.place.endswith("column 'photo'")


def test_parquet_is_read_across_row_groups_wherever_it_comes_from(monkeypatch, tmp_path):
    stories = [f"Norvik bought yard {n}." for n in range(300)]
    data = parquet({"text": stories}, row_group_size=70)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.parquet", data)
    assert read(saved(tmp_path, "a.parquet", data))[-1].id == "a.parquet:300"
    assert texts(saved(tmp_path, "a.parquet.gz", gzip.compress(data))) == stories
    assert texts(tmp_path / "a.zip") == piped(monkeypatch, tmp_path, data) == stories


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (parquet({"who": ["a", "b"]}), "among 'who'; name it with --text-field"),
        (parquet({"text": [b"\xff"]}), "not UTF-8"),
        (parquet({"text": [STORY]})[:-20], "cut off"),
        (b"", "no Parquet file"),
        (b"PAR1" + b"\7" * 40 + b"PAR1", "damaged"),
    ],
    ids=range(5),
)
def test_parquet_that_cannot_be_read_is_refused_with_its_cause(tmp_path, content, cause):
    (reason,) = read(saved(tmp_path, "a.parquet", content))
    assert cause in reason


PIECES = [*'Zoë Article story 12" " "" , ; | \\ \\" € <Tarn> & sold the yard.'.split(), "\n", "\t"]


def written(chance, folder, rows):
    """In any format, by the library that programs use for it."""
    kind = chance.choice(["csv", "csv", "tsv", "tsv", "json", "jsonl", "parquet", "xlsx"])
    if kind == "xlsx":
        return workbook(folder / "a.xlsx", Sheet=[list(rows[0]), *(list(r.values()) for r in rows)])
    if kind == "parquet":
        return saved(folder, "a.parquet", parquet({n: [row[n] for row in rows] for n in rows[0]}))
    lines = [json.dumps(row, ensure_ascii=chance.random() < 0.5) for row in rows]
    content = "\n".join(lines) if kind == "jsonl" else f"[{','.join(lines)}]"
    if kind in ("csv", "tsv"):
        output = io.StringIO()
        writer = csv.writer(
            output,
            delimiter="\t" if kind == "tsv" else chance.choice(",;|"),
            quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
            lineterminator=chance.choice(["\n", "\r\n"]),
        )
        above = chance.choice([[], [["Cuttings"], []], [["Exported", "2024-03-07"]]])
        writer.writerows([*above, rows[0], *(row.values() for row in rows)])
        content = output.getvalue()
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return saved(folder, f"a.{kind}", content.encode(encoding))


def test_any_rows_come_back_from_any_format(tmp_path):
    chance = random.Random(21)
    for _ in range(300):
        names = chance.sample(["id", "text", "date"], 3)
        rows, expected = [], []
        for number in range(chance.randint(1, 5)):
            text = " ".join(chance.choices(PIECES, k=chance.randint(1, 8))).strip() or "None."
            day = date.fromordinal(chance.randint(722_000, 741_000))
            form = chance.choice(["%Y-%m-%d", "%d/%m/%y", "%a %d.%m.%Y", "%B %d, %Y", "%Y%m%d"])
            row = {"id": f"r{number}", "text": text, "date": day.strftime(form)}
            rows.append({name: row[name] for name in names})
            expected.append((row["id"], text, day.isoformat()))
        path = written(chance, tmp_path, rows)
        found = read(path, date_order="dmy")
        assert [d if isinstance(d, str) else (d.id, d.text, d.date) for d in found] == expected


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_a_cell_loses_struck_text_and_keeps_a_note_mark_apart(tmp_path, suffix):
    mark = TextBlock(InlineFont(vertAlign="superscript"), "2")
    struck = TextBlock(InlineFont(strike=True), " Karl lied.")
    book = openpyxl.Workbook()
    for cell in ("text", CellRichText("Tarn paid $400", mark, " in fees.", struck), "Osmo fell."):
        book.active.append([cell])
    book.active["A3"].font = Font(strike=True)
    book.save(tmp_path / "fees.xlsm")
    (path,) = converted([tmp_path / "fees.xlsm"], suffix)
    assert texts(path) == ["Tarn paid $400[2] in fees."]


def test_a_share_in_a_cell_of_html_is_no_tag(tmp_path):
    path = saved(tmp_path, "wire.csv", "text\n<p>Sprint <S> rose.</p><P>Agilent <A> fell.\n")
    assert texts(path) == ["Sprint <S> rose.\n\nAgilent <A> fell."]


@pytest.mark.parametrize("header", ["id,2023,notes", "date,who,what was said?"])
def test_a_year_or_a_question_may_name_a_piped_column(header):
    assert looks_like_table(f"{header}\n1,4,Tarn won.\n2,5,Osmo fell.\n", ReadOptions())
