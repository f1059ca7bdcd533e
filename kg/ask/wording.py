"""What a question asks for, as far as its words show. No parser is loaded for it."""

import re
from collections.abc import Iterable
from itertools import dropwhile, takewhile
from typing import Literal, NamedTuple

from extract.lexicon import words
from kg.stemming import STOP_WORDS

Kind = Literal["person", "actor", "organisation", "place", "time", "amount", "reason", "thing"]

MONEY, COUNT = "money", "count"
# A reason for what nobody meant to happen.
CAUSE = "cause"
AUXILIARIES = frozenset(
    "am is are was were do does did has have had can could will would may might must should".split()
)
ASKING = frozenset("what which who whom whose when where why how".split())
PREPOSITIONS = frozenset("of in on at to for from by with during after before under into".split())
_WORD = re.compile(r"\w+(?:[-.&/–]\w+)*(?:(?<=\.\w)\.)?|['’]s\b|[^\w\s]")
_NEEDLESS = re.compile(
    r"^(?:please )?(?:(?:can|could) you )?(?:please )?(?:tell me|do you know),? | or not(?=\W*$)",
    re.IGNORECASE,
)
_QUOTED_NAME = re.compile(r'["“]([A-Z][^"“”]{0,80})["”]')
# These may stand between the capitalised words of one name.
_INSIDE_NAMES = frozenset("of the and de del la le van von der du da for on a & : , .".split())
_MONEY = frozenset(
    "price cost debt deficit surplus revenue profit loss earning turnover salary wage fee fine sum "
    "budget dividend income worth".split()
)
_OF_MONEY = _MONEY | frozenset(
    "pay paid spend spent earn earned owe owed lose lost money charge".split()
)
_NOUNS: dict[Kind, frozenset[str]] = {
    "time": frozenset("year date day month century decade period season".split()),
    "amount": _MONEY
    | frozenset("percentage percent number amount population proportion age toll rate size".split())
    | frozenset("cap limit stake margin quota output capacity length height weight".split())
    | frozenset("coupon yield premium turnout magnitude depth distance speed temperature".split()),
    "place": words("place-nouns")
    | {"birthplace", "place", "location", "area", "district", "continent", "nation", "hometown"},
    "person": words("roles", "person-nouns", "male-nouns", "female-nouns"),
    "organisation": words("organisation-nouns"),
}
_KINDS = {noun: kind for kind, nouns in reversed(_NOUNS.items()) for noun in nouns}
_COPULAS = ("is", "was", "are", "were", "'s")
_OFFICES = words("offices") | frozenset(
    "president mayor minister governor boss coach captain spokesman spokeswoman".split()
)
_STRANDED = PREPOSITIONS | {"as", "about"}
_DIMENSIONS = {
    "strong": "magnitude", "powerful": "magnitude", "hot": "temperature", "cold": "temperature",
    "deep": "depth", "tall": "height", "wide": "width", "thick": "width", "heavy": "weight",
}  # fmt: skip
_MEASURES = frozenset([*"many much old far large big high long fast".split(), *_DIMENSIONS])
_MISHAPS = frozenset("fail collapse crash sink die fall drop slump explode suffer struggle".split())
# Past forms that do not end in "ed", and are seldom nouns.
_PASTS = frozenset(
    "became began bought brought built came chose drew drove fell fought found gave got grew held kept "
    "led lent lost made met oversaw paid ran said sang sank sent sold spent spoke stole struck took "
    "taught told threw went withdrew won wrote".split()
)
_CHANGES = frozenset("rise fall grow drop increase decrease change up down".split())
_UNITS = frozenset("dollar dlr pound euro yen cent percent percentage per point".split())
_BY_WORD: dict[str, Kind] = {
    "who": "actor",
    "whom": "actor",
    "whose": "actor",
    "when": "time",
    "where": "place",
    "why": "reason",
}
_NOUN_PHRASE_WORDS = 4
_FOCUS_WORDS = 2


class Sought(NamedTuple):
    """What kind of thing the answer is, and the question's own noun for it, or MONEY or COUNT."""

    kind: Kind
    noun: str = ""


class Word(NamedTuple):
    text: str
    start: int
    end: int
    is_name: bool

    @property
    def plain(self) -> str:
        """In lower case, and empty in a name, where "of" or "Who" is no function word."""
        return "" if self.is_name else self.text.lower().replace("’", "'")

    @property
    def is_content(self) -> bool:
        return self.is_name or (self.text[0].isalnum() and self.plain not in STOP_WORDS)


def plainly(question: str) -> str:
    """Without "Can you tell me" and "or not"."""
    return _NEEDLESS.sub("", question.strip()) or question


def _singular(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((form for form in forms if form in _KINDS or form in _OF_MONEY | _UNITS), forms[1])


def words_of(question: str, names: Iterable[str]) -> list[Word]:
    """A word is in a name if it is capitalised, or in one of the `names` that the graph knows."""
    found = list(_WORD.finditer(question))
    names = [name.removeprefix("the ") for name in names]
    known = [
        match.span() for name in names for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", question)
    ]  # fmt: skip
    known += (match.span(1) for match in _QUOTED_NAME.finditer(question))
    # In "WHO BOUGHT IT" or "Who Bought It", capitals single nothing out.
    has_case = any(word[0].islower() for word in found)
    flags = [
        any(start <= word.start() < end for start, end in known)
        or (has_case and n > 0 and word[0][0].isupper() and word[0].lower() not in ASKING)
        for n, word in enumerate(found)
    ]
    if has_case and found and found[0][0][0].isupper():
        flags[0] |= found[0][0].lower() not in STOP_WORDS and flags[1:2] == [True]
    last = None
    for n in (n for n, flag in enumerate(list(flags)) if flag):
        between = [word[0] for word in found[last + 1 : n]] if last is not None else []
        if last is not None and len(between) <= 2 and _INSIDE_NAMES.issuperset(between):
            # "Ada Marr and Ben Holt" are two, and so are "Norvik, the Halden owner".
            if between not in (["and"], [",", "the"], [",", "and"], [",", "a"]):
                flags[last:n] = [True] * (n - last)
        last = n
    return [Word(word[0], *word.span(), flag) for word, flag in zip(found, flags, strict=True)]


def name_runs(question: list[Word]) -> list[range]:
    runs: list[range] = []
    for n, word in enumerate(question):
        if word.is_name:
            runs.append(range(runs.pop().start if runs and runs[-1].stop == n else n, n + 1))
    return runs


def sought_as(phrase: list[str]) -> Sought:
    """What "German football club" stands for. In "what film stars", the last word may be a verb."""
    for n, word in enumerate(phrase):
        is_last = n + 1 == len(phrase)
        # A name is empty here, and a noun follows it: "which Dutch arms maker".
        if word and not is_last:
            is_last = phrase[n + 1].endswith(("ed", "s")) or phrase[n + 1] in _PASTS
        is_last &= phrase[n + 1 : n + 2] not in (["earnings"], ["sales"], ["profits"], ["losses"])
        noun = _singular(word)
        if is_last:
            return Sought(_KINDS.get(noun, "thing"), MONEY if noun in _MONEY else noun)
    return Sought("thing")


def asking_word(question: list[Word]) -> int | None:
    """The word that asks. Far into a question, "who" and "which" mostly open a relative clause."""
    places = [n for n, word in enumerate(question) if word.plain in ASKING]
    opening = [n for n in places if n == 0 or (n == 1 and question[0].plain in PREPOSITIONS)]
    if opening and not (question[opening[0]].plain == "when" and _opens_clause(question)):
        return opening[0]
    sure = [
        n
        for n in places
        if question[n].plain in ("what", "how", "whom")
        or (question[n].plain == "which" and question[n - 1].plain in PREPOSITIONS)
    ]
    return next(reversed(sure or places), None)


def _opens_clause(question: list[Word]) -> bool:
    """As in "When Marr left, who took over?"."""
    following = question[1].plain if len(question) > 1 else "was"
    return following not in AUXILIARIES and any(word.text == "," for word in question)


def sought_by(question: list[Word]) -> Sought:
    at = asking_word(question)
    if at is None:
        return Sought("thing")
    asking, rest = question[at].plain, question[at + 1 :]
    if asking == "who" and rest and rest[0].plain in _COPULAS:
        nouns = takewhile(lambda word: word.plain not in PREPOSITIONS, rest[1:])
        if any(word.plain in _OFFICES for word in nouns):
            return Sought("person")
    if asking == "why" and any(word.plain in _MISHAPS for word in rest):
        return Sought("reason", CAUSE)
    if asking in _BY_WORD:
        return Sought(_BY_WORD[asking])
    if asking == "how":
        return _measured(rest) if rest and rest[0].plain in _MEASURES else Sought("thing")
    is_equation = bool(rest) and rest[0].plain in _COPULAS
    # "What is the firm named after?" does not ask for a firm.
    if is_equation and any(word.plain in _STRANDED for word in question[-2:]):
        return Sought("thing")
    rest = rest[is_equation:]
    # In "what is Norvik's debt", the noun follows its owner.
    opening = [word.plain for word in takewhile(lambda word: word.plain not in PREPOSITIONS, rest)]
    if is_equation and "'s" in opening:
        rest = rest[opening.index("'s") + 1 :]
    phrase = takewhile(
        lambda w: w.is_content and w.plain != "per", dropwhile(lambda w: w.plain == "the", rest)
    )
    return sought_as([word.plain for word in phrase][:_NOUN_PHRASE_WORDS])


def _measured(words: list[Word]) -> Sought:
    """What follows "how"."""
    plain = [_singular(word.plain) for word in words]
    if plain[0] == "many":
        return Sought("amount", "" if _UNITS.intersection(plain[1:3]) else COUNT)
    if plain[0] in _DIMENSIONS:
        return Sought("amount", _DIMENSIONS[plain[0]])
    is_priced = "per share" in " ".join(plain) or not _OF_MONEY.isdisjoint(plain)
    # "How much oil did it pay for?" names its own stuff.
    names_stuff = len(words) > 1 and words[1].is_content and plain[1] not in _OF_MONEY | {"per"}
    names_stuff |= plain[1:2] == ["of"]
    # A price may rise by a share.
    is_priced &= _CHANGES.isdisjoint(plain)
    is_money = plain[0] in ("much", "big", "large") and is_priced and not names_stuff
    return Sought("amount", MONEY if is_money else "")


def focus_of(question: list[Word]) -> list[Word]:
    """The few words next to the one that asks. The answer's own sentence is likely to have them."""
    at = asking_word(question)
    if at is None:
        return []
    before, after = question[:at], question[at + 1 :]
    plain_before = [word for word in before if word.is_content and not word.is_name]
    near = takewhile(lambda word: word.plain not in ASKING | {"that"}, after)
    plain_after = [word for word in near if word.is_content and not word.is_name]
    # "Who bought" needs no more than its verb.
    count = 1 if question[at].plain == "who" and after[:1] == plain_after[:1] else _FOCUS_WORDS
    return [*plain_before[-_FOCUS_WORDS:], *plain_after[:count]]


def asks_for_subject(question: list[Word]) -> bool:
    """ "Who bought it?" does, and "What did it buy?" does not."""
    at = asking_word(question)
    if at != 0 or question[0].plain not in ("who", "which", "what"):
        return False
    before_verb = takewhile(lambda word: not word.is_name, question[1:_NOUN_PHRASE_WORDS])
    return not any(word.plain in AUXILIARIES for word in before_verb)


def is_active(question: list[Word]) -> bool:
    """ "Did Norvik buy it?" is, and "Was it bought?" is not."""
    is_passive = any(word.plain in ("be", "been", "get") for word in question)
    return not is_passive and question[0].text.lower() not in ("is", "are", "was", "were")
