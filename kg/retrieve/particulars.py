"""What tells two like sentences apart: whether it is so, how much, and when."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from extract.annotations import Mention, StoredFact
from extract.entities.amounts import count_in
from extract.entities.dates import is_calendar_word
from extract.lexicon import words
from kg.records import Record

# The words are read beside the facts, since a clause that parses badly gives no fact.
_WORD = re.compile(r"(?:(?<!\S)[-−])?\d+(?:[.,]\d+)*[^\W\d]*|[^\W\d]+(?:['’]t\b)?")
_NEGATION = re.compile(
    r"not?|never|neither|nor|none|nobody|nothing|cannot|unable|fail(?:s|ed)?|refuse[sd]?|\w+n['’]t"
)
_DOUBTS = words("hedges") | {"may", "might", "could", "unlikely"}
_QUANTITIES = frozenset(
    """half twice double doubled triple tripled dozen dozens hundred hundreds thousand thousands
    million millions billion billions trillion second third fourth fifth""".split()
)
_LONGEST_BOUND = len(" fewer than $ ")
_BOUND = re.compile(
    r"\b(?:(?P<above>over|above|more than)|under|below|(?:less|fewer) than) \W?$", re.I
)


class Stance(NamedTuple):
    """What a sentence holds about one action on one thing."""

    action: str
    object: str
    factuality: str
    negated: bool


class Particulars:
    """A sentence's negations, moods, amounts and dates, in a form that can be compared."""

    def __init__(
        self,
        record: Record,
        start: int,
        text: str,
        mentions: list[Mention],
        facts: list[StoredFact],
    ) -> None:
        written = _WORD.findall(text)
        self._stances = {
            Stance(f.action, record.first_slug(f.objects), f.factuality, f.negated) for f in facts
        }
        self._negations = sum(bool(_NEGATION.fullmatch(word.lower())) for word in written)
        self._moods = {fact.factuality for fact in facts} - {"Asserted"}
        if any(word.lower() in _DOUBTS and word != "May" for word in written):
            self._moods.add("Possible")
        self._amounts: list[str] = []
        self._dates: list[str] = []
        # "Last spring" contradicts another date, but adds little to a sentence with none.
        self._has_exact_date = False
        done = 0
        for mention in mentions:
            first, last = mention.start - start, mention.end - start
            if first < done or mention.form not in ("date", "amount"):
                continue
            self._amounts += _numbers(text, done, first)
            if mention.form == "date":
                self._add_date(mention, text[first:last])
            elif amount := mention.amount:
                bound = _bound(text, first + len(re.split(r"\d", text[first:last])[0]))
                value = bound + "..".join(filter(None, (amount.value, amount.maximum)))
                self._amounts.append(" ".join(filter(None, (value, amount.unit, amount.per))))
            else:
                self._amounts += _numbers(text, first, last)
            done = last
        self._amounts += _numbers(text, done, len(text))

    def _add_date(self, mention: Mention, text: str) -> None:
        if period := mention.period:
            self._dates.append(f"{period.earliest}..{period.latest}")
            self._has_exact_date = True
        else:
            self._dates += [word for word in _WORD.findall(text.lower()) if word != "the"]
            self._has_exact_date |= any(
                word[-1].isdigit() or count_in(word) or is_calendar_word(word)
                for word in _WORD.findall(text)
            )

    def differ_from(self, other: "Particulars") -> bool:
        """Whether these contradict the other's, or add an amount or a date to them."""
        compares_dates = self._has_exact_date or other._dates
        return (
            self._differ_in_factuality(other)
            or not _is_within(self._amounts, other._amounts)
            or bool(compares_dates and not _is_within(self._dates, other._dates))
        )

    def _differ_in_factuality(self, other: "Particulars") -> bool:
        if self._negations != other._negations or not self._moods <= other._moods:
            return True
        if self._stances and self._stances <= other._stances:
            # The other may go on to a plan of its own, but must not hedge what this one asserts.
            return "Possible" in other._moods - self._moods
        return self._moods != other._moods or any(
            (own.action, own.object) == (theirs.action, theirs.object)
            for own in self._stances - other._stances
            for theirs in other._stances
        )


def _numbers(text: str, start: int, end: int) -> Iterator[str]:
    for match in _WORD.finditer(text, start, end):
        word = match.group().lower()
        if word in _QUANTITIES or word[0] in "-−" or word[0].isdigit() or count_in(word):
            yield _bound(text, match.start()) + (count_in(word) or word)


def _bound(text: str, position: int) -> str:
    """ "Over 100" is not "under 100"."""
    match = _BOUND.search(text[max(position - _LONGEST_BOUND, 0) : position])
    if not match:
        return ""
    return ">" if match["above"] else "<"


def _is_within(part: Sequence[str], whole: Iterable[str]) -> bool:
    """In the same order: "from 5 to 7" is not "from 7 to 5"."""
    rest = iter(whole)
    return all(item in rest for item in part)
