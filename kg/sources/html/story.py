"""Take away the page around a story.

Trafilatura is good at finding a news story, but it splits paragraphs, and passes over much of
other pages. So it only votes on what to keep, and the text is read from the page itself.
"""

import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kg.sources.html import furniture
from kg.sources.html.markup import BLOCKS, HEADINGS
from kg.sources.html.sizes import Size, sizes_in

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_MOSTLY = 0.75
_READ_WHOLE = frozenset("p pre ul ol dl table blockquote".split())
_HOLDERS = frozenset("article aside center div form main section table tbody td tr".split())
# Trafilatura recurses.
_DEEPEST_VOTED = 200
# What is deeper holds the rest of the page, for want of an end tag.
_DEEPEST_NOTICE = 30
_LONGEST_NOTICE = 1200
_WORD = re.compile(r"\w+")
_PHRASE_WORDS = 3


def trafilatura() -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
    return trafilatura


def lxml_tree(html: str | None) -> Any:
    from lxml.html import HTMLParser, document_fromstring

    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    return document_fromstring((html or "<p>").encode(), parser)


def leave_story(body: "LexborNode", *, is_news: bool) -> None:
    """A page that is not marked as news loses only what is known for furniture."""
    for node in body.css(furniture.SMALL_PARTS):
        node.decompose(recursive=False)
    sizes = sizes_in(body)
    _remove(body, lambda node: _is_notice(node, sizes[node.mem_id], sizes[body.mem_id]))
    sizes = sizes_in(body)
    whole = sizes[body.mem_id]
    _remove(body, lambda node: _is_declared_furniture(node, sizes[node.mem_id], whole))
    if _opens_with_story(body, sizes):
        _remove(body, lambda n: not sizes[n.mem_id].headlines and furniture.seems_comments(n))
    if whole.depth <= _DEEPEST_VOTED:
        sizes = sizes_in(body, _vote(body))
        whole = sizes[body.mem_id]
    _remove(body, lambda node: _is_likely_furniture(node, sizes[node.mem_id], whole))
    left = sizes_in(body)
    prose = left[body.mem_id].prose
    is_one_article = any(
        left[article.mem_id].headlines and left[article.mem_id].prose > _MOSTLY * prose
        for article in body.css("article")
    )
    if (is_news or is_one_article) and 3 * whole.chosen_prose > prose:
        _remove_unchosen(body, sizes, is_news)
    elif prose:
        _remove_outer_links(body, left)


def _remove(root: "LexborNode", is_unwanted: Callable[["LexborNode"], bool]) -> None:
    pending = _children(root)
    while pending:
        node = pending.pop()
        if is_unwanted(node):
            node.decompose(recursive=False)
        elif node.tag != "pre":
            pending += _children(node)


def _children(node: "LexborNode") -> list["LexborNode"]:
    return [child for child in node.iter() if child.is_element_node]


def _is_notice(node: "LexborNode", size: Size, whole: Size) -> bool:
    if size.depth > _DEEPEST_NOTICE or (size.prose > _LONGEST_NOTICE and _holds_story(size, whole)):
        return False
    return furniture.is_consent_box(node) or furniture.is_script_notice(node)


def _holds_story(size: Size, whole: Size) -> bool:
    if whole.prose:
        return 2 * size.prose > whole.prose
    return bool(size.headlines) or size.text == whole.text


def _is_declared_furniture(node: "LexborNode", size: Size, whole: Size) -> bool:
    # Small print may be longer than the story.
    is_small_print = node.tag == "footer" and size.prose < whole.prose and not size.headlines
    return furniture.is_declared_furniture(node) and (
        is_small_print or not _holds_story(size, whole)
    )


def _opens_with_story(body: "LexborNode", sizes: dict[int, Size]) -> bool:
    """Comments follow a story. In a forum's thread they are the story."""
    node = body
    while with_prose := [child for child in _children(node) if sizes[child.mem_id].prose]:
        node = with_prose[0]
        if furniture.seems_comments(node):
            return False
    return True


def _is_likely_furniture(node: "LexborNode", size: Size, whole: Size) -> bool:
    is_chosen = 2 * size.chosen_prose > size.prose
    return not is_chosen and not _holds_story(size, whole) and furniture.seems_furniture(node)


def _vote(body: "LexborNode") -> Callable[[str], bool]:
    """Whether Trafilatura takes a block's text for a part of the story."""
    library = trafilatura()
    settings = library.settings.Extractor(comments=False)
    # Below its least size, it adds a second, cruder reading of the page.
    settings.min_extracted_size = 1
    story = library.extract(lxml_tree(body.html), options=settings) or ""
    known = {*_phrases(story), *(phrase for line in story.split("\n") for phrase in _phrases(line))}

    def is_chosen(text: str) -> bool:
        phrases = _phrases(text)
        return 2 * sum(phrase in known for phrase in phrases) > len(phrases)

    return is_chosen


def _phrases(text: str) -> list[int]:
    words = _WORD.findall(text)
    starts = range(max(len(words) - _PHRASE_WORDS, 0) + 1) if words else ()
    return [hash(tuple(words[start : start + _PHRASE_WORDS])) for start in starts]


def _is_links(size: Size) -> bool:
    return not size.prose and not size.headlines and size.links > _MOSTLY * size.text


def _remove_unchosen(body: "LexborNode", sizes: dict[int, Size], is_news: bool) -> None:
    """What stands among the story's paragraphs stays, and so does the prose of any article."""
    pending = [(body, False)]
    while pending:
        parent, is_in_article = pending.pop()
        children = [(child, sizes[child.mem_id]) for child in _children(parent)]
        is_among = any(child.tag == "p" and size.chosen_prose for child, size in children)
        has_own_words = sizes[parent.mem_id].chosen > sum(size.chosen for _, size in children)
        for child, size in children:
            is_article = is_in_article or child.tag == "article"
            is_inline = child.tag not in BLOCKS and not child.css_first("div, p")
            if is_inline and (has_own_words or parent.tag not in BLOCKS):
                continue
            if size.chosen or (size.prose and not is_article and child.css_first("article")):
                if child.tag not in _READ_WHOLE and (is_news or not is_article):
                    pending.append((child, is_article))
            elif (
                child.tag == "figure"
                or _is_links(size)
                or (not is_among and not (is_article and size.prose > _MOSTLY * size.text))
            ):
                child.decompose(recursive=False)


def _remove_outer_links(body: "LexborNode", sizes: dict[int, Size]) -> None:
    """Menus with no name stand beside what holds the story, before its heading is reached."""
    whole, parent = sizes[body.mem_id], body
    while True:
        blocks = [(child, sizes[child.mem_id]) for child in _children(parent)]
        holder = next((child for child, size in blocks if size.prose > _MOSTLY * whole.prose), None)
        if holder is None or holder.tag not in _HOLDERS:
            return
        has_headline = sizes[holder.mem_id].headlines < sizes[parent.mem_id].headlines
        if (has_headline and parent is not body) or any(
            child.tag in HEADINGS for child, _ in blocks
        ):
            return
        for child, size in blocks:
            if child.tag in BLOCKS and _is_links(size) and not _is_contents(child):
                child.decompose(recursive=False)
        parent = holder


def _is_contents(links: "LexborNode") -> bool:
    """A table of contents leads to places within pages."""
    return 2 * len(links.css('a[href*="#"]:not([href="#"])')) > len(links.css("a[href]")) > 2
