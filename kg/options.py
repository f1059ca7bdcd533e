"""The options of summaries, of fact searches and of reading sources, each declared once.

The command line and the HTTP API make their parameters from these fields. `Graph` spells them out
as keywords, for type checkers, and a test holds those to the fields.
"""

import os
from calendar import monthrange
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from math import isfinite
from typing import Any, Literal, NamedTuple, get_args

from kg.errors import UsageError

DEFAULT_WORDS = 150
TIMELINE_WORDS = 600
OPINIONS_WORDS = 600
# A fact that is less likely than this to be right is doubtful. The shipped queries say so too.
DEFAULT_MIN_CONFIDENCE = 0.7
MIN_CONFIDENCE_HELP = (
    f"Leave out less sure facts. Default: {DEFAULT_MIN_CONFIDENCE}. 0 lists every fact."
)
MAX_QUERY_CHARACTERS = 2000
MAX_QUESTION_CHARACTERS = 500
DEFAULT_EVIDENCE = 5

# A day, or text such as "2024-03-07", "2024-03" or "2024".
Day = date | str
Expand = Literal["or", "and", "none"]
DateOrder = Literal["dmy", "mdy"]


class DeclaredOption(NamedTuple):
    """What an interface needs to offer an option.

    `flag` is its name over HTTP, and with dashes on the command line. `parse` reads it from text.
    """

    name: str
    type: Any
    default: Any
    help: str
    flag: str
    metavar: str | None
    parse: Callable[[str], Any] | None
    over_http: bool


def declared_options(group: Any) -> list[DeclaredOption]:
    """The options of `SummaryOptions`, `FactFilter`, `RelationFilter` or `ReadOptions`."""
    return [
        DeclaredOption(
            one.name, one.type, one.default, **{"flag": one.name, **one.metadata["option"]}
        )
        for one in fields(group)
        if "option" in one.metadata
    ]


def option(
    default: Any,
    help: str,
    metavar: str | None = None,
    *,
    flag: str | None = None,
    parse: Callable[[str], Any] | None = None,
    over_http: bool = True,
) -> Any:
    """A field that every interface offers."""
    about = {"help": help, "metavar": metavar, "parse": parse, "over_http": over_http}
    if flag:
        about["flag"] = flag
    return field(default=default, metadata={"option": about})


def _period(value: Day) -> tuple[date, date]:
    if isinstance(value, date):
        day = date(value.year, value.month, value.day)
        return day, day
    text = str(value).strip()
    try:
        if len(text) == len("YYYY"):
            first = date.fromisoformat(f"{text}-01-01")
            return first, first.replace(month=12, day=31)
        if len(text) == len("YYYY-MM"):
            first = date.fromisoformat(f"{text}-01")
            return first, first.replace(day=monthrange(first.year, first.month)[1])
        return _period(date.fromisoformat(text))
    except ValueError:
        raise UsageError(f"Write the date {text[:40]!r} as YYYY-MM-DD, YYYY-MM or YYYY.") from None


def first_day(value: Day | None) -> date | None:
    """Where a day, a month or a year begins."""
    return None if value is None else _period(value)[0]


def last_day(value: Day | None) -> date | None:
    """Where a day, a month or a year ends."""
    return None if value is None else _period(value)[1]


def check_slice(limit: int | None, offset: int) -> None:
    if offset < 0 or (limit or 0) < 0:
        raise UsageError("Neither the limit nor the offset may be negative.")


def _make_lists(options: Any) -> None:
    """One name may stand where several can, and None for no name."""
    for one in fields(options):
        if one.type == Sequence[str]:
            value = getattr(options, one.name)
            names = (value,) if isinstance(value, str) else tuple(value or ())
            object.__setattr__(options, one.name, names)


@dataclass(frozen=True, kw_only=True)
class _DocumentFilter:
    since: date | None = option(None, "From this day, month or year.", "DATE", parse=first_day)
    until: date | None = option(None, "Up to this day, month or year.", "DATE", parse=last_day)
    collection: str | None = option(None, "The documents' collection.", "NAME")


@dataclass(frozen=True, kw_only=True)
class FactFilter(_DocumentFilter):
    """Which facts are wanted. Several values of one filter are alternatives; all filters hold."""

    subject: Sequence[str] = option((), "Who acts.", "NAME")
    action: Sequence[str] = option((), "What is done.", "VERB")
    object: Sequence[str] = option((), "What is acted on.", "NAME")
    speaker: Sequence[str] = option((), "Who says so.", "NAME")
    factuality: Sequence[str] = option((), "Asserted, Denied, Planned, Possible or Cancelled.")
    min_confidence: float | None = option(None, MIN_CONFIDENCE_HELP, "X")
    confirmed: bool = option(False, "Only the facts that were confirmed in `kg review`.")

    def __post_init__(self) -> None:
        _make_lists(self)

    @property
    def has_dates(self) -> bool:
        return bool(self.since or self.until)


@dataclass(frozen=True, kw_only=True)
class RelationFilter(FactFilter):
    """Which relations are wanted. The filters of facts must all hold for one of a row's sources."""

    type: Sequence[str] = option((), "The type, such as acquisition.", "TYPE")
    entity: Sequence[str] = option((), "Who or what has a part in it.", "NAME")
    status: Sequence[str] = option((), "How far it has come, such as completed.", "STATUS")
    disputed: bool = option(False, "Only those on which sources disagree.")
    min_confidence: float | None = option(None, "Only those with a source this sure.", "X")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= (self.min_confidence or 0) <= 1:
            raise UsageError("The least confidence is a number from 0 to 1.")


@dataclass(frozen=True, kw_only=True)
class SummaryOptions(_DocumentFilter):
    """A query, and how it is to be summarized."""

    query: str = ""
    words: int | None = option(
        None,
        f"The length. Default: {DEFAULT_WORDS}; {TIMELINE_WORDS} for a timeline, {OPINIONS_WORDS} for opinions.",
        "N",
    )
    # Not over HTTP, where it would get round the server's limit on words.
    ratio: float | None = option(None, "The length as a share of the text.", over_http=False)
    method: str = option("auto", "How the sentences are chosen.", "M")
    documents: Sequence[str] = option((), "Only this document.", "ID", flag="doc")
    entities: Sequence[str] = option((), "Only sentences on it.", "NAME", flag="entity")
    speakers: Sequence[str] = option((), "Only their words.", "NAME", flag="speaker")
    expand: Expand = option(
        "or", "Related terms widen the query (or), narrow it (and), or are left out."
    )
    timeline: bool = option(False, "A dated account.")
    opinions: bool = option(False, "Who is for, who against.")
    known: Sequence[str] = option((), "A document already read.", "ID")
    known_until: date | None = option(None, "All was read up to this day.", "DATE", parse=last_day)
    # Not over HTTP, where it would name a file of the server.
    profile: str | os.PathLike[str] | None = option(
        None, "Interests: terms, or a SKOS vocabulary.", "FILE", over_http=False
    )
    narrative: str = option("", "A longer account of what is wanted.")
    focus: float | None = option(
        None, "For the method auto: how much the query outweighs the lead (30).", "X"
    )
    antonyms: bool = option(True, "For the method diversity.")
    min_confidence: float | None = option(None, MIN_CONFIDENCE_HELP, "X")
    explain: bool = option(False, "Show how it was chosen.")

    def __post_init__(self) -> None:
        _make_lists(self)
        if self.expand not in get_args(Expand):
            raise UsageError("Expansion is one of: or, and, none.")
        if self.words is not None and (self.words < 1 or self.ratio is not None):
            raise UsageError("Give either a number of words, at least 1, or a ratio.")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError("The ratio is a share of the text, such as 0.2.")
        if self.focus is not None and (self.focus < 0 or not isfinite(self.focus)):
            raise UsageError("The focus is a number from 0 up, such as 30.")
        if len(self.query) + len(self.narrative) > MAX_QUERY_CHARACTERS:
            raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
        if self.timeline and self.opinions:
            raise UsageError("Choose either a timeline or opinions.")


@dataclass(frozen=True, kw_only=True)
class QuoteFilter(_DocumentFilter):
    """Whose words are wanted, and on what."""

    query: str = ""
    speakers: Sequence[str] = option((), "Only their words.", "NAME", flag="speaker")
    documents: Sequence[str] = option((), "Only this document.", "ID", flag="doc")
    entities: Sequence[str] = option((), "Only words that name it.", "NAME", flag="entity")
    direct: bool = option(False, "Only a speaker's very words.")
    sure: bool = option(False, "Leave out guessed speakers.")

    def __post_init__(self) -> None:
        _make_lists(self)


@dataclass(frozen=True, kw_only=True)
class SearchFilter(_DocumentFilter):
    """Which words are wanted, and where."""

    query: str = ""
    exact: bool = option(False, "Take all the words as one exact phrase.")
    documents: Sequence[str] = option((), "Only this document.", "ID", flag="doc")
    entities: Sequence[str] = option((), "Only sentences on it.", "NAME", flag="entity")
    speakers: Sequence[str] = option((), "Only their words.", "NAME", flag="speaker")

    def __post_init__(self) -> None:
        _make_lists(self)
        # A terminal in another encoding gives halves of characters, which JSON cannot hold.
        object.__setattr__(self, "query", self.query.encode(errors="replace").decode())
        if len(self.query) > MAX_QUERY_CHARACTERS:
            raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")


@dataclass(frozen=True, kw_only=True)
class DocumentFilter(_DocumentFilter):
    """Which documents are wanted. `query` is a part of a title or an id, or words of the text."""

    query: str = ""
    entities: Sequence[str] = option((), "Only those that name it.", "NAME", flag="entity")

    def __post_init__(self) -> None:
        _make_lists(self)


@dataclass(frozen=True, kw_only=True)
class EntityFilter:
    """Which entities are wanted. Each word of `query` begins a word of a label or an alias."""

    query: str = ""
    type: Sequence[str] = option((), "The type, such as person.", "TYPE")
    terms: bool = option(False, "Common nouns and dates too, and not only names.")

    def __post_init__(self) -> None:
        _make_lists(self)


@dataclass(frozen=True, kw_only=True)
class AskOptions(_DocumentFilter):
    """A question, and where its answer may come from."""

    question: str
    limit: int = option(DEFAULT_EVIDENCE, "The most sentences of evidence.", "N")
    documents: Sequence[str] = option((), "Only this document.", "ID", flag="doc")
    models: bool = option(True, "Read with the small models, or answer from the graph alone.")

    def __post_init__(self) -> None:
        _make_lists(self)
        if not self.question.strip():
            raise UsageError("The question is empty.")
        if len(self.question) > MAX_QUESTION_CHARACTERS:
            raise UsageError(f"The question is longer than {MAX_QUESTION_CHARACTERS} characters.")
        if self.limit < 1:
            raise UsageError("An answer has at least one sentence of evidence.")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How sources become documents. `metadata` goes to each that has no value of its own."""

    collection: str | None = option(None, "The documents' collection.", "NAME")
    metadata: Mapping[str, str] | None = option(
        None, "Describe the documents: publisher=...", "KEY=VALUE", flag="set"
    )
    text_field: str | None = option(None, "The text, in tables and JSON.", "COLUMN")
    id_field: str | None = option(None, "The id, in tables and JSON.", "COLUMN")
    title_field: str | None = option(None, "The title, in tables and JSON.", "COLUMN")
    date_field: str | None = option(None, "The date, in tables and JSON.", "COLUMN")
    url_field: str | None = option(None, "The URL, in tables and JSON.", "COLUMN")
    date_order: DateOrder | None = option(None, "How to read a date such as 03/04/2024.")
