"""A cell's value as text."""

import html
import json
import math
import re
from datetime import date
from html.entities import html5
from typing import Any

from kg.sources.html.markup import text_of_markup
from kg.sources.html.strays import closed_tags, has_markup, with_strays_escaped

_SURROGATE = re.compile("[\ud800-\udfff]")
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
    if not has_markup(cell):
        return _ENTITY.sub(_character, cell)
    markup = with_strays_escaped(cell)
    if "p" not in closed_tags(cell):  # Blogs and forums keep their paragraphs apart by blank lines.
        markup = _BLANK_LINE.sub("<p>", markup)
    return text_of_markup(markup)


def _character(entity: re.Match[str]) -> str:
    """`html.unescape` alone would find "&copy" in "&copyright;"."""
    is_known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if is_known else entity[0]
