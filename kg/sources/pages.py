"""Web pages: the story without the page around it."""

from collections.abc import Iterator
from typing import IO

from kg.errors import SourceError
from kg.sources.options import Content, ReadOptions
from kg.sources.text import decode, read_whole, tidy


def read_html(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    import trafilatura

    html = decode(read_whole(file), is_html=True)
    text = trafilatura.extract(html, include_comments=False)
    if not text:
        raise SourceError("no story was found in the page")
    about = trafilatura.extract_metadata(html, extensive=False)
    title = about.title or ""
    blocks = [line for line in tidy(text).split("\n") if line.strip() and line != title]
    fields = {"author": [about.author]} if about.author else {}
    yield Content(text="\n\n".join(blocks), title=tidy(title), date=about.date, fields=fields)
