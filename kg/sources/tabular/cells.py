"""A cell's value as text."""

import html
import json
import math
import re
from datetime import date
from html.entities import html5
from typing import Any

from kg.sources.html.markup import BLOCKS, text_of_markup

_SURROGATE = re.compile("[\ud800-\udfff]")
_TAGS = BLOCKS | frozenset(
    "a abbr b big br cite code col colgroup del em embed font head html i iframe img input ins link "
    "mark meta q s script small source span strike strong style sub sup tbody tfoot thead u wbr".split()
)
_TAG = re.compile(r"<(?P<closing>/)?(?P<name>[A-Za-z][\w:-]{0,40})?(?P<end>(?=[\s/>]))?")
# In capitals, "<BR>" and "<P>" alone are a news wire's names for shares.
_UNCLOSED_TAG = re.compile(r"<(?:br ?/?>|p>|img [^<>]{0,500}src=)")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")
_BLANK_LINE = re.compile(r"\n\s*\n")


def text_of(value: Any) -> str:
    """Data frames write NaN for an empty cell."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float | list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return _SURROGATE.sub("\ufffd", str(value))


def texts_of(value: Any) -> list[str]:
    """A cell's values that are not empty. In JSON it may hold a list."""
    items = value if isinstance(value, list) else [value]
    return [text for item in items if (text := text_of(item).strip())]


def without_markup(cell: str) -> str:
    """What a reader sees, if the cell holds HTML. "<anna@example.org>" is none, and stays."""
    closed = {(tag["name"] or "").lower() for tag in _TAG.finditer(cell) if tag["closing"]}
    if closed.isdisjoint(_TAGS) and not _UNCLOSED_TAG.search(cell):
        return _ENTITY.sub(_character, cell)
    names = _TAGS | closed - {""}

    def kept(tag: re.Match[str]) -> str:
        is_tag = tag["end"] is not None and (tag["name"] or "").lower() in names
        return (
            tag[0] if is_tag or cell.startswith(("<!", "<?"), tag.start()) else f"&lt;{tag[0][1:]}"
        )

    markup = _TAG.sub(kept, cell)
    if "p" not in closed:  # Blogs and forums keep their paragraphs apart by blank lines.
        markup = _BLANK_LINE.sub("<p>", markup)
    return text_of_markup(markup)


def _character(entity: re.Match[str]) -> str:
    """`html.unescape` alone would find "&copy" in "&copyright;"."""
    is_known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if is_known else entity[0]
