"""The date of a row, or of a Markdown file's front matter."""

import json

import pytest
from conftest import kg
from reading import found_in, read, saved

STORY = "Norvik bought a yard."


def dated(folder, value, **options):
    (found,) = read(saved(folder, "a.json", json.dumps({"text": STORY, "date": value})), **options)
    return found


@pytest.mark.parametrize(
    "value",
    [
        *(1709805600, 1709805600.25, "1709805600000", 1709805600000000, 1709805600000000000),
        *(45358, "45358.75", "45358,75"),
        *(20240307, "20240307.0", "2024030710", "202403071000", "20240307T100000Z"),
        *("2024/03/07", "Thu 2024.3.7", "10:00 2024-03-07", "2024-03-07T23:30:00-08:00"),
        *("7 Mar 24", "07-Mar-24", "7th of March 2024", "March 7, 2024 10.30 am"),
        *("Thu, 07 Mar 2024 10:00:00 GMT", "2024-03-07 10:00:00 +0000 UTC"),
        "Thu Mar 07 2024 10:00:00 GMT+0100 (Central European Standard Time)",
    ],
)
@pytest.mark.parametrize("order", [None, "dmy"])
def test_a_day_is_read_however_it_is_written(tmp_path, value, order):
    document = dated(tmp_path, value, date_order=order)
    assert (document.date, document.fields) == ("2024-03-07", {})


@pytest.mark.parametrize(
    ("value", "day"),
    [
        ("25/03/62", "1962-03-25"),
        ("25 Mar 35", "1935-03-25"),
        ("25.03.34", "2034-03-25"),
        ("3/25/00", "2000-03-25"),
        ("25/03/1862", "1862-03-25"),
    ],
)
def test_a_year_of_two_digits_is_from_1935_to_2034(tmp_path, value, day):
    assert dated(tmp_path, value).date == day


@pytest.mark.parametrize(
    "value",
    ["03/04/2024", "Wed 03/04/2024", "Wednesday, 3.4.24 10:00", "10:15 03-04-2024", "03 04 2024"],
)
def test_the_order_of_day_and_month_is_never_guessed(tmp_path, value):
    assert "--date-order" in dated(tmp_path, value)
    assert dated(tmp_path, value, date_order="dmy").date == "2024-04-03"
    assert dated(tmp_path, value, date_order="mdy").date == "2024-03-04"


@pytest.mark.parametrize(
    "value",
    [
        *("N/A", "NULL", "n.d.", "-", "0", "0000-00-00", "0001-01-01T00:00:00", "9999-12-31"),
        *("Q1 2024", "Spring 2024", "2024", "2024.0", "202403", "March 2024", "Monday March 2024"),
        *("2023-24", "1999-2000", "7-9 March 2024", "March 7-9, 2024", "31/02/2024", "99999"),
        *("7 March 2024 - 9 March 2024", "2024-03-07/2024-03-09", "9" * 500),
    ],
    ids=lambda value: value[:30],
)
def test_a_date_that_names_no_day_is_kept_as_written_and_reported(tmp_path, value):
    item, notice = found_in(saved(tmp_path, "a.tsv", f"text\tdate\n{STORY}\t{value}\n"))
    assert (item.document.date, item.document.fields) == (None, {"date": [value]})
    assert notice.place.endswith(f"the date {value[:40]!r} in row 2")


def test_a_switch_named_published_is_no_date(tmp_path):
    path = saved(tmp_path, "a.md", f"---\npublished: true\npubdate: 2024-03-07\n---\n{STORY}\n")
    (item,) = found_in(path)
    assert (item.document.date, item.document.fields) == ("2024-03-07", {"published": ["true"]})


def test_an_ingest_stores_every_row_and_says_once_which_have_no_day(graph, tmp_path):
    rows = saved(tmp_path, "a.csv", f"date,text\nN/A,{STORY}\n45358,Tarn grew.\nQ1 2024,Osmo fell.")
    post = saved(tmp_path, "b.md", "---\ndate: soon\n---\nBrill closed.\n")
    said = kg(graph, "ingest", rows, post, "--workers", 1).stderr
    assert f"the date 'N/A' in row 2 and 1 more of {rows}" in said
    assert f"the date 'soon' of {post}" in said
    dates = {document.id: document.date for document in graph.documents()}
    assert dates == {"a.csv:2": None, "a.csv:3": "2024-03-07", "a.csv:4": None, "b.md": None}
