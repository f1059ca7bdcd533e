"""Web pages: the story without the page around it."""

import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from kg.errors import SourceError
from kg.sources.dates import read_date
from kg.sources.html.markup import paragraphs_of, parsed
from kg.sources.html.story import leave_story, lxml_tree, trafilatura
from kg.sources.html.styles import apply_styles
from kg.sources.options import Content, ReadOptions
from kg.sources.text import decode, read_whole, tidy

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_DECLARED_DATES = (
    'meta[property="article:published_time"], meta[itemprop=datePublished], meta[name=date i], '
    'meta[name="dc.date" i], meta[name="dc.date.issued" i], meta[name="dcterms.issued" i]'
)
_NEWS_MARK = 'meta[property="og:type"][content=article], [itemprop=articleBody]'
_SHOWN_DATES = "[itemprop=datePublished], .date, .published, .dateline, .pubdate, .post-date"
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
# Some systems write the year 1 for no date.
_EARLIEST_DAY = "1400-01-01"
_EARLY_YEAR = re.compile(r"\b1[4-9]\d\d\b")


def read_html(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    page = parsed(decode(read_whole(file), is_html=True))
    about = _metadata(page)
    date = _own_date(page, options) or about.date
    is_news = bool(_declared_dates(page) or page.css_first(_NEWS_MARK))
    title = tidy(about.title or "")
    headline = next((h for h in page.css("h1") if _letters(h.text()) == _letters(title)), None)
    apply_styles(page)
    if page.body:
        leave_story(page.body, is_news=is_news)
    paragraphs = paragraphs_of(page.body)
    if not paragraphs:
        raise SourceError(
            "no story was found in the page; if scripts write it, save it from a browser"
        )
    # As it is shown: without what is struck out, and with its note marks apart.
    shown = paragraphs_of(headline)
    title = shown[0] if len(shown) == 1 else title
    if title in paragraphs and len(paragraphs) > 1:
        paragraphs.remove(title)
    fields = {"author": [about.author]} if about.author else {}
    yield Content(text="\n\n".join(paragraphs), title=title, date=date, fields=fields)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", tidy(text))


def _metadata(page: "LexborHTMLParser") -> Any:
    library = trafilatura()
    dates = library.settings.set_date_params(extensive=False) | {"min_date": _EARLIEST_DAY}
    return library.extract_metadata(lxml_tree(page.html), date_config=dates)


def _declared_dates(page: "LexborHTMLParser") -> list[str]:
    scripts = page.css('script[type="application/ld+json"]')
    linked = [day for script in scripts for day in _LINKED_DATE.findall(script.text())]
    return [meta.attrs.sget("content") for meta in page.css(_DECLARED_DATES)] + linked


def _own_date(page: "LexborHTMLParser", options: ReadOptions) -> str | None:
    """The library knows few ways to write a day before 1995, and no --date-order."""
    shown = [node.text().strip() for node in page.css(_SHOWN_DATES)[:1]]
    for value in [*_declared_dates(page), *filter(_EARLY_YEAR.search, shown)]:
        try:
            day = read_date(value.strip(), options.date_order)
        except SourceError:
            continue
        if day and day >= _EARLIEST_DAY:
            return day
    return None
