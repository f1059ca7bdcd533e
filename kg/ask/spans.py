"""Words of a sentence that may answer a question, and what the graph knows of them."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

from extract.annotations import Amount, Mention, Period
from extract.lexicon.homes import is_country
from kg.ask.clues import Asked
from kg.ask.periods import MONTHS
from kg.ask.wording import CAUSE, COUNT, MONEY, Kind, Sought
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_WORDS, content_stems

_TYPES: dict[Kind, tuple[str, ...]] = {
    "person": ("Person",),
    "actor": ("Person", "Organization", "Group"),
    "organisation": ("Organization",),
    "place": ("Location",),
    "time": ("Date",),
    "amount": ("Money", "Number", "Percentage"),
}
_FIGURE = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundreds?|thousands?|millions?|billions?|dozens?|once|twice|half|third|quarter|none)\b",
    re.I,
)
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_RELATIVE_DATE = re.compile(
    r"(?:(?:on|earlier|late|early|last|this|next) )*"
    r"(?:today|yesterday|tomorrow|night|morning|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)",
    re.IGNORECASE,
)
_CAUSE = re.compile(
    r"\b(?:because|due to|owing to|result of|reasons?(?: \w+){1,4}|caused by|after|following|over|amid"
    r"|citing|since|as|for|blam\w+(?: \w+ on)?|(?:prompted|sparked|triggered|driven) by|thanks to"
    r"|protest (?:at|against)|so that|in order to|(?:say|claim|alleg|argu)ing(?: that)?)\b",
    re.IGNORECASE,
)
_CAUSING = re.compile(r"\W*(?:\w+ ){0,2}(?:led to|caused|forced|prompted|made|sparked|triggered)\b")
_WORDS_AFTER_CAUSE = 4
_BARE_CURRENCIES = ("dollar", "cent", "pound", "peso", "franc", "crown", "rupee", "dinar")
# A table's figures are no mentions, and a sum may go without its currency.
_PRICE = re.compile(r"[$£€¥]|\d\.\d\d$|\d\s*(?:mln|bn|billion|million|cts|dlrs)$")
_SHARE = re.compile(r"%|\b(?:per|pct|half|third|quarter|fifth)|\d\.\d")
_MORE = re.compile(r"\bmore\b(?! than)|\b(?:another|further)\b")
_CHANGE = re.compile(r"\bby (?:about |some |nearly |almost )?$")
_LONGEST_NAME = 6
_DAY = re.compile(r"\b[0-3]?\d(?:st|nd|rd|th)?\b|day\b", re.IGNORECASE)
# For each unit, the question's nouns that it can measure.
_UNITS = {
    re.compile(rf"(?<![a-z])(?:{units})\b"): nouns.split()
    for units, nouns in {
        "km|kms|(?:kilo|centi)?met(?:re|er)s?|miles?|feet|foot|ft|inch(?:es)?": (
            "depth height width distance speed"
        ),
        "kg|kilos?|kilograms?|tonnes?|tons?|lbs?": "weight",
        "hours?|days?|weeks?|months?|years?": "speed distance",
        "dlrs|dollars|yen|euros?|people": "",
    }.items()
}
_MEASURED = frozenset("magnitude temperature coupon".split()).union(*_UNITS.values())


@dataclass(eq=False)
class Span:
    """Offsets count from the sentence's start. Above 0, `margin` says that it beats no answer."""

    sentence: PoolSentence
    start: int
    end: int
    margin: float

    @property
    def words(self) -> str:
        return " ".join(self.sentence.text[self.start : self.end].split())

    @cached_property
    def numbers(self) -> frozenset[int]:
        """Of the mentions that it overlaps."""
        annotations = self.sentence.document.record.annotations
        numbers = annotations.mentions_in(self.sentence.number)
        return frozenset(n for n in numbers if self._shared(annotations.mentions[n]) > 0)

    @cached_property
    def mentions(self) -> list[Mention]:
        """The one with most of it first."""
        mentions = self.sentence.document.record.annotations.mentions
        return sorted((mentions[n] for n in sorted(self.numbers)), key=self._shared, reverse=True)

    def _shared(self, mention: Mention) -> int:
        whole = span_of(self.sentence, mention, self.margin)
        return min(whole.end, self.end) - max(whole.start, self.start)

    @cached_property
    def entity(self) -> int | None:
        """The named thing that it stands for, if it is little more than one mention."""
        for mention in self.mentions[:1]:
            entities = self.sentence.document.record.annotations.entities
            is_most = 2 * (mention.end - mention.start) >= self.end - self.start
            if is_most and mention.entity is not None and not mention.is_guess:
                if entities[mention.entity].scope in ("name", "local") and mention.form != "amount":
                    return mention.entity
        return None

    @property
    def text(self) -> str:
        """Its words, or what a pronoun, "the firm" or "yesterday" stands for."""
        period = self.mentions[0].period if self.mentions else None
        if period and _RELATIVE_DATE.fullmatch(self.words):
            return _in_words(period) or self.words
        if self.entity is None or self.mentions[0].antecedent is None:
            return self.words
        return self.sentence.document.record.annotations.entities[self.entity].label

    def is_of(self, sought: Sought) -> bool | None:
        """None where any words will do."""
        if sought.kind == "reason":
            return self._is_cause(sought)
        if sought.kind not in _TYPES:
            return None
        if sought.noun in ("percent", "percentage"):
            return bool(_SHARE.search(self.sentence.text[self.start : self.end + len(" per")]))
        if sought.noun in ("date", "day") and not _DAY.search(self.text):
            return False
        if sought.noun in _MEASURED and self._is_in_other_unit(sought.noun):
            return False
        has_unit = any(mention.amount and mention.amount.unit for mention in self.mentions)
        if sought.noun in (MONEY, COUNT) and has_unit:
            return any(fits(self.sentence, mention, sought) for mention in self.mentions)
        if sought.noun == MONEY:
            return bool(_PRICE.search(self.words))
        has_figure = sought.kind in ("time", "amount") and _FIGURE.search(self.words)
        if sought.noun in _MEASURED and any(mention.form == "date" for mention in self.mentions):
            has_figure = False
        return bool(has_figure) or any(fits(self.sentence, m, sought) for m in self.mentions)

    def _is_in_other_unit(self, noun: str) -> bool:
        """ "50 km" is no strength. The unit may be the word after it."""
        words = " ".join([self.words, *self.sentence.text[self.end :].split()[:1]])
        measured = [nouns for unit, nouns in _UNITS.items() if unit.search(words)]
        return bool(measured) and not any(noun in nouns for nouns in measured)

    def _is_cause(self, sought: Sought) -> bool:
        """Such a word opens it or stands just before it, or it is a purpose, or said to cause."""
        text = self.sentence.text
        cues = [cue.end() for cue in _CAUSE.finditer(text, 0, self.end)]
        near = (text[min(end, self.start) : max(end, self.start)] for end in cues)
        words = [*text[: self.start].split()[-1:], *self.words.split()][:3]
        tags = dict(self.sentence.tokens)
        is_purpose = any(a == "to" and tags.get(b) == "VB" for a, b in pairwise(words))
        return (
            any(len(between.split()) <= _WORDS_AFTER_CAUSE for between in near)
            or (is_purpose and sought.noun != CAUSE)
            or bool(_CAUSING.match(text, self.end))
        )

    def narrowed(self, sought: Sought, *, always: bool = False) -> "Span":
        """To the name or date in it that is sought, if it runs on. "In what year" wants the year."""
        if sought.noun == "year" and len(years := list(_YEAR.finditer(self.words))) == 1:
            start = self.sentence.text.index(years[0][0], self.start)
            return Span(self.sentence, start, start + len(years[0][0]), self.margin)
        is_list = any(word in ("and", "or") for word in self.words.split())
        runs_on = len(self.words.split()) > _LONGEST_NAME and not is_list
        if not always and not (runs_on and sought.kind in _TYPES):
            return self._made_whole(sought)
        in_order = sorted(self.mentions, key=lambda mention: mention.start)
        sought_ones = [mention for mention in in_order if fits(self.sentence, mention, sought)]
        for mention in sought_ones or [m for m in in_order if always and m.form == "name"]:
            return span_of(self.sentence, mention, self.margin)
        return self

    def _made_whole(self, sought: Sought) -> "Span":
        """ "Tarn" is cut from "Tarn University", and "20" from "$20"."""
        for mention in self.mentions[:1]:
            whole = span_of(self.sentence, mention, self.margin)
            is_name = mention.form == "name" and sought.kind not in ("time", "amount")
            is_one = is_name or (mention.amount and measure_of(mention.amount) != COUNT)
            if is_one and whole.start <= self.start and self.end <= whole.end:
                return whole
        return self

    @property
    def is_change(self) -> bool:
        """As in "rose by 5%" and "seven more people"."""
        amounts = [span_of(self.sentence, m, self.margin) for m in self.mentions if m.amount]
        is_by = any(_CHANGE.search(self.sentence.text[: one.start]) for one in amounts)
        return is_by or bool(amounts and _MORE.search(self.words))

    def without(self, asked: Asked) -> "Span":
        """Without a last noun that the question has: "How many ships?" needs only the number."""
        words = self.sentence.text[self.start : self.end].split(" ")
        has_figure = asked.sought.kind in ("amount", "time")
        said = asked.stems if has_figure else {s for clue in asked.focus for s in clue.phrases}
        while words[1:] and words[-1].isalpha() and words[-1].islower():
            own = content_stems(words[-1])
            # "Francs" has the stem of "France", and "a share" belongs to its price.
            is_unit = words[-1].removesuffix("s") in _BARE_CURRENCIES or words[-2] == "per"
            if not own or own[0] not in said or words[-2].lower() in STOP_WORDS or is_unit:
                break
            words.pop()
        return Span(self.sentence, self.start, self.start + len(" ".join(words)), self.margin)

    def restates(self, asked: Asked) -> bool:
        """It says only what the question does."""
        slugs = self.sentence.document.record.slugs
        is_asked_of = self.entity is not None and slugs[self.entity] in asked.slugs
        own = set(content_stems(self.text))
        return is_asked_of or (bool(own) and own <= asked.stems)


def _in_words(period: Period) -> str | None:
    """A day, a month or a year."""
    first, last = date.fromisoformat(period.earliest), date.fromisoformat(period.latest)
    month = MONTHS[first.month - 1].capitalize()
    if first == last:
        return f"{first.day} {month} {first.year}"
    if first.day > 1 or first.year != last.year:
        return None
    return f"{month} {first.year}" if first.month == last.month else str(first.year)


def span_of(sentence: PoolSentence, mention: Mention, margin: float) -> Span:
    """A noun that is counted comes with its number."""
    start, end = mention.start - sentence.stored.start, mention.end - sentence.stored.start
    if mention.amount and mention.quantifier and mention.quantifier in sentence.text[:start]:
        start = sentence.text.rindex(mention.quantifier, 0, start)
    return Span(sentence, start, end, margin)


def fits(sentence: PoolSentence, mention: Mention, sought: Sought) -> bool:
    if sought.kind == "amount":
        return mention.amount is not None and _is_measure(mention.amount, sought)
    if mention.entity is None:
        return False
    entity = sentence.document.record.annotations.entities[mention.entity]
    if sought.noun in ("country", "nation"):
        return is_country(entity.label)
    is_named = entity.scope != "term" or sought.kind not in ("person", "organisation")
    return is_named and entity.type in _TYPES.get(sought.kind, ())


def measure_of(amount: Amount) -> str:
    """MONEY, "percent" or COUNT."""
    unit = amount.unit or ""
    return (
        MONEY
        if unit.isupper() or unit in _BARE_CURRENCIES
        else unit
        if unit == "percent"
        else COUNT
    )


def _is_measure(amount: Amount, sought: Sought) -> bool:
    return sought.noun not in (MONEY, COUNT) or measure_of(amount) == sought.noun
