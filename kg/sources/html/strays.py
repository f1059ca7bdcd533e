"""Tell tags from words in angle brackets, such as "<IBM>", in text that may or may not be HTML."""

import re

from kg.sources.html.markup import BLOCKS

_TAGS = BLOCKS | frozenset(
    "a abbr area b big br cite code col colgroup del em embed font head html i iframe img input ins "
    "link mark meta param path q s script small source span strike strong style sub sup tbody "
    "tfoot thead track u wbr".split()
)
_TAG = re.compile(r"<(?P<closing>/)?(?P<name>[A-Za-z][\w:-]{0,40})?(?P<end>(?=[\s/>]))?")
# In capitals, "<BR>" and "<P>" alone are a news wire's names for shares.
_UNCLOSED_TAG = re.compile(r"<(?:br ?/?>|p>|img [^<>]{0,500}src=)")
_NEVER_CLOSED = frozenset("br col dd dt hr img input li link meta p td th tr wbr".split())


def closed_tags(text: str) -> set[str]:
    return {tag["name"].lower() for tag in _TAG.finditer(text) if tag["closing"] and tag["name"]}


def has_markup(text: str) -> bool:
    return not closed_tags(text).isdisjoint(_TAGS) or bool(_UNCLOSED_TAG.search(text))


def with_strays_escaped(text: str) -> str:
    """A "<" that opens no tag becomes "&lt;"."""
    closed = closed_tags(text)

    def kept(tag: re.Match[str]) -> str:
        name = (tag["name"] or "").lower()
        # Taken for a tag, the share "<S>" would strike out all that follows.
        is_share = (tag["name"] or "").isupper() and name not in _NEVER_CLOSED
        is_known = name in closed or (name in _TAGS and not is_share)
        is_tag = (is_known and tag["end"] is not None) or text.startswith(("<!", "<?"), tag.start())
        return tag[0] if is_tag else f"&lt;{tag[0][1:]}"

    return _TAG.sub(kept, text)
