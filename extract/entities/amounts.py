"""Money, percentages and counts, with their values."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal

from extract.annotations import Amount
from extract.tree import Tree

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELLED = {w: n for n, w in enumerate(_UNITS)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "mln": 6, "mn": 6, "m": 6}
_SCALES |= {"billion": 9, "bln": 9, "bn": 9, "b": 9, "trillion": 12, "tn": 12, "trn": 12}
_SIGNS = {"$": "USD", "us$": "USD", "a$": "AUD", "c$": "CAD", "hk$": "HKD", "nz$": "NZD"}
_SIGNS |= {"s$": "SGD", "r$": "BRL", "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR"}
_CODES = "USD GBP EUR JPY CHF CAD AUD CNY INR SEK NOK DKK HKD NZD".split()
_SIGNS |= {code.lower(): code for code in _CODES}
_CURRENCIES = {"dollar": "USD", "dlr": "USD", "stg": "GBP", "sterling": "GBP", "euro": "EUR"}
_CURRENCIES |= {"pounds sterling": "GBP", "yen": "JPY", "yuan": "CNY", "mark": "DEM"}
_CURRENCIES |= {"rouble": "RUB", "ruble": "RUB", "guilder": "NLG", "lire": "ITL", "rand": "ZAR"}
_CURRENCIES |= {"peseta": "ESP", "ringgit": "MYR", "baht": "THB", "rupiah": "IDR", "ecu": "XEU"}
_CURRENCIES |= {code.lower(): code for code in _CODES}
# These name a currency only together with a country; alone, the unit is the noun.
_NATIONAL = {
    "dlr": {"u.s.": "USD", "us": "USD", "canadian": "CAD", "australian": "AUD", "n.z.": "NZD"}
    | {
        "hong kong": "HKD",
        "h.k.": "HKD",
        "singapore": "SGD",
        "new zealand": "NZD",
        "taiwan": "TWD",
    },
    "franc": {"swiss": "CHF", "french": "FRF", "belgian": "BEF"},
    "crown": {"swedish": "SEK", "norwegian": "NOK", "danish": "DKK"},
    "peso": {"mexican": "MXN", "philippine": "PHP", "argentine": "ARS"},
    "rupee": {"indian": "INR", "pakistani": "PKR"},
    "pound": {"british": "GBP", "egyptian": "EGP"},
    "mark": {"german": "DEM"},
}
_NATIONAL["dollar"] = _NATIONAL["dlr"]
_HUNDREDTHS = {"cent": "USD", "ct": "USD", "pence": "GBP", "p": "GBP"}
_PERCENT = ("%", "per cent", "percent", "pct")


def _any(options: object) -> str:
    assert isinstance(options, list | dict | set | tuple)
    return "|".join(re.escape(o) for o in sorted(options, key=lambda o: (-len(o), o)))


_NUMBER = rf"""
    (?P<number>\d{{1,3}}(?:,\d{{3}}){{1,6}}(?:\.\d{{1,9}})?|\d{{1,18}}(?:\.\d{{1,9}})?|\.\d{{1,9}}
        |(?:{_any(_TENS)})[-\ ](?:{_any(_UNITS[1:10])})\b|(?:{_any(_SPELLED)})\b)
    (?:[-\ ](?P<over>\d{{1,2}})/(?P<under>[1-9]\d?)\b)?
    (?:[\s-]*(?P<scale>{_any(_SCALES)})\b)?"""
_COUNT = re.compile(_NUMBER, re.I | re.X)
_AMOUNT = re.compile(
    rf"""(?<![\w.,/])(?:(?P<sign>{_any(_SIGNS)})\s*)?{_NUMBER}
    (?:[\s-]*(?P<percent>%|per\s+cent\b|percent\b|pct\b)
      |[\s-]*(?:(?P<nation>{_any({n for t in _NATIONAL.values() for n in t})})\s+)?
        (?P<currency>{_any([*_CURRENCIES, *_NATIONAL, *_HUNDREDTHS])})s?\b)?
    (?:(?:\s+cash)?[\s-]+(?:per[\s-]+(?:common\s+)?(?P<per>(?!cent)[a-z]+)
      |(?:an?|for\s+each)[\s-]+(?P<each>share|barrel|tonne|ton|ounce|pound|bushel|gallon|litre|unit
        |head|hour|day|week|month|year)\b(?!\s+(?:ago|earlier|later|before))))?""",
    re.I | re.X,
)
_HINT = re.compile(
    rf"[$£€¥₹%]|\b(?:pct|per|percent|{_any([*_CURRENCIES, *_NATIONAL, *_HUNDREDTHS])})s?\b|\dp\b"
)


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
    currency = (match["currency"] or "").lower()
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
