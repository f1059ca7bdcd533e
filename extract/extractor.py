"""Texts in, analyses out: segment, parse in one batch, and run the rules."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from extract.annotations import Kind
from extract.coref.pronouns import Observer
from extract.document import Analysis, analyse
from extract.layout import kind_of, with_table_headings
from extract.models import DEFAULT_MODEL, find_model
from extract.parsing import Parsed, load_parser
from extract.reading import reading_of, title_reading
from extract.repair import join_hyphenated
from extract.segments import segments
from extract.tree import Tree, link_tokens

# Segments go to the parser this many at a time, which bounds its memory on a long book.
_PARSE_BATCH = 1000


class Text(NamedTuple):
    body: str
    title: str = ""
    published: date | None = None


class Extractor:
    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self._parser = load_parser(find_model(model))

    def analyse(
        self, texts: Sequence[Text], observer: Observer | None = None
    ) -> Iterator[Analysis]:
        """`observer` sees each choice of an antecedent, for fitting the ranker."""
        documents = [_outline(text) for text in texts]
        parses = self._parses([tree for trees in documents for tree in trees if _is_parsed(tree)])
        for text, outline in zip(texts, documents, strict=True):
            trees: list[Tree] = []
            for tree in outline:
                trees.extend(_sentences(tree, next(parses)) if _is_parsed(tree) else [tree])
            yield analyse(trees, text.published, observer)

    def _parses(self, trees: list[Tree]) -> Iterator[Parsed]:
        for first in range(0, len(trees), _PARSE_BATCH):
            batch = trees[first : first + _PARSE_BATCH]
            yield from self._parser.parse(
                [" ".join(t.reading[t.start : t.end].split()) for t in batch]
            )


def _is_parsed(tree: Tree) -> bool:
    return tree.kind in ("Prose", "Title")


def _outline(text: Text) -> list[Tree]:
    """The title's and the body's segments, as trees that have no tokens yet."""
    reading = reading_of(text.body)
    title = title_reading(text.title, reading)
    trees = [
        Tree(text.title, title, start, end, -1, "Title", [], [])
        for start, end, _ in segments(title)
    ]
    pieces = list(segments(reading))
    words = [reading[start:end] for start, end, _ in pieces]
    kinds: list[Kind] = with_table_headings([kind_of(piece) for piece in words], words)
    for (start, end, paragraph), kind in zip(pieces, kinds, strict=True):
        trees.append(Tree(text.body, reading, start, end, paragraph, kind, [], []))
    for tree in trees:
        _take_in_brackets(tree)
    return trees


def _take_in_brackets(tree: Tree) -> None:
    """The brackets and tickers that the parser does not see still belong to the sentence."""
    if tree.source[tree.start - 1 : tree.start] == "<":
        tree.start -= 1
    closing = tree.source.find(">", tree.end, tree.end + 12)
    if closing >= 0 and tree.reading[tree.end : closing + 1].isspace():
        tree.end = closing + 1


def _sentences(segment: Tree, parsed: Parsed) -> Iterator[Tree]:
    """Accept the parser's own sentence breaks only after a stop, such as the one in "Inc."."""
    parsed = join_hyphenated(parsed, segment.reading[segment.start : segment.end])
    cuts = [0]
    if parsed.labels.count("ROOT") > 1:
        reach = 0
        crossed = [min(i, head) for i, head in enumerate(parsed.heads)]
        for i, head in enumerate(parsed.heads[:-1]):
            reach = max(reach, i, head)
            if reach == i and parsed.words[i][-1] == "." and min(crossed[i + 1 :]) > i:
                if parsed.words[i + 1][0].isupper() and "ROOT" in parsed.labels[i + 1 :] and i > 3:
                    cuts.append(i + 1)
    cuts.append(len(parsed.words))
    offset = segment.start
    for first, end in zip(cuts, cuts[1:], strict=False):
        tokens = link_tokens(parsed, first, end, segment.reading, offset)
        start = tokens[0].start if first else segment.start
        offset = tokens[-1].end if end < cuts[-1] else segment.end
        names = [
            (a - first, b - first, label)
            for a, b, label in parsed.entities
            if first <= a and b <= end
        ]
        yield Tree(
            segment.source,
            segment.reading,
            start,
            offset,
            segment.paragraph,
            segment.kind,
            tokens,
            names,
        )
