"""How a page's markup names the parts that stand around its story."""

import re
from typing import TYPE_CHECKING

from kg.sources.html.markup import BLOCKS, HEADINGS

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

SMALL_PARTS = (
    "a.headerlink, a.permalink, .mw-editsection, .sr-only, .visually-hidden, .screen-reader-text"
)
_TAGS = frozenset({"nav", "footer", "aside", "dialog"})
_ROLES = frozenset(
    "navigation banner contentinfo complementary search menu menubar toolbar dialog alertdialog "
    "tooltip".split()
)
# Words in a class or an id.
_NAMES = frozenset(
    "nav navbar navigation navheader navfooter menu mainmenu breadcrumb breadcrumbs masthead "
    "footer sidebar sphinxsidebar toolbar pagination pager skip share sharing social related "
    "recommended trending popular promo newsletter subscribe signup ad ads advert advertisement "
    "sponsored modal popup".split()
)
_COMMENTS = frozenset({"comments", "comment", "commentlist", "disqus"})
# Such a class tells of the story's subject or the page's layout: "tag-gdpr", "has-sidebar".
_ABOUT = re.compile(
    r"(?i)(?:tag|category|topic|author|has|no|with|without|is|not)[-_]|.*(?:[:\[]|-(?:open|closed|enabled)$)"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_NOTICE = 80
_NOTE = re.compile(r"note|topic|admonition")
_CONSENT_NAME = re.compile(r"(?i)cookie|consent|gdpr|onetrust|privacy|\bcmp\b")
_CONSENT_WORDS = re.compile(
    r"(?:\bWe|\bOur partners|\b(?:This|Our) (?:[Ww]eb ?)?[Ss]ite)\b[^.]{0,80}\b[Cc]ookies"
    r"|\b(?:Accept|Allow|Reject|Manage) (?i:all|cookies)\b|\bCookie (?i:settings|preferences)"
    r"|(?i:\b(?:our|to the) use of cookies|\byour (?:consent|privacy|experience)|\bour cookie policy)"
)


def is_consent_box(node: "LexborNode") -> bool:
    """It is named as one and speaks as one. A story may well be about cookies."""
    if node.tag not in BLOCKS or node.tag == "article":
        return False
    names = " ".join([*_labels(node), node.attrs.sget("aria-label")])
    is_named = _CONSENT_NAME.search(names) or "dialog" in node.attrs.sget("role")
    if not is_named or node.css_first("article, main, h1"):
        return False
    return bool(_CONSENT_WORDS.search(" ".join(node.text(separator=" ").split())))


def is_script_notice(node: "LexborNode") -> bool:
    """Some forums put a whole thread in <noscript>."""
    text = node.text() if node.tag == "noscript" else ""
    return "javascript" in text.lower() and len(text.split()) < _LONGEST_NOTICE


def is_declared_furniture(node: "LexborNode") -> bool:
    """By its tag or its role."""
    role = node.attrs.sget("role")
    if node.tag in ("aside", "footer"):
        is_credit = node.parent is not None and node.parent.tag == "blockquote"
        return not is_credit and not _NOTE.search(f"{role} {node.attrs.sget('class')}")
    return node.tag in _TAGS or role in _ROLES


def seems_furniture(node: "LexborNode") -> bool:
    if node.tag == "header" and node.parent and node.parent.tag == "body":
        return not node.css_first("h1")
    if node.tag == "button":  # Within a sentence it is a word that opens a gloss.
        return not (_is_words(node.prev) and _is_words(node.next))
    return node.tag == "form" or _is_named(node, _NAMES)


def _is_words(node: "LexborNode | None") -> bool:
    return bool(node and (node.text_content or "").strip())


def seems_comments(node: "LexborNode") -> bool:
    return _is_named(node, _COMMENTS)


def _is_named(node: "LexborNode", names: frozenset[str]) -> bool:
    return node.tag in BLOCKS and any(names.intersection(_words(label)) for label in _labels(node))


def _labels(node: "LexborNode") -> list[str]:
    labels = node.attrs.sget("class").split()
    if (name := node.attrs.sget("id")) and not _is_subject(name, node):
        labels.append(name)
    return [label for label in labels if not _ABOUT.match(label)]


def _is_subject(name: str, node: "LexborNode") -> bool:
    """An id that is made from a heading, such as "related-work", tells only what follows."""
    if node.tag not in ("div", "section", "ul", "ol", "table"):
        return True
    if node.attrs.sget("class").startswith(("sect", "refsect")):
        return True
    heading = next((child for child in node.iter() if child.tag in HEADINGS), None)
    is_heading = heading is not None and set(_words(name)) <= set(_words(heading.text()))
    return is_heading and not node.css_first("form, .comment")


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]
