"""Money, percentages and counts, with their values."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal

from extract.annotations import Amount
from extract.lexicon import table
from extract.tree import Tree

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELLED = {w: n for n, w in enumerate(_UNITS)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_TABLE = table("amounts.toml")
_CODES = {code.lower(): code for code in _TABLE["codes"]}
_SCALES: dict[str, int] = _TABLE["scales"]
_SIGNS: dict[str, str] = _TABLE["signs"] | _CODES
_CURRENCIES: dict[str, str] = _TABLE["currencies"] | _CODES
_NATIONAL: dict[str, dict[str, str]] = _TABLE["national"]
_HUNDREDTHS: dict[str, str] = _TABLE["hundredths"]
_SHORT_FORMS: dict[str, str] = _TABLE["short-forms"]
_CURRENCY_WORDS = {*_CURRENCIES, *_NATIONAL, *_HUNDREDTHS, *_SHORT_FORMS}
_NATIONS = {nation for nations in _NATIONAL.values() for nation in nations}
UNTAGGED_SCALES = frozenset(_TABLE["untagged-scales"])


def _any(options: Iterable[str]) -> str:
    """A pattern for any of the options, the longest first."""
    return "|".join(re.escape(o) for o in sorted(options, key=lambda o: (-len(o), o)))


_PERCENT_WORDS = _any(_TABLE["percent-words"]).replace(r"\ ", r"\s+")
_NUMBER = rf"""
    (?P<number>\d{{1,3}}(?:,\d{{3}}){{1,6}}(?:\.\d{{1,9}})?|\d{{1,18}}(?:\.\d{{1,9}})?|\.\d{{1,9}}
        |(?:{_any(_TENS)})[-\ ](?:{_any(_UNITS[1:10])})\b|(?:{_any(_SPELLED)})\b)
    (?:[-\ ](?P<over>\d{{1,2}})/(?P<under>[1-9]\d?)\b)?
    (?:[\s-]*(?P<scale>{_any(_SCALES)})\b)?"""
_COUNT = re.compile(_NUMBER, re.I | re.X)
_AMOUNT = re.compile(
    rf"""(?<![\w.,/])(?:(?P<sign>{_any(_SIGNS)})\s*)?{_NUMBER}
    (?:[\s-]*(?P<percent>%|(?:{_PERCENT_WORDS})\b)
      |[\s-]*(?:(?P<nation>{_any(_NATIONS)})\s+)?
        (?P<currency>{_any(_CURRENCY_WORDS)})s?\b)?
    (?:(?:\s+cash)?[\s-]+(?:per[\s-]+(?:common\s+)?(?P<per>(?!cent)[a-z]+)
      |(?:an?|for\s+each)[\s-]+(?P<each>share|barrel|tonne|ton|ounce|pound|bushel|gallon|litre|unit
        |head|hour|day|week|month|year)\b(?!\s+(?:ago|earlier|later|before))))?""",
    re.I | re.X,
)
_HINT = re.compile(rf"[$£€¥₹%]|\b(?:{_PERCENT_WORDS}|per|{_any(_CURRENCY_WORDS)})s?\b|\dp\b")


def _value(match: re.Match[str], shift: int = 0) -> str:
    number = match["number"].lower()
    if number[0].isalpha():
        value = Decimal(sum(_SPELLED[part] for part in re.split("[- ]", number)))
    else:
        value = Decimal(number.replace(",", ""))
    if match["over"]:
        value += round(Decimal(match["over"]) / Decimal(match["under"]), 6)
    value = value.scaleb(_SCALES.get((match["scale"] or "").lower(), 0) + shift)
    return f"{value.normalize():f}"


def count_in(words: str) -> str | None:
    """The value of a plain number such as "two", "3,000" or "1.5 mln"."""
    match = _COUNT.fullmatch(words)
    return _value(match) if match else None


def _amount(match: re.Match[str]) -> Amount | None:
    written = (match["currency"] or "").lower()
    currency = _SHORT_FORMS.get(written, written)
    per = (match["per"] or match["each"] or "").lower() or None
    if match["percent"]:
        return Amount(_value(match), "percent", per)
    if match["sign"]:
        return Amount(_value(match), _SIGNS[match["sign"].lower()], per)
    if currency in _HUNDREDTHS:
        return Amount(_value(match, -2), _HUNDREDTHS[currency], per)
    national = _NATIONAL.get(currency, {}).get((match["nation"] or "").lower())
    if not currency or (currency == "pound" and not national):  # Pounds may be a weight.
        return None
    return Amount(_value(match), national or _CURRENCIES.get(currency, currency), per)


def find_amounts(tree: Tree) -> Iterator[tuple[int, int, Amount]]:
    """Token ranges of the sums of money and the percentages in a sentence."""
    if not any(token.tag in ("CD", "$", "SYM") or token.text[0].isdigit() for token in tree.tokens):
        return
    if not _HINT.search(tree.reading[tree.start : tree.end].lower()):
        return
    starts = [token.start for token in tree.tokens]
    for match in _AMOUNT.finditer(tree.reading, tree.start, tree.end):
        if amount := _amount(match):
            yield bisect_right(starts, match.start()) - 1, bisect_left(starts, match.end()), amount
