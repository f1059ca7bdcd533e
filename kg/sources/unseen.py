"""What a browser does not show of a page, or shows as struck out."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_NO_TEXT = (
    "script, style, template, title, noembed, noframes, iframe, svg, canvas, audio, video, "
    "select, datalist, rp, rt, annotation, annotation-xml, dialog:not([open]), "
    "[hidden]:not([hidden=until-found]), del, s, strike"
)
_HIDING = re.compile(
    r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden"
    r"|text-decoration(?:-line)?\s*:[^;]*line-through)"
)


def drop_unseen(page: "LexborHTMLParser") -> None:
    styled = [n for n in page.css("body [style]") if _HIDING.search(n.attrs.sget("style"))]
    for node in (*page.css(f"body :is({_NO_TEXT})"), *styled):
        node.decompose(recursive=False)
