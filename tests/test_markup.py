import pytest

from kg.sources.html.markup import text_of_markup
from kg.sources.superscripts import superscript

DENIAL = "Solberg denied that Tarn Holdings bribed the harbour master."


@pytest.mark.parametrize(
    "html",
    [
        "<div>\n  Solberg denied that\n  Tarn Holdings bribed the harbour master.\n</div>",
        "<p>Solberg denied that<br>Tarn Holdings bribed the harbour master.</p>",
        "<p>Solberg denied<br>\nthat Tarn<br/>Holdings bribed<br>the harbour master.<br></p>",
        "<p>Solberg denied that\n<code>Tarn Holdings</code>\nbribed the har&shy;bour master.",
        "Solberg&nbsp;denied that <!-- a\nremark --><o:p>Tarn</o:p> Holdings bribed the harbour master.",
        f"<p>{DENIAL} <del>Marr lied.</del><s>Marr lied.</s><strike>Marr lied.</strike></p>",
        f'{DENIAL}<p hidden>Marr lied.<p style="color: red; DISPLAY: none">Marr lied.',
        f'{DENIAL}<span style="text-decoration: underline line-through">Marr lied.</span>',
        f"<title>Lies</title><style>p {{}}</style>{DENIAL}<script>lie()</script>",
        "<div>" * 3000 + DENIAL,
        "<font>" * 3000 + DENIAL,
    ],
    ids=range(11),
)
def test_markup_gives_the_sentence_that_a_reader_sees(html):
    assert text_of_markup(html) == DENIAL


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<nav>Home</nav>One.<br><br>Two.<footer>End</footer>", "Home\n\nOne.\n\nTwo.\n\nEnd"),
        ("Dear Anna,<br>We sold it.<br>Karl Moe<br>Head of sales<br>Norvik", None),
        ("From: Karl Moe<br>Subject: the old yard<br>We sold it.", None),
        ("MARR: We sold the yard<br>MOE: We did not.", None),
        ("We bought:<br>- a yard<br>- a crane.", None),
        (
            "<ol start=3><li>One<ul><li>Two</ul><li><p>Three<p>Four",
            "3. One\n\n  - Two\n\n4. Three\n\n   Four",
        ),
        ("<table><tr><th>Price<td><td>40</table>", "| Price | 40 |"),
        (f"<table><tr><td>News<td>{DENIAL}</table>", f"News\n\n{DENIAL}"),
        (
            "Moe wrote:<blockquote>One.<br>Two.</blockquote>No.",
            "Moe wrote:\n\n> One.\n> Two.\n\nNo.",
        ),
        (f"<table><tr><td>News<td>“{DENIAL}”</table>", f"News\n\n“{DENIAL}”"),
        ("<b>A yard is sold</b><br>Tarn sued.", "A yard is sold\nTarn sued."),
        ("He denied that:<br>Tarn paid.", "He denied that: Tarn paid."),
        ("<pre>One\n  two</pre>", "One\n  two"),
        ("Moe said <q>no</q>.", "Moe said “no”."),
        ("It cost $400<sup><a href=#n>2</a></sup> a m<sup>2</sup>.", "It cost $400[2] a m²."),
        ('Marr<span style="vertical-align:super">5</span> left.', "Marr[5] left."),
        ("It rose 2<sup>1</sup>/<sub>2</sub> points.", "It rose 2 1/2 points."),
    ],
)
def test_markup_keeps_the_layout_that_has_meaning(html, text):
    assert text_of_markup(html) == (html.replace("<br>", "\n") if text is None else text)


@pytest.mark.parametrize(
    ("before", "raised", "written"),
    [
        ("a fee of $400", "2", "[2]"),
        ("a fee of $10", "2", "[2]"),
        ("a fee of £40m", "2", "[2]"),
        ("in 2010", "3", "[3]"),
        ("on May 10", "3", "[3]"),
        ("Ilse Marr", "5 ", "[5] "),
        ("the firm", "2", "[2]"),
        ("it closed.", "1,4-6", "[1,4-6]"),
        ("it closed.", "[7]", "[7]"),
        ("a total of 400", "a", "[a]"),
        ("Marr", "†", "†"),
        ("", "2", "[2] "),
        ("40 m", "2", "²"),
        ("40km", "2", "²"),
        ("3 m s", "−1", "⁻¹"),
        ("Ca", "2+", "²⁺"),
        ("about 10", "6", "^6"),
        ("3×10", "-9", "^-9"),
        ("the 1", "st", "st"),
        ("M", "c", "c"),
        ("Norvik", "TM", "™"),
        ("Norvik", "see below", " see below"),
    ],
)
def test_a_note_mark_stands_apart_and_a_power_keeps_its_meaning(before, raised, written):
    assert superscript(before, raised) == written


@pytest.mark.parametrize("gap", ["<br><br>", "</p><p>", "</p>\n<div>"])
@pytest.mark.parametrize("last", ["that", "bribed", "the"])
def test_a_sentence_runs_on_into_the_next_paragraph(gap, last):
    assert text_of_markup("<p>" + DENIAL.replace(f"{last} ", last + gap)) == DENIAL


@pytest.mark.parametrize(
    "html",
    [
        "<h2>We never said that</h2><p>Tarn paid.</p>",
        "<p>What to look for</p><p>Tarn paid.</p>",
        "<p>The board found that</p><p>- Tarn paid.</p>",
        "<p>It can be started with the</p><pre>start command.</pre>",
        "<p>The five largest sales this year</p><p>eBay sold a unit.</p>",
    ],
)
def test_headings_lists_and_code_stay_apart(html):
    assert text_of_markup(html).count("\n\n") == 1


def test_a_break_after_that_in_a_headline_is_a_space():
    headline = "Solberg Denies That Tarn Paid"
    assert text_of_markup(headline.replace("That ", "That<br>")) == headline
