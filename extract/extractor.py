"""Texts in, analyses out: segment, parse in one batch, and run the rules."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from extract.coref.ranker import Observer
from extract.entities.earlier import EarlierNames
from extract.freezing import Findings, findings_of
from extract.joining import Joiner
from extract.models import DEFAULT_MODEL, find_model
from extract.parsing import Parsed, Parser, load_parser, with_large_model
from extract.pipeline import Analysis, analyse
from extract.relations.definitions import Definitions, catalogue_of
from extract.structure.lists import join_lists
from extract.structure.outline import outline_of, page_of
from extract.structure.page import Page, body_of
from extract.structure.run_ins import is_flattened, run_in_end
from extract.text.kinds import is_sentence, kind_of, mark_table_headings, take_for_table
from extract.text.masking import title_reading
from extract.text.segments import segments
from extract.text.sentences import sentences_of, whole_tree
from extract.tree import Tree

# Tokens and phrases weigh hundreds of times their text, so a longer text is analysed in sections.
WHOLE_CHARACTERS = 500_000
SECTION_CHARACTERS = 250_000
# The parser's memory grows with what it is given at once.
_PARSE_CHARACTERS = 150_000
_PARSE_SEGMENTS = 1500


class Text(NamedTuple):
    body: str
    title: str = ""
    published: date | None = None


class Extractor:
    def __init__(
        self,
        model: str | Parser = DEFAULT_MODEL,
        *,
        accurate: bool = False,
        definitions: tuple[Definitions, ...] = (),
    ) -> None:
        self._catalogue = catalogue_of(definitions)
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
        pages = [page_of(text.body, text.published, self._parser) for text in texts]
        outlines = [list(_outline(t.title, page)) for t, page in zip(texts, pages, strict=True)]
        for page, trees in zip(pages, self._parsed(outlines), strict=True):
            yield analyse(self._analysis(page, trees, observer=observer))

    def _in_sections(self, text: Text) -> Findings:
        joiner, earlier = Joiner(), EarlierNames()
        page = page_of(text.body, text.published, self._parser)
        for section in _sections(_outline(text.title, page)):
            (trees,) = self._parsed([section])
            joiner.add(findings_of(analyse(self._analysis(page, trees, earlier=earlier))))
            del trees
            gc.collect()  # Tokens and phrases form cycles, and the caller may have paused this.
        return joiner.findings()

    def _analysis(
        self,
        page: Page,
        trees: list[Tree],
        observer: Observer | None = None,
        earlier: EarlierNames | None = None,
    ) -> Analysis:
        if is_flattened(page):
            trees = [piece for tree in trees for piece in self._without_run_ins(tree)]
        trees = join_lists(page.lists, trees, self._whole_trees)
        mark_table_headings(body_of(trees))
        return Analysis(trees, page, observer, earlier, catalogue=self._catalogue)

    def _without_run_ins(self, tree: Tree, cuts_left: int = 3) -> list[Tree]:
        """A sentence that turns out to be two is parsed again, as two."""
        cut = run_in_end(tree) if cuts_left and tree.kind == "Prose" else None
        if cut is None:
            return [tree]
        end = tree.start + len(tree.source[tree.start : cut].rstrip())
        halves = [replace(tree, end=end), replace(tree, start=cut)]
        parses = zip(halves, self._parses(halves), strict=True)
        parts = (part for half, parsed in parses for part in sentences_of(half, parsed))
        return [piece for part in parts for piece in self._without_run_ins(part, cuts_left - 1)]

    def _whole_trees(self, texts: list[str]) -> list[Tree]:
        parses = self._parser.parse([" ".join(text.split()) for text in texts])
        return list(map(whole_tree, texts, parses))

    def _parsed(self, outlines: list[list[Tree]]) -> Iterator[list[Tree]]:
        unsure = {tree for outline in outlines for tree in _set_kinds(outline)}
        parses = self._parses(tree for trees in outlines for tree in trees if _is_parsed(tree))
        for outline in outlines:
            trees: list[Tree] = []
            for tree in outline:
                sentences = list(sentences_of(tree, next(parses))) if _is_parsed(tree) else [tree]
                if tree in unsure and not any(map(is_sentence, sentences)):
                    take_for_table(tree)
                    sentences = [tree]
                trees += sentences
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


def _outline(title: str, page: Page) -> Iterator[Tree]:
    """The title's and the body's segments, as trees that have no tokens yet."""
    reading = title_reading(title, page.reading)
    for start, end, _ in segments(reading):
        tree = Tree(title, reading, start, end, -1, "Title", [], [])
        _take_in_brackets(tree)
        yield tree
    for tree in outline_of(page):
        _take_in_brackets(tree)
        yield tree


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


def _set_kinds(outline: list[Tree]) -> Iterator[Tree]:
    """Yields the segments that are prose only if their parse says so."""
    for tree in outline:
        if tree.kind == "Prose":
            if kind := kind_of(tree.reading[tree.start : tree.end].strip()):
                tree.kind = kind
            else:
                yield tree


def _take_in_brackets(tree: Tree) -> None:
    """The brackets and tickers that the parser does not see still belong to the sentence."""
    if tree.source[tree.start - 1 : tree.start] == "<" and tree.reading[tree.start - 1] == " ":
        tree.start -= 1
    closing = tree.source.find(">", tree.end, tree.end + 12)
    if closing >= 0 and not tree.reading[tree.end : closing + 1].strip(" "):
        if (
            closing == tree.end or tree.kind == "Title"
        ):  # The body's outline has the tickers already.
            tree.end = closing + 1
