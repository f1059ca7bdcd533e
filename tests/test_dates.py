"""Dates mean the days that their words mean, or none, and listings say whose date they show."""

import csv
import io
import json
from datetime import date

import pytest
from conftest import kg, running_server
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from statements import doing

from extract.annotations import Period
from extract.entities.dates import period_of

TUESDAY = date(2024, 9, 17)


def days(mentions):
    return [f"{m.period.earliest} {m.period.latest}" for m in mentions if m.period]


def times(found, action):
    return days(found.mentions[n] for n in doing(found, action)[0].times)


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ("Norvik dredged the harbour between March and June 2019.", "dredge", "2019-03-01 2019-06-30"),
        ("The board met on 3-5 June 2020.", "meet", "2020-06-03 2020-06-05"),
        ("The board met on June 3-5, 2020.", "meet", "2020-06-03 2020-06-05"),
        ("The board met from 3 to 5 June 2020.", "meet", "2020-06-03 2020-06-05"),
        ("The board met on March 30 and 31.", "meet", "2024-03-30 2024-03-31"),
        ("The strike lasted from Monday to Wednesday.", "last", "2024-09-09 2024-09-11"),
        ("The board will meet on 3–5 June.", "meet", "2025-06-03 2025-06-05"),
        ("The port closed between November and February.", "close", "2023-11-01 2024-02-29"),
        ("The port closed from November to February 2020.", "close", "2019-11-01 2020-02-29"),
        ("Ilse Marr ran the port between 2008 and 2014.", "run", "2008-01-01 2014-12-31"),
        ("Ilse Marr ran the port from 2008 until 2014.", "run", "2008-01-01 2014-12-31"),
        ("Ilse Marr ran the port from the 1960s to the 1980s.", "run", "1960-01-01 1989-12-31"),
        ("Exports rose 12% in 2015–16.", "rise", "2015-01-01 2016-12-31"),
        ("Norvik sold 40 cranes in 2011-12.", "sell", "2011-01-01 2012-12-31"),
        ("Norvik lost money in 2019/20.", "lose", "2019-01-01 2020-12-31"),
        ("Norvik lost money in the 1999/00 season.", "lose", "1999-01-01 2000-12-31"),
        ("Norvik lost money in fiscal 1986/87.", "lose", "1986-01-01 1987-12-31"),
        ("Norvik lost money in Q3 2021.", "lose", "2021-07-01 2021-09-30"),
        ("Norvik lost money in the six months ended January 31.", "lose", "2023-08-01 2024-01-31"),
        ("Exports rose in the week ended September 13.", "rise", "2024-09-07 2024-09-13"),
        ("The lease was signed on 12/25/2023.", "sign", "2023-12-25 2023-12-25"),
        ("The lease was signed on 25.12.2023.", "sign", "2023-12-25 2023-12-25"),
        ("The lease was signed on 2023/12/25.", "sign", "2023-12-25 2023-12-25"),
        ("The lease was signed on 25-Dec-2023.", "sign", "2023-12-25 2023-12-25"),
        ("The lease was signed on 12/25/23.", "sign", "2023-12-25 2023-12-25"),
        ("The lease was signed on 03/04/2023. It ended on 25/12/2023.", "sign", "2023-04-03 2023-04-03"),
        ("The lease was signed on 03/04/2023. It ended on 12/25/2023.", "sign", "2023-03-04 2023-03-04"),
    ],
)  # fmt: skip
def test_the_days_of_a_fact(annotate, text, action, expected):
    assert times(annotate(text, published=TUESDAY), action) == [expected]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Norvik won in 2008 and 2014.", "2008-01-01 2008-12-31", "2014-01-01 2014-12-31"),
        ("Norvik won in March and June 2019.", "2019-03-01 2019-03-31", "2019-06-01 2019-06-30"),
        (
            "The March surplus last year was small.",
            "2023-03-01 2023-03-31",
            "2023-01-01 2023-12-31",
        ),
        ("They postponed it from March to June.", "2024-03-01 2024-03-31", "2024-06-01 2024-06-30"),
    ],
)
def test_two_dates_that_are_no_range(annotate, text, first, second):
    assert days(annotate(text, published=TUESDAY).mentions) == [first, second]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("An April 20 explosion on the Norvale rig killed 11 workers last spring.", "2010-04-20"),
        ("The January 20 meeting ended in a row.", "2010-01-20"),
        ("Norvik faces claims over the February 2 fire.", "2010-02-02"),
        ("Norvik will investigate the December 20 crash.", "2010-12-20"),
        ("The shares fell after the March 3 vote.", "2010-03-03"),
        ("Police arrested two men over the February 3 robbery.", "2010-02-03"),
        ("Marr won the February 3 vote.", "2010-02-03"),
        ("Marr spoke at the February 3 meeting.", "2010-02-03"),
        ("Norvik had sold the ship by February 3.", "2010-02-03"),
        ("Norvik extended its offer until February 3.", "2011-02-03"),
        ("Marr named her team for the February 3 match.", "2011-02-03"),
        ("The January 20 meeting was postponed.", "2011-01-20"),
        ("The vote was scheduled for February 2.", "2011-02-02"),
        ("The talks have a deadline of September 2.", "2011-09-02"),
        ("Marr had planned to join on November 2.", "2010-11-02"),
        ("Marr invited him to speak on February 2.", "2011-02-02"),
        ("It paid holders of record on February 2.", "2011-02-02"),
        ("Marr broke the record on February 2.", "2010-02-02"),
        ("Lawmakers approved the rule effective October 20.", "2010-10-20"),
        ("Norvik declared a dividend payable February 2.", "2011-02-02"),
    ],
)
def test_a_past_event_is_not_after_its_document(annotate, text, day):
    assert days(annotate(text, published=date(2011, 1, 6)).mentions) == [f"{day} {day}"]


@pytest.mark.parametrize(
    "text",
    [
        "The lease was signed on 03/04/2023.",
        "The lease was signed on 31/02/2023.",
        "The city fell in 1500 BC.",
        "Marr scored in the first half.",
        "Norvik lost money in its fiscal second quarter.",
        "Norvik reported a first quarter loss.",
        "They marked the anniversary of the riot on June 3.",
        "Marr praised the October 3 rescue.",
        "The shop opens from Monday to Friday.",
        "The bank invited bids by September 20.",
        "Norvik left the following Monday.",
        "Norvik left in June of that year.",
        "Norvik will report a loss in August.",
    ],
)
def test_no_days_where_the_words_do_not_settle_them(annotate, text):
    assert days(annotate(text, published=TUESDAY).mentions) == []


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Norvik announced plans for 2030.", "announce"),
        ("The vote was postponed until November.", "postpone"),
        ("Exports rose 3% from January.", "rise"),
    ],
)
def test_a_date_to_come_or_to_compare_with_is_not_a_past_events_own(annotate, text, action):
    found = annotate(text, published=TUESDAY)
    assert days(found.mentions) and times(found, action) == []


def test_a_month_in_a_story_of_long_ago_is_not_the_documents(annotate):
    assert times(annotate("Marr joined Norvik in 1998 and left in June."), "leave") == []


@given(
    st.dates(date(1000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%d %B %Y", "%B %d, %Y", "%b. %d %Y", "%Y-%m-%d", "%d-%b-%Y", "%A %d %b %Y"]),
)
def test_a_day_reads_back(day, form):
    assert period_of(day.strftime(form), None, "near") == Period(str(day), str(day))


@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_a_day_in_digits_reads_back_unless_it_is_ambiguous(day, form):
    is_ambiguous = day.day <= 12 and day.day != day.month
    expected = None if is_ambiguous else Period(str(day), str(day))
    assert period_of(day.strftime(form), None, "near") == expected


def test_listings_tell_an_events_date_from_its_documents_and_give_both_ends_of_a_range(graph):
    text = "Norvik bought a yard on 3 May 2021. Halden paid $3-5 million. Marr left before 2020."
    graph.ingest([{"id": "a", "date": "2024-03-07", "text": text}])
    expected = [
        ("2021-05-03", "event", ""),
        ("2024-03-07", "document", ""),
        ("2020-01-01", "event", "before"),
    ]
    as_json = json.loads(kg(graph, "facts", "--format", "json").stdout)
    as_csv = list(csv.DictReader(io.StringIO(kg(graph, "facts", "--format", "csv").stdout)))
    for rows in (as_json, as_csv):
        assert [(r["date"], r["date_source"], r["date_bound"] or "") for r in rows] == expected
        assert not rows[1]["value"]
        assert (float(rows[1]["min_value"]), float(rows[1]["max_value"])) == (3e6, 5e6)
    with running_server(graph) as client:
        page = html.fromstring(client.get("facts").text).text_content().replace(" to ", "..")
    for shown in (kg(graph, "facts").stdout, page):
        assert "published 2024-03-07" in shown and "before 2020-01-01..2020-12-31" in shown
        assert "2021-05-03" in shown and "published 2021" not in shown
