"""What a page's tags and styles hide, strike out or raise."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

# The attribute that raised elements are given.
RAISED = "data-kg-raised"

_NO_TEXT = (
    "script, style, template, title, noembed, noframes, iframe, svg, canvas, audio, video, "
    "select, datalist, rp, rt, annotation, annotation-xml, dialog:not([open]), "
    r"[role=doc-pagebreak]:not(p, div), span[epub\:type=pagebreak]"
)
_BY_TAG = {
    "hidden": "[hidden]:not([hidden=until-found])",
    "struck": "del, s, strike",
    "raised": r"sup, [role=doc-noteref], [epub\:type=noteref]",
}
_BY_STYLE = {
    "hidden": r"display\s*:\s*none|visibility\s*:\s*hidden",
    "shown": r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible",
    "struck": r"text-decoration(?:-line)?\s*:[^;]{0,80}line-through",
    "raised": r"vertical-align\s*:\s*super",
}
_EFFECTS = {name: re.compile(rf"(?i)(?<![\w-])(?:{style})") for name, style in _BY_STYLE.items()}
_TELLING_SHEET = re.compile(r"(?i)none|hidden|line-through|super|top")
# LibreOffice raises text by making it small and moving it up.
_SMALL = re.compile(r"(?i)font-size\s*:\s*(?:0?\.\d+em|\d\d(?:\.\d+)?%|(?:x+-)?small)")
_LIFTED = re.compile(
    r"(?i)(?<![\w-])(?:top\s*:\s*-0?\.[2-9]\d*em|vertical-align\s*:\s*(?:text-)?top)"
)


def apply_styles(page: "LexborHTMLParser", linked_sheets: Iterable[str] = ()) -> None:
    """Remove what is hidden or struck out, and mark what is raised."""
    sheets = [*linked_sheets, *(style.text() for style in page.css("style") if _is_read(style))]
    nodes = _styled_by_sheets(page, sheets)
    # Which of two rules wins is not worked out: what any rule shows is kept.
    nodes["hidden"] = {key: n for key, n in nodes["hidden"].items() if key not in nodes["shown"]}
    for effect, selector in _BY_TAG.items():
        nodes[effect] |= _selected(page, selector)
    for node in page.css("[style]"):
        for effect in _effects(node.attrs.sget("style")):
            nodes[effect][node.mem_id] = node
            if effect == "shown" and not _EFFECTS["hidden"].search(node.attrs.sget("style")):
                nodes["hidden"].pop(node.mem_id, None)
    for node in nodes["raised"].values():
        node.attrs[RAISED] = ""
    for key in _veils(page):
        nodes["hidden"].pop(key, None)
    for node in (nodes["hidden"] | nodes["struck"] | _selected(page, _NO_TEXT)).values():
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)


def _is_read(style: "LexborNode") -> bool:
    is_for_screen = style.attrs.sget("media", "all").lower() in ("", "all", "screen")
    return is_for_screen and not (style.parent and style.parent.tag == "noscript")


def _veils(page: "LexborHTMLParser") -> Iterator[int]:
    """What holds the whole story is only hidden until the page's scripts have run."""
    stories = page.css("main") or page.css("article")
    node = stories[0] if len(stories) == 1 else None
    while node:
        yield node.mem_id
        node = node.parent


def _effects(declarations: str) -> list[str]:
    effects = [effect for effect, pattern in _EFFECTS.items() if pattern.search(declarations)]
    is_raised = _SMALL.search(declarations) and _LIFTED.search(declarations)
    return [*effects, "raised"] if is_raised else effects


def _styled_by_sheets(
    page: "LexborHTMLParser", sheets: list[str]
) -> defaultdict[str, dict[int, "LexborNode"]]:
    selectors = defaultdict(set)
    if any(map(_TELLING_SHEET.search, sheets)):
        for selector, effect in (rule for sheet in set(sheets) for rule in _rules(sheet)):
            selectors[effect].add(selector)
    nodes: defaultdict[str, dict[int, LexborNode]] = defaultdict(dict)
    for effect in ("hidden", "struck", "raised", "shown"):
        for selector in selectors[effect] if effect != "shown" or nodes["hidden"] else ():
            nodes[effect] |= _selected(page, selector)
    return nodes


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Each selector with an effect that it has. A rule for some screens only can just show."""
    import tinycss2

    pending = [(rule, True) for rule in tinycss2.parse_stylesheet(sheet, True, True)]
    while pending:
        rule, is_sure = pending.pop()
        if rule.type == "qualified-rule":
            # Nested rules, in braces, are for other elements.
            own = tinycss2.serialize(t for t in rule.content if not t.type.endswith("block"))
            for effect in _effects(own):
                if is_sure or effect == "shown":
                    yield tinycss2.serialize(rule.prelude), effect
        elif rule.type == "at-rule" and rule.content:
            pending += [(r, False) for r in tinycss2.parse_rule_list(rule.content, True, True)]


def _selected(page: "LexborHTMLParser", selector: str) -> dict[int, "LexborNode"]:
    from selectolax.lexbor import SelectolaxError

    try:
        return {node.mem_id: node for node in page.css(selector)}
    except SelectolaxError:  # A browser, too, passes over a rule that it does not understand.
        return {}
