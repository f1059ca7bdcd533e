"""Find the words of each date. The parser's names are a start, but it cuts many in the wrong place."""

import re
from collections.abc import Iterator
from datetime import date

from extract.entities.amounts import is_count_like_a_year
from extract.entities.date_forms import IN_DIGITS, YEAR
from extract.entities.dates import is_calendar_word, period_of
from extract.entities.fusing import fuse_value, token_range
from extract.entities.numbers import any_of
from extract.lexicon import words
from extract.tree import Token, Tree

Span = tuple[int, int]

_TIME_ADVERBS = words("time-adverbs")
_MONTHS = words("months")
_RESCHEDULINGS = words("reschedulings")
_DASHES = frozenset("-–—")
_LINKS = _DASHES | {"to", "until", "till", "through", "and"}
_OPENERS = frozenset({"between", "from"})
_MONTH = rf"{any_of(month.title() for month in _MONTHS)}\b\.?"
_DAYS = r"[0-3]?\d(?:st|nd|rd|th)?(?:\s?[-–]\s?[0-3]?\d(?:st|nd|rd|th)?)?(?![\w%]|[.,:]\d)"
_WRITTEN_OUT = re.compile(
    rf"{IN_DIGITS.pattern}|(?<![\w.,/$£€-])"
    rf"(?:(?:{_DAYS}\s(?:of\s)?{_MONTH}|{_MONTH}\s{_DAYS}),?\s{YEAR}"
    rf"|\d\d-{_MONTH}-{YEAR}|{YEAR}[-–/](?:{YEAR}|\d\d))"
    r"(?![\w%]|[-.,/]\d)"
)
# Any year has them, and they are far quicker to find.
_TWO_DIGITS = re.compile(r"\d\d")
_LENGTH_OF_TIME = re.compile(r"day\b|days|week|month|year|quarter|fiscal|century|season", re.I)
# Any day will do to ask whether words can be read as a date.
_SOME_DAY = date(2000, 7, 1)


def mark_dates(tree: Tree, taken: list[bool]) -> None:
    """Make a phrase of each date among the tokens that are not yet `taken`."""
    spans = _named(tree)
    if _TWO_DIGITS.search(tree.reading, tree.start, tree.end) and any(
        token.text[0].isdigit() for token in tree.tokens
    ):
        spans = _with_written_out(tree, spans)
    if not spans:
        return
    pieces = sorted(
        piece
        for span in spans
        for piece in _pieces(tree, *span)
        if not any(taken[piece[0] : piece[1]])
    )
    for first, end in _with_ranges(tree, pieces):
        if not any(taken[first:end]):
            taken[first:end] = [True] * (end - first)
            fuse_value(tree, first, end, "date", "Date")


def date_words(tree: Tree, first: Token, last: Token) -> str:
    """With the "between" that makes "2008 and 2014" a range."""
    text = tree.words(first, last)
    return f"between {text}" if tree.before(first) == "between" else text


def _is_readable(tree: Tree, first: int, end: int) -> bool:
    text = date_words(tree, tree.tokens[first], tree.tokens[end - 1])
    return period_of(text, _SOME_DAY, "past", "dmy") is not None


def _named(tree: Tree) -> list[Span]:
    spans = [(first, end) for first, end, label in tree.names if label in ("DATE", "TIME")]
    missed = [
        token.i
        for token in tree.tokens
        if token.lower in _TIME_ADVERBS or (token.tag == "NNP" and is_calendar_word(token.lower))
    ]
    return spans + [(i, i + 1) for i in missed if not any(a <= i < b for a, b, _ in tree.names)]


def _with_written_out(tree: Tree, spans: list[Span]) -> list[Span]:
    """A date with its year is one wherever it stands, unless it is part of a longer one."""
    for match in _WRITTEN_OUT.finditer(tree.reading, tree.start, tree.end):
        first, end = token_range(tree, *match.span())
        overlapping = [(a, b) for a, b in spans if a < end and first < b]
        is_held = any(
            (a <= first and end <= b and _is_readable(tree, a, b))
            or _LENGTH_OF_TIME.search(tree.words(tree.tokens[a], tree.tokens[b - 1]))
            for a, b in overlapping
        )
        is_in_a_name = any(
            a <= first and end <= b and b - a > end - first and label in ("EVENT", "LAW", "ORG")
            for a, b, label in tree.names
        )
        is_count = not overlapping and any(t.dep == "nummod" for t in tree.tokens[end - 1 : end])
        if not (is_held or is_in_a_name or (is_count and match[0].replace("-", "").isdigit())):
            spans = [span for span in spans if span not in overlapping] + [(first, end)]
    return spans


def _pieces(tree: Tree, first: int, end: int) -> Iterator[Span]:
    """Trimmed, and cut where one name holds two dates: "in 2008 and 2014"."""
    tokens = tree.tokens
    end -= tokens[end - 1].tag == "POS" or tokens[end - 1].text in _DASHES
    if first + 1 < end and tokens[first].lower in _OPENERS and tokens[first].dep == "prep":
        first += 1
    describes = all(token.tag in ("JJ", "RB") for token in tokens[first:end])
    if first >= end or (describes and tokens[first].lower not in _TIME_ADVERBS):
        return
    if first + 1 == end and is_count_like_a_year(tokens[first]):
        return
    for link in tokens[first + 1 : end - 1]:
        if link.lower in ("and", "or", "to") and not _is_range(tree, first, link, end):
            if _is_readable(tree, first, link.i) and _is_readable(tree, link.i + 1, end):
                yield from ((first, link.i), (link.i + 1, end))
                return
    yield first, end


def _with_ranges(tree: Tree, spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for first, end in spans:
        link = tree.tokens[first - 1]
        if first > 1 and link.lower in _LINKS:
            follows_date = bool(joined) and joined[-1][1] == link.i
            start = joined[-1][0] if follows_date else link.i - 1
            is_life = link.text in _DASHES and tree.before(tree.tokens[start]) == "("
            may_open = follows_date or tree.before(tree.tokens[start]) in {*_OPENERS, "on", "the"}
            if may_open and not is_life and _is_range(tree, start, link, end):
                first = joined.pop()[0] if follows_date else start
        joined.append((first, end))
    return joined


def _is_range(tree: Tree, first: int, link: Token, end: int) -> bool:
    """Not "postponed from March to June", nor "rose in March to June's level"."""
    if link.lower == "to":
        opener = tree.tokens[max(first - 1, 0)]
        if opener.lower == "from" and not _RESCHEDULINGS.isdisjoint(
            (opener.head.lemma, opener.head.head.lemma)
        ):
            return False
        if tree.after(tree.tokens[end - 1]) == "'s":
            return False
    return _is_readable(tree, first, end)
