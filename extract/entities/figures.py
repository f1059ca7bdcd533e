"""Each number of a sentence with what is written around it: its sign, its currency and its rate."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from extract.annotations import Amount
from extract.entities.currencies import (
    CURRENCY,
    NATION,
    SIGN,
    Currency,
    currency_of_sign,
    currency_of_word,
    nearby_text,
)
from extract.entities.numbers import (
    NUMBER_WORDS,
    Number,
    any_of,
    decimal_mark_in,
    has_decimal_commas,
    number_at,
    plain,
)
from extract.lexicon import table, words
from extract.tree import Token, Tree

_TABLE = table("amounts.toml")
_MONEY_SCALES = frozenset(_TABLE["money-scales"])
_RATE_NAMES: dict[str, str] = _TABLE["rate-names"]
_BEFORE_NEGATIVES = words("before-negatives")
_LONGEST_PREFIX = len("negative (US$ ")
_NUMBER_START = re.compile(
    rf"(?<![\w.])\.\d|\d+|{any_of(_TABLE['fraction-glyphs'])}|^[A-Za-z]+(?=-)"
)
_PREFIX = re.compile(
    rf"""(?:(?P<minus>(?<![^\s(\["])[-−–]|\b(?:minus|negative)\s+)?(?P<outer>\()?
        (?:(?P<sign>(?<![a-z]){SIGN})\s*(?P<inner>[-−(])?)?)\Z""",
    re.A | re.I | re.X,
)
_RATE_UNIT = any_of(words("rate-units"))
_QUALIFIER = any_of(words("unit-qualifiers"))
_UNIT = re.compile(
    rf"""(?P<bracket>\))??(?:\s*|-)(?:(?P<percent>%|{any_of(_TABLE["percent-words"])}\b)
        |(?:(?P<nation>{NATION})\s+)?(?P<currency>{CURRENCY})(?P<plural>s)?(?!\w|\.m\b|\.\s?\d))""",
    re.A | re.I | re.X,
)
_RATE = re.compile(
    rf"""(?:\s+cash)?(?:[\s-]+per[\s-]+(?:(?:common|ordinary|diluted|basic)\s+)?
        (?P<per>(?:\d[\d,]{{0,9}}\s+)?(?:{_QUALIFIER}\s+)?(?!cent\b)[a-z]+)
      |(?:[\s-]+(?:an?|for\s+each)[\s-]+|/)(?P<each>(?:{_QUALIFIER}\s+)?{_RATE_UNIT})\b
        (?!\s+(?:ago|earlier|later|before))
      |\s+(?:apiece\b|each(?=\s*(?:[,.;)]|$)|\s+(?:in|for|to|on|at|and|or|from|through|under)\b)))""",
    re.A | re.I | re.X,
)
# What makes a number part of a time, a quotation such as 3.85/95, a sum in shillings or a misprint.
_CODE_TAIL = re.compile(r"(?:[/:]\d+(?:\.\d+)?)+|,? \d\d?s\b\.?(?: \d\d?d\b)?| ,\d{3}|, 0\d\d")
# What stands before the digits of "A380", "F-16" and "v1.5".
_IN_A_NAME = re.compile(r"(?:[^\W_]|[^\W\d]-|\d[.,/:'])\Z")
_SHORT_GROUP = re.compile(r"\d{1,3},\d\d")
_MONEY_TAIL = re.compile(rf"\s?({any_of(_TABLE['money-only-scales'])})\b", re.A | re.I)


@dataclass(slots=True)
class Figure:
    """Offsets are into the text. There is no `value` if the words allow more than one."""

    start: int
    end: int
    value: Decimal | None
    # The power of ten that its words give it, which a number before it may share.
    scale: int = 0
    unit: str | None = None
    per: str | None = None
    maximum: Decimal | None = None
    # Whether a unit follows, so that nothing of it can be left to a later number.
    is_complete: bool = False
    # Whether it ends in a letter such as "m", which may be millions or metres.
    has_doubtful_scale: bool = False

    def amount(self, unit: str | None, per: str | None) -> Amount | None:
        if self.value is None:
            return None
        maximum = None if self.maximum is None else plain(self.maximum)
        return Amount(plain(self.value), unit, per, maximum)


def single_figures(tree: Tree) -> list[Figure]:
    """In order. The two ends of a range are still two figures."""
    figures: list[Figure] = []
    for start in _starts(tree):
        if not figures or start >= figures[-1].end:
            if figure := _figure_at(tree, start, figures[-1].end if figures else tree.start):
                figures.append(figure)
    return figures


def rate_at(tree: Tree, position: int) -> tuple[str | None, int]:
    """What "a share" or "per day" at this place counts by, and where it ends."""
    match = _RATE.match(tree.reading, position, tree.end)
    if not match:
        return None, position
    per = " ".join((match["per"] or match["each"] or "each").lower().split())
    return _RATE_NAMES.get(per, per), match.end()


def token_before(tree: Tree, position: int) -> Token | None:
    return next((token for token in reversed(tree.tokens) if token.end <= position), None)


def _starts(tree: Tree) -> Iterator[int]:
    for token in tree.tokens:
        if token.lower in NUMBER_WORDS:
            if tree.before(token) == "a":
                yield tree.tokens[token.i - 1].start
            yield token.start
        elif not token.text.isalpha() and (len(token.text) > 1 or token.text.isalnum()):
            yield from (token.start + match.start() for match in _NUMBER_START.finditer(token.text))


def _figure_at(tree: Tree, start: int, floor: int) -> Figure | None:
    text = tree.reading
    prefix = _PREFIX.search(text, max(start - _LONGEST_PREFIX, floor), start)
    assert prefix  # It may be empty.
    sign = prefix["sign"]
    if not sign and _IN_A_NAME.search(text, max(start - 2, floor), start):
        return None
    if not (number := number_at(text, start, tree.end)):
        return None
    figure = Figure(prefix.start("sign") if sign else start, number.match.end(), None, number.scale)
    tail = _CODE_TAIL.match(text, figure.end, tree.end)
    figure.end = tail.end() if tail else figure.end
    shift = _read_unit(tree, figure, sign)
    # "$5x" has no value. "6GB" has, since a count checks that a word ends with the figure.
    if not tail and not (figure.unit and text[figure.end : figure.end + 1].isalpha()):
        value = _value(tree, number, figure)
        figure.value = None if value is None else value.scaleb(shift)
    figure.has_doubtful_scale = (
        not figure.unit and number.match["scales"].strip("- ").lower() in _MONEY_SCALES
    )
    _read_minus(tree, figure, prefix)
    return figure


def _read_unit(tree: Tree, figure: Figure, sign: str | None) -> int:
    """Take in the unit and the rate. Gives the power of ten that they add."""
    shift = 0
    if (
        sign
        and not figure.scale
        and (tail := _MONEY_TAIL.match(tree.reading, figure.end, tree.end))
    ):
        figure.end, shift = tail.end(), _TABLE["money-only-scales"][tail[1].lower()]
    currency = currency_of_sign(tree, sign) if sign else None
    if written := _UNIT.match(tree.reading, figure.end, tree.end):
        named = (
            Currency("percent")
            if written["percent"]
            else currency_of_word(tree, written, figure.scale)
        )
        if named and not (sign and named.scale):
            figure.end, figure.is_complete = written.end(), True
            # "$5 million Canadian dollars" are Canadian, and "C$5 million dollars" too.
            currency = named if not sign or sign == "$" else currency
    if currency:
        figure.unit, shift = currency.unit, shift + currency.scale
        figure.per, figure.end = rate_at(tree, figure.end)
        figure.is_complete |= figure.per is not None
    figure.scale += shift
    return shift


def _value(tree: Tree, number: Number, figure: Figure) -> Decimal | None:
    # In English, "$110,00" has more likely lost a digit than gained a decimal comma.
    if _SHORT_GROUP.fullmatch(number.digits) and figure.unit in (None, "USD", "GBP"):
        return number.value() if figure.scale else None
    if not number.depends_on_convention:
        return number.value()
    nearby = nearby_text(tree)
    if "," in number.digits and not has_decimal_commas(nearby):
        return number.value()
    mark = decimal_mark_in(nearby)
    if figure.scale or figure.unit == "percent" or figure.per == "share":  # These are seldom large.
        return number.value(mark or ".")
    # Writers who put points in their decimals still slip into "500.000".
    looks_like_thousands = number.digits[-1] == "0" or len(number.digits) == 7
    return number.value(None if mark == "." and looks_like_thousands else mark)


def _read_minus(tree: Tree, figure: Figure, prefix: re.Match[str]) -> None:
    """A minus sign or word, or an accountant's brackets."""
    if not (prefix["minus"] or prefix["outer"] or prefix["inner"]):
        return
    text = tree.reading
    previous = token_before(tree, prefix.start())
    opens_a_value = previous is not None and previous.lemma in _BEFORE_NEGATIVES
    closes_inside = ")" in text[figure.start : figure.end]
    closes_after = not closes_inside and text.startswith(")", figure.end)
    is_bracketed = prefix["inner"] == "(" or (
        prefix["outer"] and (closes_inside or (closes_after and opens_a_value and figure.unit))
    )
    if is_bracketed:
        figure.end += closes_after
        if closes_after and figure.unit and not figure.per:
            figure.per, figure.end = rate_at(tree, figure.end)
    elif not prefix["inner"] and not _is_minus(prefix["minus"], previous):
        return
    figure.start = prefix.start()
    figure.value = None if figure.value is None else -figure.value


def _is_minus(minus: str | None, previous: Token | None) -> bool:
    """Not a bullet, the dash of "3 -5", a subtraction, or "plus or minus"."""
    if not minus or not previous or previous.tag == "CD" or previous.text == "%":
        return False
    return not minus[0].isalpha() or not (previous.tag[0] == "N" or previous.lower == "or")
