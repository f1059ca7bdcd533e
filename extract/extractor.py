"""Texts in, analyses out: segment, parse in one batch, and run the rules."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from extract.coref.pronouns import Observer
from extract.entities.earlier import EarlierNames
from extract.freezing import Findings, findings_of
from extract.joining import Joiner
from extract.models import DEFAULT_MODEL, find_model
from extract.parsing import Parsed, Parser, load_parser, with_large_model
from extract.pipeline import Analysis, analyse
from extract.repair import join_hyphenated
from extract.text.kinds import kind_of, with_table_headings
from extract.text.masking import reading_of, title_reading
from extract.text.segments import segments
from extract.tree import ParseChances, Tree, link_tokens

# Tokens and phrases weigh hundreds of times their text, so a longer text is analysed in sections.
WHOLE_CHARACTERS = 500_000
SECTION_CHARACTERS = 250_000
# The parser's memory grows with what it is given at once.
_PARSE_CHARACTERS = 100_000
_PARSE_SEGMENTS = 1000


class Text(NamedTuple):
    body: str
    title: str = ""
    published: date | None = None


class Extractor:
    def __init__(self, model: str | Parser = DEFAULT_MODEL, *, accurate: bool = False) -> None:
        parser = load_parser(find_model(model)) if isinstance(model, str) else model
        self._parser = with_large_model(parser) if accurate else parser

    def findings(self, texts: Sequence[Text]) -> Iterator[Findings]:
        """What each text holds, however long it is."""
        for is_long, group in groupby(texts, _is_long):
            if is_long:
                yield from map(self._in_sections, group)
            else:
                yield from map(findings_of, self.analyse(list(group)))

    def analyse(
        self, texts: Sequence[Text], observer: Observer | None = None
    ) -> Iterator[Analysis]:
        """Each text as a whole. `observer` sees each choice of an antecedent, for fitting the ranker."""
        outlines = [_with_kinds(list(_outline(text))) for text in texts]
        for text, trees in zip(texts, self._parsed(outlines), strict=True):
            yield analyse(Analysis(trees, text.published, observer))

    def _in_sections(self, text: Text) -> Findings:
        joiner, earlier = Joiner(), EarlierNames()
        for section in _sections(_outline(text)):
            (trees,) = self._parsed([_with_kinds(section)])
            joiner.add(findings_of(analyse(Analysis(trees, text.published, earlier=earlier))))
            del trees
            gc.collect()  # Tokens and phrases form cycles, and the caller may have paused this.
        return joiner.findings()

    def _parsed(self, outlines: list[list[Tree]]) -> Iterator[list[Tree]]:
        parses = self._parses(tree for trees in outlines for tree in trees if _is_parsed(tree))
        for outline in outlines:
            trees: list[Tree] = []
            for tree in outline:
                trees.extend(_sentences(tree, next(parses)) if _is_parsed(tree) else [tree])
            yield trees

    def _parses(self, trees: Iterable[Tree]) -> Iterator[Parsed]:
        batch: list[str] = []
        size = 0
        for tree in trees:
            batch.append(" ".join(tree.reading[tree.start : tree.end].split()))
            size += len(batch[-1])
            if size >= _PARSE_CHARACTERS or len(batch) >= _PARSE_SEGMENTS:
                yield from self._parser.parse(batch)
                batch, size = [], 0
        yield from self._parser.parse(batch)


def _is_long(text: Text) -> bool:
    return len(text.title) + len(text.body) > WHOLE_CHARACTERS


def _is_parsed(tree: Tree) -> bool:
    return tree.kind in ("Prose", "Title")


def _outline(text: Text) -> Iterator[Tree]:
    """The title's and the body's segments, as trees that have no tokens yet."""
    reading = reading_of(text.body)
    title = title_reading(text.title, reading)
    for start, end, _ in segments(title):
        yield Tree(text.title, title, start, end, -1, "Title", [], [])
    for start, end, paragraph in segments(reading):
        yield Tree(text.body, reading, start, end, paragraph, "Prose", [], [])


def _sections(outline: Iterable[Tree]) -> Iterator[list[Tree]]:
    """No pronoun or quotation reaches over a cut, so it falls between paragraphs where it can."""
    section: list[Tree] = []
    size = 0
    for tree in outline:
        is_nearly_full = size >= 0.8 * SECTION_CHARACTERS
        if size >= SECTION_CHARACTERS or (
            is_nearly_full and tree.paragraph != section[-1].paragraph
        ):
            yield section
            section, size = [], 0
        section.append(tree)
        size += tree.end - tree.start + 1
    yield section


def _with_kinds(outline: list[Tree]) -> list[Tree]:
    body = [tree for tree in outline if tree.kind != "Title"]
    words = [tree.reading[tree.start : tree.end] for tree in body]
    kinds = with_table_headings([kind_of(piece) for piece in words], words)
    for tree, kind in zip(body, kinds, strict=True):
        tree.kind = kind
    for tree in outline:
        _take_in_brackets(tree)
    return outline


def _take_in_brackets(tree: Tree) -> None:
    """The brackets and tickers that the parser does not see still belong to the sentence."""
    if tree.source[tree.start - 1 : tree.start] == "<" and tree.reading[tree.start - 1] == " ":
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
            chances=ParseChances(
                parsed.arc_chances[first:end],
                parsed.tag_chances[first:end],
                parsed.name_chances[first:end],
                parsed.by_large_model,
            ),
        )
