"""What was typed, as terms to find in folded text. Only a pair of double quotes is syntax."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kg.folding import ALPHANUMERIC, fold, places_in
from kg.stemming import stems

_PHRASE_OR_WORD = re.compile(r'"([^"]*)"|(\S+)')
_OPENING_MARKS, _CLOSING_MARKS = "\"'([{", "\"')]}.,;:!?"
# All that a stem may have in place of its word's own letters: "dying" gives "die".
_CHANGED_ENDING = re.compile(r"(?<=.)(ie|[eily])$")


class Term(NamedTuple):
    """A word with a `stem` stands for all its forms. Anything else must occur as it is."""

    text: str
    stem: str | None = None

    @property
    def clue(self) -> str:
        """What every text with the term contains."""
        if self.stem:
            return _CHANGED_ENDING.sub("", self.stem)
        return max(self.text.split(), key=len)

    def pattern(self, texts: Iterable[str]) -> re.Pattern[str] | None:
        """For the term in some folded texts. None if they have no form of the word."""
        if not self.stem:
            return literal(self.text)
        start = _opening(self.clue)
        alike = re.compile(f"{start}({ALPHANUMERIC}*)").findall
        endings = {ending for text in texts for ending in alike(text)}
        forms = sorted(one for one in endings if stems(self.clue + one) == [self.stem])
        return re.compile(f"{start}(?:{'|'.join(forms)})(?!{ALPHANUMERIC})") if forms else None


def terms_of(query: str, *, exact: bool) -> list[Term]:
    typed = fold(query).strip()
    if exact:
        is_quoted = typed.count('"') == 2 and typed[0] == typed[-1] == '"'
        parts = [(typed[1:-1] if is_quoted else typed, "")]
    else:
        parts = _PHRASE_OR_WORD.findall(typed)
    terms = (_word(word) if word else Term(" ".join(phrase.split())) for phrase, word in parts)
    return list(dict.fromkeys(term for term in terms if term.text))


def _word(typed: str) -> Term:
    word = typed.lstrip(_OPENING_MARKS).rstrip(_CLOSING_MARKS) or typed
    found = stems(word) if word.isascii() and word.isalpha() else []
    return Term(word, found[0] if found else None)


def _opening(start: str) -> str:
    """The start of a word or a number. The check comes last, as `re` is fastest at plain text."""
    escaped = re.escape(start)
    if not start[0].isalnum():
        return escaped
    within_number = rf"(?<!\d[.,]{escaped})" * start[0].isdigit()
    return f"{escaped}(?<!{ALPHANUMERIC}{escaped}){within_number}"


def _closing(last: str) -> str:
    return f"(?!{ALPHANUMERIC})" * last.isalnum() + r"(?![.,]\d)" * last.isdigit()


def literal(phrase: str) -> re.Pattern[str]:
    """Whole words and whole numbers: "5" is not in "4.5". Any white space matches any other."""
    first, *others = phrase.split()
    return re.compile(
        r"\s+".join([_opening(first), *map(re.escape, others)]) + _closing(phrase[-1])
    )


def whatever_the_punctuation(query: str) -> re.Pattern[str] | None:
    """For a title: "US" finds "U.S.", and "take over" finds "Take-over"."""
    characters = re.findall(ALPHANUMERIC, fold(query))
    if not characters:
        return None
    parts = [f"{characters[0]}(?<!{ALPHANUMERIC}.)", *characters[1:]]
    return re.compile(r"[\W_]*+".join(parts) + f"(?!{ALPHANUMERIC})")


def marks_in(text: str, patterns: Iterable[re.Pattern[str]]) -> list[tuple[int, int]]:
    """Where the patterns match, as offsets in the text itself that never overlap."""
    folded, places = fold(text), places_in(text)
    marks: list[tuple[int, int]] = []
    for first, last in sorted(m.span() for pattern in patterns for m in pattern.finditer(folded)):
        start, end = places[first], max(places[last], places[last - 1] + 1)
        if marks and start <= marks[-1][1]:
            start, end = marks[-1][0], max(end, marks.pop()[1])
        marks.append((start, end))
    return marks
