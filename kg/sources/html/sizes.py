"""How much prose, and how many links, each element of a page holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kg.sources.html.markup import BLOCKS, walk

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_SENTENCE_END = re.compile(r"[.!?…:][\"'”’)\]]*(?:\s|$)")
_SHORTEST_PROSE = 12


@dataclass(slots=True)
class Size:
    """In characters. Prose is what stands outside links, in blocks that have a sentence."""

    text: int = 0
    links: int = 0
    prose: int = 0
    # Of the blocks that are chosen as the story's.
    chosen: int = 0
    chosen_prose: int = 0
    headlines: int = 0
    depth: int = 0

    def add(self, inner: "Size") -> None:
        self.text += inner.text
        self.links += inner.links
        self.prose += inner.prose
        self.chosen += inner.chosen
        self.chosen_prose += inner.chosen_prose
        self.headlines += inner.headlines
        self.depth = max(self.depth, inner.depth + 1)


@dataclass(slots=True)
class _Block:
    """Its own words, without those of the blocks inside it."""

    texts: list[str] = field(default_factory=list)
    unlinked: int = 0

    def size(self, is_chosen: Callable[[str], bool]) -> Size:
        text = "".join(self.texts)
        is_prose = self.unlinked >= _SHORTEST_PROSE and _SENTENCE_END.search(text)
        prose = self.unlinked if is_prose else 0
        if is_chosen(text):
            return Size(prose=prose, chosen=_length(text), chosen_prose=prose, depth=-1)
        return Size(prose=prose, depth=-1)


def sizes_in(
    body: "LexborNode", is_chosen: Callable[[str], bool] = lambda _: False
) -> dict[int, Size]:
    """By each element's `mem_id`."""
    sizes: dict[int, Size] = {}
    inside, blocks, links = [Size()], [_Block()], 0
    for node, is_start in walk(body):
        if node.is_text_node:
            text = node.text_content or ""
            length = _length(text)
            inside[-1].text += length
            inside[-1].links += length if links else 0
            blocks[-1].unlinked += 0 if links else length
            blocks[-1].texts.append(text)
            continue
        tag = node.tag
        if tag == "a" and "href" in node.attrs:
            links += 1 if is_start else -1
        if is_start:
            inside.append(Size(headlines=int(tag == "h1")))
            if tag in BLOCKS or tag == "br":
                blocks[-1].texts.append(" ")
            if tag in BLOCKS:
                blocks.append(_Block())
        else:
            size = sizes[node.mem_id] = inside.pop()
            if tag in BLOCKS:
                size.add(blocks.pop().size(is_chosen))
            inside[-1].add(size)
    return sizes


def _length(text: str) -> int:
    return sum(map(len, text.split()))
