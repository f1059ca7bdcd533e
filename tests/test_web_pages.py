import base64

import pytest
from conftest import serving
from reading import converted, read, saved

from kg.sources import ReadOptions, Sources

FIRST = "Norvik bought the old yard and said that it would keep all of the staff."
SECOND = "Tarn Holdings sued Norvik over the sale of the yard on Monday."
STORY = f"{FIRST}\n\n{SECOND}"
PARAGRAPHS = f"<p>{FIRST}</p><p>{SECOND}</p>"
DATED = '<meta property="article:published_time" content="2024-05-21T23:30:00-05:00">'
ACCENTS = "Zoë Müller didn’t pay José Núñez “€400” or £30."


def page(folder, body, head=""):
    html = f"<!doctype html><html><head><title>Sale</title>{head}</head><body>{body}</body></html>"
    (document,) = read(saved(folder, "a.html", html))
    return document


def fetched(folder, content, media_type):
    with serving(lambda *_: (200, {"Content-Type": media_type}, content)) as (url, _):
        (item,) = Sources([f"{url}/a"], folder / "store", ReadOptions())
    return item.document


def test_a_denial_stays_one_however_the_source_is_wrapped(graph, tmp_path):
    for number, gap in enumerate(["\n    ", "<br>", "<br>\n", "\n<code></code>"]):
        body = f"<div>Ingrid Solberg denied that{gap}Tarn Holdings bribed the master.</div>"
        saved(tmp_path, f"{number}.html", body)
    saved(tmp_path, "4.md", "Ingrid Solberg denied that  \nTarn Holdings bribed the master.")
    graph.ingest(sorted(tmp_path.glob("?.*")))
    facts = graph.facts(action="bribe")
    assert len(facts) == 5
    assert {fact.factuality.lower() for fact in facts} == {"denied"}


def test_a_note_mark_is_no_part_of_a_sum_or_a_name(graph, tmp_path):
    body = "<p>Norvik paid $400<sup>2</sup>. Tarn hired Ilse Marr<sup>5</sup> in May.</p>"
    (extraction,) = graph.extract(saved(tmp_path, "a.html", body))
    assert [fact.object for fact in extraction.facts] == ["$400", "Ilse Marr"]


@pytest.mark.parametrize("head", ["", DATED], ids=["undated", "dated"])
@pytest.mark.parametrize(
    "body",
    [
        f"<p>{FIRST}</p>{'<div>' * 400}<p>{SECOND}</p>",
        f"<p>{FIRST}</p>{'<font size=2>' * 3000}<p>{SECOND}</p>",
        f'<h1>Sale</h1><div class="post tag-gdpr">{PARAGRAPHS}</div>',
        f'<h1>Sale</h1><div class="post comments-open">{PARAGRAPHS}</div>',
        f'<h1>Sale</h1><div class="comment">{FIRST}</div><div class="comment">{SECOND}</div>',
        f'<div id="cookie-story">{PARAGRAPHS}</div>',
        f"<article><p>{FIRST}</p></article><article><p>{SECOND}</p></article><footer>© 2019</footer>",
        f'<form><div class="page sidebar-left">{PARAGRAPHS}</div></form>',
        f'<article><p>{FIRST}</p><div class="ad">Buy now.</div><div><p>{SECOND}</p></div></article>',
        f'<div hidden id="S:0"><main>{PARAGRAPHS}</main></div>',
        f"<style>body {{display: none}}</style>{PARAGRAPHS}",
        f"<style>.x {{display: none}} .y {{text-decoration: line-through}}</style>{PARAGRAPHS}"
        '<p class="x">Marr forged the permit.</p><p class="y">Marr forged the permit.</p>',
        "<style>p {display: none} @media (min-width: 9em) {p {display: block}}</style>"
        + PARAGRAPHS,
        "<style>@media print {p {display: none}} p:odd-one {display: none}</style>" + PARAGRAPHS,
        '<header>The Harbour Post</header><div><a href="/">Home</a> <a href="/s">Sport</a></div>'
        '<div class="cmp">We use cookies to make this site work. Accept all?</div>'
        f'<div><h1>Sale</h1>{PARAGRAPHS}<div class="share-tools">Share this story.</div></div>'
        "<aside><p>Marr resigned today.</p></aside><footer>All rights are reserved.</footer>"
        f'<div id="comments">{"<p>I think that Marr forged the permit, and so do you.</p>" * 9}</div>',
    ],
    ids=range(15),
)
def test_a_page_gives_its_whole_story_and_no_more(tmp_path, body, head):
    document = page(tmp_path, body, head)
    assert (document.title, document.text) == ("Sale", STORY)
    assert document.date == ("2024-05-21" if head else None)


def test_a_large_inline_image_cuts_nothing_off(tmp_path):
    image = base64.b64encode(bytes(8_300_000)).decode()
    body = f'<p>{FIRST}</p><img src="data:image/png;base64,{image}"><p>{SECOND}</p>'
    assert page(tmp_path, body).text == STORY


def test_a_news_page_loses_teasers_that_have_no_name(tmp_path):
    teaser = '<div><h3><a href="/b">Marr quits</a></h3><div>Marr left the port today.</div></div>'
    body = f"<article><h1>Sale</h1>{PARAGRAPHS * 3}</article><div>{teaser * 2}</div>"
    assert page(tmp_path, body, DATED).text == "\n\n".join([STORY] * 3)


def test_a_manual_keeps_sections_that_are_named_like_furniture(tmp_path):
    sections = [
        f'<section id="{name.lower()}"><h2>{name}</h2><p>{name} are set in one file.</p></section>'
        for name in ("Comments", "Cookies", "Ads")
    ]
    text = page(tmp_path, f"<h1>Sale</h1>{PARAGRAPHS}{''.join(sections)}").text
    assert text.count("are set in one file.") == 3


def test_a_manual_keeps_its_table_of_contents(tmp_path):
    contents = "".join(f'<li><a href="#{name}">{name}</a>' for name in ("Bid", "Sale", "Suit"))
    text = page(tmp_path, f"<ul>{contents}</ul><div>{PARAGRAPHS}</div>").text
    assert text == f"- Bid\n\n- Sale\n\n- Suit\n\n{STORY}"


def test_a_story_about_cookies_is_no_consent_box(tmp_path):
    story = "Brill was fined over its use of cookies. It said that we all accept cookies."
    assert page(tmp_path, f'<div class="privacy"><p>{story}</p></div>').text == story


def test_a_manual_keeps_what_stands_between_its_articles(tmp_path):
    entries = f"<article>{PARAGRAPHS}</article><article><h3>sell(yard)</h3></article>"
    text = page(tmp_path, f"<h1>Sale</h1><div><h2>Functions</h2></div><div>{entries}</div>").text
    assert text == f"Functions\n\n{STORY}\n\nsell(yard)"


def test_a_title_is_read_as_it_is_shown(tmp_path):
    document = page(tmp_path, f"<h1>Norvik pays <del>$300</del> $400<sup>2</sup></h1>{PARAGRAPHS}")
    assert (document.title, document.text) == ("Norvik pays $400[2]", STORY)


def test_xhtml_may_close_any_element_at_once(tmp_path):
    xhtml = (
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>'
        f'<script src="a.js"/></head><body><p>{FIRST}</p><p><![CDATA[{SECOND}]]></p></body></html>'
    )
    assert read(saved(tmp_path, "a.xhtml", xhtml))[0].text == STORY


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ('<meta property="article:published_time" content="1987-03-04T10:00:00Z">', ""),
        ('<meta name="DC.date" content="March 4, 1987">', ""),
        (
            '<script type="application/ld+json">'
            '{"datePublished": "1987-03-04", "dateModified": "2015-01-02"}</script>',
            "",
        ),
        ("", '<time datetime="1987-03-04">Wednesday</time>'),
        ("", '<p class="date">4 March 1987</p>'),
    ],
    ids=range(5),
)
def test_an_early_date_is_kept(tmp_path, head, body):
    assert page(tmp_path, body + PARAGRAPHS, head).date == "1987-03-04"


def test_a_page_that_libreoffice_saved_gives_its_paragraphs(tmp_path):
    import docx

    document = docx.Document()
    paragraph = document.add_paragraph(f"{FIRST} {ACCENTS}")
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run(" Marr forged the permit.").font.strike = True
    document.add_paragraph(SECOND)
    document.save(tmp_path / "a.docx")
    (path,) = converted([tmp_path / "a.docx"], "html")
    assert read(path)[0].text == f"{FIRST} {ACCENTS}[2]\n\n{SECOND}"


@pytest.mark.parametrize(
    ("declaration", "encoding", "text"),
    [
        ('<meta charset="iso-8859-2">', "iso-8859-2", "Michał Wałęga visited Łódź."),
        ('<?xml version="1.0" encoding="ISO-8859-15"?>', "iso-8859-15", "It cost €400."),
        ('<meta http-equiv=Content-Type content="text/html; charset=latin1">', "cp1252", ACCENTS),
        ('<meta charset="iso-8859-2">', "utf-8", ACCENTS),
        ('<meta charset="utf-8">', "cp1252", ACCENTS),
        ('<meta charset="utf-8">', "utf-16", ACCENTS),
        ('<meta charset="utf-16">', "cp1252", ACCENTS),
        ('<meta charset="no-such">', "cp1252", ACCENTS),
        ("", "cp1252", "It cost £400."),
    ],
)
def test_a_page_is_read_in_its_charset(tmp_path, declaration, encoding, text):
    html = f"{declaration}<p>{text}</p>".encode(encoding)
    assert read(saved(tmp_path, "a.html", html))[0].text == text


@pytest.mark.parametrize(
    ("media_type", "encoding", "text"),
    [
        ("text/html; charset=ISO-8859-1", "cp1252", ACCENTS),
        ("text/plain; charset=ISO-8859-1", "cp1252", ACCENTS),
        ("text/plain; charset=ISO-8859-1", "utf-8", ACCENTS),
        ("text/html; charset=ISO-8859-1", "utf-8-sig", ACCENTS),
        ("text/html; charset=utf-8", "cp1252", ACCENTS),
        ("application/xhtml+xml; charset=ISO-8859-2", "iso-8859-2", "Michał visited Łódź."),
    ],
)
def test_a_response_is_read_in_its_charset(tmp_path, media_type, encoding, text):
    assert fetched(tmp_path, text.encode(encoding), media_type).text == text


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_one_stray_byte_garbles_no_other_accent(tmp_path, mark):
    path = saved(tmp_path, "a.txt", mark + ACCENTS.encode() + b"\nThe caf\xe9 closed.")
    assert read(path)[0].text == f"{ACCENTS}\nThe café closed."


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_an_empty_text(tmp_path, content, caplog):
    assert read(saved(tmp_path, "a.txt", content))[0].text == ""
    assert not caplog.records


def test_a_page_without_text_is_refused(tmp_path):
    (reason,) = read(
        saved(
            tmp_path,
            "a.html",
            "<body><noscript>Turn JavaScript on.</noscript><script>draw()</script>",
        )
    )
    assert "no story was found" in reason


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (f"<div>{FIRST}</div>\n\n<p>{SECOND}</p>", STORY),
        (f"<details>\n\n{FIRST}\n\n</details>\n<!-- Marr lied. -->\n\n{SECOND}", STORY),
        (f"{FIRST} ~~Marr **lied**.~~ <del>Marr lied.</del>\n\n```\ncode\n```\n{SECOND}", STORY),
        ("It cost $400<sup>2</sup>.", "It cost $400[2]."),
        ("It cost $400[^2].\n\n[^2]: Accounts.", "It cost $400[^2].\n\n[^2]: Accounts."),
        (f"Set the <title> first.\n\n{SECOND}", f"Set the <title> first.\n\n{SECOND}"),
        ("**Marr:** We sold\nit\n**Moe:** No.", "Marr: We sold it\nMoe: No."),
        (f"{'> ' * 30}{FIRST}", FIRST),
        ("##\xa0Yards\n\n*\xa0Halden", "Yards\n\n- Halden"),
    ],
    ids=range(9),
)
def test_markdown_gives_what_it_shows(tmp_path, markdown, text):
    (document,) = read(saved(tmp_path, "a.md", f"# Sale\n\n{markdown}"))
    assert (document.title, document.text) == ("Sale", text)


def test_markdown_that_is_nested_too_deep_is_refused(tmp_path):
    assert "nested" in read(saved(tmp_path, "a.md", f"{'> ' * 120}{FIRST}"))[0]


@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\x81"])
def test_a_stray_byte_garbles_no_name(tmp_path, stray):
    names = "Erdoğan met Åse Ødegård, Jiří Čech and Nguyễn Văn at Škoda."
    (document,) = read(
        saved(tmp_path, "a.txt", b"%s x%sy %s" % (names.encode(), stray, names.encode()))
    )
    assert document.text.count(names) == 2


def test_windows_text_that_is_partly_valid_utf_8_stays_as_it_is(tmp_path):
    text = "NESTLÉ’S café is “the best café…” in town."
    assert read(saved(tmp_path, "a.txt", text.encode("cp1252")))[0].text == text


def test_a_charset_is_found_behind_long_scripts(tmp_path):
    page = f"<script>{'run();' * 900}</script><meta charset=iso-8859-2><p>Wałęsa left Łódź.</p>"
    assert read(saved(tmp_path, "a.html", page.encode("iso-8859-2")))[0].text == "Wałęsa left Łódź."


def test_a_button_within_a_sentence_is_one_of_its_words(tmp_path):
    page = (
        "<p>Tarn sued <button>Norvik</button> over the sale of the yard.</p><button>Share</button>"
    )
    assert (
        read(saved(tmp_path, "a.html", page))[0].text
        == "Tarn sued Norvik over the sale of the yard."
    )


def test_a_raised_mark_in_markdown_is_set_apart(tmp_path):
    (document,) = read(saved(tmp_path, "a.md", "Tarn paid $400^2^ & $5[^1][^2] for x^2."))
    assert document.text == "Tarn paid $400[2] & $5[^1][^2] for x^2."
