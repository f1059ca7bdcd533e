from datetime import datetime, timedelta, timezone

import pytest
from conftest import kg, serving
from feedgenerator import Atom1Feed, Rss201rev2Feed
from reading import found_in, read, saved

from kg.sources import ReadOptions, Skipped, Sources

EVENING = datetime(2024, 3, 25, 22, 30, tzinfo=timezone(timedelta(hours=-5)))
HTML = "<p>Zoë denied that\nTarn paid €400<sup>2</sup>.</p><p>Moe left. <del>He lied.</del></p>"
TEXT = "Zoë denied that Tarn paid €400[2].\n\nMoe left."


def feed_of(kind, site="https://example.org", encoding="utf-8"):
    feed = kind(title="Harbour Post", link=site, description="News")
    feed.add_item(
        "Tarn & Norvik",
        f"{site}/1",
        f'{HTML}<img src="{site}/a.png">',
        author_name="Ilse Marr",
        pubdate=EVENING,
        unique_id="urn:story:1",
        categories=["Ports"],
    )
    feed.add_item("Sale", f"{site}/2", "Norvik bought the yard.", unique_id="urn:story:2")
    return feed.writeString("utf-8").replace("utf-8", encoding, 1).encode(encoding)


def rss(item, prolog=""):
    return f'{prolog}<rss version="2.0"><channel><item>{item}</item></channel></rss>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-15"])
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (Rss201rev2Feed, "a.rss"),
        (Atom1Feed, "a.atom"),
        (Rss201rev2Feed, "a.xml"),
        (Atom1Feed, "a.xml"),
    ],
)
def test_each_item_is_a_document(tmp_path, kind, name, encoding):
    first, second = read(saved(tmp_path, name, feed_of(kind, encoding=encoding)))
    assert (first.id, first.title, first.date) == ("urn:story:1", "Tarn & Norvik", "2024-03-25")
    assert first.text == TEXT
    assert first.fields == {
        "author": ["Ilse Marr"],
        "category": ["Ports"],
        "feed": ["Harbour Post"],
        "url": ["https://example.org/1"],
    }
    assert second.text == "Norvik bought the yard."


@pytest.mark.parametrize(
    "media_type", ["application/rss+xml", "text/xml; charset=utf-8", "text/html", "text/plain"]
)
def test_only_the_feed_itself_is_fetched(tmp_path, media_type):
    def respond(path, body):
        return 200, {"Content-Type": media_type}, feed_of(Rss201rev2Feed, url)

    with serving(respond) as (url, requests):
        items = list(Sources([f"{url}/feed"], tmp_path / "store", ReadOptions()))
    assert [item.document.text for item in items] == [TEXT, "Norvik bought the yard."]
    assert requests == ["/feed"]


def test_a_feed_is_cited_by_its_item_and_read_from_standard_input(graph, tmp_path):
    graph.ingest(saved(tmp_path, "a.rss", feed_of(Rss201rev2Feed)))
    assert graph.facts(action="buy")[0].source.title == "Sale"
    assert (
        "urn:story:2"
        in kg(graph, "ingest", "-", "--dry-run", input=feed_of(Atom1Feed).decode()).stdout
    )


def test_the_full_text_is_preferred_to_the_summary(tmp_path):
    item = (
        "<description>Zoë denied…</description><encoded "
        f'xmlns="http://purl.org/rss/1.0/modules/content/"><![CDATA[{HTML}]]></encoded>'
    )
    assert read(saved(tmp_path, "a.rss", rss(item)))[0].text == TEXT


def test_a_feed_that_is_not_well_formed_is_read(tmp_path):
    item = "<title>A & B</title><description>Zo&euml; sold AT&T&nbsp;shares.</description>"
    (document,) = read(saved(tmp_path, "a.rss", "\n" + rss(item, '<?xml version="1.0"?>')))
    assert (document.title, document.text) == ("A & B", "Zoë sold AT&T shares.")


def test_a_feed_that_is_cut_off_says_so(tmp_path):
    whole = feed_of(Rss201rev2Feed)
    document, reason = read(saved(tmp_path, "a.rss", whole[: whole.index(b"the yard")]))
    assert document.text == TEXT
    assert "cut off" in reason


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    private = saved(tmp_path, "private.txt", "A private note.")
    item = "<description>Moe left.&a;</description>"
    with serving(lambda *_: (200, {}, b'<!ENTITY a "Fetched.">')) as (url, requests):
        for entity in (f'SYSTEM "{private.as_uri()}"', f'SYSTEM "{url}/a"', '"ha ha"'):
            prolog = f"<!-- <b> --><!DOCTYPE rss [<!ENTITY a {entity}>]>"
            assert "XML entities" in read(saved(tmp_path, "a.rss", rss(item, prolog)))[0]
        prolog = f'<!DOCTYPE rss SYSTEM "{url}/a.dtd" [<!ENTITY % b SYSTEM "{url}/b"> %b;]>'
        assert read(saved(tmp_path, "a.rss", rss(item, prolog)))[0].text == "Moe left.&a;"
        assert "no RSS or Atom" in read(saved(tmp_path, "a.rss", url))[0]
    assert requests == []


def test_other_xml_is_named_as_no_feed(tmp_path):
    (skipped,) = found_in(saved(tmp_path, "a.xml", "<orders><feed>Hay</feed></orders>").parent)
    assert isinstance(skipped, Skipped)
    assert "no RSS or Atom feed" in skipped.reason


def test_words_in_angle_brackets_are_no_tags(tmp_path):
    item = "<description>Sprint &lt;S&gt; paid &lt;Tarn Ltd&gt; in cash.</description>"
    (document,) = read(saved(tmp_path, "wire.rss", rss(item)))
    assert document.text == "Sprint <S> paid <Tarn Ltd> in cash."
